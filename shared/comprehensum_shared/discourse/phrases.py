"""One pass over tagged text: where noun phrases end, their roles, and where each noun was last met."""

from enum import IntEnum, IntFlag, auto
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints, Offsets
from comprehensum_shared.discourse.tagger import TAGS, Tag
from comprehensum_shared.discourse.words import Group
from comprehensum_shared.kernels.jit import kernel


class Role(IntEnum):
    NONE = 0
    SUBJECT = auto()
    OBJECT = auto()


class Trait(IntFlag):
    """What a token offers to a later pronoun, or says of the clause."""

    THING = auto()
    THINGS = auto()
    PERSON = auto()
    PEOPLE = auto()
    NAME = auto()
    PERSON_NAME = auto()
    HE = auto()
    SHE = auto()
    IT = auto()
    THEY = auto()
    VERB = auto()
    SUBORDINATOR = auto()
    CONJUNCTION = auto()
    COMMA = auto()
    STOP = auto()
    QUOTE = auto()
    BREAK = auto()
    TOPIC = auto()
    """A name used twice before, within reach. A pronoun beside it seldom needs another sentence."""


SETTINGS = TAGS * TAGS * 2
"""A noun's setting: the tag before its phrase, the tag after it, and whether a verb came earlier."""

NOUNS, FINISHED = int(Trait.HE) - 1, int(Trait.STOP | Trait.VERB)
_PLURAL = int(Trait.THINGS | Trait.PEOPLE)
_VERB, _TOPIC, _PRONOUN, _FIRST_NAME = int(Trait.VERB), int(Trait.TOPIC), int(Tag.PRONOUN), int(Tag.NAME)
_FIRST_NOUN, _LAST_NOUN, _LAST_MODIFIER = int(Tag.THING), int(Tag.PERSON_NAME), int(Tag.NUMBER)
_DETERMINER, _POSSESSIVE, _SUBJECT = int(Tag.DETERMINER), int(Tag.POSSESSIVE), int(Role.SUBJECT)

_TAG_TRAITS = np.array([Trait.__members__.get(tag.name, 0) for tag in Tag], np.int32)
_TAG_TRAITS[Tag.AUXILIARY] = Trait.VERB
_GROUP_TRAITS = np.array([Trait.__members__.get(group.name, 0) for group in Group], np.int32)
_GROUP_TRAITS[[Group.PERSON, Group.SUBORDINATOR]] = 0  # the tags know better


class Phrases(NamedTuple):
    """One entry a token. At the edge that ends a sentence, `met` and `subjects` cover all of it."""

    met: Ints
    """The traits of the sentence's earlier tokens. Of a noun phrase, only the last noun counts."""
    met_twice: Ints
    subjects: Ints
    """The traits of those that are subjects."""
    setting: Ints
    """-1 unless the token is a pronoun or ends a noun phrase."""
    head: Ints
    """The last noun of the phrase that starts at or runs through this token, or the token itself."""
    earlier: Ints
    """The last token before this one that has its stem and ends a noun phrase, or 0."""
    echo: Ints
    """The last token before this one that has its stem, or 0."""


def find_phrases(
    tags: Bytes, groups: Bytes, stems: Ints, stem_count: int, roles: Bytes, horizons: Offsets
) -> Phrases:
    """`roles` gives the likeliest role in each setting, and `horizons` where each sentence's reach begins."""
    phrases = Phrases(*np.zeros((len(Phrases._fields), len(tags)), np.int32))
    _scan(tags, groups, stems, roles, horizons, np.zeros((stem_count + 1, 2), np.int32), phrases)
    return phrases


@kernel
def _scan(
    tags: Bytes, groups: Bytes, stems: Ints, roles: Bytes, horizons: Offsets, last_met: Ints, out: Phrases
) -> None:
    met, met_twice, subjects, setting, head, earlier, echo = out
    once = twice = as_subject = sentence = 0
    start = 1
    for at in range(1, len(tags)):
        tag, stem = tags[at], stems[at] + 1
        trait = _TAG_TRAITS[tag] | _GROUP_TRAITS[groups[at]]
        met[at], met_twice[at], subjects[at], setting[at], head[at] = once, twice, as_subject, -1, at
        if tag == 0:
            once = twice = as_subject = 0
            start, sentence = at + 1, sentence + 1
            continue
        earlier[at], echo[at] = last_met[stem, 0], last_met[stem, 1]
        last_met[stem, 1] = at
        following = tags[at + 1]
        noun = _FIRST_NOUN <= tag <= _LAST_NOUN
        # The last use may be the better tagged, since any word has a capital at the start of a sentence.
        if noun and echo[echo[at]] > horizons[sentence]:
            trait |= _TOPIC * (tag >= _FIRST_NAME or _FIRST_NAME <= tags[echo[at]] <= _LAST_NOUN)
        if tag == _DETERMINER:
            start = at
        if noun and _FIRST_NOUN <= following <= _LAST_NOUN and not trait & _PLURAL:
            trait &= ~NOUNS
        elif noun or tag == _PRONOUN:
            place = (tags[start - 1] * TAGS + following) * 2 + ((once & _VERB) != 0)
            setting[at] = place
            as_subject |= trait * (roles[place] == _SUBJECT)
            last_met[stem, 0] = at
            for inside in range(start, at):
                head[inside] = at
            start = at + 1
        elif tag > _LAST_MODIFIER and tag != _DETERMINER and tag != _POSSESSIVE:
            start = at + 1
        twice |= once & trait
        once |= trait
