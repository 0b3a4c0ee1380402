"""The names in a sentence, and the full form of each short one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.acronyms import Acronyms, initialisms
from comprehensum_shared.editing.edit import Edit, Place
from comprehensum_shared.editing.introductions import Bearer, Introductions, near
from comprehensum_shared.editing.mention import Mention, Named
from comprehensum_shared.editing.names import RUN, Name
from comprehensum_shared.editing.surnames import Surnames
from comprehensum_shared.text.corpus import Corpus

_LONGEST = 2000
"""A sentence is read no further than this many characters."""
_OPENING = re.compile(r"\W*(?:(?:But|And|Yet|So|Then|Now)\s|(?:[\w.]+\s){0,4}\w+,\s)?(?:[A-Z][\w.]*\s){0,4}")
_NO_NAME = frozenset(map(str.title, known.OPENERS))


class Reading(NamedTuple):
    document: int
    text: str
    """The whole document's."""
    start: int
    end: int
    named: list[Named]
    others: list[tuple[int, int]]
    """Capitalized words that the input tells no more of."""

    def opens_with(self, at: int) -> bool:
        """Whether only titles or a short adverbial stand before this offset, as before a subject."""
        return _OPENING.fullmatch(self.text, self.start, at) is not None


class Naming:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self.introductions = corpus, Introductions(corpus)
        self.surnames = Surnames(corpus, self.introductions)
        self._acronyms = Acronyms(corpus, self.introductions)
        self._readings: dict[int, Reading] = {}

    def read(self, sentence: int) -> Reading:
        if reading := self._readings.get(sentence):
            return reading
        document, (start, end) = int(self._corpus.spans.document[sentence]), self._corpus.span(sentence)
        text, end = self._corpus.documents[document].text, min(end, start + _LONGEST)
        reading = self._readings[sentence] = Reading(document, text, start, end, [], [])
        for match in RUN.finditer(text, start, end):
            at, run = match.start(), match[0]
            if run in _NO_NAME:
                continue
            names = self.introductions.names_in(run)
            if run.count(" ") > 1 and names and not (len(names) == 1 and names[0].kind == "person"):
                for initials, first, last in initialisms(run):
                    if initials in self.introductions.forms:
                        reading.named.append(self._spelled(Place(document, at + first, at + last)))
            for name in names:
                if named := self._named(reading, at, name):
                    reading.named.append(named)
                else:
                    reading.others.append((at + name.start, at + name.end))
        return reading

    def before(self, sentence: int, reach: int) -> Iterator[int]:
        """The nearest earlier sentences, back to a heading or another speaker's turn."""
        spans = self._corpus.spans
        document, start = self._corpus.documents[int(spans.document[sentence])], int(spans.start[sentence])
        first = sentence - min(reach, int(self._corpus.position[sentence]))
        for earlier in reversed(range(first, sentence)):
            if document.headings or document.turns:
                at = int(spans.start[earlier])
                if document.heading_at(at) != document.heading_at(start):
                    return
                if document.turn_at(at).speaker != document.turn_at(start).speaker:
                    return
            yield earlier

    def _named(self, reading: Reading, at: int, name: Name) -> Named | None:
        words, place = name.words, Place(reading.document, at + name.start, at + name.end)
        if name.kind == "acronym":
            return self._acronym(reading, place.start, place.end)
        if name.kind == "thing":
            is_body = len(words) > 1 and words[-1].lower() in known.BODIES
            return _in_full(place, Bearer(name, place, False)) if is_body else None
        if len(words) == 1:
            return self._bare(reading, at, name)
        if name.title:
            return _in_full(place, Bearer(name, place, True))
        for bearer in self.introductions.bearers(reading.document, place.start, words[-1]):
            if bearer.is_person and bearer.name.entity == name.entity:
                return _in_full(place, bearer)
            is_double_surname = name.kind == "unknown" and bearer.name.words[2:] == words
            if bearer.is_person and is_double_surname:
                return self.surnames.named(Bearer(name, place, False), [bearer], reading.start)
        return _in_full(place, self.introductions.bearer(reading.document, at, name))

    def _bare(self, reading: Reading, at: int, name: Name) -> Named | None:
        is_personal = name.title or reading.text.startswith((" said", " says", " told"), at + name.end)
        if name.words[0] in known.PLACES and not is_personal:
            return None
        bearers = self.introductions.bearers(reading.document, at, name.words[0])
        if not (bearers or is_personal):
            return None
        here = self.introductions.bearer(reading.document, at, name)
        return self.surnames.named(here, bearers, reading.start) or self._firm(reading, here, bearers)

    def _firm(self, reading: Reading, here: Bearer, bearers: list[Bearer]) -> Named | None:
        """The "Corvane" of "Corvane Aggregates Inc."."""
        (_, start, end), word = here.place, here.name.words[0]
        firms = [bearer for bearer in bearers if bearer.name.words[-1].lower() in known.LEGAL_FORMS]
        if not firms or word in known.PLACES or word.lower() in known.LEGAL_FORMS:
            return None
        firm = min(firms, key=lambda bearer: len(bearer.name.words))
        name = firm.name
        if name.entity == word.lower():
            return _in_full(here.place, firm)
        article = near(reading.text, start)
        if name.words[0] != word or word.lower() in self.introductions.forms or f" in {word}" in article:
            return None
        if any(not bearer.name.entity.startswith(name.entity) for bearer in bearers):
            return None
        if reading.text.find(word, max(firm.place.start - 3000, 0)) < firm.place.start:
            return None  # a parent, perhaps, of the firm that is named later
        rest = " ".join(self.introductions.words(firm.place).split()[1:-1])
        rest = rest.removesuffix(" &")
        edit = Edit(end, end, "name", rest, firm.place) if rest.strip("&") else None
        return Named(Mention(start, end, name.entity, "short", edit), firm, False)

    def _acronym(self, reading: Reading, start: int, end: int) -> Named | None:
        text = reading.text
        if not (place := self._acronyms.spelled(reading.document, start, text[start:end])):
            return None
        full, body, _ = self._spelled(place)
        if full.entity in self._acronyms.entity(Place(reading.document, reading.start, reading.end)):
            return Named(Mention(start, end, full.entity, "full"), body, False)
        is_joined = text[start - 1 : start] in ("-", "/", "(") or text[end : end + 1] in ("-", "/", "_")
        edit = None if is_joined else Edit(end, end, "name", self.introductions.words(place), place)
        return Named(Mention(start, end, full.entity, "short", edit), body, False)

    def _spelled(self, place: Place) -> Named:
        entity, words = self._acronyms.entity(place), self.introductions.words(place).split()
        return _in_full(place, Bearer(Name(0, place.end - place.start, words, "thing", entity), place, False))


def _in_full(place: Place, bearer: Bearer) -> Named:
    return Named(Mention(place.start, place.end, bearer.name.entity, "full"), bearer, bearer.is_person)
