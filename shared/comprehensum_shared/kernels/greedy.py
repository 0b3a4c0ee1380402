"""Budgeted lazy greedy over a weighted sum of submodular terms, as one compiled loop.

Every term is a matrix of items by columns, and keeps one number of state, a level, for each column.
A term's kind says what an entry gains at a level (`_entry_gain`), and where it moves the level (`_moved`).

A summary gives the loop `needs` and `links`, and `select` gives it `extras` and any `volumes`. Numba drops
the branches of an argument that is None, so neither compiles, or pays for, what only the other uses.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints, Offsets
from comprehensum_shared.kernels.jit import kernel, prefetch, subkernel
from comprehensum_shared.kernels.sparse import Runs

SATURATED, BEST, COVER, SQRT, LOG, CUT, CUT_BACK = range(7)
"""Item j loses Σ_{i∈S} w_ij to a CUT, and Σ_{i∈S} w_ji to a CUT_BACK, whose levels mark the picks."""

# The columns of `Packed.layout`. A dense term has the first row DENSE.
KIND, FIRST_ROW, FIRST_COLUMN, FIRST_LEVEL, WIDTH = range(5)
DENSE = -1

# An item's status. One that is CONTEXT_ONLY is taken only when another needs it.
CONTEXT_ONLY, OPEN, TAKEN, BARRED = range(4)

# The rows of a ledger's table. Each is by item, except those of the picks and the blocks.
GAIN, FIRST_GAIN, PICK_GAIN, _SHARE, _KEY, _BLOCK_PEAK = range(6)

REPEAT_COSINE = 0.8
"""Between two sets of stems. From here up, one sentence nearly repeats the other."""
REPEAT_SHARE = 0.05
"""What is left of an item's gain once a near repeat of it is taken."""
MANY_ENTRIES = 1 << 20
"""In a sparse matrix. Past this, gains wait on memory."""
SLACK = 1 + 1e-12  # so that costs of 0.1, 0.1 and 0.1 fit a budget of 0.3
_FREE = 1e-100  # stands for a cost of 0
_LEAST_KEY, _GOLDEN = 1e-300, 0.6180339887498949
_wide = cast(Callable[[Any], int], np.int64)  # or a step would be compiled for each width of number
_LINE = 16  # values in a line of cache
_LEAST_RESIDUAL = -1 + 1e-15
_FLOAT32_STEP = 2.0**-23
_LEAST_BLOCK, _FEW_BLOCKS, _NEAR_TOP = 64, 16, 0.97


class Packed(NamedTuple):
    """An objective's terms. Dense ones lie side by side, and sparse ones one below another."""

    layout: Offsets
    weights: Doubles
    dense: Floats
    bounds: Offsets
    columns: Ints
    values: Floats
    start: Doubles
    """Row 0: each column's level at the start. Row 1: its factor, for SQRT and LOG."""
    modular: Doubles


class CopyIndex(NamedTuple):
    """Each item's stems, ascending and numbered from the rarest; each stem's items; each item's wording."""

    stems: Runs
    holders: Runs
    wordings: Ints


NOTHING = np.zeros(0, np.int32)
NO_NEEDS = Runs(np.zeros(0, np.int64), NOTHING)
NO_COPIES = CopyIndex(NO_NEEDS, NO_NEEDS, NOTHING)

# Plain tuples, which the kernel unpacks by name: Numba is slow to check the type of a named one.
Rules = tuple[Doubles, float, float, int]
"""Costs; capacity; r in gain / cost^r; the most steps, each of which takes one bundle."""
Links = tuple[Runs, CopyIndex]
"""The items that need each item, if any do; copies."""
Extras = tuple[Doubles, Ints, Ints, Doubles, Floats]
"""Each part may be empty.

ceilings  no item gains more than this at the start, so few need be tried for the first pick
groups    of each item
quotas    what is left of each group's; counted down
rival     gets the best prefix with one more item (Greedy+Max): value, length, that item and its gain
narrow    room for the levels in float32, for a lone dense term that is SATURATED or BEST (`_rough_gain`)
"""
Factorization = tuple[Floats, Offsets, Ints, Floats, bool, float, float, Doubles, Doubles]
"""Of weight · log det(I + K_S / ridge), by Cholesky.

matrix  dense, or else a sparse one's bounds, columns and values
then    whether it holds vectors whose products are K; the ridge; the weight
items   each one's residual, the part of its K_jj / ridge that the picks do not explain; its log(1 + residual)
factor  a row a pick: a column of the Cholesky factor, or the vector whose products give that
"""
Volumes = tuple[Doubles, tuple[Factorization, ...]]
"""The modular term proper, and the log determinants whose gains the loop adds to it in `Packed.modular`."""
Ledger = tuple[Bytes, Doubles, Doubles, Ints]
"""The loop's state, since a kernel cannot allocate.

status  of each item
levels  of each column; a copy to try bundles on
table   each item's gain when last worked out; before the first free pick; each pick's; the share of each gain
        that counts; each item's priority when its gain was worked out, or -1; the highest in each block
picks   the items taken; for each, itself or the item that needed it
"""


def new_ledger(terms: Packed, status: Flags | Bytes | int = OPEN) -> Ledger:
    size = len(terms.modular)
    statuses = np.empty(size, np.uint8)
    statuses[:] = status
    return statuses, np.empty(terms.start.shape), np.empty((6, size)), np.empty((2, size), np.int32)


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
def _sparse_gain(kind: int, columns: Ints, values: Floats, levels: Doubles, factors: Doubles) -> float:
    total = 0.0
    for entry in range(len(columns)):
        column = np.uint32(columns[entry])
        total += _entry_gain(kind, np.float64(values[entry]), levels[column], factors[column])
    return total


@subkernel
def _gain(terms: Packed, item: int, all_levels: Doubles, every_kind: bool) -> float:
    """A constant kind gives a loop of its own, which vectorizes. A summary has them for its usual kinds."""
    gain: float = terms.modular[item]
    layout = terms.layout
    for term in range(len(layout)):
        kind, first = layout[term, KIND], layout[term, FIRST_LEVEL]
        levels, factors = all_levels[first:], terms.start[1, first:]
        weight = terms.weights[term]
        if kind == CUT_BACK:
            kind, weight = COVER, -weight
        if kind == CUT:
            total = -levels[item]
        elif layout[term, FIRST_ROW] == DENSE:
            left = layout[term, FIRST_COLUMN]
            row = terms.dense[item, left : left + layout[term, WIDTH]]
            if kind == SATURATED:
                total = _dense_gain(SATURATED, row, levels, factors)
            elif kind == BEST:
                total = _dense_gain(BEST, row, levels, factors)
            elif every_kind and kind == COVER:
                total = _dense_gain(COVER, row, levels, factors)
            elif every_kind and kind == SQRT:
                total = _dense_gain(SQRT, row, levels, factors)
            else:
                total = _dense_gain(kind, row, levels, factors)
        else:
            line = layout[term, FIRST_ROW] + item
            start, stop = terms.bounds[line], terms.bounds[line + 1]
            columns, values = terms.columns[start:stop], terms.values[start:stop]
            if kind == COVER:
                total = _sparse_gain(COVER, columns, values, levels, factors)
            elif every_kind and kind == SATURATED:
                total = _sparse_gain(SATURATED, columns, values, levels, factors)
            elif every_kind and kind == BEST:
                total = _sparse_gain(BEST, columns, values, levels, factors)
            elif every_kind and kind == SQRT:
                total = _sparse_gain(SQRT, columns, values, levels, factors)
            else:
                total = _sparse_gain(kind, columns, values, levels, factors)
        gain += weight * total
    return gain


@subkernel
def _rough_gain(kind: int, row: Floats, levels: Floats) -> float:
    """A little more than the gain, in half the time: float32 shows that most items will not win."""
    total = np.float32(0)
    if kind == SATURATED:
        for column in range(len(levels)):
            total += row[column] if row[column] < levels[column] else levels[column]
    else:
        for column in range(len(levels)):
            total += row[column] - (row[column] if row[column] < levels[column] else levels[column])
    return float(total * (1 + _FLOAT32_STEP * (len(levels) + 2)))


@subkernel
def _fetch_next_row(terms: Packed, keys: Doubles, item: int, least: float) -> None:
    """Start reading the sparse row that will be tried after this one, so that the two overlap."""
    for later in range(item + 1, min(item + _LEAST_BLOCK, len(keys))):
        if keys[later] >= least:
            for entry in range(terms.bounds[later], terms.bounds[later + 1], _LINE):
                prefetch(terms.values, entry)
                prefetch(terms.columns, entry)
            return


@subkernel
def _move(
    terms: Packed, item: int, levels: Doubles, committed: Doubles, undo: bool, every_kind: bool
) -> None:
    """Take the item into `levels`, or with `undo` put the levels that it touches back to `committed`."""
    layout = terms.layout
    for term in range(len(layout)):
        kind, first, left = layout[term, KIND], layout[term, FIRST_LEVEL], layout[term, FIRST_COLUMN]
        dense = layout[term, FIRST_ROW] == DENSE
        if kind == CUT_BACK:
            levels[first + item] = 0 if undo else 1
            continue
        if every_kind and dense:  # the loop below, in a form that vectorizes
            row, own = terms.dense[item, left : left + layout[term, WIDTH]], levels[first:]
            for column in range(len(row)):
                own[column] = _moved(kind, np.float64(row[column]), own[column])
            continue
        line = layout[term, FIRST_ROW] + item
        start, stop = (0, layout[term, WIDTH]) if dense else (terms.bounds[line], terms.bounds[line + 1])
        for entry in range(start, stop):
            at = first + (entry if dense else terms.columns[entry])
            value = np.float64(terms.dense[item, left + entry] if dense else terms.values[entry])
            levels[at] = committed[at] if undo else _moved(kind, value, levels[at])


@subkernel
def _member(needs: Runs | None, item: int, rank: int) -> int:
    """An item's bundle is what it needs and then itself."""
    if needs is not None and rank < _bundle_size(needs, item) - 1:
        return needs.ids[needs.bounds[item] + rank]  # type: ignore[no-any-return]
    return item


@subkernel
def _bundle_size(needs: Runs | None, item: int) -> int:
    if needs is not None and len(needs.bounds):
        return needs.bounds[item + 1] - needs.bounds[item] + 1  # type: ignore[no-any-return]
    return 1


@subkernel
def _levels_kept(needs: Runs | None) -> int:
    """Only bundles need a copy to be tried on."""
    return 2 if needs is not None and len(needs.bounds) else 1


@subkernel
def _bundle_cost(needs: Runs | None, item: int, costs: Doubles, status: Bytes) -> float:
    """Context that is already taken is free."""
    cost = 0.0
    for rank in range(_bundle_size(needs, item)):
        member = _member(needs, item, rank)
        if status[member] != TAKEN:
            cost += np.inf if status[member] == BARRED else costs[member]
    return cost


@subkernel
def _bundle_share(needs: Runs | None, item: int, status: Bytes, shares: Doubles) -> float:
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
    for entry in range(start, min(stop, start + 1 + int((stop - start) * (1 - REPEAT_COSINE**2) * SLACK))):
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
            if shared * shared * SLACK >= REPEAT_COSINE**2 * (stop - start) * (
                bounds[other + 1] - bounds[other]
            ):
                shares[other] = REPEAT_SHARE


@kernel
def mark_repeats(copies: CopyIndex, item: int, status: Bytes, shares: Doubles) -> None:
    _mark_repeats(copies, item, status, shares)


@subkernel
def _repeats_itself(wordings: Ints, needs: Runs | None, item: int) -> bool:
    for rank in range(_bundle_size(needs, item) if len(wordings) else 0):
        for earlier in range(rank):
            if wordings[_member(needs, item, rank)] == wordings[_member(needs, item, earlier)]:
                return True
    return False


@subkernel
def _is_open(item: int, status: Bytes, extras: Extras | None) -> bool:
    if extras is not None:
        _, groups, quotas, _, _ = extras
        if len(groups) and quotas[groups[item]] <= 0:
            return False
    return status[item] == OPEN  # type: ignore[no-any-return]


@subkernel
def _priority(gain: float, cost: float, exponent: float, item: int, scatter: bool) -> float:
    """With `scatter`, items that gain nothing come in an order whose every prefix is spread over them."""
    if scatter and gain == 0:
        turns = (item + 1) * _GOLDEN
        return _LEAST_KEY * (turns - math.floor(turns))
    if exponent == 0:
        return gain
    cost = cost if cost > _FREE else _FREE
    return gain / (cost if exponent == 1 else math.pow(cost, exponent))


@subkernel
def _highest(keys: Doubles) -> int:
    best, most = 0, keys[0]
    for at in range(len(keys)):
        if keys[at] > most:
            best, most = at, keys[at]
    return best


@subkernel
def _rough_key(terms: Packed, rules: Rules, table: Doubles, narrow: Floats, item: int) -> float:
    """Lower the item's gain and key to what float32 shows them to be at most."""
    costs, _, exponent, _ = rules
    gain = terms.weights[0] * _rough_gain(terms.layout[0, KIND], terms.dense[item], narrow)
    gain += terms.modular[item]
    if gain < table[GAIN, item] or table[_KEY, item] == np.inf:
        table[GAIN, item], table[_KEY, item] = gain, _priority(gain, costs[item], exponent, item, True)
    return table[_KEY, item]  # type: ignore[no-any-return]


@subkernel
def _bundle_gain(
    terms: Packed, needs: Runs | None, item: int, status: Bytes, levels: Doubles, every_kind: bool
) -> float:
    """Takes the context on trial, and then undoes that."""
    gain, size, trial = 0.0, _bundle_size(needs, item), levels[_levels_kept(needs) - 1]
    for step in range(2 * size - 1):
        member = _member(needs, item, step if step < size else step - size)
        if status[member] != TAKEN:
            if step < size:
                gain += _gain(terms, member, trial, every_kind)
            if member != item:
                _move(terms, member, trial, levels[0], step >= size, False)
    return gain


@subkernel
def _sweep(
    terms: Packed,
    rules: Rules,
    ledger: Ledger,
    needs: Runs | None,
    extras: Extras | None,
    room: float,
    width: int,
) -> tuple[int, int]:
    """The open item that fits with the highest priority, or -1, and how many gains it took to find.

    Gains only fall, so an old key is an upper bound: an item, or a whole block of them, whose old key is
    below the best fresh one is passed over. Unlike a heap, this reads the matrix in order.
    """
    costs, _, exponent, _ = rules
    status, levels, table, _ = ledger
    keys, peaks = table[_KEY], table[_BLOCK_PEAK]
    count, blocks = len(costs), (len(costs) + width - 1) // width
    start = _highest(peaks[:blocks]) * width
    favourite = start + _highest(keys[start : start + width])
    winner, best, bar, evaluations = count, 0.0, 0.0, 0
    if extras is not None:
        _, _, _, _, narrow = extras
        for column in range(len(narrow)):
            narrow[column] = levels[0, column]
        if blocks > _FEW_BLOCKS and 0 < keys[favourite] < np.inf:
            bar = _NEAR_TOP * keys[favourite]
    # The favourite goes first. With a bar, a lap over the keys above it then finds a good rival for the rest.
    for turn in range(-1, 2 * blocks):
        if turn == blocks and best >= bar:
            break
        block, floor = (turn, bar) if turn < blocks else (turn - blocks, 0.0)
        if block < 0:
            start, stop = favourite, favourite + 1
        else:
            start, stop = block * width, (block + 1) * width if block + 1 < blocks else count
            if peaks[block] < best or peaks[block] < floor or (peaks[block] == best and start > winner):
                continue
        peak = -1.0
        for item in range(start, stop):
            key = keys[item]
            if key >= best and key >= floor and (block < 0 or item != favourite):
                if extras is not None and len(narrow) and best > 0 and status[item] == OPEN:
                    key = _rough_key(terms, rules, table, narrow, item)
                    evaluations += key < best
                if key > best or (key == best and item < winner):
                    cost, key = _bundle_cost(needs, item, costs, status), -1.0
                    if cost <= room and _is_open(item, status, extras):
                        if extras is not None and len(terms.values) > MANY_ENTRIES:
                            _fetch_next_row(terms, keys, item, best if best > floor else floor)
                        gain = _bundle_gain(terms, needs, item, status, levels, extras is not None)
                        table[GAIN, item] = gain
                        if needs is not None:
                            gain *= _bundle_share(needs, item, status, table[_SHARE])
                        key = _priority(gain, cost, exponent, item, extras is not None)
                        evaluations += 1
                    keys[item] = key
                    if key > best or (key == best and item < winner):
                        winner, best = item, key
            peak = key if key > peak else peak
        if block >= 0:
            peaks[block] = peak
    return winner if winner < count else -1, evaluations


@subkernel
def _lower_to_ceilings(ceilings: Doubles, rules: Rules, ledger: Ledger, width: int) -> None:
    costs, _, exponent, _ = rules
    status, _, table, _ = ledger
    for block in range((len(ceilings) + width - 1) // width):
        peak = -1.0
        for item in range(block * width, min((block + 1) * width, len(ceilings))):
            gain = ceilings[item] if status[item] == OPEN else -1.0
            key = _priority(gain, costs[item], exponent, item, True)
            table[GAIN, item], table[_KEY, item], peak = gain, key, key if key > peak else peak
        table[_BLOCK_PEAK, block] = peak


@subkernel
def _try_last_chances(
    terms: Packed,
    costs: Doubles,
    ledger: Ledger,
    extras: Extras,
    at: tuple[float, int, float],
    next_cost: float,
) -> tuple[float, int]:
    """Try the prefix with each item that the next pick leaves no room for: any other does as well later.

    Returns the highest cost that will still fit, and how many gains it took.
    """
    status, levels, table, _ = ledger
    (value, count, room), (_, _, _, rival, _), dearest, evaluations = at, extras, 0.0, 0
    for item in range(len(costs)):
        if costs[item] > room or not _is_open(item, status, extras):
            continue
        if costs[item] <= room - next_cost:
            dearest = max(dearest, costs[item])
        elif value + table[GAIN, item] > rival[0]:
            table[GAIN, item] = gain = _gain(terms, item, levels[0], True)
            evaluations += 1
            if value + gain > rival[0]:
                rival[0], rival[1], rival[2], rival[3] = value + gain, count, item, gain
    return dearest, evaluations


@subkernel
def _factorize(volume: Factorization, pick: int, count: int) -> None:
    """Take the pick that follows `count` others. Unless K is positive semi-definite, NaN may result."""
    dense, bounds, columns, values, of_vectors, ridge, _, items, factor = volume
    row, residuals, is_dense = factor[count], items[0], len(dense) > 0
    for column in range(len(row)):
        row[column] = dense[pick, column] if is_dense else 0
    if not is_dense:
        for entry in range(bounds[pick], bounds[pick + 1]):
            row[columns[entry]] = values[entry]
    for earlier in range(count):
        share = _product(volume, pick, factor[earlier])
        for column in range(len(row) if share else 0):
            row[column] -= share * factor[earlier, column]
    scale = 1 / math.sqrt(ridge * (1 + residuals[pick]))
    for column in range(len(row)):
        row[column] *= scale
    least = 0.0 if of_vectors else _LEAST_RESIDUAL  # for vectors, only rounding can make one negative
    for item in range(len(residuals)):
        share = _product(volume, item, row)
        if share:
            residuals[item] -= share * share / ridge
            residual = residuals[item] if residuals[item] > least else least
            items[1, item] = math.log1p(residual)


@subkernel
def _product(volume: Factorization, item: int, row: Doubles) -> float:
    """The item's entry in the column of the Cholesky factor that this row stands for."""
    dense, bounds, columns, values, of_vectors, _, _, _, _ = volume
    if not of_vectors:
        return row[item]  # type: ignore[no-any-return]
    if len(dense):
        return _dense_gain(COVER, dense[item], row, row)
    start, stop = bounds[item], bounds[item + 1]
    return _sparse_gain(COVER, columns[start:stop], values[start:stop], row, row)


@subkernel
def _renew(modular: Doubles, volumes: Volumes, pick: int, count: int) -> None:
    proper, factorizations = volumes
    for item in range(len(modular)):
        modular[item] = proper[item]
    for volume in factorizations:
        _factorize(volume, pick, count)
        _, _, _, _, _, _, weight, items, _ = volume
        for item in range(len(modular)):
            modular[item] += weight * items[1, item]


@kernel
def greedy(
    packed: tuple[Any, ...],
    rules: Rules,
    ledger: Ledger,
    chosen: Ints,
    needs: Runs | None,
    links: Links | None,
    extras: Extras | None,
    volumes: Volumes | None,
) -> tuple[int, int, float, float]:
    """Take `chosen`, then the bundle with the best gain / cost^exponent that fits, until none does.

    `packed` is a `Packed` as a plain tuple.
    Returns the number of picks, the number of gain evaluations, the value of `chosen`, and the value.
    """
    terms = Packed(*packed)
    costs, capacity, exponent, steps = rules
    status, levels, table, picks = ledger
    gains, shares, keys, peaks = table[GAIN], table[_SHARE], table[_KEY], table[_BLOCK_PEAK]
    width = _LEAST_BLOCK if len(costs) < 1 << 17 else 4 * _LEAST_BLOCK
    for column in range(levels.shape[1]):
        levels[0, column] = levels[1, column] = terms.start[0, column]
    for item in range(len(costs)):
        gains[item], keys[item], peaks[item], shares[item] = 0, np.inf, np.inf, 1
    if links is not None:
        needed_by, copies = links
    if extras is not None:
        ceilings, groups, quotas, rival, _ = extras
        _lower_to_ceilings(ceilings, rules, ledger, width)
    room, dearest, given, value, count, evaluations = capacity * SLACK, np.inf, 0.0, 0.0, 0, 0
    for step in range(steps if len(costs) else 0):
        if step < len(chosen):
            winner = _wide(chosen[step])
        else:
            winner, swept = _sweep(terms, rules, ledger, needs, extras, room, width)
            evaluations += swept
            if step == len(chosen):
                given = value
                for item in range(len(costs)):
                    table[FIRST_GAIN, item] = gains[item]
            if winner < 0:
                break
            if extras is not None:
                if len(rival) and dearest > room - costs[winner]:
                    at = value, count, room
                    dearest, swept = _try_last_chances(terms, costs, ledger, extras, at, costs[winner])
                    evaluations += swept
                if len(groups):
                    quotas[groups[winner]] -= 1
        keys[winner] = -1
        if links is not None and _repeats_itself(copies.wordings, needs, winner):
            continue
        share, first = _bundle_share(needs, winner, status, shares), count
        for rank in range(_bundle_size(needs, winner)):
            member = _member(needs, winner, rank)
            if status[member] == TAKEN:
                continue
            gain = _gain(terms, member, levels[0], extras is not None) * share
            picks[0, count], picks[1, count], table[PICK_GAIN, count] = member, winner, gain
            value, room, count = value + gain, room - costs[member], count + 1
            for copy in range(_levels_kept(needs)):
                _move(terms, member, levels[copy], levels[0], False, extras is not None)
            status[member], gains[member] = TAKEN, 0
        if volumes is not None and step + 1 < steps:
            _renew(terms.modular, volumes, winner, count - 1)
        if links is not None:
            for place in range(first, count):
                pick = _wide(picks[0, place])
                _mark_repeats(copies, pick, status, shares)
                if len(needed_by.bounds) == 0:
                    continue
                # A pick makes the bundles that share it cheaper, which can raise their keys.
                for entry in range(needed_by.bounds[pick], needed_by.bounds[pick + 1]):
                    item = _wide(needed_by.ids[entry])
                    if 0 < keys[item] < np.inf:
                        cost = _bundle_cost(needs, item, costs, status)
                        key = _priority(gains[item], cost, exponent, item, False)
                        keys[item], block = key, item // width
                        peaks[block] = key if key > peaks[block] else peaks[block]
    return count, evaluations, given, value
