"""Whom "he" or "she" stands for: the speaker who goes on, or the only person on the scene."""

from typing import NamedTuple

from comprehensum_shared.editing import traits as t
from comprehensum_shared.editing.edit import Sentence
from comprehensum_shared.editing.mention import Mention, glossed
from comprehensum_shared.editing.name_scan import NONE, PERSON, SHORT, SPEAKS, THING, Name
from comprehensum_shared.editing.names import Names
from comprehensum_shared.editing.people import People, sex_of
from comprehensum_shared.editing.quotations import quoted_spans

_REACH = 6  # sentences
_TO_NAME, _FROM_NAME, _TO_SUBJECT, _TO_END = 3, 10, 6, 4  # tokens


class Actor(NamedTuple):
    """Someone whom a sentence mentions, by name, by a noun or by a pronoun."""

    name: Name
    sex: int
    bearer: Name | None
    entity: str
    is_pronoun: bool
    is_quoted: bool
    speaks: bool


class Pronouns:
    def __init__(self, names: Names, people: People) -> None:
        self._names, self._people = names, people
        self._casts: dict[int, list[Actor]] = {}

    def of(self, sentence: Sentence, found: list[Name]) -> list[Mention]:
        """The first "he" and the first "she" among its names, where they point outside it."""
        someone = 0
        for name in found:  # "Okonjo said that she" needs no closer reading
            if name.traits & t.PRONOUN and (name.marks & SPEAKS or not name.traits & someone):
                break
            if name.marks & (PERSON | SHORT) and (bearer := self._people.bearer(name)):
                someone |= sex_of(name) or sex_of(bearer) or t.HE | t.SHE
        else:
            return []
        cast, mentions = self._cast(sentence.number), []
        for sex in (t.HE, t.SHE):
            own = [actor for actor in cast if actor.is_pronoun and actor.sex == sex]
            pronoun = min(own, key=lambda actor: actor.is_quoted, default=None)
            if pronoun and self._points_outside(pronoun, cast):
                mentions.append(self._mention(sentence, pronoun))
        return mentions

    def _mention(self, sentence: Sentence, pronoun: Actor) -> Mention:
        name, bearer = pronoun.name, None
        is_bound = any(each & (t.INDEFINITE | t.VERB) for each in self._names.around(name, name.start, 0))
        if not pronoun.is_quoted and (pronoun.speaks or not is_bound):  # not "A pilot is paid if he flies"
            bearer = self._referent(pronoun, _REACH)
        if not bearer:
            return Mention("", "pronoun")
        place, (_, start, end) = self._people.in_full(bearer, sentence.document), self._names.place(name)
        word, words = sentence.source.text[start:end].lower(), self._people.worded(place)
        owns = word == "his" or (word == "her" and name.after & (t.SMALL | t.STOP) == t.SMALL)
        edit = glossed(sentence.source.text, end, "referent", words, place, owns)
        return Mention(self._names.entity(bearer), "pronoun", edit if " " in words else None)

    def _referent(self, pronoun: Actor, reach: int) -> Name | None:
        sentence = pronoun.name.sentence
        # "He thanked Okonjo" is not of Okonjo.
        apart = {actor.entity for actor in self._cast(sentence) if actor.bearer and not actor.is_quoted}
        skipped = 0
        for earlier in self._names.before(sentence, reach):
            cast = self._cast(earlier)
            fitting = [a for a in cast if a.sex in (pronoun.sex, 0) and not (a.is_quoted and pronoun.speaks)]
            if fitting:
                actor = self._chosen(pronoun, fitting, cast, apart)
                if actor and actor.is_pronoun:
                    return self._referent(actor, reach - (sentence - earlier))
                return actor.bearer if actor and actor.entity not in apart else None
            traits = self._names.sentence_traits(earlier)
            is_quotation = bool(traits and (traits[0] | traits[-1]) & t.QUOTE)
            skipped += not is_quotation
            if (
                skipped > 1
                or (is_quotation and not pronoun.speaks)
                or any(each & t.SAYING for each in traits)
            ):
                return None
            if any(not actor.is_quoted for actor in cast):
                return None
        return None

    def _chosen(
        self, pronoun: Actor, fitting: list[Actor], cast: list[Actor], apart: set[str]
    ) -> Actor | None:
        """The one of an earlier sentence's people that it takes up, unless another could be meant."""
        if not (unquoted := [actor for actor in fitting if not actor.is_quoted]):
            return None
        speakers = [actor for actor in unquoted if actor.speaks and pronoun.speaks]
        lead = (speakers or unquoted)[0]
        if lead.is_pronoun and not self._points_outside(lead, cast):
            people = [actor for actor in unquoted if not actor.is_pronoun]
            if len(people) != 1 or people[0].name > lead.name:
                return None
            lead = people[0]
        if not lead.sex and any(a.is_pronoun and a.sex != pronoun.sex and not a.is_quoted for a in cast):
            return None
        known = {lead.entity or None, *apart}
        rivals = [a for a in fitting if not a.is_pronoun and a is not lead and a.entity not in known]
        if speakers:
            return None if any(actor.speaks for actor in rivals) else lead
        traits = self._names.sentence_traits(lead.name.sentence)
        if not (lead.speaks or _is_subject(traits, lead.name)):
            return None
        if pronoun.speaks and any(each & t.SAYING for each in traits):
            return None
        if pronoun.speaks and lead.name.after & t.VERB:
            # The subject goes on speaking, unless the sentence has brought in someone new to be heard.
            return None if any(actor.bearer in (None, actor.name) for actor in rivals) else lead
        is_agreed = lead.sex or pronoun.sex == t.HE or any(actor.is_pronoun for actor in unquoted)
        return lead if is_agreed and not rivals and len(unquoted) == len(fitting) else None

    def _points_outside(self, pronoun: Actor, cast: list[Actor]) -> bool:
        name, fitting = pronoun.name, (a for a in cast if not a.is_pronoun and a.sex in (pronoun.sex, 0))
        if not (people := [actor for actor in fitting if pronoun.is_quoted or not actor.is_quoted]):
            return True
        is_last = len(self._names.corpus.tokens.of(name.sentence)) - name.start < _TO_END
        if pronoun.speaks and is_last and name.before & (t.COMMA | t.QUOTE):
            return True  # "Okonjo was wrong, he said."
        if people[0].name < name:
            return False
        if pronoun.is_quoted:
            return all(actor.speaks for actor in people)
        return pronoun.speaks or name.start <= bool(name.before & t.AND)  # not "In his speech, Okonjo"

    def _cast(self, number: int) -> list[Actor]:
        if (cast := self._casts.get(number)) is not None:
            return cast
        names, found = self._names, self._names.of(number)
        bearers = {name: self._people.bearer(name) for name in found if name.words}
        named = [name for name, bearer in bearers.items() if bearer or _may_be_someone(name)]
        found = [e for e in found if e in named or not (e.words or self._describes(e, named))]
        sentence, cast = Sentence.of(names.corpus, number), self._casts.setdefault(number, [])
        quoted = quoted_spans(sentence.source, sentence.start, sentence.end) if found else []
        for name in found:
            bearer, is_pronoun = bearers.get(name), bool(name.traits & t.PRONOUN)
            sex = (sex_of(name) or sex_of(bearer or name)) if name.words else name.traits & (t.HE | t.SHE)
            is_quoted = any(start <= names.place(name).start < end for start, end in quoted)
            entity = names.entity(bearer) if bearer else ""
            cast.append(Actor(name, sex, bearer, entity, is_pronoun, is_quoted, bool(name.marks & SPEAKS)))
        return cast

    def _describes(self, noun: Name, named: list[Name]) -> bool:
        """Whether a noun is a title or an apposition of one of these names, and so nobody new."""
        for name in named if noun.traits & t.SOMEONE else ():
            if 0 <= name.start - noun.stop < _TO_NAME and not noun.after & (t.STOP | t.COMMA):
                return True
            if 0 < noun.start - name.stop < _FROM_NAME and name.after & (t.COMMA | t.BEING):
                between = self._names.sentence_traits(noun.sentence)[name.stop + 1 : noun.start]
                if not any(each & (t.SAYING | t.COMMA | t.AND) for each in between):
                    return True
        return False


def _is_subject(traits: list[int], name: Name) -> bool:
    """Whether only titles or a short adverbial stand before it in a sentence with these traits."""
    at = name.start
    while at and not traits[at - 1] & (t.SMALL | t.COMMA):
        at -= 1
    return not at or (at <= _TO_SUBJECT and bool(traits[at - 1] & t.COMMA))


def _may_be_someone(name: Name) -> bool:
    if name.traits & t.PLACE or (name.marks & THING and not name.traits & t.SOMEONE):
        return False
    if name.marks & SPEAKS or name.title != NONE:
        return True
    if name.words == 1 and name.traits & t.COMMON:
        return bool(name.after & (t.VERB | t.APOSTROPHE))
    return not name.before & (t.ARTICLE | t.LOCATIVE | t.OF)
