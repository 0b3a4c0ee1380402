"""The lines that hold text, and what can be seen at their ends."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Codes, Flags, Ints, Offsets
from comprehensum_shared.text.splitting import marks
from comprehensum_shared.text.splitting.marks import BLANK, ROLES, is_digit, is_lower, is_upper

Value = TypeVar("Value", bound=np.generic)


def above(values: NDArray[Value]) -> NDArray[Value]:
    """Each line's value for the line above it."""
    return np.concatenate([values[:1], values[:-1]])


@dataclass(frozen=True, eq=False)
class Lines:
    """One entry a line, with offsets into `codes`. A run is the lines between two blank ones."""

    codes: Codes
    start: Ints
    end: Ints
    first_word: Ints
    """Its length."""
    indent: Ints
    length: Ints
    """In columns of the original text."""
    unspaced: Flags
    """Whether it starts in a script that may be wrapped anywhere."""
    opens_run: Flags
    document: Offsets

    @cached_property
    def first(self) -> Codes:
        return self.codes[self.start]

    @cached_property
    def last(self) -> Codes:
        return self.codes[self.end - 1]

    @cached_property
    def _runs(self) -> tuple[Offsets, Offsets]:
        """Each run's first line, and each line's run."""
        return self.opens_run.nonzero()[0], self.opens_run.cumsum() - 1

    def count(self, values: Flags | Ints) -> Offsets:
        """The sum over each line's run."""
        firsts, run = self._runs
        return np.add.reduceat(values, firsts, dtype=np.int64)[run]

    def most(self, values: Ints) -> Ints:
        """The maximum over each line's run."""
        firsts, run = self._runs
        return np.maximum.reduceat(values, firsts)[run]

    @cached_property
    def stopped(self) -> Flags:
        """Whether it ends with a stop and any closing quotes. The stop of "Mr." or "U.S." does not count."""
        last, second, third, fourth = tail = self.codes[self.end - np.arange(1, 5)[:, None]]
        roles = ROLES[tail]
        stop, closer = roles == marks.STOP, roles >= marks.SINGLE_QUOTE
        initial = is_upper(second) & ((third == BLANK) | (third == ord(".")))
        abbreviated = (last == ord(".")) & (initial | is_upper(third) & (fourth == BLANK))
        stopped: Flags = stop[0] & ~abbreviated | closer[0] & (stop[1] | closer[1] & stop[2])
        return stopped

    @cached_property
    def punctuated(self) -> Flags:
        """Whether its run ends with punctuation, or has a full stop for every few lines."""
        firsts, run = self._runs
        periods = (self.codes == ord(".")).nonzero()[0]
        periods = periods[self.codes[periods + 1] <= BLANK]
        after = np.concatenate([firsts[1:], [len(run)]])
        counts = periods.searchsorted(self.end[after - 1]) - periods.searchsorted(self.start[firsts])
        closed = self.stopped[after - 1] | (ROLES[self.last[after - 1]] == marks.PAUSE)
        punctuated: Flags = (closed | (8 * counts >= after - firsts))[run]
        return punctuated

    @cached_property
    def is_rule(self) -> Flags:
        """Lines such as "-----" and "=====", which underline or divide."""
        first, start = self.first, self.start
        rule: Flags = (first == ord("-")) | (first == ord("=")) | (first == ord("_")) | (first == ord("*"))
        if rule.any():
            rule &= (self.codes[start + 1] == first) & (self.codes[start + 2] == first) & (self.last == first)
            rule &= self.first_word == self.end - start
        return rule

    @cached_property
    def marker(self) -> Ints:
        """How much of it looks like a list marker: "- ", "•", "2. ", "b) ", "(3) "."""
        size, closing = self.first_word, self.codes[self.start + self.first_word - 1]
        lengths = np.zeros(len(size), np.int32)
        bullet = ROLES[self.first] == marks.BULLET
        counted = (
            (size > 1) & (size < 5) & ((closing == ord(".")) & is_digit(self.first) | (closing == ord(")")))
        )
        if counted.any():
            counted = self._counts_items(counted, closing == ord(")"))
        if bullet.any() or counted.any():
            spaced = counted | bullet & (size == 1)
            lengths[spaced] = size[spaced] + 1
            lengths[(self.first == ord("•")) & (size > 1)] = 1
            lengths[self.start + lengths >= self.end] = 0
        return lengths

    def _counts_items(self, candidates: Flags, bracketed: Flags) -> Flags:
        """Which short first words that end in a period or a bracket are the numbers or letters of a list."""
        skipped = (self.first == ord("(")) & bracketed
        size = self.first_word - 1 - skipped
        label, second, final = (self.codes[self.start + skipped + at] for at in (0, size > 1, size - 1))
        counted = candidates & is_digit(label) & is_digit(second) & is_digit(final)
        counted |= candidates & is_lower(label) & (size == 1) & bracketed
        # A list has a first item, or many. A few other numbers are more likely dates or counts.
        opening = counted & (size == 1) & ((label == ord("1")) | (label == ord("a")))
        items, lists = (np.bincount(self.document, flags)[self.document] for flags in (counted, opening))
        listed: Flags = counted & (items > np.where(lists, 1, 5))
        return listed
