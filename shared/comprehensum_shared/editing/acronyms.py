"""The words that an acronym stands for, where its source spells them out."""

import re

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Place
from comprehensum_shared.editing.introductions import Introductions
from comprehensum_shared.text.corpus import Corpus

_REACH, _UNDECLARED_REACH = 400_000, 20_000
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_SMALL = frozenset({"of", "for", "and", "on", "the", "in", "to"})
_OPENS = _SMALL | {"The", "U.S.", "US", "U.N.", "UN"}


class Acronyms:
    def __init__(self, corpus: Corpus, introductions: Introductions) -> None:
        self._documents, self._introductions = corpus.documents, introductions

    def spelled(self, document: int, at: int, acronym: str) -> Place | None:
        """Its own document is asked first, since two may mean different things by it."""
        if acronym in known.HOUSEHOLD or not (acronym.isalpha() and 1 < len(acronym) < 8):
            return None
        place = self._declared(document, at, acronym)
        if place or len(acronym) == 2:
            return place
        places = [
            Place(document, run_start + start, run_start + end)
            for run_start, run in self._introductions.runs_with(document, at, " " + acronym[-1])
            if acronym[0] in run and acronym[1] in run and abs(run_start - at) < _UNDECLARED_REACH
            for initials, start, end in initialisms(run)
            if initials == acronym
        ] or [
            place
            for other in self._introductions.others(document, f"({acronym})")
            if (place := self._declared(other, 0, acronym))
        ]
        return places[0] if len({self.entity(place) for place in places}) == 1 else None

    def entity(self, place: Place) -> str:
        return self._introductions.words(place).lower().replace("&", "and").replace("-", " ")

    def _declared(self, document: int, at: int, acronym: str) -> Place | None:
        text, mark = self._documents[document].text, f"({acronym})"
        end = text.rfind(mark, max(at - _REACH, 0), at + len(mark))
        end = end if end > 0 else text.find(mark, at, at + _UNDECLARED_REACH)
        if end < 0 or (start := _spelled_before(text, end, acronym)) is None:
            return None
        return Place(document, start, start + len(text[start:end].rstrip()))


def _spelled_before(text: str, end: int, acronym: str) -> int | None:
    """Where the words begin that end here and have these initials."""
    letters = list(acronym.lower())
    for word in reversed(list(_WORD.finditer(text, max(end - 20 * len(acronym), 0), end))):
        if text[word.end() : end].strip(" \n\r-&,"):
            return None
        end = word.start()
        if word[0][0].lower() == letters[-1] and (len(letters) > 1 or word[0] not in _SMALL):
            letters.pop()
        elif word[0] not in _SMALL:
            return None
        if not letters:
            return end
    return None


def initialisms(run: str) -> list[tuple[str, int, int]]:
    """(initials, start, end) of each three or more capitalized words that could be a whole name."""
    words, ends, found = run.split(), [0], []
    for word in words:
        ends.append(run.find(word, ends[-1]) + len(word))
    for first in range(len(words) - 2):
        if (
            (first and words[first - 1] not in _OPENS)
            or not words[first][0].isupper()
            or words[first] == "The"
        ):
            continue
        initials = ""
        for last, word in enumerate(words[first:], first):
            if word.isupper() and not (last == first and word in _OPENS):
                break
            if word[0].isupper():
                initials += word[0]
                if len(initials) > 2 and (last + 1 == len(words) or words[last + 1] in _SMALL):
                    found.append((initials, ends[first + 1] - len(words[first]), ends[last + 1]))
    return found
