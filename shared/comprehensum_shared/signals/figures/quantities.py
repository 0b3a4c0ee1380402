"""Sort statements into quantities. The likeliest to be the story's own goes first, and others join it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.signals.figures.lexicon import MISSING, Lexicon, Role, lexicon
from comprehensum_shared.signals.figures.mentions import NONE, SO_FAR, TALLY, Mentions, mentions
from comprehensum_shared.signals.figures.settings import Setting, Settings
from comprehensum_shared.signals.figures.statements import Statement, agree, is_later
from comprehensum_shared.signals.space import Space
from comprehensum_shared.signals.word_vectors import MODEL, WordVectors
from comprehensum_shared.text.corpus import Corpus

_MOST_STATEMENTS, _MOST_OF_A_KIND, _MOST_COMPARED, _POOLED = 5000, 4, 12, 4
_MOST_SYNONYMS, _SYNONYMOUS = 300, 0.69  # Below this cosine are pairs such as "revenue" and "profit".
_NEAR = 12  # tokens
_LEAD = 2  # sentences
_SMALL = 12  # Counts up to this are often equal by chance.
_BROAD = (Role.FATE, Role.MEASURE)  # kinds that name a quantity without a detail
_VAGUE = (Role.LENGTH, Role.PERCENT, Role.CURRENCY)  # and those that name none without one
_RUNNING = SO_FAR | TALLY


class _Placed(NamedTuple):
    figure: Statement
    setting: Setting
    topic: set[int]
    """The words of its sentence and of its document's first."""
    standing: float


def quantities(corpus: Corpus, space: Space) -> Iterator[list[Statement]]:
    """The statements of each quantity that several sources give, oldest first."""
    words, dates = lexicon(corpus.vocabulary), [str(each.date or "")[:10] for each in corpus.documents]
    kinds = _by_kind(corpus, space, words, dates)
    if not kinds:
        return
    settings = Settings(corpus, words, dates)
    for statements in kinds:
        found: list[_Quantity] = []
        for placed in _ranked(statements, settings):
            home = next((each for each in found if each.is_echoed_by(placed)), None)
            home = home or next((each for each in found if each.admits(placed)), None)
            if home is not None:
                home.add(placed)
            elif len(found) < _MOST_OF_A_KIND:
                found.append(_Quantity(placed, settings))
        for number, quantity in enumerate(found):
            if len(quantity.given) > 1 and len(quantity.values) > 1 and quantity.stands_out(number == 0):
                yield sorted(quantity.statements, key=lambda each: (each.date, each.high, each.sentence))


def _by_kind(corpus: Corpus, space: Space, words: Lexicon, dates: list[str]) -> list[list[Statement]]:
    """The kinds that have several values and sources. Of a large input, those nearest to a lead."""
    found = mentions(corpus.tokens, words)
    kept = np.sort(np.argsort(corpus.position[found.sentence], kind="stable")[:_MOST_STATEMENTS])
    found = Mentions._make(column[kept] for column in found)
    senses = _synonymous(corpus, space, words, np.concatenate([found.kind, found.detail]))
    columns = (
        *found._replace(kind=senses[found.kind], detail=senses[found.detail]),
        *(words.role[found.kind], corpus.position[found.sentence], corpus.spans.document[found.sentence]),
    )
    kinds: dict[tuple[int, int], list[Statement]] = {}
    for row in zip(*(column.tolist() for column in columns), strict=True):
        each = Statement._make((*row, dates[row[-1]]))
        kinds.setdefault((each.kind, each.detail if each.role in _VAGUE else NONE), []).append(each)
    return [
        group
        for group in kinds.values()
        if group[0].document != group[-1].document and any(each.high != group[0].high for each in group)
    ]


def _synonymous(corpus: Corpus, space: Space, words: Lexicon, forms: Ints) -> Ints:
    """Each form's sense, with one for "homes" and "houses" among these forms. The last entry is NONE."""
    senses = np.append(words.sense, np.int32(NONE))
    forms = np.flatnonzero(np.bincount(forms[forms != NONE])).astype(np.int32)
    forms = forms[words.role[forms] <= Role.PARTICIPLE][:_MOST_SYNONYMS]
    if len(forms) > 1:
        spelled = [corpus.vocabulary.lowered[form] for form in forms.tolist()]
        vectors = unit(MODEL.load_as(WordVectors, space.models).of(spelled))
        alike = (vectors @ vectors.T >= _SYNONYMOUS) | (senses[forms] == senses[forms, None])
        senses[forms] = senses[forms[alike.argmax(axis=1)]]
    return senses


def _ranked(statements: list[Statement], settings: Settings) -> list[_Placed]:
    """Those that a later figure could replace, by how likely each is to be the story's own."""
    sources = Counter(value for value, _ in {(each.high, each.document) for each in statements})
    placed = []
    for each in statements:
        setting, is_broad = settings.of(each.sentence), each.role in _BROAD
        if each.position and not setting.names and setting.year is None:  # "It killed 26 people."
            last = settings.of(each.sentence - 1)
            setting = replace(setting, places=last.places, year=last.year, names=last.names)
            setting.weekday = setting.weekday or last.weekday
        elif each.position >= _LEAD and setting.places:
            near = {place: at for place, at in setting.places.items() if abs(at - each.start) <= _NEAR}
            setting = replace(setting, places=near)
        if setting.recurs or (setting.has_period and not is_broad and not each.marks & SO_FAR):
            continue
        if setting.is_personal and not (each.role == Role.FATE and each.date):
            continue
        standing = (
            2 * (each.position < _LEAD)
            + min(sources[each.high] - 1, 3) * (0.7 if each.high > _SMALL else 0.3)
            + (1.5 if each.marks & TALLY else 1 if each.marks & SO_FAR else 0)
            + 2 * len(setting.words & settings.common) / (len(setting.words) + 1)
            - 1.5 * bool(setting.places)
            - 3 * ((setting.year or settings.first_year) < settings.first_year - 1)
        )
        topic = setting.words | settings.of(each.sentence - each.position).words
        placed.append(_Placed(each, setting, topic, standing))
    return sorted(placed, key=lambda each: (-each.standing, -each.figure.high))


class _Quantity:
    def __init__(self, first: _Placed, settings: Settings) -> None:
        self.first, self.settings = first, settings
        self.statements: list[Statement] = []
        self.values: list[_Placed] = []
        self.given: dict[int, Statement] = {}
        self.words, self.names, self.topic = set[int](), set[int](), set[int]()
        self.add(first)

    def add(self, placed: _Placed) -> None:
        if len(self.statements) < _POOLED:
            self.words |= placed.setting.words
            self.names |= placed.setting.names
            self.topic |= placed.topic
        if len(self.values) < _MOST_COMPARED and not self._has_value(placed.figure):
            self.values.append(placed)
        self.statements.append(placed.figure)
        self.given.setdefault(placed.figure.document, placed.figure)

    def stands_out(self, is_first: bool) -> bool:
        return self.first.standing + (len(self.given) > 2) >= (2 if is_first else 3.5)

    def is_echoed_by(self, placed: _Placed) -> bool:
        """A value that it already has needs little else in common."""
        figure = placed.figure
        if not self._has_value(figure) or self._is_of_another_year(placed):
            return False
        if figure.high > _SMALL:
            return not placed.topic.isdisjoint(self.topic)
        return self._is_told_by(placed) and not self._is_of_another_thing(placed)

    def admits(self, placed: _Placed) -> bool:
        """A source gives one value, unless it says that the count has risen. Two are two quantities."""
        figure, own = placed.figure, self.given.get(placed.figure.document)
        if own is not None:
            lower, higher = sorted((own, figure), key=lambda each: each.high)
            if not (higher.marks & TALLY and lower.marks & TALLY and lower.high > higher.high / 2):
                return False
        return (
            self._is_told_by(placed)
            and not self._is_of_another_year(placed)
            and not self._is_of_another_thing(placed)
            and all(_may_follow(*sorted((each, placed), key=_date)) for each in self.values)
        )

    def _has_value(self, figure: Statement) -> bool:
        return any(agree(figure, each.figure) for each in self.values)

    def _is_told_by(self, placed: _Placed) -> bool:
        """Whether enough words are shared. A total so far needs few, and a figure with no date many."""
        figure, first = placed.figure, self.first.figure
        words = placed.setting.words - {figure.kind, figure.detail}
        shared, runs = len(words & self.words), figure.marks & _RUNNING
        if len(placed.topic & self.topic) < 2 and len(placed.topic & self.settings.common) < 2:
            return False
        if figure.role == Role.FATE:
            return bool(runs or shared or figure.high > _SMALL or len(words) <= 2)
        if figure.date and figure.role == Role.MEASURE:
            return bool(runs or shared)
        is_specific = figure.role == Role.PARTICIPLE or figure.detail == first.detail != NONE
        if figure.date and is_specific and (runs or first.marks & _RUNNING):
            return True
        if figure.date and (is_specific or figure.kind in self.settings.common):
            return shared >= max(2, len(words) / 4)
        return shared >= max(3, len(words) / 2)

    def _is_of_another_year(self, placed: _Placed) -> bool:
        ours, theirs, first = self.first.setting.year, placed.setting.year, self.settings.first_year
        if ours is None or theirs is None:
            year = ours or theirs
            return year is not None and not 0 < first <= year
        return ours != theirs

    def _is_of_another_thing(self, placed: _Placed) -> bool:
        figure, theirs, first, ours = placed.figure, placed.setting, self.first.figure, self.first.setting
        if figure.role != Role.MEASURE and len({figure.detail, first.detail} - {NONE}) > 1:
            return True
        if figure.role in _BROAD:
            mine, yours = set(ours.places), set(theirs.places)
        else:
            mine, yours = (each.names - self.settings.common - {figure.detail} for each in (ours, theirs))
        if not (mine or yours) or mine & theirs.names or yours & self.names:
            return False
        if mine and yours:
            return True
        shares_name = not theirs.names.isdisjoint(self.names)
        if figure.role in _BROAD:
            return (figure if yours else first).position >= _LEAD or not (
                shares_name or figure.marks & _RUNNING
            )
        return not shares_name or bool(theirs.places and figure.position >= _LEAD)


def _date(placed: _Placed) -> str:
    return placed.figure.date


def _may_follow(earlier: _Placed, later: _Placed) -> bool:
    """Whether one quantity could have both values. A fall is more often another quantity than a revision."""
    old, new, days = earlier.figure, later.figure, {earlier.setting.weekday, later.setting.weekday}
    runs, shared = new.marks & _RUNNING, (later.setting.words - later.setting.names) & earlier.topic
    if len(days - {None}) > 1 and not runs and new.role != Role.MEASURE:
        return False
    if agree(old, new):
        return True
    if not is_later(new, old):
        return max(old.high, new.high) <= (10 if new.role == Role.FATE else 2) * min(old.high, new.high)
    if (
        not runs
        and not shared
        and new.role == Role.FATE
        and ((new.position < _LEAD and old.position < _LEAD) or new.high > 5 * old.high)
    ):
        return False
    if new.high > old.high or new.kind == MISSING:
        return True
    if new.role == Role.FATE:
        return new.high >= old.high / 2 and new.detail in (NONE, old.detail)
    return new.detail == old.detail != NONE and (new.position < _LEAD or later.setting.names <= earlier.topic)
