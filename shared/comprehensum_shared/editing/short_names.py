"""The names in a sentence, and the full form of each short one."""

import re
from typing import NamedTuple

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.acronyms import initialisms, spelled_before
from comprehensum_shared.editing.edit import Edit, Place
from comprehensum_shared.editing.introductions import SPEAKS, Bearer, Introductions, word_before
from comprehensum_shared.editing.mention import Mention
from comprehensum_shared.editing.names import RUN, role_start
from comprehensum_shared.text.corpus import Corpus

_ARTICLES = frozenset({"the", "a", "an"})
_OWN = re.compile(r"\s(?:administration|government|regime|campaign|case|trial|family)\b")
_POSSESSIVE = re.compile(r"['’]s?(?!\w|')")
_REACH = 400_000


class Named(NamedTuple):
    mention: Mention
    bearer: Bearer | None
    """Its fullest form. None for an acronym, or a surname that several bear."""
    is_person: bool


class Reading(NamedTuple):
    document: int
    text: str
    start: int
    end: int
    named: list[Named]
    others: list[Bearer]
    """Capitalized words that are not known to name a person or a body."""


class Names:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self.introductions = corpus, Introductions(corpus)
        self._readings: dict[int, Reading] = {}
        self._spellings: dict[tuple[int, str], Place | None] = {}

    def read(self, sentence: int) -> Reading:
        if sentence not in self._readings:
            document = int(self._corpus.spans.document[sentence])
            text, index = self._corpus.documents[document].text, self.introductions
            reading = self._readings[sentence] = Reading(document, text, *self._corpus.span(sentence), [], [])
            for run in RUN.finditer(text, reading.start, reading.end):
                at = run.start()
                if run[0].count(" ") > 1:
                    for initials, start, end in initialisms(run[0]):
                        if initials in index.forms:
                            entity = " ".join(run[0][start:end].lower().split())
                            reading.named.append(
                                Named(Mention(at + start, at + end, entity, "full"), None, False)
                            )
                for name in index.names_in(run[0]):
                    here = index.bearer(document, at, name)
                    if named := self._named(text, here):
                        reading.named.append(named)
                    else:
                        reading.others.append(here)
        return self._readings[sentence]

    def words(self, place: Place) -> str:
        return self._corpus.documents[place.document].collapsed(place.start, place.end)

    def with_role(self, bearer: Bearer) -> Place:
        document, start, end = bearer.place
        if not bearer.is_person:
            return bearer.place
        return Place(document, role_start(self._corpus.documents[document].text, start), end)

    def _named(self, text: str, here: Bearer) -> Named | None:
        (document, start, end), words = here.place, here.name.words
        if len(words) == 1 and words[0].isupper():
            return self._acronym(text, here.place, words[0])
        if here.name.kind == "thing":
            if len(words) > 1 and words[-1].lower() in known.BODIES:
                return Named(Mention(start, end, here.entity, "full"), here, False)
            return None
        if len(words) > 1 and words[0].lower() not in known.PARTICLES:
            same = [
                b for b in self.introductions.bearers(document, start, words[-1]) if b.name.words == words
            ]
            if person := next((bearer for bearer in (*same, here) if bearer.is_person), None):
                return Named(Mention(start, end, person.entity, "full"), person, True)
            return None
        return self._person(text, here) or self._firm(text, here)

    def _person(self, text: str, here: Bearer) -> Named | None:
        (document, start, end), name, index = here.place, here.name, self.introductions
        word = name.words[-1]
        bearers = index.bearers(document, start, word)
        people = [
            b for b in bearers if b.is_person and (b.name.words[-1].endswith(word) or b.name.words[0] == word)
        ]
        is_titled = here.is_person and name.title not in known.COURTESIES
        if not people and not here.is_person:
            return None
        if all(len(b.name.words) == 1 for b in people):
            elsewhere = [
                b
                for other in index.others(document)
                for b in index.bearers(other, 0, word)
                if b.is_person and len(b.name.words) > 1 and b.name.words[-1] == word
            ]
            titles = {b.name.title for b in people}
            people += [b for b in elsewhere if b.name.title in titles]
        bearer = _sole_bearer(people, name.sex)
        if is_titled:
            return Named(Mention(start, end, (bearer or here).entity, "full"), bearer or here, True)
        before = word_before(text, start).lower()
        is_personal = here.is_person or before in known.SAYING or SPEAKS.match(text, end)
        owns = _POSSESSIVE.match(text, end)
        if not here.is_person:
            if word in known.PLACES or (before in ("in", "at", "near") and not owns):
                return None
            if before in _ARTICLES and not _OWN.match(text, end):
                return None
        doubt = Named(Mention(start, end, "", "short"), None, True)
        rivals = [
            b for b in bearers if not b.is_person and not (bearer and b.name.words == bearer.name.words)
        ]
        if (
            not bearer
            or (rivals and not is_personal)
            or (not here.is_person and any(b.name.words[-1].lower() in known.FIRMS for b in rivals))
        ):
            return doubt
        source = self._corpus.documents[bearer.place.document].text
        full = bearer.place
        if bearer.name.words[-1].endswith(word):
            if not (name.title or before in _ARTICLES):
                full = self.with_role(bearer)
            own = end - start
            for extra in (before + " ", before):  # "van Dijk", "al-Amin"
                if (
                    before.rstrip("-") in known.PARTICLES
                    and source[: full.end - own][-len(extra) :].lower() == extra
                ):
                    own, start = own + len(extra), start - len(extra)
                    break
            at, inserted = start, Place(full.document, full.start, full.end - own)
        else:
            at, inserted = end, Place(full.document, full.start + len(word), full.end)
        words = self.words(inserted)
        edit = (
            Edit(at, at, "name", words, full)
            if words and not words.endswith("-") and text[start - 1 : start] != "-"
            else None
        )
        return Named(Mention(start, end, bearer.entity, "short", edit), bearer, True)

    def _firm(self, text: str, here: Bearer) -> Named | None:
        (document, start, end), word = here.place, here.name.words[0]
        bearers = [b for b in self.introductions.bearers(document, start, word) if b.name.words[0] == word]
        firms = [b for b in bearers if b.name.words[-1].lower() in known.FIRMS and b.place.start < start]
        if not firms or word in known.PLACES or len({b.entity for b in firms}) > 1:
            return None
        firm = firms[0]
        if firm.entity == word.lower():
            return Named(Mention(start, end, firm.entity, "full"), firm, False)
        if (
            word.lower() in self.introductions.forms
            or f" in {word}" in text[firm.place.start : end + 2000][-9000:]
        ):
            return None
        rest = " ".join(own for own in firm.name.words[1:] if own.lower() not in known.LEGAL_FORMS)
        edit = Edit(end, end, "name", rest, firm.place)
        return Named(Mention(start, end, firm.entity, "short", edit), firm, False)

    def _acronym(self, text: str, place: Place, acronym: str) -> Named | None:
        document, start, end = place
        if acronym in known.HOUSEHOLD or not (acronym.isalpha() and 1 < len(acronym) < 8):
            return None
        spelled = self._spelled(document, start, acronym)
        if not spelled:
            return None
        words = self.words(spelled)
        if text[start - 1 : start] == "(" and text[end : end + 1] == ")":
            return Named(Mention(start, end, words.lower(), "full"), None, False)
        return Named(
            Mention(start, end, words.lower(), "short", Edit(end, end, "name", words, spelled)), None, False
        )

    def _spelled(self, document: int, at: int, acronym: str) -> Place | None:
        text = self._corpus.documents[document].text
        end = text.rfind(f"({acronym})", max(at - _REACH, 0), at + 2000)
        if end > 0 and (start := spelled_before(text, end, acronym)) is not None:
            return Place(document, start, start + len(text[start:end].rstrip()))
        for runs in self.introductions.runs(document, at):
            for run, run_start in runs.items():
                if acronym[0] in run and acronym[-1] in run and acronym[1] in run:
                    for initials, start, end in initialisms(run):
                        if initials == acronym:
                            return Place(document, run_start + start, run_start + end)
        return None


def _sole_bearer(people: list[Bearer], sex: str) -> Bearer | None:
    """The best introduction, if all who bear the name are one person."""
    people = [b for b in people if not sex or b.name.sex in (sex, "")]
    full = [b for b in people if len(b.name.words) > 1]
    titled = [b for b in people if len(b.name.words) == 1 and b.name.title not in known.COURTESIES]
    if len({b.entity for b in full or titled}) != 1:
        return None
    if not full:
        return titled[0]
    if sex == "she" and not any(b.name.sex for b in full):
        return None
    titles = {b.name.title[:3] for b in full}
    if any(b.name.title[:3] not in titles for b in titled):
        return None
    return full[0]
