"""Whether a statement is of the same quantity as some others."""

from typing import NamedTuple

from comprehensum_shared.signals.figures.mentions import FALLS, NONE, RUNNING, TALLY
from comprehensum_shared.signals.figures.roles import BROAD, MISSING, Role
from comprehensum_shared.signals.figures.settings import Setting, Settings, happened_after
from comprehensum_shared.signals.figures.statements import LEAD, SMALL, Statement, agree, is_later

_MOST_COMPARED, _POOLED, _LEAP = 12, 4, 5
_BARE = 2  # content words, as in "Twelve more were still missing."


class Claim(NamedTuple):
    figure: Statement
    setting: Setting
    standing: float
    """How likely it is to be the story's own figure of its kind."""


class Quantity:
    def __init__(self, first: Claim, settings: Settings, is_crowded: bool) -> None:
        """A kind is crowded where each source gives several values, as in reports of many attacks."""
        self.first, self._settings, self._is_crowded = first, settings, is_crowded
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
        if claim.figure.high > SMALL and claim.figure.role in BROAD:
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
        figure = claim.figure
        is_passing = figure.position >= LEAD and not figure.marks & RUNNING
        return is_passing and figure.high > _LEAP * max(each.figure.high for each in self._values)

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
        first, paraphrase = self.first.figure, max(3, words / 2)
        runs, either_runs = figure.marks & RUNNING, (figure.marks | first.marks) & RUNNING
        if not (figure.date and first.date):
            return 2 if figure.role == Role.FATE and (runs or not self._is_crowded) else paraphrase
        if figure.role in BROAD:
            is_toll = figure.role == Role.FATE and figure.high > SMALL
            if (
                runs
                or (either_runs and is_toll)
                or (words <= _BARE and (either_runs or not self._is_crowded))
            ):
                return 0
            if self._is_crowded and figure.high <= SMALL:
                return paraphrase
            return 1 if either_runs or (figure.role == Role.MEASURE and first.position < LEAD) else 2
        is_specific = figure.role == Role.PARTICIPLE or figure.detail == first.detail != NONE
        if (is_specific and either_runs) or (runs and first.marks & RUNNING):
            return 0
        is_central = is_specific or figure.kind in self._settings.common
        return max(2, words / 4) if is_central and not self._is_crowded else paraphrase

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
        if figure.role not in BROAD:
            mine, yours = (each.names - self._settings.common - {figure.detail} for each in (ours, theirs))
        if not (mine or yours) or mine & theirs.names or yours & self._names:
            return False
        if mine and yours:
            return True
        shares_name = not theirs.names.isdisjoint(self._names)
        if figure.role not in BROAD:
            return not shares_name or bool(theirs.places and figure.position >= LEAD)
        return (figure if yours else first).position >= LEAD or not (shares_name or figure.marks & RUNNING)


def _may_follow(earlier: Claim, later: Claim) -> bool:
    """Whether one quantity could have both values. A fall is more often another quantity than a revision."""
    old, new, weekday = earlier.figure, later.figure, later.setting.weekday
    if agree(old, new):
        return True
    runs, is_toll = new.marks & RUNNING, new.role == Role.FATE
    if weekday is not None and not runs and new.role != Role.MEASURE:
        if earlier.setting.weekday not in (None, weekday) or happened_after(new, weekday, old):
            return False
    if not is_later(new, old):
        return max(old.high, new.high) <= (10 if is_toll else 2) * min(old.high, new.high)
    if new.high > old.high or new.marks & FALLS or new.kind == MISSING:
        return True
    if is_toll:
        return new.high >= old.high / 2 and new.detail in (NONE, old.detail) and not runs
    is_same_subject = new.position < LEAD or later.setting.names <= earlier.setting.topic
    return new.detail == old.detail != NONE and is_same_subject and bool(runs or new.high > old.high / 2)
