"""Cosines between vectors: of all pairs, or of each target with its nearest items.

Many items are sorted into cells by k-means, and a target is compared only with the cells nearest to it. All
the targets that visit a cell do so in one matrix product, at the full speed of BLAS.
"""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, pointers
from comprehensum_shared.kernels.matching import summed
from comprehensum_shared.kernels.nearest import keep_largest
from comprehensum_shared.kernels.sparse import Rows, Runs, group_sums, similarity, spread, stacked
from comprehensum_shared.optimize.objectives import Matrix

_CELL, _LARGEST_CELL = 256, 1024
_LEAST_COMPARED, _COMPARED_A_NEIGHBOUR = 6144, 20
_FITTED_A_GROUP, _ROUNDS = 32, 3
_BLOCK_CELLS = 1 << 21


class Nearest(NamedTuple):
    """One row a query, in no order. A place that no item with a positive product fills holds 0."""

    products: Floats
    items: Ints


def units(vectors: Matrix) -> Matrix:
    """Each row at length 1, or 0."""
    if isinstance(vectors, Rows):
        return vectors.scaled(np.ones(vectors.width, np.float32), unit=True)
    lengths = np.sqrt(squares(vectors))[:, None]
    return np.divide(vectors, np.where(lengths > 0, lengths, 1), out=np.empty_like(vectors), casting="unsafe")


def squares(vectors: Matrix) -> Doubles:
    """Each row's squared length, without float32's rounding."""
    if isinstance(vectors, Rows):
        entries = np.square(vectors.values, dtype=np.float64)
        return np.bincount(_every(vectors).repeat(vectors.sizes), entries, vectors.height).astype(np.float64)
    return np.asarray(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))


def cosines(items: Matrix) -> Floats:
    """Of all pairs of unit rows, with negative ones as 0."""
    products = _products(items, _take(items, _every(items)))  # a copy, so BLAS rounds as it does for a graph
    return np.maximum(products, 0, out=products)


def graph(items: Matrix, count: int, most_targets: int) -> Rows:
    """Unit rows by targets: each target's cosines with its `count` nearest.

    The targets are the rows, or else `most_targets` groups of close rows. A group's entry is the sum of its
    members' cosines, so the largest in a column is never more than the members would reach apart.
    """
    targets = items
    if most_targets < items.shape[0]:
        targets = _sums(items, _groups(items, most_targets), most_targets)
    products, found = nearest(targets, items, count)
    bounds = np.arange(len(found) + 1, dtype=np.int64) * found.shape[1]
    by_target = Rows(bounds, found.ravel(), products.ravel(), items.shape[0])
    return (by_target if products.all() else _only(by_target, by_target.values > 0)).transposed()


def thinned(matrix: Matrix, count: int) -> Rows:
    """With only the `count` largest entries of each column, and those that tie with the last."""
    height, width = matrix.shape
    if isinstance(matrix, Rows):
        bounds = pointers(matrix.column_counts())
        ascending = matrix.values[np.lexsort((matrix.values, matrix.columns))]
        least, full = np.zeros(width, np.float32), np.diff(bounds) > count
        least[full] = ascending[bounds[1:][full] - count]
        return _only(matrix, matrix.values >= least[matrix.columns])
    step, last = 1 + _BLOCK_CELLS // height, max(height - count, 0)
    least = np.empty(width, np.float32)
    for left in range(0, width, step):
        block = matrix[:, left : left + step].T.copy()
        block.partition(last)
        least[left : left + step] = block[:, last]
    kept = matrix >= np.maximum(least, np.finfo(np.float32).smallest_subnormal)
    columns = np.broadcast_to(np.arange(width, dtype=np.int32), kept.shape)[kept]
    return Rows(pointers(np.count_nonzero(kept, axis=1)), columns, matrix[kept], width)


def both_ways(w: Rows) -> Rows:
    """w + wᵀ, without its diagonal."""
    w = _only(w, w.columns != _every(w).repeat(w.sizes))
    return group_sums(stacked([w, w.transposed()]), np.tile(_every(w), 2), w.height)


def nearest(queries: Matrix, items: Matrix, count: int) -> Nearest:
    """For each query, the `count` items with the largest products. Among many items, some may be missed."""
    shape = queries.shape[0], min(count, items.shape[0])
    found = Nearest(np.zeros(shape, np.float32), np.zeros(shape, np.int32))
    compared = max(_LEAST_COMPARED, _COMPARED_A_NEIGHBOUR * count)
    if items.shape[0] <= 2 * compared:
        _compare(queries, _every(queries), items, _every(items), found)
        return found
    cells = _cells(items)
    centres = units(_sums(items, cells, int(cells.max()) + 1))
    members = _members(cells, centres.shape[0])
    likeness, visits = nearest(queries, centres, compared // _CELL)
    # A query that starts in its nearest cell has little to replace later.
    home = np.zeros(visits.shape, np.bool_)
    home[_every(queries), likeness.argmax(axis=1)] = True
    for turn in home, ~home & (likeness > 0):
        visitors = Runs(pointers(turn.sum(axis=1)), visits[turn]).transposed(centres.shape[0])
        for cell in range(centres.shape[0]):
            _compare(queries, visitors.of(cell), items, members.of(cell), found)
    return found


def _compare(queries: Matrix, asking: Ints, items: Matrix, offered: Ints, found: Nearest) -> None:
    for left in range(0, len(offered), 4 * _LARGEST_CELL):
        ids = offered[left : left + 4 * _LARGEST_CELL]
        others, step = _take(items, ids), _BLOCK_CELLS // max(len(ids), _CELL * 4)
        for top in range(0, len(asking), step):
            block = asking[top : top + step]
            keep_largest(_products(_take(queries, block), others), block, ids, *found)


def _cells(items: Matrix) -> Ints:
    """Each row's cell. A crowd that k-means cannot part, such as copies, is cut into several."""
    groups = _groups(items, items.shape[0] // _CELL)
    order = groups.argsort(kind="stable")
    places = np.arange(len(order)) - pointers(np.bincount(groups))[groups[order]]
    groups[order] = np.cumsum(places % _LARGEST_CELL == 0) - 1
    return groups


def _groups(items: Matrix, count: int) -> Ints:
    """Each row's group, by spherical k-means on a sample."""
    sample = _take(items, spread(items.shape[0], _FITTED_A_GROUP * count))
    centres = _take(items, spread(items.shape[0], count))
    # Groups so small that the sample is everything have little to gain by moving.
    for _ in range(_ROUNDS if sample.shape[0] < items.shape[0] else 1):
        centres = units(_sums(sample, nearest(sample, centres, 1).items[:, 0], count))
    return nearest(items, centres, 1).items.ravel()


def _members(groups: Ints, count: int) -> Runs:
    return Runs(np.arange(len(groups) + 1, dtype=np.int64), groups).transposed(count)


def _sums(rows: Matrix, groups: Ints, count: int) -> Matrix:
    if isinstance(rows, Rows):
        return group_sums(rows, groups, count)
    return summed(_members(groups, count), rows, np.ones(len(rows), np.float32))


def _only(rows: Rows, kept: Flags) -> Rows:
    return Rows(pointers(kept)[rows.bounds], rows.columns[kept], rows.values[kept], rows.width)


def _every(rows: Matrix) -> Ints:
    return np.arange(rows.shape[0], dtype=np.int32)


def _take(rows: Matrix, chosen: Ints) -> Matrix:
    return rows.take(chosen) if isinstance(rows, Rows) else rows.take(chosen, axis=0)


def _products(rows: Matrix, others: Matrix) -> Floats:
    if isinstance(rows, Rows) or isinstance(others, Rows):
        assert isinstance(rows, Rows) and isinstance(others, Rows)
        return similarity(rows, others)
    return rows @ others.T
