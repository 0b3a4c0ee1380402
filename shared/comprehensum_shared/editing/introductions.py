"""Where the input gives in full what a sentence names in short, and whether that is a person."""

import re
from functools import cached_property
from typing import NamedTuple

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Place
from comprehensum_shared.editing.names import LONG_RUN, Name, names_in
from comprehensum_shared.text.corpus import Corpus

_BLOCK, _BLOCKS_BACK, _NEAR = 1 << 16, 6, 10_000
_MOST_RUNS = 64
_NO_GIVEN_NAME = ("U.S.", "U.N.", "-based", "tly", "ely", "sly", "lly", "ably")
_ONE_STORY = 50
"""More documents than this are not taken to share their names."""
_APPOSITION = re.compile(r"(?:, an?(?: [\w-]+){1,4}|,)? who\b|, \d\d?,|, ((?:[\w.'’-]+\s){0,4}[\w-]+)")
SPEAKS = re.compile(
    r"(?:(?:,[^,]{1,120}){1,3},|\s[A-Z]\w+day)?"
    rf"\s(?:(?:also|has|had|later|then)\s)?(?:{known.SAYING_PATTERN}|was quoted)\b"
)
"""What follows the name of a speaker."""
ARTICLES = frozenset({"the", "a", "an", "The", "A", "An"})


class Bearer(NamedTuple):
    """A name where the source gives it."""

    name: Name
    place: Place
    is_person: bool


def word_before(text: str, at: int) -> str:
    words = text[at - 24 if at > 24 else 0 : at].rsplit(None, 1)
    return words[-1] if words else ""


def near(text: str, at: int) -> str:
    """As much of a text as one article would hold."""
    return text if len(text) < _NEAR else text[max(at - _NEAR, 0) : at + _NEAR]


class Introductions:
    """Each document's longer names are found on first use, a block at a time."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._documents = corpus, corpus.documents
        self._blocks: dict[tuple[int, int], dict[str, int]] = {}
        self._names: dict[str, list[Name]] = {}
        self._bearers: dict[tuple[int, int, str], list[Bearer]] = {}

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(self._corpus.vocabulary.forms)

    def words(self, place: Place) -> str:
        return self._documents[place.document].collapsed(place.start, place.end)

    def others(self, document: int, words: str) -> list[int]:
        """The other documents of one story that hold these words."""
        documents = self._documents if len(self._documents) <= _ONE_STORY else ()
        return [
            at
            for at, other in enumerate(documents)
            if at != document and other.text.find(words, 0, _BLOCK) >= 0
        ]

    def names_in(self, run: str) -> list[Name]:
        if (names := self._names.get(run)) is None:
            names = self._names[run] = names_in(run)
        return names

    def runs(self, document: int, block: int) -> dict[str, int]:
        """A block's runs of several words, and where each first stands."""
        if (runs := self._blocks.get((document, block))) is None:
            text = self._documents[document].text
            found = LONG_RUN.finditer(text, _edge(text, block), _edge(text, block + 1))
            runs = self._blocks[document, block] = {}
            for run in found:
                runs.setdefault(run[0], run.start())
        return runs

    def runs_with(self, document: int, at: int, part: str) -> list[tuple[int, str]]:
        """(start, run) of those within reach that hold these characters, in text order."""
        last = at // _BLOCK
        blocks = range(max(last - _BLOCKS_BACK, 0), last + 1) if last else (0,)
        return [
            (start, run)
            for block in blocks
            for run, start in self.runs(document, block).items()
            if part in run
        ]

    def bearers(self, document: int, at: int, word: str) -> list[Bearer]:
        """The longer or titled names that hold this word, in text order."""
        key = document, at // _BLOCK, word
        if (bearers := self._bearers.get(key)) is None:
            bearers = self._bearers[key] = [
                self.bearer(document, start, name)
                for start, run in self.runs_with(document, at, word)[:_MOST_RUNS]
                for name in self.names_in(run)
                if (name.title or len(name.words) > 1) and word in name.words
            ]
        return bearers

    def bearer(self, document: int, run_start: int, name: Name) -> Bearer:
        place = Place(document, run_start + name.start, run_start + name.end)
        return Bearer(name, place, name.kind != "thing" and self._is_person(name, place))

    def _is_person(self, name: Name, place: Place) -> bool:
        if name.title and len(name.words) == 1:
            is_plural = name.words[0].endswith("s") and name.words[0].lower() in self.forms
            return not is_plural and name.title not in ("general", "major", "executive", "republican")
        if name.title:
            return True
        text = self._documents[place.document].text
        before = word_before(text, place.start)
        if before in ARTICLES or (before.endswith("-") and before[:-1].isalpha()):
            return False
        if name.kind == "person" or before in known.ROLES:
            return True
        return len(name.words) > 1 and self._behaves_as_person(name, text, place, before)

    def _behaves_as_person(self, name: Name, text: str, place: Place, before: str) -> bool:
        """With no title or familiar given name, it must be described as one, or speak."""
        (_, start, end), first, last = place, name.words[0], name.words[-1]
        if first in known.PLACES or first.lower() in self.forms or first.endswith(_NO_GIVEN_NAME):
            return False
        if (
            before.lower() in ("in", "at")
            or "\n" in text[start:end]
            or (last[-1] == "s" and last[:-1] in self.forms)
        ):
            return False
        article = near(text, start)
        if f"the {first} " in article:
            return False
        after = _APPOSITION.match(text, end)
        if after and (not after[1] or not known.PERSON_NOUNS.isdisjoint(after[1].split())):
            return before not in ("of", "from", "for")
        if last in known.PLACES or any(word.lower() in self.forms for word in name.words if len(word) > 2):
            return False
        cues = [f"{last} sa", f"{last} told", f"said {last}", f"Mr. {last}"]
        cues += [] if last.endswith(("s", "ed")) else [f"{first} said"]  # "Okonjo Resigns" is a headline
        article = article.replace(text[start:end], "")
        return before in known.SAYING or any(cue in article for cue in cues)


def _edge(text: str, block: int) -> int:
    """Blocks part at a comma where they can, since no name holds one."""
    at = block * _BLOCK
    return max(at, text.find(",", at, at + 500)) if block else 0
