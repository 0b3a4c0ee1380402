"""LexRank and the sentence network, from dense matrices."""

import numpy as np

from comprehensum_shared.arrays import pointers
from comprehensum_shared.kernels.sparse import Rows


def as_rows(dense):
    rows, columns = np.nonzero(dense)
    bounds = pointers(np.count_nonzero(dense, axis=1))
    return Rows(bounds, columns.astype(np.int32), dense[rows, columns].astype(np.float32), dense.shape[1])


def as_dense(rows):
    dense = np.zeros((rows.height, rows.width))
    dense[np.repeat(np.arange(rows.height), np.diff(rows.bounds)), rows.columns] = rows.values
    return dense


def network(dense):
    weights = dense @ dense.T
    np.fill_diagonal(weights, 0)
    return weights


def lexrank(dense, damping):
    """Solve for the stationary distribution."""
    weights, count = network(dense), len(dense)
    weights[weights.sum(axis=1) == 0] = 1
    steps = weights / weights.sum(axis=1, keepdims=True)
    return np.linalg.solve(np.eye(count) - damping * steps.T, np.full(count, 1 - damping))
