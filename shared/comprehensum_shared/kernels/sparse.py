"""Sparse rows, and the products that similarities are made of."""

import math
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, Offsets, pointers
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.threads import in_blocks

_BLOCK_CELLS = 1 << 21
BLOCK_ROWS = 1 << 15


class Rows(NamedTuple):
    """A CSR matrix: row r holds `columns` and `values` from `bounds[r]` to `bounds[r + 1]`, in any order."""

    bounds: Offsets
    columns: Ints
    values: Floats
    width: int

    @property
    def height(self) -> int:
        return len(self.bounds) - 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def sizes(self) -> Offsets:
        """How many entries each row has."""
        return self.bounds[1:] - self.bounds[:-1]

    def row(self, number: int) -> slice:
        return slice(self.bounds[number], self.bounds[number + 1])

    def take(self, chosen: Ints) -> "Rows":
        """These rows, in this order."""
        starts = self.bounds.take(chosen)
        bounds = pointers(self.bounds[1:].take(chosen) - starts)
        out = empty_rows(bounds, bounds[-1], self.width)
        _take(self, starts, out)
        return out

    def scaled(self, by_column: Floats, *, unit: bool = False) -> "Rows":
        """Each column times its factor, with zeros dropped. With `unit`, each row then has length 1."""
        out = empty_rows(np.zeros(len(self.bounds), np.int64), len(self.columns), self.width)
        _scale(self, by_column, unit, out)
        return out.trimmed(self.width)

    def trimmed(self, width: int) -> "Rows":
        """Without the room that a kernel left unused."""
        size = self.bounds.item(-1)
        return Rows(self.bounds, self.columns[:size], self.values[:size], width)

    def weighted(self, by_row: Doubles | Floats) -> "Rows":
        """Each row times its factor."""
        return self._replace(values=self.values * by_row.astype(np.float32).repeat(self.sizes))

    def transposed(self) -> "Rows":
        """For term vectors, the inverted index. Its rows come out sorted."""
        bounds = pointers(self.column_counts())
        out = empty_rows(bounds, bounds[-1], self.height)
        _transpose(self, bounds[:-1].copy(), out)
        return out

    def column_counts(self) -> Ints:
        """How many rows hold each column."""
        return tally(self.columns, self.width)

    def column_sums(self, by_row: Doubles | None = None) -> Doubles:
        """Xᵀ·by_row, or Xᵀ·1."""
        sums = np.zeros(self.width)
        _sum_columns(self, np.ones(self.height) if by_row is None else by_row, sums)
        return sums

    def dot(self, vector: Doubles) -> Doubles:
        """X·vector."""
        out = np.empty(self.height)
        in_blocks(lambda start, stop: _dot(self, vector, start, stop, out), self.height, BLOCK_ROWS)
        return out


def empty_rows(bounds: Offsets, entries: int, width: int) -> Rows:
    return Rows(bounds, np.empty(entries, np.int32), np.empty(entries, np.float32), width)


NO_ROWS = empty_rows(np.zeros(1, np.int64), 0, 0)


class Runs(NamedTuple):
    """Lists of ids, end to end: each sentence's tokens, say, or the sentences that it needs."""

    bounds: Offsets
    ids: Ints

    def of(self, number: int) -> Ints:
        return self.ids[self.bounds[number] : self.bounds[number + 1]]

    def take(self, chosen: Ints) -> "Runs":
        return Runs(*Rows(self.bounds, self.ids, self.ids.view(np.float32), 0).take(chosen)[:2])

    def entries(self, chosen: Ints) -> "Runs":
        """For each of these lists, where its entries stand in `ids`."""
        return Runs(self.bounds, np.arange(len(self.ids), dtype=np.int32)).take(chosen)

    def transposed(self, width: int) -> "Runs":
        """For each id, the lists that hold it."""
        return Runs(*Rows(self.bounds, self.ids, self.ids.view(np.float32), width).transposed()[:2])

    def only(self, kept: Flags) -> "Runs":
        """Without the entries of `ids` that are not flagged."""
        return Runs(pointers(kept)[self.bounds], self.ids[kept])

    def sums(self, by_id: Doubles | Floats | Flags) -> Doubles:
        sums, values = np.empty(len(self.bounds[1:])), np.ascontiguousarray(by_id, np.float64)

        def add(start: int, stop: int) -> None:
            _sum_runs(self.bounds[start:], self.ids, values, sums[start:stop])

        in_blocks(add, len(sums), BLOCK_ROWS)
        return sums

    def holders(self, entries: Offsets) -> Offsets:
        """The list that holds each of these entries of `ids`."""
        return self.bounds.searchsorted(entries, "right") - 1


def one_hot(labels: Ints, values: Doubles) -> Rows:
    """Each row holds one value, in the column of its label."""
    bounds = np.arange(len(labels) + 1, dtype=np.int64)
    return Rows(bounds, labels, values.astype(np.float32), int(labels.max(initial=0)) + 1)


def spread(count: int, size: int) -> Ints:
    """A fixed sample of range(count), ascending: one from each of `size` equal stretches."""
    if count <= size:
        return np.arange(count, dtype=np.int32)
    edges = np.arange(size + 1) * count // size
    jitter = np.arange(1, size + 1) ** 2 * 0.6180339887498949 % 1  # or periodic input would alias
    return np.asarray(edges[:-1] + jitter * np.diff(edges), np.int32)


def tally(ids: Ints, size: int) -> Ints:
    """How often each id occurs. np.bincount would first copy the ids to 64 bits."""
    counts = np.zeros(size, np.int32)
    _count(ids, counts)
    return counts


def stacked(parts: list[Rows]) -> Rows:
    """One below another."""
    if len(parts) == 1:
        return parts[0]
    return Rows(
        pointers(np.concatenate([np.diff(part.bounds) for part in parts])),
        np.concatenate([part.columns for part in parts]),
        np.concatenate([part.values for part in parts]),
        max(part.width for part in parts),
    )


def similarity_by_row(rows: Rows, others: Rows) -> Doubles:
    """The product of each row with the same row of the others."""
    out = np.zeros(rows.height)
    _multiply_by_row(rows, others, np.zeros(rows.width, np.float32), out)
    return out


def similarity(rows: Rows, others: Rows) -> Floats:
    """The dense matrix rows·othersᵀ: cosines, for unit rows. Only pairs that share a term cost time."""
    index = others.transposed()
    out = np.zeros((rows.height, others.height), np.float32)
    block = 1 + _BLOCK_CELLS // max(others.height, 1)
    in_blocks(lambda start, stop: _multiply(rows, index, start, stop, out), rows.height, block)
    return out


def nearest(rows: Rows, others: Rows) -> tuple[Ints, Floats]:
    """For each row, the first of `others` with the largest product, and that product."""
    index = others.transposed()
    best, products = np.empty(rows.height, np.int32), np.empty(rows.height, np.float32)

    def search(start: int, stop: int) -> None:
        _nearest(rows, index, start, stop, np.zeros(others.height, np.float32), best, products)

    in_blocks(search, rows.height, BLOCK_ROWS // 8)
    return best, products


def group_sums(rows: Rows, groups: Ints, count: int) -> Rows:
    """One row a group: the sum of its members' rows."""
    members = rows.take(groups.argsort(kind="stable").astype(np.int32))
    bounds = members.bounds[pointers(np.bincount(groups, minlength=count))]
    return merged(Rows(bounds, members.columns, members.values, rows.width))


def merged(rows: Rows) -> Rows:
    """Add up the entries that share a row and a column. Overwrites `rows`."""
    _merge(rows, np.full(rows.width, -1, np.int32))
    return rows.trimmed(rows.width)


# Positions are unsigned in these kernels, which spares a check for negative indexes at every access.


@kernel
def _take(rows: Rows, starts: Offsets, out: Rows) -> None:
    for row in range(len(starts)):
        source, target = np.uint64(starts[row]), np.uint64(out.bounds[row])
        for step in range(np.uint64(out.bounds[row + 1]) - target):
            out.columns[target + step] = rows.columns[source + step]
            out.values[target + step] = rows.values[source + step]


@kernel
def _merge(rows: Rows, place: Ints) -> None:
    bounds, columns, values, _ = rows
    start, size = np.uint64(0), 0
    for row in range(len(bounds) - 1):
        stop, first = np.uint64(bounds[row + 1]), size
        for entry in range(start, stop):
            column, at = np.uint32(columns[entry]), np.uint64(size)
            if place[column] >= first:
                values[np.uint32(place[column])] += values[entry]
            else:
                place[column], columns[at], values[at] = size, column, values[entry]
                size += 1
        start, bounds[row + 1] = stop, size


@kernel
def _scale(rows: Rows, by_column: Floats, unit: bool, out: Rows) -> None:
    size = np.uint64(0)
    for row in range(len(rows.bounds) - 1):
        squares, first = 0.0, size
        for entry in range(np.uint64(rows.bounds[row]), np.uint64(rows.bounds[row + 1])):
            value = rows.values[entry] * by_column[np.uint32(rows.columns[entry])]
            out.columns[size], out.values[size] = rows.columns[entry], value
            size += np.uint64(value != 0)
            squares += value * value
        out.bounds[row + 1] = size
        if unit:
            inverse = 1 / math.sqrt(squares)
            for entry in range(first, size):
                out.values[entry] *= inverse


@kernel
def _count(columns: Ints, counts: Ints) -> None:
    for entry in range(len(columns)):
        counts[np.uint32(columns[entry])] += 1


@kernel
def _transpose(rows: Rows, free: Offsets, out: Rows) -> None:
    for row in range(len(rows.bounds) - 1):
        for entry in range(np.uint64(rows.bounds[row]), np.uint64(rows.bounds[row + 1])):
            column = np.uint32(rows.columns[entry])
            place = np.uint64(free[column])
            out.columns[place], out.values[place] = row, rows.values[entry]
            free[column] += 1


@kernel
def _sum_columns(rows: Rows, by_row: Doubles, sums: Doubles) -> None:
    for row in range(len(by_row)):
        factor = by_row[row]
        if factor:
            for entry in range(np.uint64(rows.bounds[row]), np.uint64(rows.bounds[row + 1])):
                sums[np.uint32(rows.columns[entry])] += factor * rows.values[entry]


@kernel
def _dot(rows: Rows, vector: Doubles, start: int, stop: int, out: Doubles) -> None:
    for row in range(start, stop):
        total = 0.0
        for entry in range(np.uint64(rows.bounds[row]), np.uint64(rows.bounds[row + 1])):
            total += rows.values[entry] * vector[np.uint32(rows.columns[entry])]
        out[row] = total


@kernel
def _sum_runs(bounds: Offsets, ids: Ints, by_id: Doubles, sums: Doubles) -> None:
    for run in range(len(sums)):
        total = 0.0
        for entry in range(np.uint64(bounds[run]), np.uint64(bounds[run + 1])):
            total += by_id[np.uint32(ids[entry])]
        sums[run] = total


@subkernel
def _add_products(rows: Rows, row: int, index: Rows, out: Floats) -> None:
    for entry in range(np.uint64(rows.bounds[row]), np.uint64(rows.bounds[row + 1])):
        term, value = np.uint32(rows.columns[entry]), rows.values[entry]
        for posting in range(np.uint64(index.bounds[term]), np.uint64(index.bounds[term + 1])):
            out[np.uint32(index.columns[posting])] += value * index.values[posting]


@kernel
def _multiply(rows: Rows, index: Rows, start: int, stop: int, out: Floats) -> None:
    for row in range(start, stop):
        _add_products(rows, row, index, out[row])


@kernel
def _nearest(
    rows: Rows, index: Rows, start: int, stop: int, line: Floats, best: Ints, products: Floats
) -> None:
    for row in range(start, stop):
        _add_products(rows, row, index, line)
        winner, most = 0, line[0]
        for other in range(len(line)):
            if line[other] > most:
                winner, most = other, line[other]
            line[other] = 0
        best[row], products[row] = winner, most


@kernel
def _multiply_by_row(rows: Rows, others: Rows, dense: Floats, out: Doubles) -> None:
    for row in range(len(out)):
        for entry in range(others.bounds[row], others.bounds[row + 1]):
            dense[others.columns[entry]] = others.values[entry]
        for entry in range(rows.bounds[row], rows.bounds[row + 1]):
            out[row] += rows.values[entry] * dense[rows.columns[entry]]
        for entry in range(others.bounds[row], others.bounds[row + 1]):
            dense[others.columns[entry]] = 0
