"""Whether a statement is of the same quantity as some others."""

from typing import NamedTuple

from comprehensum_shared.signals.figures.roles import BROAD, MAGNITUDE, MISSING, Role
from comprehensum_shared.signals.figures.settings import Setting, Settings
from comprehensum_shared.signals.figures.statements import (
    FALLS,
    LEAD,
    NONE,
    TALLY,
    Statement,
    agree,
    days_between,
    is_later,
)

_MOST_COMPARED, _POOLED, _LEAP = 12, 4, 5
_SEASON = 90  # days
_GREATEST_REVISION = 0.6  # of a magnitude; beyond it is another quake
_BARE, _PARAPHRASE = 2, 3  # content words: of "Twelve are still missing", and that two tellings share


class Claim(NamedTuple):
    figure: Statement
    setting: Setting
    standing: float
    """How likely it is to be the story's own figure of its kind."""


class Quantity:
    def __init__(self, first: Claim, settings: Settings, is_crowded: bool) -> None:
        """A kind is crowded where each source gives several values, as in reports of many attacks."""
        self.first, self._settings, self.is_crowded = first, settings, is_crowded
        self.statements: list[Statement] = []
        self.by_source: dict[int, Statement] = {}
        self._values: list[Claim] = []
        self._words, self._names, self._topic = set[int](), set[int](), set[int]()
        self.add(first)

    def add(self, claim: Claim) -> None:
        if len(self.statements) < _POOLED:
            self._words |= claim.setting.words - {claim.figure.kind, claim.figure.detail}
            self._names |= claim.setting.names
            self._topic |= claim.setting.topic
        if len(self._values) < _MOST_COMPARED and not self._has_value(claim.figure):
            self._values.append(claim)
        self.statements.append(claim.figure)
        self.by_source.setdefault(claim.figure.document, claim.figure)

    def likeness(self, claim: Claim) -> int:
        return len(claim.setting.words & self._words) + 2 * len(claim.setting.names & self._names)

    def is_echoed_by(self, claim: Claim) -> bool:
        """A value that it already has needs little else in common."""
        figure = claim.figure
        if not self._has_value(figure) or self._is_of_another_year(claim):
            return False
        is_exact = any(figure.high == each.figure.high for each in self._values)
        if figure.role in BROAD and not figure.is_small and (is_exact or not self.is_crowded):
            return not claim.setting.topic.isdisjoint(self._topic)
        return self._is_told_by(claim) and not self._is_of_another_thing(claim)

    def admits(self, claim: Claim) -> bool:
        """Two values in one source are two quantities, unless both are a count's steps."""
        figure, own = claim.figure, self.by_source.get(claim.figure.document)
        if own and not own.marks & figure.marks & TALLY:
            return False
        share = figure.high / max(each.figure.high for each in self._values)
        if figure.is_passing and (share > _LEAP or (share < 1 / _LEAP and figure.role == Role.MEASURE)):
            return False
        if self._is_of_another_year(claim) or self._is_of_another_thing(claim) or not self._is_told_by(claim):
            return False
        pairs = ((claim, each) if is_later(each.figure, figure) else (each, claim) for each in self._values)
        return all(_may_follow(*pair) for pair in pairs)

    def _has_value(self, figure: Statement) -> bool:
        return any(agree(figure, each.figure) for each in self._values)

    def _is_told_by(self, claim: Claim) -> bool:
        """How many words its sentence must share: none for a toll so far, and half of them at most."""
        figure, first, topic = claim.figure, self.first.figure, claim.setting.topic
        if len(topic & self._topic) < 2 and len(topic & self._settings.common) < 2:
            return False
        words = claim.setting.words - {figure.kind, figure.detail}
        shared, is_toll = len(words & self._words), figure.role == Role.FATE
        is_specific = figure.role in BROAD or figure.detail == first.detail != NONE
        if shared >= max(_PARAPHRASE, len(words) / 2):
            return True
        if figure.date and first.date:
            if figure.runs and (is_specific or first.runs):
                return shared > 0 or not self.is_crowded or figure.position < LEAD
            if is_toll and (first.runs or not self.is_crowded):
                return shared > 0 or not figure.is_small or len(words) <= _BARE
            if first.runs and is_specific and not figure.is_passing:
                return True
        is_sole = figure.role in BROAD and first.position < LEAD and not (is_toll and self.is_crowded)
        return shared > 1 and (is_sole or not figure.is_passing)

    def _is_of_another_year(self, claim: Claim) -> bool:
        ours, theirs = self.first.setting.year, claim.setting.year
        if ours and theirs:
            return ours != theirs
        return bool(year := ours or theirs or 0) and not 0 < self._settings.first_year <= year

    def _is_of_another_thing(self, claim: Claim) -> bool:
        """A toll is told apart by its place or its victims, and a sum or a share by any name."""
        (figure, theirs, _), (first, ours, _) = claim, self.first
        has_own_detail = figure.role != Role.MEASURE and figure.detail not in (NONE, first.detail)
        if has_own_detail and (
            first.detail != NONE or (figure.role == Role.FATE and figure.position >= LEAD)
        ):
            return True
        mine, yours = set(ours.places), set(theirs.places)
        if figure.role not in BROAD or (figure.role == Role.MEASURE and self.is_crowded):
            mine, yours = (each.names - self._settings.common - {figure.detail} for each in (ours, theirs))
        if not (mine or yours) or mine & theirs.names or yours & self._names:
            return False
        if (mine and yours) or (figure.role in BROAD and (figure if yours else first).position >= LEAD):
            return True
        return theirs.names.isdisjoint(self._names)


def _may_follow(earlier: Claim, later: Claim) -> bool:
    """Whether one quantity could have both values."""
    old, new = earlier.figure, later.figure
    ratio = max(old.high, new.high) / min(old.high, new.high)
    both_lead = max(old.position, new.position) < LEAD
    if _is_new_event(earlier, later) or (
        new.kind == MAGNITUDE and abs(new.high - old.high) > _GREATEST_REVISION
    ):
        return False
    if not is_later(new, old):
        return ratio <= (2 * _LEAP if new.role == Role.FATE else _LEAP if both_lead else 2)
    if new.high > old.high or new.marks & FALLS or new.kind in (MISSING, MAGNITUDE):
        return True
    # A fall that is not called one is more often another quantity than a revision.
    if new.role == Role.FATE:
        return ratio <= 2 and new.detail in (NONE, old.detail) and not new.runs
    return both_lead and new.role not in BROAD


def _is_new_event(earlier: Claim, later: Claim) -> bool:
    """It comes a season later, or its own weekday is after the earlier report. A total so far is none."""
    old, new, weekday = earlier.figure, later.figure, later.setting.weekday
    days, written = days_between(old, new)
    if days > _SEASON and not (old.runs and new.runs):
        return True
    if weekday is None or new.runs or new.role == Role.MEASURE:
        return False
    return earlier.setting.weekday not in (None, weekday) or days > (written - weekday) % 7
