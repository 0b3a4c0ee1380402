"""The gains of a log determinant, kept up to date by one step of a Cholesky factorization for each pick.

A step is a matrix product, which BLAS does best, so it is made between the greedy kernel's steps.
"""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.errors import InputError
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.optimize.objectives import Volume


class Factorization:
    """Of I + K / ridge. An item's residual is the part of its K_jj / ridge that the picks do not explain."""

    def __init__(self, volume: Volume) -> None:
        self._volume, self._count = volume, 0
        self._residuals = volume.diagonal / volume.ridge
        self._least = np.array(0.0 if volume.of_vectors else -1 + 1e-15)
        # For a similarity these rows are the factor's columns. For vectors, each gives one by a product.
        self._rows = np.empty((8, volume.matrix.shape[1]))

    def gains(self) -> Doubles:
        """log(1 + residual). For vectors only rounding can make a residual negative."""
        gains: Doubles = np.log1p(np.maximum(self._residuals, self._least))
        return gains if self._volume.weight == 1 else self._volume.weight * gains

    def take(self, item: int) -> None:
        matrix, _, ridge, of_vectors, _ = self._volume
        if (pivot := 1 + self._residuals.item(item)) <= 0:
            raise InputError("a log determinant needs a similarity that is positive semi-definite")
        if self._count == len(self._rows):
            self._rows = np.concatenate([self._rows, np.empty_like(self._rows)])
        earlier, row, self._count = self._rows[: self._count], self._rows[self._count], self._count + 1
        if isinstance(matrix, Rows):
            row[:], entries = 0, matrix.row(item)
            row[matrix.columns[entries]] = matrix.values[entries]
        else:
            row[:] = matrix[item]
        if len(earlier):
            row -= (earlier.dot(row) if of_vectors else earlier[:, item]).dot(earlier)
        row *= (ridge * pivot) ** -0.5
        if of_vectors:
            row = matrix.dot(row if isinstance(matrix, Rows) else row.astype(np.float32))
        self._residuals -= row * row if ridge == 1 else row * row / ridge
