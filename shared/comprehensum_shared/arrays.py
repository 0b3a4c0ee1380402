"""The few array types that kernels take. Fixed dtypes mean that each kernel compiles once."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Offsets = NDArray[np.int64]
Keys = NDArray[np.uint64]
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Codes = NDArray[np.uint32]


def pointers(lengths: Ints | Offsets | Flags) -> Offsets:
    """Where each of the consecutive runs with these lengths starts, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=bounds[1:])  # np.cumsum takes longer to reach it
    return bounds


def clipped(values: Floats, lowest: float, highest: float) -> Floats:
    """np.clip spends longer on its arguments than on a small array."""
    return np.minimum(np.maximum(values, lowest), highest)


def logistic(logits: Doubles) -> Doubles:
    """By tanh, which does not overflow."""
    chances: Doubles = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def scattered(count: int) -> Doubles:
    """Whole numbers whose sums seldom collide. They sum exactly, in any order."""
    numbers: Doubles = np.modf(np.sqrt(np.arange(np.pi, count + 3)))[0] * 2**40
    return numbers.round()


def union(*parts: Ints) -> Ints:
    """Ascending. np.union1d takes several times as long."""
    every = np.sort(np.concatenate(parts))
    return np.concatenate([every[:1], every[1:][every[1:] != every[:-1]]])
