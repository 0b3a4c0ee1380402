"""Whose a bare name is. Where two people may bear it, or a place or a firm, it is left alone."""

import re

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.edit import Edit, Place
from comprehensum_shared.editing.introductions import (
    ARTICLES,
    SPEAKS,
    Bearer,
    Introductions,
    near,
    word_before,
)
from comprehensum_shared.editing.mention import Mention, Named
from comprehensum_shared.editing.names import role_start
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.corpus import Corpus

_OWN = re.compile(r"\s(?:regime|campaign|case|trial|(administration|government))\b")
_NEXT_WORD = re.compile(r"\s([a-z]+)")
ACTS = re.compile(
    r"['’]s?\s|,? who\b|\s(?:[a-z]+ed|is|was|has|had|will|would|could|did|does|also|took|made|went|left)\b"
)
_KIN = re.compile(rf"\b(?:{'|'.join(sorted(known.KIN))})s?\b")
_ROYAL = frozenset({"king", "queen", "prince", "princess", "pope"})
"""These go with a given name: King Hussein is not Saddam Hussein."""
_NAMED_AFTER = known.THINGS | {"bill"}
_JOINS = ("-", "/", "{", "}", "[", "]", "@")
_CLOSES = re.compile(r"[,.]?(?:[\"”]|'')")
_DESCRIBING = known.ROLES | known.QUALIFIERS | {"the", "a", "an", "another"}
_APPOSED = (", the ", ", a ", ", an ")
_NICKNAME = re.compile(r"[(\"“`']+[A-Z]\w+[)\"”']+")
_PAGES = 20_000
_SHARES_A_SURNAME = re.compile(r" and [A-Z]\w+ [A-Z]")


class Surnames:
    def __init__(self, corpus: Corpus, introductions: Introductions) -> None:
        self._documents, self._introductions = corpus.documents, introductions

    def named(self, here: Bearer, bearers: list[Bearer], sentence_start: int) -> Named | None:
        """None where the word does not stand for a person, or the input knows no more of one."""
        (document, start, end), name = here.place, here.name
        text, word = self._documents[document].text, name.words[-1]
        is_personal = (
            here.is_person or word_before(text, start) in known.SAYING or bool(SPEAKS.match(text, end))
        )
        people = [bearer for bearer in bearers if bearer.is_person]
        if (people or is_personal) and all(len(bearer.name.words) == 1 for bearer in people):
            people += self._elsewhere(document, word, {bearer.name.title for bearer in people})
        if not people and not here.is_person:
            return None
        article = near(text, start)
        bearer = self._sole(people, word, name.sex, article)
        if not bearer:  # a namesake who comes later takes nothing from the one already introduced
            earlier = [b for b in people if b.place.start < start or len(b.name.words) == 1]
            if any(len(b.name.words) > 1 and b.place.document == document for b in earlier):
                bearer = self._sole(earlier, word, name.sex, article)
        if name.title and name.title not in known.COURTESIES and here.is_person:
            bearer = bearer or here
            return Named(Mention(start, end, bearer.name.entity, "full"), bearer, True)
        if not here.is_person and not self._can_be_person(text, here, bearer, is_personal):
            return None
        if (
            not bearer
            or _has_rival(bearer, bearers, here, is_personal)
            or _may_be_another(text, here, bearer)
        ):
            return Named(Mention(start, end, "", "short"), None, True)
        edit = self._edit(here, bearer, sentence_start)
        return Named(Mention(start, end, bearer.name.entity, "short", edit), bearer, True)

    def with_role(self, bearer: Bearer, document: int) -> Place:
        """Another document's role for it may be of another time."""
        own, start, end = bearer.place
        return Place(own, role_start(self._documents[own].text, start) if own == document else start, end)

    def _elsewhere(self, document: int, word: str, titles: set[str]) -> list[Bearer]:
        """The full names in other documents, if one has the same title or two agree."""
        found = [
            bearer
            for other in self._introductions.others(document, word)
            for bearer in self._introductions.bearers(other, 0, word)
            if bearer.is_person and len(bearer.name.words) > 1 and bearer.name.words[-1] == word
        ]
        if titles - known.COURTESIES:
            return [bearer for bearer in found if bearer.name.title in titles]
        return found if len({bearer.place.document for bearer in found}) > 1 else []

    def _sole(self, people: list[Bearer], word: str, sex: str, article: str) -> Bearer | None:
        """The first introduction, if all who may be meant are one person."""
        if word in known.GIVEN_NAMES:  # "Thomas" is sooner Ann Thomas than Thomas Lee
            people = [bearer for bearer in people if bearer.name.words[-1] == word] or people
        has_wife = f"Mrs. {word}" in article or f"Mrs {word}" in article
        sex = sex or ("he" if has_wife else "")
        meant = [bearer for bearer in people if not sex or bearer.name.sex in (sex, "")]
        full = [bearer for bearer in meant if len(bearer.name.words) > 1]
        titled = [b for b in meant if len(b.name.words) == 1 and b.name.title not in known.COURTESIES]
        if len({bearer.name.entity for bearer in full or titled}) != 1:
            return None
        first = (full or titled)[0]
        if not first.name.sex and (has_wife or (sex == "she" and any(b.name.sex == "he" for b in people))):
            return None
        if sex == first.name.sex == "she":
            return first
        return None if full and self._may_be_relative(word, full, titled) else first

    def _may_be_relative(self, word: str, full: list[Bearer], titled: list[Bearer]) -> bool:
        """Whether the one full name may belong to the wife or son of somebody too famous to be introduced."""
        if len({b.name.words[1] for b in full if b.name.words[1].endswith(".")}) > 1:
            return True  # only an initial tells them apart
        name, (document, start, end), _ = full[0]
        text = self._documents[document].text
        if text.endswith(" and ", 0, start) and word_before(text, start - 4) in known.GIVEN_NAMES:
            return True  # "Tom and Ann Lee"
        around = text[max(start - 60, 0) : end + 60].lower()
        comes_first = text.find(word, max(start - 3000, 0), start) < 0
        own = around.replace(". ", " ")
        other_titles = {
            title
            for title in {bearer.name.title for bearer in titled}
            if title[:3]
            not in own.replace(f"{title} {word.lower()}", "") + " ".join(b.name.title for b in full)
        }
        if other_titles and (name.title or not comes_first or other_titles & _ROYAL):
            return True
        return bool((other_titles or not comes_first) and _KIN.search(around))

    def _can_be_person(self, text: str, here: Bearer, bearer: Bearer | None, is_personal: bool) -> bool:
        """Whether this use of a person's name may be of the person."""
        (_, start, end), word = here.place, here.name.words[-1]
        before = word_before(text, start)
        if text.endswith(_JOINS, 0, start) or text.startswith(_JOINS[1:], end) or _NICKNAME.fullmatch(before):
            return False
        if text.endswith(('"', "`", "“"), 0, start) and _CLOSES.match(text, end):
            return False  # the title of a show
        if before in ARTICLES:
            own = _OWN.match(text, end)
            return bool(own and bearer and (not own[1] or bearer.name.title in ("president", "minister")))
        if word in known.PLACES:
            is_introduced = bearer is not None and bearer.place.start < start
            return is_personal and is_introduced and f"in {word}" not in near(text, start)
        if before.lower() in ("in", "at", "near") and not text.startswith(("'", "’"), end):
            return False
        if (following := _NEXT_WORD.match(text, end)) and following[1] in _NAMED_AFTER:
            return False
        if word in known.GIVEN_NAMES and (before in ("as", "named") or _SHARES_A_SURNAME.match(text, end)):
            return False
        if is_personal or before[-1:].isalnum() or before.endswith(","):
            return True
        is_everyday = word in known.EVERYDAY or word.lower() in self._introductions.forms
        return not is_everyday or ACTS.match(text, end) is not None

    def _edit(self, here: Bearer, bearer: Bearer, sentence_start: int) -> Edit | None:
        (document, start, end), full, word = here.place, bearer.place, here.name.words[0]
        own, source = self._documents[document], self._documents[full.document].text
        at = source.rfind(word, full.start, full.end)
        if bearer.name.words[0] == word and len(bearer.name.words) > 1:  # "Jiang [Zemin]"
            words = self._introductions.words(full).removeprefix(word).strip()
            is_clear = full.start < start and not own.text.startswith(("' ", "’ "), end)
            return Edit(end, end, "name", words, full) if words and is_clear else None
        start = own.text.find(word, start, end)
        while (particle := word_before(source, at)).lower().rstrip("-") in known.PARTICLES:
            if word_before(own.text, start).lower() != particle.lower():
                break
            at, start = source.rfind(particle, 0, at), start - len(particle) - (particle[-1] != "-")
        before = word_before(own.text, start)
        if not (here.name.title or before.lower() in _DESCRIBING or own.text.startswith(_APPOSED, end)):
            with_role = self.with_role(bearer, document)
            full = full if with_role == full or is_quoted(own, start, end) else with_role
        words = self.worded(Place(full.document, full.start, at))
        if not words or words.endswith("-"):
            return None
        return Edit(
            start, start, "name", words[0].upper() + words[1:] if start == sentence_start else words, full
        )

    def worded(self, place: Place) -> str:
        return self._introductions.words(place).replace("Former ", "former ")


def _may_be_another(text: str, here: Bearer, bearer: Bearer) -> bool:
    """Pages away, a full name counts only if the text did not use the bare one before it."""
    (document, start, _), introduced = here.place, bearer.place
    if word_before(text, start) in ("elder", "younger"):
        return True
    if introduced.document != document or abs(start - introduced.start) < _PAGES:
        return False
    return text.find(f" {here.name.words[-1]}", max(introduced.start - 10 * _PAGES, 0), introduced.start) >= 0


def _has_rival(bearer: Bearer, bearers: list[Bearer], here: Bearer, is_personal: bool) -> bool:
    """Whether a firm, a place or someone not known to be a person has the name too."""
    word, own = here.name.words[-1], set(bearer.name.words)
    for other in bearers:
        words = other.name.words
        if other.is_person or own.issubset(words) or own.issuperset(words):
            continue
        last = words[-1].lower()
        if other.name.kind == "unknown" and words[-1] == word and words[0] not in known.PLACES:
            return True
        if last in known.FIRMS and not here.is_person:
            return True
        if other.name.kind == "thing" and not is_personal and last not in ("administration", "house"):
            return True
    return False
