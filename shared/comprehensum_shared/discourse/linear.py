"""Linear models over hashed features. A template names the attributes whose values make up one feature."""

from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.jit import kernel

Column = NDArray[Any]
"""A whole number or a flag for each item."""

_BITS = 18
FEATURES = 1 << _BITS
_WIDTH = 3
_BANDS = np.searchsorted([0, 1, 2, 4, 7, 12, 20, 35, 60], np.arange(62)).astype(np.int32)


class Templates:
    def __init__(self, templates: str) -> None:
        """Whitespace separates templates. Each is up to three names of columns, joined by "+"."""
        parts = {template: template.split("+") for template in templates.split()}
        self._names = sorted({name for names in parts.values() for name in names})
        # A row is a seed, then the columns; a short template repeats them.
        rows = [
            [crc32(template.encode()) >> 1, *map(self._names.index, (names * _WIDTH)[:_WIDTH])]
            for template, names in parts.items()
        ]
        self._rows = np.array(rows, np.int32)

    def features(self, items: object, shape: tuple[int, ...]) -> Ints:
        """For each template, an array of `shape` that holds each item's feature. Columns are attributes."""
        values = np.empty((len(self._names), *shape), np.int32)
        for row, name in enumerate(self._names):
            values[row] = getattr(items, name)
        features = np.empty((len(self._rows), *shape), np.int32)
        _hash(values.reshape(len(values), -1), self._rows, features.reshape(len(features), -1))
        return features

    def score(self, items: object, shape: tuple[int, ...], weights: Floats) -> Floats:
        scores: Floats = weights.take(self.features(items, shape)).sum(axis=0)
        return scores


def weight_table(features: Ints, weights: Floats, tables: int = 1) -> Floats:
    """Stored weights, spread out so that a feature indexes its own."""
    table = np.zeros(tables * FEATURES, np.float32)
    table[features % len(table)] = weights
    return table


def band(counts: Column) -> Column:
    """Coarser as counts grow, so that large ones share their weights."""
    return _BANDS.take(counts, mode="clip")


@kernel
def _hash(values: Ints, rows: Ints, features: Ints) -> None:
    for template in range(len(rows)):
        seed, a, b, c = rows[template, 0], rows[template, 1], rows[template, 2], rows[template, 3]
        for item in range(values.shape[1]):
            key = np.uint32(
                seed
                + values[a, item] * 0x2C1B3C6D
                + values[b, item] * 0x297A2D39
                + values[c, item] * 0x1B873593
            )
            features[template, item] = np.uint32((key ^ (key >> 15)) * 0x7FEB352D) >> (32 - _BITS)
