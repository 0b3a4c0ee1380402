"""Budgeted lazy greedy over a weighted sum of submodular terms, as one compiled loop.

Every term is a matrix of items by columns, and keeps one number of state, a level, for each column.
A term's kind says what an entry gains at a level (`_entry_gain`), and where it moves the level (`_moved`).
"""

import math
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Floats, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Rows, Runs

SATURATED, BEST, COVER, SQRT, LOG, CUT = range(6)

# The columns of `Packed.layout`. A dense term has the first row DENSE.
KIND, FIRST_ROW, FIRST_COLUMN, FIRST_LEVEL, WIDTH = range(5)
DENSE = -1

# An item's status. One that is CONTEXT_ONLY is taken only when another needs it.
CONTEXT_ONLY, OPEN, TAKEN, BARRED = range(4)

REPEAT_COSINE = 0.8
"""Between two sets of stems. From here up, one sentence nearly repeats the other."""
REPEAT_SHARE = 0.05
"""What is left of an item's gain once a near repeat of it is taken."""
_SLACK = 1 + 1e-12  # so that costs of 0.1, 0.1 and 0.1 fit a budget of 0.3
_FREE = 1e-100  # stands for a cost of 0
_BLOCK = 64


class Packed(NamedTuple):
    """An objective's terms. Dense ones lie side by side, and sparse ones one below another."""

    layout: Offsets
    weights: Doubles
    dense: Floats
    sparse: Rows
    columns: Doubles
    """Row 0: each column's level at the start. Row 1: its factor, for SQRT and LOG."""
    modular: Doubles


class CopyIndex(NamedTuple):
    """Each item's stems, ascending and numbered from the rarest; each stem's items; each item's wording."""

    stems: Runs
    holders: Runs
    wordings: Ints


# Plain tuples, which the kernel unpacks by name: Numba is slow to check the type of a named one.
Rules = tuple[Doubles, float, float, Runs, Runs, CopyIndex]
"""Costs; capacity; r in gain / cost^r; what each item brings along and what brings it, if any do; copies."""
Ledger = tuple[Bytes, Doubles, Doubles, Doubles, Ints]
"""The loop's state, since a kernel cannot allocate. Only the status comes in filled.

status      of each item
levels      of each column; a copy to try bundles on
gains       each item's when last worked out; at the start; each pick's; the share of each that counts
priorities  each item's when its gain was worked out, or -1; the highest in each block of items
picks       the items taken; for each, itself or the item that needed it
"""


@subkernel
def _entry_gain(kind: int, entry: float, level: float, factor: float) -> float:
    if kind == SATURATED:  # the level is the room left under the cap
        return entry if entry < level else level
    if kind == BEST:
        return entry - (entry if entry < level else level)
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
def _dense_gain(kind: int, row: Floats, levels: Doubles, factors: Doubles) -> float:
    total = 0.0
    for column in range(len(row)):
        total += _entry_gain(kind, np.float64(row[column]), levels[column], factors[column])
    return total


@subkernel
def _sparse_gain(
    kind: int, rows: Rows, start: np.uint64, stop: np.uint64, levels: Doubles, factors: Doubles
) -> float:
    total = 0.0
    for entry in range(start, stop):
        column = np.uint32(rows.columns[entry])
        total += _entry_gain(kind, np.float64(rows.values[entry]), levels[column], factors[column])
    return total


@subkernel
def _gain(terms: Packed, item: int, all_levels: Doubles) -> float:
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
                total = _dense_gain(SATURATED, row, levels, factors)
            elif kind == BEST:
                total = _dense_gain(BEST, row, levels, factors)
            elif kind == SQRT:
                total = _dense_gain(SQRT, row, levels, factors)
            else:
                total = _dense_gain(kind, row, levels, factors)
        else:
            line = layout[term, FIRST_ROW] + item
            start, stop = np.uint64(sparse.bounds[line]), np.uint64(sparse.bounds[line + 1])
            if kind == SATURATED:
                total = _sparse_gain(SATURATED, sparse, start, stop, levels, factors)
            elif kind == BEST:
                total = _sparse_gain(BEST, sparse, start, stop, levels, factors)
            elif kind == COVER:
                total = _sparse_gain(COVER, sparse, start, stop, levels, factors)
            else:
                total = _sparse_gain(kind, sparse, start, stop, levels, factors)
        gain += terms.weights[term] * total
    return gain


@subkernel
def _move(terms: Packed, item: int, levels: Doubles, committed: Doubles, undo: bool) -> None:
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
def _member(needs: Runs, item: int, rank: int) -> int:
    """An item's bundle is what it needs and then itself."""
    return int(needs.ids[needs.bounds[item] + rank]) if rank < _bundle_size(needs, item) - 1 else item


@subkernel
def _bundle_size(needs: Runs, item: int) -> int:
    return int(needs.bounds[item + 1] - needs.bounds[item]) + 1 if len(needs.bounds) else 1


@subkernel
def _bundle_cost(needs: Runs, item: int, costs: Doubles, status: Bytes) -> float:
    """Context that is already taken is free."""
    cost = 0.0
    for rank in range(_bundle_size(needs, item)):
        member = _member(needs, item, rank)
        if status[member] != TAKEN:
            cost += np.inf if status[member] == BARRED else costs[member]
    return cost


@subkernel
def _bundle_gain(terms: Packed, needs: Runs, item: int, status: Bytes, levels: Doubles) -> float:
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
def _bundle_share(needs: Runs, item: int, status: Bytes, shares: Doubles) -> float:
    """A repeat costs as much when it comes in as context."""
    share = 1.0
    for rank in range(_bundle_size(needs, item)):
        member = _member(needs, item, rank)
        if status[member] != TAKEN and shares[member] < share:
            share = shares[member]
    return share


@subkernel
def _mark_repeats(copies: CopyIndex, item: int, status: Bytes, shares: Doubles) -> None:
    """Bar the item's copies, and lower the shares of its near repeats."""
    (bounds, stems), holders, wordings = copies
    if len(wordings) == 0:
        return
    start, stop = bounds[item], bounds[item + 1]
    # A near repeat lacks few of its stems, so it holds one of the rarest.
    for entry in range(start, min(stop, start + 1 + int((stop - start) * (1 - REPEAT_COSINE**2) * _SLACK))):
        for posting in range(holders.bounds[stems[entry]], holders.bounds[stems[entry] + 1]):
            other = holders.ids[posting]
            if status[other] == TAKEN or status[other] == BARRED:
                continue
            if wordings[other] == wordings[item]:
                status[other] = BARRED
                continue
            ours, theirs, shared = start, bounds[other], 0
            while ours < stop and theirs < bounds[other + 1] and shares[other] == 1:
                step = stems[ours] - stems[theirs]
                ours, theirs, shared = ours + (step <= 0), theirs + (step >= 0), shared + (step == 0)
            if shared * shared * _SLACK >= REPEAT_COSINE**2 * (stop - start) * (
                bounds[other + 1] - bounds[other]
            ):
                shares[other] = REPEAT_SHARE


@kernel
def mark_repeats(copies: CopyIndex, item: int, status: Bytes, shares: Doubles) -> None:
    _mark_repeats(copies, item, status, shares)


@subkernel
def _repeats_itself(wordings: Ints, needs: Runs, item: int) -> bool:
    for rank in range(_bundle_size(needs, item) if len(wordings) else 0):
        for earlier in range(rank):
            if wordings[_member(needs, item, rank)] == wordings[_member(needs, item, earlier)]:
                return True
    return False


@subkernel
def _priority(gain: float, cost: float, exponent: float) -> float:
    if exponent == 0:
        return gain
    cost = cost if cost > _FREE else _FREE
    return gain / (cost if exponent == 1 else math.pow(cost, exponent))


@subkernel
def _highest(keys: Doubles, start: int, stop: int) -> int:
    best, most = start, keys[start]
    for at in range(start + 1, stop):
        if keys[at] > most:
            best, most = at, keys[at]
    return best


@subkernel
def _sweep(terms: Packed, rules: Rules, ledger: Ledger, room: float) -> tuple[int, int]:
    """The open item that fits with the highest priority, or -1, and how many gains it took to find.

    Gains only fall, so an old key is an upper bound: an item, or a whole block of them, whose old key is
    below the best fresh one is passed over. Unlike a heap, this reads the matrix in order.
    """
    costs, _, exponent, needs, _, _ = rules
    status, levels, gain_rows, priorities, _ = ledger
    gains, shares, keys, peaks = gain_rows[0], gain_rows[3], priorities[0], priorities[1]
    count, blocks = len(costs), (len(costs) + _BLOCK - 1) // _BLOCK
    start = _highest(peaks, 0, blocks) * _BLOCK
    favourite = _highest(keys, start, start + _BLOCK if start + _BLOCK < count else count)
    winner, best, evaluations = count, 0.0, 0
    for block in range(-1, blocks):
        if block < 0:
            start, stop = favourite, favourite + 1
        else:
            start, stop = block * _BLOCK, (block + 1) * _BLOCK if block + 1 < blocks else count
            if peaks[block] < best or (peaks[block] == best and start > winner):
                continue
        peak = -1.0
        for item in range(start, stop):
            key = keys[item]
            if (key > best or (key == best and item < winner)) and (block < 0 or item != favourite):
                cost = _bundle_cost(needs, item, costs, status) if status[item] == OPEN else np.inf
                key = -1.0
                if cost <= room:
                    gains[item] = _bundle_gain(terms, needs, item, status, levels)
                    key = _priority(gains[item] * _bundle_share(needs, item, status, shares), cost, exponent)
                    evaluations += 1
                keys[item] = key
                if key > best or (key == best and item < winner):
                    winner, best = item, key
            peak = key if key > peak else peak
        if block >= 0:
            peaks[block] = peak
    return winner if winner < count else -1, evaluations


@kernel
def greedy(
    terms: Packed, rules: Rules, ledger: Ledger, chosen: Ints, augment: bool
) -> tuple[int, int, float]:
    """Take `chosen`, then the bundle with the best gain / cost^exponent that fits, until none does.

    With `augment` this is Greedy+Max: each prefix is also tried with its best single addition.
    Returns the number of picks, the number of gain evaluations, and the value.
    """
    costs, capacity, exponent, needs, needed_by, copies = rules
    status, levels, gain_rows, priorities, pick_rows = ledger
    gains, first_gains, pick_gains, shares = gain_rows[0], gain_rows[1], gain_rows[2], gain_rows[3]
    keys, peaks, picks, taken_for = priorities[0], priorities[1], pick_rows[0], pick_rows[1]
    for column in range(levels.shape[1]):
        levels[0, column] = levels[1, column] = terms.columns[0, column]
    for item in range(len(costs)):
        gains[item], first_gains[item], keys[item], peaks[item], shares[item] = 0, 0, np.inf, np.inf, 1
    room, value, count, evaluations, step = capacity * _SLACK, 0.0, 0, 0, 0
    best_value, best_count, best_item, best_gain = -np.inf, 0, 0, 0.0
    while step < len(chosen) + len(costs):
        if step < len(chosen):
            winner = chosen[step]
        else:
            winner, swept = _sweep(terms, rules, ledger, room)
            evaluations += swept
            for item in range(len(costs) if step == len(chosen) else 0):
                first_gains[item] = gains[item]
            if winner < 0:
                break
            for item in range(len(costs) if augment else 0):
                if value + gains[item] > best_value and status[item] == OPEN and costs[item] <= room:
                    gains[item] = gain = _gain(terms, item, levels[0])
                    evaluations += 1
                    if value + gain > best_value:
                        best_value, best_count, best_item, best_gain = value + gain, count, item, gain
        step += 1
        keys[winner] = -1
        if _repeats_itself(copies.wordings, needs, winner):
            continue
        share, first = _bundle_share(needs, winner, status, shares), count
        for rank in range(_bundle_size(needs, winner)):
            member = _member(needs, winner, rank)
            if status[member] == TAKEN:
                continue
            picks[count], taken_for[count] = member, winner
            pick_gains[count] = _gain(terms, member, levels[0]) * share
            value, room, count = value + pick_gains[count], room - costs[member], count + 1
            for copy in range(2):
                _move(terms, member, levels[copy], levels[0], False)
            status[member], gains[member] = TAKEN, 0
        for place in range(first, count):
            _mark_repeats(copies, picks[place], status, shares)
            if len(needed_by.bounds) == 0:
                continue
            # A pick makes the bundles that share it cheaper, which can raise their keys.
            for entry in range(needed_by.bounds[picks[place]], needed_by.bounds[picks[place] + 1]):
                item = needed_by.ids[entry]
                if 0 < keys[item] < np.inf:
                    key = _priority(gains[item], _bundle_cost(needs, item, costs, status), exponent)
                    keys[item], peaks[item // _BLOCK] = key, max(key, peaks[item // _BLOCK])
    if best_value > value + abs(value) * (_SLACK - 1):
        picks[best_count], taken_for[best_count], pick_gains[best_count] = best_item, best_item, best_gain
        return best_count + 1, evaluations, best_value
    return count, evaluations, value


@kernel
def all_gains(terms: Packed, chosen: Ints, levels: Doubles, gains: Doubles) -> float:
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
