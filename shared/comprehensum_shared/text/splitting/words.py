"""The words on either side of a stop, and what is known of them."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from comprehensum_shared.arrays import Bytes, Codes, Flags, Ints, Keys
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.text.characters import LETTER
from comprehensum_shared.text.splitting.marks import BLANK, ROLES, SINGLE_QUOTE
from comprehensum_shared.text.splitting.unwrap import Flow

_LONGEST = 16  # characters read of a word
_BASE = np.uint64(0x9E3779B97F4A7C15)
_DOT, _LAST_CAPITAL = ord("."), ord("Z")
_PERIOD, _MIXED = 1 << 29, 1 << 30


class WordList(NamedTuple):
    """Each listed word's kinds, as bits, under a hash of its exact spelling."""

    keys: Keys
    kinds: Ints

    @classmethod
    def build(cls, lists: Iterable[tuple[int, Iterable[str]]]) -> Self:
        kinds = {"": 0}
        for kind, words in lists:
            for word in words:
                kinds[word] = kinds.get(word, 0) | kind
        letters = np.array(list(kinds), f"U{_LONGEST}").view(np.uint32).reshape(-1, _LONGEST)
        keys = letters @ _BASE ** np.arange(1, _LONGEST + 1, dtype=np.uint64)
        order = keys.argsort()
        return cls(keys[order], np.array(list(kinds.values()), np.int32)[order])


class AdjacentWords(NamedTuple):
    """A word is letters and digits, with any periods between them. It may be empty."""

    start: Ints
    end: Ints
    length: Ints
    first: Codes
    """Its first character or, for an empty word, the one in its place."""
    kinds: Ints

    def are(self, kinds: int) -> Flags:
        return (self.kinds & kinds).astype(np.bool_)

    @property
    def dotted(self) -> Flags:
        return self.are(_PERIOD)

    @property
    def mixed(self) -> Flags:
        """With a digit or a capital after the first character, as in "p53" and "mRNA"."""
        return self.are(_MIXED)


def words_before(flow: Flow, listed: WordList, ends: Ints) -> AdjacentWords:
    return _read(flow, listed, ends, True)


def words_after(flow: Flow, listed: WordList, starts: Ints) -> AdjacentWords:
    """Blanks, quotation marks and brackets on the way are skipped."""
    return _read(flow, listed, starts, False)


def _read(flow: Flow, listed: WordList, places: Ints, backward: bool) -> AdjacentWords:
    table = np.empty((3, len(places)), np.int32)
    _find_words(flow, ROLES, listed, places, backward, table)
    start, end = table[0], table[1]
    return AdjacentWords(start, end, end - start, flow.codes[start], table[2])


@kernel
def _find_words(
    flow: Flow, roles: Bytes, listed: WordList, places: Ints, backward: bool, table: Ints
) -> None:
    codes, classes, (keys, kinds) = flow.codes, flow.classes, listed
    for row in range(len(places)):
        place = start = np.int64(places[row])
        if backward:
            while place - start < _LONGEST and (
                classes[codes[start - 1]] == LETTER
                or (codes[start - 1] == _DOT and start < place and classes[codes[start - 2]] == LETTER)
            ):
                start -= 1
        else:
            while start - place < _LONGEST and (codes[start] == BLANK or roles[codes[start]] >= SINGLE_QUOTE):
                start += 1
        end, limit = start, place if backward else start + _LONGEST
        key, power, shape = np.uint64(0), _BASE, 0
        while end < limit:
            code = codes[end]
            if classes[code] != LETTER:
                if code != _DOT or end == start or classes[codes[end + 1]] != LETTER:
                    break
                shape |= _PERIOD
            elif (end > start) & (code <= _LAST_CAPITAL):
                shape |= _MIXED
            key += power * np.uint64(code)
            power *= _BASE
            end += 1
        low, size = 0, len(keys)
        while size > 1:
            half = size >> 1
            low += half * (keys[low + half] <= key)
            size -= half
        table[0, row], table[1, row], table[2, row] = start, end, shape | kinds[low] * (keys[low] == key)
