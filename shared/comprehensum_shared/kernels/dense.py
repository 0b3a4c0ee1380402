"""One pass over a dense matrix, for its sums and its soundness."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.threads import in_blocks

_BLOCK_CELLS = 1 << 22


def column_sums(matrix: Floats) -> tuple[Doubles, bool]:
    """Each column's sum, and whether every entry is finite and not negative."""

    def add(start: int, stop: int) -> tuple[Doubles, bool]:
        sums = np.zeros(matrix.shape[1])
        return sums, _add_rows(matrix, start, stop, sums)

    (sums, sound), *rest = in_blocks(add, len(matrix), 1 + _BLOCK_CELLS // matrix.shape[1])
    for more, also_sound in rest:
        sums, sound = sums + more, sound and also_sound
    return sums, sound


@kernel
def _add_rows(matrix: Floats, start: int, stop: int, sums: Doubles) -> bool:
    negative = False
    fours = start + (stop - start) // 4 * 4
    for number in range(start, fours, 4):  # writing the sums is the slow part, so each write adds four rows
        a, b, c, d = matrix[number], matrix[number + 1], matrix[number + 2], matrix[number + 3]
        for column in range(len(sums)):
            sums[column] += np.float64(a[column]) + b[column] + c[column] + d[column]
            negative |= (a[column] < 0) | (b[column] < 0) | (c[column] < 0) | (d[column] < 0)
    for number in range(fours, stop):
        row = matrix[number]
        for column in range(len(sums)):
            sums[column] += row[column]
            negative |= row[column] < 0
    for column in range(len(sums)):
        if not sums[column] < np.inf:
            return False
    return not negative
