"""Budgeted lazy greedy over a weighted sum of submodular terms, as one compiled loop.

Every term is a matrix of items by columns, and keeps one number of state, a level, for each column.
A term's kind says what an entry is worth at a level (`_worth`), and how taking it moves the level (`_moved`).
"""

import math
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Rows

SATURATED, BEST, COVER, SQRT, LOG, CUT = range(6)

# The columns of `Terms.layout`. A dense term has the first row DENSE.
KIND, FIRST_ROW, FIRST_COLUMN, FIRST_LEVEL, WIDTH = range(5)
DENSE = -1

# An item's status. One that is CONTEXT_ONLY is taken only when another needs it.
CONTEXT_ONLY, OPEN, TAKEN, BARRED = range(4)

# Rows of the two scratch tables that hold one entry an item.
GAIN, FIRST_GAIN, COST, KEY, PICK_GAIN = range(5)
HEAP, STAMP, PICK, PICK_FOR, OVERLAP, FOUND = range(6)

COPY_COSINE = 0.8
_SLACK = 1 + 1e-12  # so that costs of 0.1, 0.1 and 0.1 fit a budget of 0.3


class Terms(NamedTuple):
    """Dense terms lie side by side, and sparse terms one below another."""

    layout: Offsets
    weights: Doubles
    dense: Floats
    sparse: Rows
    columns: Doubles
    """Row 0: each column's level at the start. Row 1: its factor, for SQRT and LOG."""
    modular: Doubles


class Needs(NamedTuple):
    """The items that each item brings along, in the order of taking. No bounds: none do."""

    bounds: Offsets
    members: Ints


class Prints(NamedTuple):
    """What near copies are told by: each item's set of stems, its inverted index, and its polarity."""

    rows: Rows
    holders: Rows
    negated: Flags


@subkernel
def _worth(kind: int, entry: float, level: float, factor: float) -> float:
    if kind == SATURATED:  # the level is the room left under the cap
        return entry if entry < level else level
    if kind == BEST:
        return entry - level if entry > level else 0.0
    if kind == COVER:  # the level is the weight not yet covered
        return entry * level
    if kind == SQRT:
        return factor * (math.sqrt(level + entry) - math.sqrt(level))
    return factor * math.log1p(entry / (1 + level)) if entry else 0.0


@subkernel
def _moved(kind: int, entry: float, level: float) -> float:
    if kind == SATURATED:
        return level - entry if level > entry else 0.0
    if kind == BEST:
        return entry if entry > level else level
    if kind == COVER:
        return level * (1 - entry)
    return level + entry


@subkernel
def _dense_worth(kind: int, row: Floats, levels: Doubles, factors: Doubles) -> float:
    total = 0.0
    for column in range(len(row)):
        total += _worth(kind, np.float64(row[column]), levels[column], factors[column])
    return total


@subkernel
def _gain(terms: Terms, item: int, all_levels: Doubles) -> float:
    gain: float = terms.modular[item]
    layout, sparse = terms.layout, terms.sparse
    for term in range(len(layout)):
        kind, first = layout[term, KIND], layout[term, FIRST_LEVEL]
        levels, factors = all_levels[first:], terms.columns[1, first:]
        total = 0.0
        if kind == CUT:
            total = -levels[item]
        elif layout[term, FIRST_ROW] == DENSE:
            left = layout[term, FIRST_COLUMN]
            row = terms.dense[item, left : left + layout[term, WIDTH]]
            # A constant kind lets each loop vectorize.
            if kind == SATURATED:
                total = _dense_worth(SATURATED, row, levels, factors)
            elif kind == BEST:
                total = _dense_worth(BEST, row, levels, factors)
            elif kind == SQRT:
                total = _dense_worth(SQRT, row, levels, factors)
            else:
                total = _dense_worth(kind, row, levels, factors)
        else:
            line = layout[term, FIRST_ROW] + item
            for entry in range(np.uint64(sparse.bounds[line]), np.uint64(sparse.bounds[line + 1])):
                column = np.uint32(sparse.columns[entry])
                total += _worth(kind, np.float64(sparse.values[entry]), levels[column], factors[column])
        gain += terms.weights[term] * total
    return gain


@subkernel
def _move(terms: Terms, item: int, levels: Doubles, committed: Doubles, undo: bool) -> None:
    """Take the item into `levels`, or with `undo` put the levels that it touches back to `committed`."""
    layout, sparse = terms.layout, terms.sparse
    for term in range(len(layout)):
        kind, first, left = layout[term, KIND], layout[term, FIRST_LEVEL], layout[term, FIRST_COLUMN]
        dense = layout[term, FIRST_ROW] == DENSE
        line = layout[term, FIRST_ROW] + item
        start, stop = (0, layout[term, WIDTH]) if dense else (sparse.bounds[line], sparse.bounds[line + 1])
        for entry in range(start, stop):
            at = first + (entry if dense else sparse.columns[entry])
            value = np.float64(terms.dense[item, left + entry] if dense else sparse.values[entry])
            if dense and kind == CUT:  # a sparse cut arrives as W + Wᵀ
                value += terms.dense[entry, left + item]
            levels[at] = committed[at] if undo else _moved(kind, value, levels[at])


@subkernel
def _member(needs: Needs, item: int, rank: int) -> int:
    """An item's bundle is what it needs and then itself."""
    return int(needs.members[needs.bounds[item] + rank]) if rank < _bundle_size(needs, item) - 1 else item


@subkernel
def _bundle_size(needs: Needs, item: int) -> int:
    return int(needs.bounds[item + 1] - needs.bounds[item]) + 1 if len(needs.bounds) else 1


@subkernel
def _bundle_cost(needs: Needs, item: int, costs: Doubles, status: Bytes) -> float:
    """Context that is already taken is free."""
    cost = 0.0
    for rank in range(_bundle_size(needs, item)):
        member = _member(needs, item, rank)
        if status[member] != TAKEN:
            cost += np.inf if status[member] == BARRED else costs[member]
    return cost


@subkernel
def _bundle_gain(terms: Terms, needs: Needs, item: int, status: Bytes, levels: Doubles) -> float:
    """`levels[1]` is a copy of `levels[0]` to try bundles on."""
    gain, size = 0.0, _bundle_size(needs, item)
    for step in range(2 * size - 1):
        member = _member(needs, item, step if step < size else step - size)
        if status[member] != TAKEN:
            if step < size:
                gain += _gain(terms, member, levels[1])
            if member != item:
                _move(terms, member, levels[1], levels[0], step >= size)
    return gain


@subkernel
def _find_copies(prints: Prints, item: int, overlap: Ints, found: Ints) -> int:
    """List the items whose set of stems has a cosine of COPY_COSINE or more with this one's."""
    rows, holders = prints.rows, prints.holders
    if rows.width == 0:
        return 0
    met = count = 0
    for entry in range(rows.bounds[item], rows.bounds[item + 1]):
        stem = rows.columns[entry]
        for posting in range(holders.bounds[stem], holders.bounds[stem + 1]):
            other = holders.columns[posting]
            if overlap[other] == 0:
                found[met] = other
                met += 1
            overlap[other] += 1
    for place in range(met):
        other = found[place]
        sizes = (rows.bounds[item + 1] - rows.bounds[item]) * (rows.bounds[other + 1] - rows.bounds[other])
        close = overlap[other] * overlap[other] * _SLACK >= COPY_COSINE * COPY_COSINE * sizes
        if close and prints.negated[other] == prints.negated[item]:
            found[count] = other
            count += 1
        overlap[other] = 0
    return count


@kernel
def find_copies(prints: Prints, item: int, overlap: Ints, found: Ints) -> int:
    return _find_copies(prints, item, overlap, found)


@subkernel
def _repeats_itself(prints: Prints, needs: Needs, item: int, overlap: Ints, found: Ints) -> bool:
    size = _bundle_size(needs, item)
    for rank in range(size - 1):
        for place in range(_find_copies(prints, _member(needs, item, rank), overlap, found)):
            for later in range(rank + 1, size):
                if found[place] == _member(needs, item, later):
                    return True
    return False


@subkernel
def _sift(heap: Ints, keys: Doubles, size: int, at: int) -> None:
    """Sink one entry of a heap that has the highest key on top, and the lowest index among equals."""
    item = heap[at]
    key = keys[item]
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size:
            one, other = heap[child], heap[child + 1]
            child += (keys[other] > keys[one]) | ((keys[other] == keys[one]) & (other < one))
        below = heap[child]
        if key > keys[below] or (key == keys[below] and item < below):
            break
        heap[at], at = below, child
    heap[at] = item


@subkernel
def _pop(heap: Ints, keys: Doubles, size: int) -> int:
    heap[0] = heap[size - 1]
    _sift(heap, keys, size - 1, 0)
    return size - 1


@subkernel
def _priority(gain: float, cost: float, exponent: float) -> float:
    if exponent == 0:
        return gain
    cost = cost if cost > 1e-100 else 1e-100
    return gain / (cost if exponent == 1 else math.pow(cost, exponent))


@kernel
def greedy(
    terms: Terms,
    needs: Needs,
    prints: Prints,
    costs: Doubles,
    capacity: float,
    exponent: float,
    augment: bool,
    chosen: Ints,
    status: Bytes,
    levels: Doubles,
    reals: Doubles,
    wholes: Ints,
) -> tuple[int, int, float]:
    """Take `chosen`, then the bundle with the best gain / cost^exponent that fits, until none does.

    With `augment` this is Greedy+Max: each prefix is also tried with its best single addition.
    Returns the number of picks, the number of gain evaluations, and the value.
    `reals[FIRST_GAIN]` ends up holding each affordable item's gain after `chosen`, and `reals[GAIN]` an upper
    bound on its gain after the last greedy pick.
    """
    gains, bundle_costs, keys, pick_gains = reals[GAIN], reals[COST], reals[KEY], reals[PICK_GAIN]
    heap, stamps, picks, overlap, found = (
        wholes[HEAP],
        wholes[STAMP],
        wholes[PICK],
        wholes[OVERLAP],
        wholes[FOUND],
    )
    for column in range(levels.shape[1]):
        levels[0, column] = levels[1, column] = terms.columns[0, column]
    for item in range(len(costs)):
        gains[item], reals[FIRST_GAIN, item], stamps[item], overlap[item] = np.inf, 0, -1, 0
    room, value, count, evaluations, size, given = capacity * _SLACK, 0.0, 0, 0, -1, 0
    best_value, best_count, best_item, best_gain = -np.inf, 0, 0, 0.0
    while True:
        if given < len(chosen):
            winner = chosen[given]
            given += 1
        else:
            # A pick can make a bundle cheaper, and so raise its priority: then the heap is built anew.
            rebuild = size < 0 or len(needs.bounds) > 0
            if rebuild or augment:
                size = 0 if rebuild else size
                for item in range(len(costs)):
                    if status[item] != OPEN:
                        continue
                    bundle_costs[item] = _bundle_cost(needs, item, costs, status)
                    if bundle_costs[item] > room:
                        continue
                    if gains[item] == np.inf or (augment and value + gains[item] > best_value):
                        gains[item], stamps[item] = _bundle_gain(terms, needs, item, status, levels), count
                        evaluations += 1
                        if augment and value + gains[item] > best_value:
                            best_value, best_count = value + gains[item], count
                            best_item, best_gain = item, gains[item]
                    if count == len(chosen):
                        reals[FIRST_GAIN, item] = gains[item]
                    if rebuild:
                        heap[size], keys[item] = item, _priority(gains[item], bundle_costs[item], exponent)
                        size += 1
                for at in range(size // 2 - 1 if rebuild else -1, -1, -1):
                    _sift(heap, keys, size, at)
            winner = -1
            while size and winner < 0:
                item = heap[0]
                if status[item] != OPEN or bundle_costs[item] > room:
                    size = _pop(heap, keys, size)
                    continue
                if stamps[item] != count:
                    gains[item], stamps[item] = _bundle_gain(terms, needs, item, status, levels), count
                    evaluations += 1
                keys[item] = _priority(gains[item], bundle_costs[item], exponent)
                _sift(heap, keys, size, 0)
                if heap[0] == item:
                    size = _pop(heap, keys, size)
                    if gains[item] >= 0 and not _repeats_itself(prints, needs, item, overlap, found):
                        winner = item
            if winner < 0:
                break
        for rank in range(_bundle_size(needs, winner)):
            member = _member(needs, winner, rank)
            if status[member] == TAKEN:
                continue
            picks[count], wholes[PICK_FOR, count] = member, winner
            pick_gains[count] = _gain(terms, member, levels[0])
            value, room, count = value + pick_gains[count], room - costs[member], count + 1
            for copy in range(2):
                _move(terms, member, levels[copy], levels[0], False)
            for place in range(_find_copies(prints, member, overlap, found)):
                if status[found[place]] != TAKEN:
                    status[found[place]] = BARRED
            status[member], gains[member] = TAKEN, 0
    if best_value > value * _SLACK and best_gain > 0:
        picks[best_count], wholes[PICK_FOR, best_count], pick_gains[best_count] = (
            best_item,
            best_item,
            best_gain,
        )
        return best_count + 1, evaluations, best_value
    return count, evaluations, value


@kernel
def all_gains(terms: Terms, chosen: Ints, levels: Doubles, gains: Doubles) -> float:
    """The value of `chosen`, and what each item alone would add. `levels` comes in as at the start."""
    value = 0.0
    for place in range(len(chosen)):
        value += _gain(terms, chosen[place], levels)
        _move(terms, chosen[place], levels, levels, False)
    for item in range(len(gains)):
        gains[item] = _gain(terms, item, levels)
    for place in range(len(chosen)):
        gains[chosen[place]] = 0
    return value


@kernel
def knapsack(gains: Doubles, costs: Doubles, capacity: float, keys: Doubles, heap: Ints) -> float:
    """The most gain that fits when items may be taken in part."""
    size, total, room = 0, 0.0, capacity * _SLACK
    for item in range(len(gains)):
        if gains[item] > 0 and costs[item] <= room:
            heap[size], keys[item] = item, _priority(gains[item], costs[item], 1.0)
            size += 1
    for at in range(size // 2 - 1, -1, -1):
        _sift(heap, keys, size, at)
    while size:
        item = heap[0]
        if costs[item] > room:
            return float(total + gains[item] * room / costs[item])
        total, room, size = total + gains[item], room - costs[item], _pop(heap, keys, size)
    return total
