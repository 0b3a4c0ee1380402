"""Whether a statement is of the same quantity as some others."""

from typing import NamedTuple

from comprehensum_shared.signals.figures.mentions import FALLS, NONE, TALLY
from comprehensum_shared.signals.figures.roles import BROAD, MAGNITUDE, MISSING, Role
from comprehensum_shared.signals.figures.settings import Setting, Settings
from comprehensum_shared.signals.figures.statements import LEAD, Statement, agree, days_between, is_later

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
        if not self._has_value(claim.figure) or self._is_of_another_year(claim):
            return False
        is_exact = any(claim.figure.high == each.figure.high for each in self._values)
        if not claim.figure.is_small and claim.figure.role in BROAD and (is_exact or not self.is_crowded):
            return not claim.setting.topic.isdisjoint(self._topic)
        return self._is_told_by(claim) and not self._is_of_another_thing(claim)

    def admits(self, claim: Claim) -> bool:
        """Two values in one source are two quantities, unless both are a count's steps."""
        if (own := self.by_source.get(claim.figure.document)) is not None:
            lower, higher = sorted((own.high, claim.figure.high))
            if not (own.marks & claim.figure.marks & TALLY and lower > higher / 2):
                return False
        if self._is_of_another_year(claim) or self._is_of_another_thing(claim) or self._leaps(claim):
            return False
        return self._is_told_by(claim) and all(
            _may_follow(claim, each) if is_later(each.figure, claim.figure) else _may_follow(each, claim)
            for each in self._values
        )

    def _leaps(self, claim: Claim) -> bool:
        """A figure far above all others would open its report, or be given as the total so far."""
        figure, greatest = (
            claim.figure,
            max((each.figure for each in self._values), key=lambda each: each.high),
        )
        return figure.is_passing and figure.high > _LEAP * greatest.high and not (greatest.marks & FALLS)

    def _has_value(self, figure: Statement) -> bool:
        return any(agree(figure, each.figure) for each in self._values)

    def _is_told_by(self, claim: Claim) -> bool:
        figure, topic = claim.figure, claim.setting.topic
        if len(topic & self._topic) < 2 and len(topic & self._settings.common) < 2:
            return False
        words = claim.setting.words - {figure.kind, figure.detail}
        return len(words & self._words) >= self._words_needed(figure, len(words))

    def _words_needed(self, figure: Statement, words: int) -> float:
        """How many words its sentence must share: none for a toll so far, and half of them at most."""
        first, paraphrase = self.first.figure, max(_PARAPHRASE, words / 2)
        runs, either_runs = figure.runs, figure.runs or first.runs
        if not (figure.date and first.date):
            return 2 if figure.role == Role.FATE and (runs or not self.is_crowded) else paraphrase
        if figure.role in BROAD:
            if runs:
                return self.is_crowded and figure.position >= LEAD and words > _BARE
            if either_runs and figure.role == Role.FATE and not figure.is_small:
                return 0
            if words <= _BARE and (either_runs or not self.is_crowded):
                return 0
            if self.is_crowded and figure.is_small:
                return paraphrase
            return 1 if either_runs or (figure.role == Role.MEASURE and first.position < LEAD) else 2
        is_specific = figure.role == Role.PARTICIPLE or figure.detail == first.detail != NONE
        if (
            figure.role == Role.CURRENCY
            and first.position >= LEAD
            and not (figure.marks | first.marks) & TALLY
        ):
            return max(2, words / 4)
        if (is_specific and (either_runs or words <= _BARE)) or (runs and first.runs):
            return 0
        is_central = is_specific or figure.kind in self._settings.common
        return max(2, words / 4) if is_central and not self.is_crowded else paraphrase

    def _is_of_another_year(self, claim: Claim) -> bool:
        ours, theirs = self.first.setting.year, claim.setting.year
        if ours is None or theirs is None:
            year = ours or theirs
            return year is not None and not 0 < self._settings.first_year <= year
        return ours != theirs

    def _is_of_another_thing(self, claim: Claim) -> bool:
        """A toll is told apart by its place, and a sum or a share by any name."""
        (figure, theirs, _), (first, ours, _) = claim, self.first
        if figure.role != Role.MEASURE and len({figure.detail, first.detail} - {NONE}) > 1:
            return True
        mine, yours = ours.places, theirs.places
        if figure.role not in BROAD or (figure.role == Role.MEASURE and self.is_crowded):
            mine, yours = (each.names - self._settings.common - {figure.detail} for each in (ours, theirs))
        if not (mine or yours) or mine & theirs.names or yours & self._names:
            return False
        if mine and yours:
            return True
        shares_name = not theirs.names.isdisjoint(self._names)
        if figure.role not in BROAD:
            return not shares_name or bool(theirs.places and figure.position >= LEAD)
        return (figure if yours else first).position >= LEAD or not (shares_name or figure.runs)


def _may_follow(earlier: Claim, later: Claim) -> bool:
    """Whether one quantity could have both values."""
    old, new = earlier.figure, later.figure
    if agree(old, new):
        return True
    ratio, is_toll = max(old.high, new.high) / min(old.high, new.high), new.role == Role.FATE
    if _is_new_event(earlier, later) or (
        new.kind == MAGNITUDE and abs(new.high - old.high) > _GREATEST_REVISION
    ):
        return False
    if new.role not in BROAD and old.detail != new.detail and ratio > _LEAP and not (old.runs and new.runs):
        return False
    if not is_later(new, old):
        return ratio <= (10 if is_toll else 2)
    if new.high > old.high or new.marks & FALLS or new.kind in (MISSING, MAGNITUDE):
        return True
    # A fall that is not called one is more often another quantity than a revision.
    if is_toll:
        return ratio <= 2 and new.detail in (NONE, old.detail) and not new.runs
    if new.position >= LEAD and not later.setting.names <= earlier.setting.topic:
        return False
    if new.detail == old.detail != NONE and (ratio < 2 or new.runs):
        return True
    return new.role not in BROAD and len(later.setting.words & earlier.setting.words) > _PARAPHRASE


def _is_new_event(earlier: Claim, later: Claim) -> bool:
    """It comes a season later, or its own weekday is after the earlier report. A total so far is none."""
    old, new, weekday = earlier.figure, later.figure, later.setting.weekday
    days, written = days_between(old, new)
    if days > _SEASON and new.role in BROAD and not (old.runs and new.runs):
        return True
    if weekday is None or new.runs or new.role == Role.MEASURE:
        return False
    return earlier.setting.weekday not in (None, weekday) or days > (written - weekday) % 7
