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
    bits = max(4, (len(keys) * 5 // 4).bit_length())
    ids, first = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32)
    count = _intern(
        keys, np.zeros(1 << bits, np.int32), np.uint64(64 - bits), np.empty_like(keys), ids, first
    )
    return ids, first[:count].copy()


def intern_pairs(pairs: Ints) -> tuple[Ints, Ints]:
    """The same for rows of two ids."""
    return intern(np.ascontiguousarray(pairs, np.int32).view(np.uint64)[:, 0])


@kernel
def _intern(keys: Keys, slots: Ints, shift: np.uint64, distinct: Keys, ids: Ints, first: Ints) -> int:
    mask, count = len(slots) - 1, 0
    for position in range(len(keys)):
        key = keys[position]
        slot = np.int64((key * _GOLDEN) >> shift)
        while slots[slot] and distinct[slots[slot] - 1] != key:
            slot = (slot + 1) & mask
        if not slots[slot]:
            distinct[count], first[count] = key, position
            count += 1
            slots[slot] = count
        ids[position] = slots[slot] - 1
    return count
