"""Whom "he" or "she" stands for: the speaker who goes on, or the only person on the scene."""

import re
from operator import itemgetter
from typing import NamedTuple

from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.introductions import SPEAKS, Bearer, word_before
from comprehensum_shared.editing.mention import Mention, glossed
from comprehensum_shared.editing.naming import Naming, Reading
from comprehensum_shared.editing.quotations import quoted_spans
from comprehensum_shared.editing.surnames import ACTS
from comprehensum_shared.text.corpus import Corpus

_SEX = dict.fromkeys(["he", "his", "him"], "he") | dict.fromkeys(["she", "her"], "she")
_PRONOUN = re.compile(r"[HhSs](?<!\w.)(?:(?<=[Hh])(?:e|is|im|er)|(?<=[Ss])he)\b(?!-)")
_WORD = re.compile(r"[A-Za-z]+")
_APPOSED = re.compile(r"(?:, | is | was | as )[^,;]{0,60}")
_CITES = re.compile(
    rf"(?:[,\"”']\s(?:{known.SAYING_PATTERN})|ccording to)\s(?:the\s)?((?:[\w.'-]+\s){{0,5}})$"
)
_ANYBODY = known.PERSON_NOUNS | {*_SEX, *map(str.title, _SEX)}
_TRADES = ("ian", "ist", "man", "er", "or")
_REACH = 6


class Actor(NamedTuple):
    """Someone whom a sentence mentions, by name, by a noun or by a pronoun."""

    start: int
    end: int
    sex: str
    bearer: Bearer | None
    is_pronoun: bool
    is_quoted: bool
    speaks: bool

    @property
    def entity(self) -> str:
        return self.bearer.name.entity if self.bearer else ""

    @property
    def is_new(self) -> bool:
        return not self.bearer or self.bearer.place.start == self.start


class Pronouns:
    def __init__(self, corpus: Corpus, naming: Naming) -> None:
        self._corpus, self._naming = corpus, naming
        self._casts: dict[int, list[Actor]] = {}

    def of(self, sentence: int) -> list[Mention]:
        reading = self._naming.read(sentence)
        if not _PRONOUN.search(reading.text, reading.start, reading.end):
            return []
        cast, mentions = self._cast(sentence), []
        for sex in ("he", "she"):
            own = [actor for actor in cast if actor.is_pronoun and actor.sex == sex]
            pronoun = min(own, key=lambda actor: actor.is_quoted, default=None)
            if pronoun and _points_outside(reading, pronoun, cast):
                bearer = None if pronoun.is_quoted else self._referent(sentence, pronoun, _REACH)
                mentions.append(self._mention(reading, pronoun, bearer))
        return mentions

    def _mention(self, reading: Reading, pronoun: Actor, bearer: Bearer | None) -> Mention:
        text, start, end = reading.text, pronoun.start, pronoun.end
        if not bearer:
            return Mention(start, end, "", "pronoun")
        place = self._naming.surnames.with_role(bearer, reading.document)
        word, following = text[start:end].lower(), _WORD.match(text, end + 1)
        owns = word == "his" or (
            word == "her" and following is not None and following[0] not in known.OPENERS
        )
        words = self._naming.surnames.worded(place)
        if len(words.split()) == 1:
            return Mention(start, end, bearer.name.entity, "pronoun")
        return Mention(
            start, end, bearer.name.entity, "pronoun", glossed(text, end, "referent", words, place, owns)
        )

    def _referent(self, sentence: int, pronoun: Actor, reach: int) -> Bearer | None:
        cast = self._cast(sentence)
        # "He thanked Okonjo" is not of Okonjo.
        apart = {actor.entity for actor in cast if actor.bearer and not actor.is_quoted}
        skipped = 0
        for earlier in self._naming.before(sentence, reach):
            scene = self._naming.read(earlier)
            everyone = self._cast(earlier)
            fitting = [
                a for a in everyone if a.sex in (pronoun.sex, "") and not (a.is_quoted and pronoun.speaks)
            ]
            if not fitting:
                is_quotation = scene.text[scene.start] in '"“`' or scene.text[scene.end - 1] in "\"”'"
                skipped += not is_quotation
                if skipped > 1 or (is_quotation and not pronoun.speaks):
                    return None
                if any(not actor.is_quoted for actor in everyone) or _is_attributed(scene):
                    return None
                continue
            actor = _chosen(scene, pronoun, fitting, everyone, apart)
            if actor and actor.is_pronoun:
                return self._referent(earlier, actor, reach - (sentence - earlier))
            return actor.bearer if actor and actor.entity not in apart else None
        return None

    def _cast(self, sentence: int) -> list[Actor]:
        if (cast := self._casts.get(sentence)) is not None:
            return cast
        document, text, start, end, named, others = reading = self._naming.read(sentence)
        found = [
            (mention.start, mention.end, bearer.name.sex if bearer else "", bearer, False)
            for mention, bearer, is_person in named
            if is_person
        ]
        unknown = [mention[:2] for mention, bearer, is_person in named if bearer and not is_person]
        found += [
            (a, b, "", None, False) for a, b in others + unknown if self._may_be_someone(text, start, a, b)
        ]
        names = [actor[:2] for actor in found]
        for word in _WORD.finditer(text, start, end):
            if word[0] in _ANYBODY or (word[0].endswith(_TRADES) and _is_subject(text, *word.span())):
                sex = _SEX.get(word[0].lower())
                if sex or not _describes(text, *word.span(), names):
                    found.append((*word.span(), sex or known.SEX_OF.get(word[0], ""), None, bool(sex)))
        quoted = quoted_spans(self._corpus.documents[document], start, end) if found else []
        cast = self._casts[sentence] = [
            Actor(a, b, sex, bearer, is_pronoun, any(c <= a < d for c, d in quoted), _speaks(reading, a, b))
            for a, b, sex, bearer, is_pronoun in sorted(found, key=itemgetter(0))
        ]
        return cast

    def _may_be_someone(self, text: str, sentence_start: int, start: int, end: int) -> bool:
        name = text[start:end]
        if name in known.PLACES or name.isupper() or name.rpartition(" ")[2].lower() in known.THINGS:
            return False
        if SPEAKS.match(text, end):
            return True
        if name.lower() in self._naming.introductions.forms:
            return ACTS.match(text, end) is not None
        return start == sentence_start or word_before(text, start).lower() not in (
            "the",
            "a",
            "an",
            "in",
            "at",
            "of",
        )


def _speaks(reading: Reading, start: int, end: int) -> bool:
    text = reading.text
    if SPEAKS.match(text, end, reading.end):
        return True
    if text[start:end] in _SEX or text.startswith(("'s", "’s"), end):
        return False
    cites = _CITES.search(text, max(start - 70, reading.start), start)
    return cites is not None and known.OPENERS.isdisjoint(cites[1].split())


def _is_subject(text: str, start: int, end: int) -> bool:
    return text.endswith(("The ", "A ", "An "), 0, start) and ACTS.match(text, end) is not None


def _is_attributed(scene: Reading) -> bool:
    return not known.SAYING.isdisjoint(_WORD.findall(scene.text, scene.start, scene.end))


def _describes(text: str, start: int, end: int, names: list[tuple[int, int]]) -> bool:
    """Whether a noun is a title or an apposition of one of these names, and so nobody new."""
    return any(
        (
            end <= first
            and len(text[end:first].split()) < 3
            and known.OPENERS.isdisjoint(text[end:first].split())
        )
        or (
            last <= start
            and _APPOSED.fullmatch(text, last, start)
            and known.SAYING.isdisjoint(text[last:start].split())
        )
        for first, last in names
    )


def _points_outside(reading: Reading, pronoun: Actor, cast: list[Actor]) -> bool:
    text = reading.text
    people = [
        a
        for a in cast
        if not a.is_pronoun and a.sex in (pronoun.sex, "") and (pronoun.is_quoted or not a.is_quoted)
    ]
    if not people:
        return True
    if (
        pronoun.speaks
        and text.endswith((", ", ",'' ", '," ', ",” "), 0, pronoun.start)
        and reading.end - pronoun.end < 8
    ):
        return True  # "Okonjo was wrong, he said."
    if people[0].start < pronoun.start:
        return False
    if pronoun.is_quoted:
        return all(actor.speaks for actor in people)
    # Not "In his speech, Okonjo…".
    is_first = text[reading.start : pronoun.start] in ("", "But ", "And ")
    return pronoun.speaks or is_first


def _chosen(
    scene: Reading, pronoun: Actor, fitting: list[Actor], cast: list[Actor], apart: set[str]
) -> Actor | None:
    """The one of an earlier sentence's people that the pronoun takes up, unless another could be meant."""
    unquoted = [actor for actor in fitting if not actor.is_quoted]
    speakers = [actor for actor in unquoted if actor.speaks]
    if not unquoted:
        return None
    lead = speakers[0] if pronoun.speaks and speakers else unquoted[0]
    if lead.is_pronoun and not _points_outside(scene, lead, cast):
        people = [actor for actor in unquoted if not actor.is_pronoun]
        if len(people) != 1 or people[0].start > lead.start:
            return None
        lead = people[0]
    if not lead.sex and any(a.is_pronoun and a.sex != pronoun.sex and not a.is_quoted for a in cast):
        return None
    rivals = [
        a
        for a in fitting
        if not a.is_pronoun and a is not lead and a.entity not in {lead.entity or None, *apart}
    ]
    if pronoun.speaks and speakers:
        return None if any(actor.speaks for actor in rivals) else lead
    if not (lead.speaks or scene.opens_with(lead.start)) or (pronoun.speaks and _is_attributed(scene)):
        return None
    if pronoun.speaks and not _is_possessive(scene.text, lead):
        # The subject goes on speaking, unless the sentence has brought in someone new to be heard.
        return None if any(actor.is_new for actor in rivals) else lead
    is_agreed = lead.sex or pronoun.sex == "he" or any(a.is_pronoun for a in unquoted)
    return lead if is_agreed and not rivals and len(unquoted) == len(fitting) else None


def _is_possessive(text: str, actor: Actor) -> bool:
    return text.startswith(("'", "’"), actor.end) or text[actor.start : actor.end].lower() in ("his", "her")
