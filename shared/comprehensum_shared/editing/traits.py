"""What each distinct form does in or beside a name, as bits."""

from collections import defaultdict

import numpy as np

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.editing import name_words as known
from comprehensum_shared.text.english import STOP_WORDS, WEEKDAYS, word_set
from comprehensum_shared.text.vocabulary import Vocabulary

# Shapes. A COMMON word also stands in small letters in this input, and a WORDLIKE one ends as such words do.
CAPITAL, INITIAL, SMALL, DIGITS, COMMON, WORDLIKE = (1 << bit for bit in range(6))
ROLE, COURTESY, ABBREVIATED, KIN, SOMEONE, PRONOUN, HE, SHE = (1 << bit for bit in range(6, 14))
GIVEN, PARTICLE, SUFFIX, THING, FIRM, PLACE, NAMESAKE = (1 << bit for bit in range(14, 21))
STOP, ARTICLE, INDEFINITE, LOCATIVE, OF, AND, WHO = (1 << bit for bit in range(21, 28))
SAYING, ACCORDING, BEFORE_A_VERB, VERB, BEING = (1 << bit for bit in range(28, 33))
HYPHEN, APOSTROPHE, DOT, COMMA, QUOTE, JOINT = (1 << bit for bit in range(33, 39))

_WORDS = {
    ROLE: known.ROLES,
    COURTESY: known.COURTESIES,
    ABBREVIATED: known.SHORT_TITLES | {"st", "mt", "ft"},
    KIN: known.KIN | {f"{word}s" for word in known.KIN},
    SOMEONE: known.PERSON_NOUNS,
    PRONOUN: word_set("he his him she her"),
    HE: known.MEN | word_set("he his him"),
    SHE: known.WOMEN | word_set("she her"),
    GIVEN: frozenset(filter(str.istitle, known.GIVEN_NAMES)),
    PARTICLE: known.PARTICLES,
    SUFFIX: known.SUFFIXES,
    THING: known.THINGS | {"bill"},
    FIRM: known.FIRMS,
    PLACE: known.PLACES,
    NAMESAKE: known.NAMESAKES | word_set("elder younger called named dubbed titled"),
    COMMON: known.EVERYDAY,
    STOP: STOP_WORDS,
    ARTICLE: word_set("the a an"),
    INDEFINITE: word_set("a an each every any no"),
    LOCATIVE: word_set("in at near"),
    OF: word_set("of from for"),
    AND: word_set("and but"),
    WHO: word_set("who whose"),
    SAYING: known.SAYING,
    ACCORDING: {"according"},
    BEFORE_A_VERB: {*WEEKDAYS, *word_set("also has had later then on")},
    VERB: known.SAYING | word_set("is was has had will would could did does also took made went left"),
    BEING: word_set("is was as"),
    HYPHEN: "-",
    APOSTROPHE: "'’",
    DOT: ".",
    COMMA: ",",
    QUOTE: "\"“”`'’)",
    JOINT: "-/{}[]@&",
}
_LISTED = defaultdict[str, int](int)
for _trait, _words in _WORDS.items():
    for _word in _words:
        _LISTED[_word] |= _trait
_ENDINGS = ("er", "or", "ist", "ant", "ian", "ing", "ed", "ly", "rs", "sts")


def traits_of(vocabulary: Vocabulary) -> Offsets:
    traits: Offsets = vocabulary.entries.recall(_describe, (vocabulary.forms, vocabulary.lowered))
    in_small = np.zeros(len(vocabulary.stems) + 1, np.int64)
    in_small[vocabulary.stem_of[traits & SMALL != 0]] = COMMON
    traits |= in_small.take(vocabulary.stem_of)
    return traits


def _describe(forms: list[str], lowered: list[str]) -> Offsets:
    return np.fromiter(map(_traits, forms, lowered), np.int64, len(forms))


def _traits(form: str, word: str) -> int:
    traits = _LISTED.get(word, 0) | WORDLIKE * word.endswith(_ENDINGS)
    if not form[0].isupper():
        return traits | SMALL * form[0].islower() | DIGITS * form.isdigit() | VERB * word.endswith("ed")
    if (own := _LISTED.get(form, 0)) & GIVEN:  # "Al", "Bill"
        traits &= ~THING
    is_shouted = len(form) > 1 and form.isupper() and not own & SUFFIX
    shape = JOINT if is_shouted else CAPITAL * (word not in known.OPENERS) | INITIAL * (len(form) == 1)
    return traits | own | shape
