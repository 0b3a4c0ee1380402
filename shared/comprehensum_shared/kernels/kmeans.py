"""Spherical k-means on sparse unit vectors."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.sparse import Rows, group_sums, nearest

_MOST_ROUNDS = 4
_MOST_TO_FIT = 6000


def spread(count: int, size: int) -> Ints:
    """A fixed sample of range(count), ascending: one from each of `size` equal stretches."""
    if count <= size:
        return np.arange(count, dtype=np.int32)
    edges = np.arange(size + 1) * count // size
    jitter = np.arange(1, size + 1) ** 2 * 0.6180339887498949 % 1  # or periodic input would alias
    return np.asarray(edges[:-1] + jitter * np.diff(edges), np.int32)


def kmeans(vectors: Rows, members: Ints, count: int) -> Ints:
    """Each member's cluster. Centroids start spread over the input, and a large input fits a sample."""
    fitted = vectors.take(members[spread(len(members), _MOST_TO_FIT)])
    # A term of one sentence alone would only tie that sentence to its first cluster.
    shared = (fitted.column_counts() > 1).astype(np.float32)
    fitted = fitted.scaled(shared)
    centroids = fitted.take(spread(fitted.height, count)).scaled(shared, unit=True)
    labels = nearest(fitted, centroids)[0]
    for _ in range(_MOST_ROUNDS):
        centroids = group_sums(fitted, labels, centroids.height).scaled(shared, unit=True)
        labels, before = nearest(fitted, centroids)[0], labels
        if np.array_equal(labels, before):
            break
    return labels if len(members) == fitted.height else nearest(vectors, centroids)[0][members]
