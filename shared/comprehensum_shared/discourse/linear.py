"""Linear models over hashed features. A template names the attributes whose values make up one feature."""

from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.jit import kernel, subkernel

Column = NDArray[Any]
"""A whole number or a flag for each item."""
Records = NDArray[Any]
"""Items whose named columns are all 32-bit numbers. Such a dtype comes from `record`."""

_BITS = 18
FEATURES = 1 << _BITS
_WIDTH = 3
MOST_COUNTED = 61
BANDS = np.searchsorted([0, 1, 2, 4, 7, 12, 20, 35, 60], np.arange(MOST_COUNTED + 1)).astype(np.int32)


def record(names: str, kind: type[np.int32 | np.float32] = np.int32) -> np.dtype[np.void]:
    return np.dtype([(name, kind) for name in dict.fromkeys(names.split())])


class Templates:
    def __init__(self, templates: str, layout: np.dtype[np.void] | None = None) -> None:
        """Whitespace separates templates. Each is up to three names of columns, joined by "+"."""
        self._layout = record(templates.replace("+", " ")) if layout is None else layout
        self._names = list(self._layout.names or ())
        # A row is a seed, then the columns; a short template repeats them.
        rows = [
            [crc32(template.encode()) >> 1, *map(self._names.index, (template.split("+") * _WIDTH)[:_WIDTH])]
            for template in templates.split()
        ]
        self._rows = np.array(rows, np.int32)

    def records(self, count: int, **columns: Column | int) -> Records:
        items = np.empty(count, self._layout)
        for name in self._names:
            items[name] = columns[name]
        return items

    def features(self, items: Records) -> Ints:
        """For each template, an array that holds each item's feature."""
        features = np.empty((len(self._rows), items.size), np.int32)
        _hash(self._values(items), self._rows, features)
        return features.reshape(len(features), *items.shape)

    def score(self, items: Records, weights: Floats) -> Floats:
        """The sum of the weights of each item's features."""
        scores = np.empty(items.size, np.float32)
        _add_weights(self._values(items), self._rows, weights, scores)
        return scores.reshape(items.shape)

    def _values(self, items: Records) -> Ints:
        return np.ndarray((items.size, len(self._names)), np.int32, items)


def weight_table(features: Ints, weights: Floats, tables: int = 1) -> Floats:
    """Stored weights, spread out so that a feature indexes its own."""
    table = np.zeros(tables * FEATURES, np.float32)
    table[features % len(table)] = weights
    return table


def band(counts: Column) -> Column:
    """Coarser as counts grow, so that large ones share their weights."""
    return BANDS.take(counts, mode="clip")


@subkernel
def _feature(values: Ints, row: Ints) -> int:
    one, two, three = values[np.uint32(row[1])], values[np.uint32(row[2])], values[np.uint32(row[3])]
    key = np.uint32(row[0] + one * 0x2C1B3C6D + two * 0x297A2D39 + three * 0x1B873593)
    return np.uint32((key ^ (key >> 15)) * 0x7FEB352D) >> (32 - _BITS)  # type: ignore[return-value]


@kernel
def _hash(values: Ints, rows: Ints, features: Ints) -> None:
    for item in range(len(values)):
        for template in range(len(rows)):
            features[template, item] = _feature(values[item], rows[template])


@kernel
def _add_weights(values: Ints, rows: Ints, weights: Floats, scores: Floats) -> None:
    for item in range(len(values)):
        total = np.float32(0)
        for template in range(len(rows)):
            total += weights[_feature(values[item], rows[template])]
        scores[item] = total
