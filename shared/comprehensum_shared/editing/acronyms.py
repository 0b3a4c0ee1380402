"""The words that an acronym stands for, where the input spells them out."""

import re
from collections.abc import Iterator

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Edit, Place, Sentence
from comprehensum_shared.editing.mention import Mention
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import word_set

_REACH, _NEAR = 400_000, 20_000  # characters
_ACRONYM = re.compile(r"[A-Z][A-Z](?<!\w..)[A-Z]{0,5}+\b")
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_SMALL = word_set("of for and on the in to")
_CAPITALIZED = r"[A-Z][a-z](?:[\w-]|['’](?=s\s[A-Z])|(?<=s)['’](?=\s[A-Z]))*+"
_LONG_NAME = re.compile(rf"{_CAPITALIZED}(?:\s(?:(?:of|for|and|on|&)\s(?:the\s)?)?{_CAPITALIZED}){{1,7}}+")
_BEFORE_ITS_ACRONYM = re.compile(
    rf"\b(?:[Tt]he|\w+['’]s)\s(?:[a-z]+\s)?(?!.* and the )({_LONG_NAME.pattern})(?:\s\(|, or\s)$"
)


class Acronyms:
    def __init__(self, corpus: Corpus, story: range) -> None:
        """`story` are the documents that are taken to share their acronyms."""
        self._documents, self._story = corpus.documents, story
        self._spelled: dict[tuple[int, int, str], Place | None] = {}
        self._in_the_story: dict[str, list[Place]] = {}

    def of(self, sentence: Sentence) -> list[Mention]:
        """Those that it leaves unexplained."""
        mentions = []
        for found, place in self._found(sentence):
            words, (start, end) = self._words(place), found.span()
            if _letters(words).removesuffix("s") not in _letters(sentence.text):
                before, after = sentence.text[start - 1 : start], sentence.text[end : end + 1]
                is_joined = before in ("-", "/", "(") or after in ("-", "/", "_")
                edit = Edit(sentence.start + end, sentence.start + end, "name", words, place)
                mentions.append(Mention(found[0], "short", None if is_joined else edit))
        return mentions

    def explained_by(self, sentence: Sentence) -> set[str]:
        """Those that it spells out, beside their letters or not."""
        given = {found[0] for found, _ in self._found(sentence)} - {each.entity for each in self.of(sentence)}
        return given | {
            initials for name in _LONG_NAME.findall(sentence.text) for initials, _, _ in _initialisms(name)
        }

    def _found(self, sentence: Sentence) -> Iterator[tuple[re.Match[str], Place]]:
        for found in _ACRONYM.finditer(sentence.text, 0, 2000):
            if (acronym := found[0]) not in known.HOUSEHOLD:
                key = sentence.document, sentence.start // _NEAR, acronym
                if key not in self._spelled:
                    self._spelled[key] = self._spelling(sentence.document, sentence.start, acronym)
                if place := self._spelled[key]:
                    yield found, place

    def _words(self, place: Place) -> str:
        return self._documents[place.document].collapsed(place.start, place.end)

    def _spelling(self, document: int, at: int, acronym: str) -> Place | None:
        """Its own document is asked first, since two may mean different things by it."""
        place = self._declared(document, at, acronym)
        if place or len(acronym) == 2:
            return place
        text, first = self._documents[document].text, max(at - _NEAR, 0)
        places = [
            Place(document, name.start() + start, name.start() + end)
            for name in _LONG_NAME.finditer(text, first, at + _NEAR)
            if all(map(name[0].__contains__, acronym))
            for initials, start, end in _initialisms(name[0])
            if initials == acronym
        ]
        if not places:
            if acronym not in self._in_the_story:
                self._in_the_story[acronym] = [
                    *filter(None, (self._declared(at, 0, acronym) for at in self._story))
                ]
            places = self._in_the_story[acronym]
            if len(places) == 1 and self._words(places[0]).islower():
                return None  # one writer's own coinage
        spellings = {re.sub(r"\W|s\b|and", "", self._words(place).lower()) for place in places}
        return places[0] if len(spellings) == 1 else None

    def _declared(self, document: int, at: int, acronym: str) -> Place | None:
        text = self._documents[document].text
        for mark in (f"({acronym})", f", or {acronym}"):
            end = text.rfind(mark, max(at - _REACH, 0), at + len(mark))
            if (end := end if end > 0 else text.find(mark, at, at + _NEAR)) < 0:
                continue
            if text[end + len(mark) : end + len(mark) + 1].isalnum():
                continue
            if (start := _spelled_before(text, end, acronym)) is not None:
                return Place(document, start, start + len(text[start:end].rstrip()))
            # A translated name has other initials.
            name = _BEFORE_ITS_ACRONYM.search(text, max(end - 120, 0), text.index(acronym, end))
            if name and len(words := name[1].lower().split()) > 2 and not known.BODIES.isdisjoint(words):
                return Place(document, *name.span(1))
        return None


def _letters(text: str) -> str:
    """The same, whether its words are joined by spaces or by hyphens."""
    return re.sub(r"\W+", "", text.lower())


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


def _initialisms(name: str) -> Iterator[tuple[str, int, int]]:
    """(initials, start, end) of each three or more capitalized words that could be a whole name."""
    words = list(re.finditer(r"\S+", name))
    breaks = [True, *(word[0].lower() in _SMALL for word in words), True]
    for first in range(len(words) - 2):
        initials = ""
        for last in range(first, len(words)) if breaks[first] and not breaks[first + 1] else ():
            initials += "" if breaks[last + 1] else words[last][0][0].strip("&")
            if len(initials) > 2 and breaks[last + 2] and not breaks[last + 1]:
                yield initials, words[first].start(), words[last].end()
