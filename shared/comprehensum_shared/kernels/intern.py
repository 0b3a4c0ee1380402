"""Number distinct keys in order of first appearance."""

import numpy as np

from comprehensum_shared.arrays import Ints, Keys, pointers
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.threads import in_blocks

_BLOCK = 1 << 19
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def intern(keys: Keys) -> tuple[Ints, Ints]:
    """Each key's id, and the position at which each id first appears."""
    if len(keys) <= _BLOCK:
        return _intern_at_once(keys)
    # Each block's table stays in the cache, and only the blocks' distinct keys meet in a large one.
    ids = np.empty(len(keys), np.int32)

    def number_block(start: int, stop: int) -> Ints:
        ids[start:stop], first = _intern_at_once(keys[start:stop])
        return first + np.int32(start)

    firsts = in_blocks(number_block, len(keys), _BLOCK)
    places, bounds = np.concatenate(firsts), pointers(np.array([len(first) for first in firsts]))
    merged, first = _intern_at_once(keys[places])

    def renumber_block(start: int, stop: int) -> None:
        ids[start:stop] = merged[bounds[start // _BLOCK] :].take(ids[start:stop])

    in_blocks(renumber_block, len(keys), _BLOCK)
    return ids, places[first]


def _intern_at_once(keys: Keys) -> tuple[Ints, Ints]:
    return Numbering(len(keys)).add(keys)


class Numbering:
    """Numbers that last from one batch of keys to the next. The caller keeps within the capacity."""

    __slots__ = ("_distinct", "_shift", "_slots", "count")

    def __init__(self, capacity: int) -> None:
        bits = max(4, (capacity * 5 // 4).bit_length())
        self._slots, self._shift = np.zeros(1 << bits, np.int32), 64 - bits
        self._distinct, self.count = np.empty(capacity, np.uint64), 0

    def add(self, keys: Keys) -> tuple[Ints, Ints]:
        """Each key's number, and the position at which each new number first appears."""
        ids, first, before = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32), self.count
        self.count = _intern(keys, self._slots, self._shift, self._distinct, before, ids, first)
        return ids, first[: self.count - before].copy()


def places_in(known: Keys, keys: Keys) -> Ints:
    """Each key's place among the `known`, which are distinct, or -1."""
    ids = intern(np.concatenate([known, keys]))[0][len(known) :]
    ids[ids >= len(known)] = -1
    return ids


def intern_pairs(pairs: Ints) -> tuple[Ints, Ints]:
    """`intern` for rows of two ids."""
    return intern(pair_keys(pairs))


def pair_keys(pairs: Ints) -> Keys:
    return np.ascontiguousarray(pairs, np.int32).view(np.uint64)[:, 0]


@kernel
def _intern(keys: Keys, slots: Ints, shift: int, distinct: Keys, before: int, ids: Ints, first: Ints) -> int:
    mask, count = np.uint64(len(slots) - 1), before
    for position in range(len(keys)):
        key = keys[position]
        slot = (key * _GOLDEN) >> np.uint64(shift)
        while slots[slot] and distinct[np.uint32(slots[slot] - 1)] != key:
            slot = (slot + np.uint64(1)) & mask
        if not slots[slot]:
            distinct[count], first[count - before] = key, position
            count += 1
            slots[slot] = count
        ids[position] = slots[slot] - 1
    return count
