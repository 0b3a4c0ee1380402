"""What a figure's sentence says around it: about what, where and when."""

from dataclasses import dataclass, field, replace

import numpy as np

from comprehensum_shared.arrays import Ints, Offsets
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.signals.figures.roles import LAST_CONTENT, Forms, Role
from comprehensum_shared.signals.figures.statements import LEAD, Statement
from comprehensum_shared.text.corpus import Corpus

_COMMON = 0.4  # A word of the story itself is in this share of its sources.
_LONGEST_ATTRIBUTION, _TO_PLACE, _NEAR = 14, 3, 12  # tokens
_RECURRING = frozenset(
    {("this", "month"), *((word, "year") for word in ("this", "last", "a", "per", "each", "every"))}
)
_LOOKS_BACK = frozenset({"after", "where", "since"})
_CUES = frozenset(
    {Role.PLACING, Role.WEEKDAY, Role.MONTH, Role.YEAR, Role.DURATION, Role.PERIOD, Role.OWN, Role.CLAUSE}
)


@dataclass(slots=True)
class Setting:
    """Words are senses. Those of a closing attribution, such as ", police said", are left out."""

    words: set[int] = field(default_factory=set)
    topic: set[int] = field(default_factory=set)
    """With those of the document's first sentence."""
    names: set[int] = field(default_factory=set)
    places: dict[int, int] = field(default_factory=dict)
    """Names after "in" or "near" that few sources have, each with its token."""
    year: int | None = None
    weekday: int | None = None
    """Of the event and not of its report, from 0 for Monday."""
    recap: int | None = None
    """The token from which it looks back from that day: "Crews dug on Monday after a quake killed 50"."""
    recurs: bool = False
    """It is about a quarter, a year or an average, and the next such figure will not replace it."""
    has_period: bool = False
    is_personal: bool = False


class Settings:
    def __init__(self, corpus: Corpus, forms: Forms) -> None:
        self._corpus, self._forms = corpus, forms
        self._known: dict[int, Setting] = {}
        self._traits = np.stack([forms.role, forms.sense, forms.is_capital])
        sources, last = np.zeros((2, forms.sense.max() + 2), np.int32)
        bounds = corpus.tokens.bounds[corpus.document_bounds]
        _count_sources(corpus.tokens.ids, bounds, forms.sense, sources, last)
        self.common = set(np.flatnonzero(sources >= max(2, _COMMON * len(corpus.documents))).tolist())
        self.first_year = int(
            min((str(each.date) for each in corpus.documents if each.date), default="0")[:4]
        )

    def of(self, figure: Statement) -> Setting:
        own = self._read(figure.sentence, figure.date)
        own.topic = own.words | self._read(figure.sentence - figure.position, figure.date).words
        if own.recap is not None and own.recap < figure.start:
            own = replace(own, weekday=None)
        if figure.position and not own.names and own.year is None:  # "It killed 26 people."
            scope = self._read(figure.sentence - 1, figure.date)
            return replace(own, names=scope.names, places=scope.places, year=scope.year)
        near = {place: at for place, at in own.places.items() if abs(at - figure.start) <= _NEAR}
        return own if figure.position < LEAD or len(near) == len(own.places) else replace(own, places=near)

    def _read(self, sentence: int, date: str) -> Setting:
        if sentence in self._known:
            return self._known[sentence]
        found = self._known[sentence] = Setting()
        ids, placing = self._corpus.tokens.of(sentence), -_TO_PLACE - 1
        roles, senses, capitals = self._traits.take(ids, axis=1).tolist()
        for at, role in enumerate(_unattributed(roles)):
            if role <= LAST_CONTENT:
                found.words.add(senses[at])
                if capitals[at] and (at or not role):
                    found.names.add(senses[at])
                    if at - placing <= _TO_PLACE:
                        placing = at - _TO_PLACE + 1  # The name may go on.
                        if senses[at] not in self.common:
                            found.places[senses[at]] = at
            elif role in _CUES:
                placing = at if role == Role.PLACING else placing
                self._read_cue(ids, roles, at, date, found)
        return found

    def _read_cue(self, ids: Ints, roles: list[int], at: int, date: str, found: Setting) -> None:
        role, lowered = roles[at], self._corpus.vocabulary.lowered
        if (
            role == Role.WEEKDAY
            and found.weekday is None
            and Role.SAYING not in roles[max(at - 2, 0) : at + 2]
        ):
            found.weekday = int(self._forms.value[ids[at]])
        elif role == Role.CLAUSE and found.weekday is not None and lowered[ids[at]] in _LOOKS_BACK:
            found.recap = found.recap or at
        elif role == Role.MONTH:
            found.has_period |= Role.DIGITS not in roles[max(at - 1, 0) : at + 3]
        elif role == Role.YEAR and at and lowered[ids[at - 1]] != "since":
            if not {Role.PEOPLE, Role.MEASURE} & set(roles[at + 1 : at + 2]):
                found.year = int(self._forms.value[ids[at]])
        elif role == Role.DURATION and at:
            phrase = lowered[ids[at - 1]], lowered[ids[at]]
            if date and phrase == ("last", "year"):
                found.year = int(date[:4]) - 1
            else:
                found.recurs |= phrase in _RECURRING
                found.has_period |= phrase[1].startswith(("week", "month", "year"))
        found.recurs |= role == Role.PERIOD
        found.is_personal |= role == Role.OWN


def _unattributed(roles: list[int]) -> list[int]:
    ending = roles[max(len(roles) - _LONGEST_ATTRIBUTION, _TO_PLACE) :]
    if Role.SAYING in ending and Role.COMMA in ending[: ending.index(Role.SAYING)]:
        attribution = ending[ending.index(Role.COMMA) :]
        if max(attribution) < Role.DIGITS:
            return roles[: -len(attribution)]
    return roles


@kernel
def _count_sources(ids: Ints, bounds: Offsets, sense_of: Ints, sources: Ints, last: Ints) -> None:
    for document in range(1, len(bounds)):
        for token in range(bounds[document - 1], bounds[document]):
            sense = sense_of[ids[token]]
            sources[sense] += last[sense] != document
            last[sense] = document
