"""One pass over a matrix, for its sums and its soundness."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.kernels.threads import in_blocks

_BLOCK_CELLS = 1 << 22


class Sums(NamedTuple):
    by_column: Doubles
    by_row: Doubles
    diagonal: Doubles
    """Each row's entry in the column of the same number, or 0."""
    sound: bool
    """Whether every entry is finite and not negative."""


def add_up(matrix: Floats | Rows) -> Sums:
    height, width = matrix.shape
    by_row, diagonal = np.empty(height), np.zeros(height)

    def add(start: int, stop: int) -> tuple[Doubles, bool]:
        by_column = np.zeros(width)
        if isinstance(matrix, Rows):
            return by_column, _add_sparse(*matrix[:3], by_column, by_row, diagonal)
        return by_column, _add_dense(matrix, start, stop, by_column, by_row, diagonal)

    # Blocks of a narrow matrix stay tall, and those of a wide one few: each has sums of its own.
    size = height if isinstance(matrix, Rows) else max(1 + _BLOCK_CELLS // width, height // 64)
    (by_column, sound), *rest = in_blocks(add, height, size)
    for more, also_sound in rest:
        by_column, sound = by_column + more, sound and also_sound
    return Sums(by_column, by_row, diagonal, sound)


@kernel
def _add_dense(
    matrix: Floats, start: int, stop: int, by_column: Doubles, by_row: Doubles, diagonal: Doubles
) -> bool:
    """Writing the sums is slow, so each write adds four rows. Far apart, they make four long streams."""
    negative, total, apart = False, 0.0, (stop - start) // 4
    for first in range(start, start + apart):
        second, third, fourth = first + apart, first + 2 * apart, first + 3 * apart
        a, b, c, d = matrix[first], matrix[second], matrix[third], matrix[fourth]
        sum_a = sum_b = sum_c = sum_d = 0.0
        for at in range(len(by_column)):
            by_column[at] += np.float64(a[at]) + b[at] + c[at] + d[at]
            sum_a, sum_b, sum_c, sum_d = sum_a + a[at], sum_b + b[at], sum_c + c[at], sum_d + d[at]
            negative |= (a[at] < 0) | (b[at] < 0) | (c[at] < 0) | (d[at] < 0)
        by_row[first], by_row[second], by_row[third], by_row[fourth] = sum_a, sum_b, sum_c, sum_d
    for row in range(start + 4 * apart, stop):
        a, sum_a = matrix[row], 0.0
        for at in range(len(by_column)):
            by_column[at] += a[at]
            sum_a += a[at]
            negative |= a[at] < 0
        by_row[row] = sum_a
    for row in range(start, stop):
        total += by_row[row]
        if row < len(by_column):
            diagonal[row] = matrix[row, row]
    return total < np.inf and not negative


@kernel
def _add_sparse(
    bounds: Offsets, columns: Ints, values: Floats, by_column: Doubles, by_row: Doubles, diagonal: Doubles
) -> bool:
    negative, total = False, 0.0
    for row in range(len(by_row)):
        start, stop, own, loop = np.uint64(bounds[row]), np.uint64(bounds[row + 1]), 0.0, 0.0
        for entry in range(start, stop):  # apart from the loop below, this one vectorizes
            value = np.float64(values[entry])
            own, loop = own + value, loop + (value if columns[entry] == row else 0.0)
            negative |= values[entry] < 0
        for entry in range(start, stop):
            by_column[np.uint32(columns[entry])] += values[entry]
        by_row[row], diagonal[row], total = own, loop, total + own
    return total < np.inf and not negative
