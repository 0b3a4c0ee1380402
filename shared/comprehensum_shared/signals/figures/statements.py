"""A figure as one source gives it, and how two compare in value and in date."""

import datetime
from math import floor, log10
from typing import NamedTuple

from comprehensum_shared.arrays import Doubles, Ints

NONE = -1
ABOUT, OVER, SO_FAR, TALLY, FALLS = 1, 2, 4, 8, 16
"""Marks, for "nearly", "at least", "has killed", "rose to" and "fell to"."""
RUNNING = SO_FAR | TALLY
STANDS, PLANNED = 32, 64
"""For a figure that holds until it is replaced, as after "is now", and for a count after "will"."""

LEAD = 2  # sentences

_SMALL = 12
_HAIR, _ROUNDING, _HEDGED_ROUNDING = 0.01, 0.04, 0.08
"""The most that a round figure may be off, as a share of it."""


class Mentions(NamedTuple):
    """One entry a figure, in reading order."""

    sentence: Ints
    start: Ints
    stop: Ints
    """Its tokens, counted from the start of the sentence."""
    kind: Ints
    """The form whose sense all statements of its quantity share: "dead", "evacuated", "acres" or "$"."""
    detail: Ints
    """The form that narrows the kind: "miners" for "dead", or "cost" for "$"."""
    marks: Ints
    low: Doubles
    high: Doubles


class Statement(NamedTuple):
    """A row of `Mentions` with its source. Its kind and detail are senses."""

    sentence: int
    start: int
    stop: int
    kind: int
    detail: int
    marks: int
    low: float
    high: float
    role: int
    """That of its kind."""
    position: int
    document: int
    date: str

    @property
    def runs(self) -> bool:
        """Whether it is given as the total so far."""
        return bool(self.marks & RUNNING)

    @property
    def is_small(self) -> bool:
        """Such counts are often equal by chance."""
        return self.high <= _SMALL and self.high.is_integer()

    @property
    def is_passing(self) -> bool:
        return self.position >= LEAD and not self.runs


def agree(one: Statement, other: Statement) -> bool:
    """Whether the values are the same, or one rounds or spans the other."""
    if one.low <= other.high <= one.high or other.low <= one.high <= other.high:
        return True
    lower, higher = (one, other) if one.high < other.high else (other, one)
    gap = higher.high - lower.high
    if gap >= _HEDGED_ROUNDING * higher.high:
        return False
    reaches_down = not higher.marks & OVER or gap < _HAIR * higher.high  # "at least 600" for 599
    return gap < _slack(lower) or (reaches_down and gap < _slack(higher))


def _slack(figure: Statement) -> float:
    step = 10.0 ** floor(log10(figure.high))
    while abs(figure.high / step - round(figure.high / step)) > 1e-6:
        step /= 10
    if figure.marks & (ABOUT | OVER):
        return min(step, _HEDGED_ROUNDING * figure.high)
    return min(step / 2, _ROUNDING * figure.high)


def days_between(earlier: Statement, later: Statement) -> tuple[int, int]:
    """With the later one's weekday. Without two full dates, there are no days between."""
    try:
        before, after = map(datetime.date.fromisoformat, (earlier.date, later.date))
    except ValueError:
        return 0, 0
    return (after - before).days, after.weekday()


def is_later(one: Statement, other: Statement) -> bool:
    """A date of "2024-03" is neither before nor after "2024-03-05", and no date is like that to all."""
    return one.date > other.date and not one.date.startswith(other.date)
