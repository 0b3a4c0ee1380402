"""Where the input gives in full what a sentence names in short."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Place
from comprehensum_shared.editing.names import LONG_RUN, Name, names_in
from comprehensum_shared.text.corpus import Corpus

_BLOCK, _BLOCKS_BACK = 1 << 16, 6
_ONE_STORY = 50
"""More documents than this are not taken to share their people."""
_SAYS = "|".join(sorted(known.SAYING))
_PERSON_AFTER = re.compile(r",? who\b|, \d\d?,|, (?:an? |the )?((?:[\w.'’-]+\s){0,3}[\w-]+)")
SPEAKS = re.compile(rf"(?:,[^,]{{1,90}},)?\s(?:(?:also|has|had|later)\s)?(?:{_SAYS})\b")


class Bearer(NamedTuple):
    """A name where the source gives it."""

    name: Name
    place: Place
    is_person: bool

    @property
    def entity(self) -> str:
        words = self.name.words
        if self.is_person:
            words = (words[0], words[-1], self.name.suffix) if len(words) > 1 else (self.name.title, *words)
        return " ".join(word for word in words if word.lower() not in known.LEGAL_FORMS).lower().strip()


def word_before(text: str, at: int) -> str:
    words = text[max(at - 24, 0) : at].rsplit(None, 1)
    return words[-1] if words else ""


class Introductions:
    """Each document's longer names are found on first use, a block at a time."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._blocks: dict[tuple[int, int], dict[str, int]] = {}
        self._names: dict[str, list[Name]] = {}
        self._bearers: dict[tuple[int, int, str], list[Bearer]] = {}

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(self._corpus.vocabulary.forms)

    def names_in(self, run: str) -> list[Name]:
        if (names := self._names.get(run)) is None:
            names = self._names[run] = names_in(run)
        return names

    def runs(self, document: int, at: int) -> Iterator[dict[str, int]]:
        """The runs of several words within reach of an offset, and where each first stands."""
        for block in range(max(at // _BLOCK - _BLOCKS_BACK, 0), at // _BLOCK + 1):
            if (runs := self._blocks.get((document, block))) is None:
                runs = self._blocks[document, block] = {}
                text = self._corpus.documents[document].text
                start, end = (
                    (edge and text.find(". ", edge, edge + 999) + 1) or edge
                    for edge in (block * _BLOCK, (block + 1) * _BLOCK)
                )
                for run in LONG_RUN.finditer(text, start, end):
                    runs.setdefault(run[0], run.start())
            yield runs

    def others(self, document: int) -> list[int]:
        documents = self._corpus.documents
        if len(documents) > _ONE_STORY:
            return []
        return [other for other in range(len(documents)) if other != document]

    def bearers(self, document: int, at: int, word: str) -> list[Bearer]:
        """The longer or titled names that hold this word, in text order."""
        key = document, at // _BLOCK, word
        if (bearers := self._bearers.get(key)) is None:
            bearers = self._bearers[key] = [
                self.bearer(document, start, name)
                for runs in self.runs(document, at)
                for run, start in runs.items()
                if word in run
                for name in self.names_in(run)
                if (word in name.words or name.words[-1].endswith("-" + word))
                and (name.title or len(name.words) > 1)
            ]
        return bearers

    def bearer(self, document: int, run_start: int, name: Name) -> Bearer:
        place = Place(document, run_start + name.start, run_start + name.end)
        return Bearer(name, place, self._is_person(name, place))

    def _is_person(self, name: Name, place: Place) -> bool:
        if name.kind == "thing":
            return False
        text, words = self._corpus.documents[place.document].text, name.words
        if name.kind == "person":
            if name.title in ("general", "major", "justice") and len(words) == 1:
                return False
            return bool(name.title) or word_before(text, place.start).lower() != "the"
        before = word_before(text, place.start)
        if before in known.ROLES:
            return True
        if len(words) == 1 or before.lower() in ("the", "a", "an") or words[0] in known.PLACES:
            return False
        if words[0].lower() in self.forms or words[0].endswith("."):
            return False
        after = _PERSON_AFTER.match(text, place.end)
        if after and (not after[1] or not known.PERSON_NOUNS.isdisjoint(after[1].split())):
            return before not in ("in", "at", "of", "from")
        if words[-1].lower() in self.forms or words[-1] in known.PLACES:
            return False
        return before in known.SAYING or f"{words[-1]} said" in text[place.end : place.end + 5000].replace(
            " ".join(words), ""
        )
