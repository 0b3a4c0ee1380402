"""What a figure's sentence says around it: about what, where and when."""

from dataclasses import dataclass, field

import numpy as np

from comprehensum_shared.arrays import Ints, Offsets
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.signals.figures.lexicon import Lexicon, Role
from comprehensum_shared.text.corpus import Corpus

_COMMON = 0.4  # A word of the story itself is in this share of its sources.
_LONGEST_ATTRIBUTION, _TO_PLACE = 14, 3  # tokens
_YEARLY = frozenset({"this", "last", "a", "per", "each", "every"})


@dataclass(slots=True)
class Setting:
    """Words are senses. Those of a closing attribution, such as ", police said", are left out."""

    words: set[int] = field(default_factory=set)
    names: set[int] = field(default_factory=set)
    places: dict[int, int] = field(default_factory=dict)
    """Names after "in" or "near" that few sources have, each with its token."""
    year: int | None = None
    weekday: int | None = None
    """Of the event, and not of its report."""
    recurs: bool = False
    """It is about a quarter, a year or an average, and the next such figure will not replace it."""
    has_period: bool = False
    is_personal: bool = False


class Settings:
    def __init__(self, corpus: Corpus, words: Lexicon, dates: list[str]) -> None:
        self._corpus, self._words, self._dates = corpus, words, dates
        self._known: dict[int, Setting] = {}
        self._traits = np.stack([words.role, words.sense, words.is_capital])
        sources, last = np.zeros((2, words.sense.max() + 2), np.int32)
        bounds = corpus.tokens.bounds[corpus.document_bounds]
        _count_sources(corpus.tokens.ids, bounds, words.sense, sources, last)
        self.common = set(np.flatnonzero(sources >= max(2, _COMMON * len(dates))).tolist())
        self.first_year = int(min(filter(None, dates), default="0")[:4])

    def of(self, sentence: int) -> Setting:
        if sentence not in self._known:
            self._known[sentence] = self._read(sentence)
        return self._known[sentence]

    def _read(self, sentence: int) -> Setting:
        ids, found, placing = self._corpus.tokens.of(sentence), Setting(), -_TO_PLACE - 1
        roles, senses, capitals = self._traits.take(ids, axis=1).tolist()
        roles = _unattributed(roles)
        for at, role in enumerate(roles):
            if role <= Role.PARTICIPLE:
                found.words.add(senses[at])
                if capitals[at] and (at or role == Role.WORD):
                    found.names.add(senses[at])
                    if at - placing <= _TO_PLACE:
                        if senses[at] not in self.common:
                            found.places[senses[at]] = at
                        placing = at - _TO_PLACE + 1
            elif role == Role.PLACING:
                placing = at
            elif role == Role.WEEKDAY and Role.SAYING not in roles[max(at - 2, 0) : at + 2]:
                found.weekday = found.weekday or senses[at]
            elif role == Role.MONTH:
                found.has_period |= Role.DIGITS not in roles[max(at - 1, 0) : at + 3]
            elif at and role in (Role.YEAR, Role.DURATION):
                self._read_time(sentence, ids[at - 1], ids[at], found)
        found.recurs |= Role.PERIOD in roles
        found.is_personal = Role.OWN in roles
        return found

    def _read_time(self, sentence: int, previous: int, form: int, found: Setting) -> None:
        before, word = self._corpus.vocabulary.lowered[previous], self._corpus.vocabulary.lowered[form]
        date = self._dates[self._corpus.spans.document[sentence]]
        if word.isdigit():
            found.year = found.year if before == "since" else int(word)
        elif date and (before, word) == ("last", "year"):
            found.year = int(date[:4]) - 1
        else:
            found.recurs |= word == "year" and before in _YEARLY
            found.has_period |= word != "day"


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
