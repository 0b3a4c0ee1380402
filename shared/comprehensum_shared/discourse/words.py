"""What the models know of each distinct form: its word class, its shape, and hashes of its spelling."""

from enum import Enum
from itertools import repeat
from typing import NamedTuple, Self

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.text.vocabulary import Vocabulary

SPELLING_BITS = 20
SPELLINGS = 6
"""The word, its last one to four letters, and its shape with its class."""
SHAPES = 5
SYMBOL, LOWER, CAPITALIZED, CAPITALS, DIGITS = range(SHAPES)

_MULTIPLIER, _SHIFT = np.uint64(0x5851F42D4C957F2D), np.uint64(64 - SPELLING_BITS)
# The spellings of an empty word.
_EDGE = np.array([[_MULTIPLIER >> _SHIFT, *range(1, SPELLINGS - 1), SPELLINGS]], np.int32)
_GROUP_OF: dict[str, int] = {}


class Group(int, Enum):
    """Word classes, numbered in this order. They let a rare word share what was learned of its peers."""

    words: frozenset[str]

    def __new__(cls, words: str) -> Self:
        group = int.__new__(cls, number := len(cls.__members__))
        group._value_, group.words = number, frozenset(words.split())
        _GROUP_OF.update(dict.fromkeys(group.words, number))
        return group

    OTHER = ""
    HE = "he him his"
    SHE = "she her hers"
    IT = "it its"
    THEY = "they them their theirs"
    THIS = "this these those"
    THAT = "that"
    SUCH = "such"
    THE = "the"
    CONJUNCTION = "and but or nor so yet plus"
    TRANSITION = """however therefore thereby thus hence moreover furthermore nevertheless
        nonetheless consequently meanwhile additionally similarly likewise conversely accordingly
        alternatively besides otherwise instead indeed thereafter afterwards afterward subsequently
        specifically secondly thirdly lastly"""
    ADVERBIAL = """also then still later finally next further rather too again eventually previously
        ultimately earlier overall regardless anyway simultaneously separately"""
    SUBORDINATOR = "because though although whereas while unless until if since after before"
    # The last word of a connective such as "for example".
    IDIOM = """example instance addition contrast result response fact hand words particular
        comparison turn well meantime"""
    IDIOM_OPENER = "as by for in on"
    INDEFINITE = "a an some many several any no each every another"
    SPEAKER = "i me my we us our you your"
    QUESTION = "who whom whose which what when where why how whether"
    COMMA = ","
    QUOTE = '" “ ” ` ‘'
    BREAK = "; : — – ("
    HYPHEN = "-"
    STOP = ". ? !"
    TO = "to"
    OF = "of"
    BE = "is was are were be been s"
    SAYING = "said says say told added adds stated asked explained wrote noted argued claimed announced"
    # What follows an empty "it": "it seems", "it is clear".
    JUDGEMENT = """possible impossible important likely unlikely clear unclear necessary difficult
        hard easy easier true seems seemed appears appeared turns worth essential obvious evident useful
        better best crucial reasonable natural surprising believed thought known estimated expected
        assumed takes comes interesting advisable recommended safe common"""
    CALENDAR = """year month week weekend morning afternoon evening summer winter spring autumn fall
        season century"""
    TIME = "years months weeks day days night decade time times moment era period point"
    WORK = "paper article study work chapter section book report essay project research thesis"
    # Nouns that take "the" at their first mention.
    UNIQUE = """world sun moon earth sky sea internet web public future past present north south
        east west left right way end beginning rest same other latter former ground air environment
        economy media press literature top bottom middle first last following"""
    PERSON = """mr mrs ms dr sir president minister senator governor mayor judge justice king queen
        prince pope general leader chairman spokesman spokeswoman secretary director professor officer
        official lawyer author man woman boy girl father mother son daughter wife husband brother sister"""
    BODY = """government company court party group team city town country nation state island
        council committee agency army police university school church organization department"""


_GROUP_OF_CLASS, _SHAPE_OF_CLASS = np.array(
    np.divmod(np.arange(-SPELLINGS, len(Group) * SHAPES), SHAPES)
).astype(np.uint8)


class WordTraits(NamedTuple):
    """One entry a form, and a last one for the edge between sentences."""

    group: Bytes
    shape: Bytes
    spellings: Ints
    stem: Ints

    @property
    def edge(self) -> int:
        return len(self.group) - 1


def group_of(word: str) -> int:
    return _GROUP_OF.get(word.lower(), Group.OTHER)


def word_traits(vocabulary: Vocabulary) -> WordTraits:
    forms = vocabulary.forms
    spellings = np.concatenate([vocabulary.entries.recall(spellings_of, (forms, vocabulary.lowered)), _EDGE])
    classes = spellings[:, -1]
    for at in map(forms.index, vocabulary.acronyms):
        classes[at] = SPELLINGS + (classes[at] - SPELLINGS) % SHAPES  # of no group
    group, shape = _GROUP_OF_CLASS.take(classes), _SHAPE_OF_CLASS.take(classes)
    return WordTraits(group, shape, spellings, np.concatenate([vocabulary.stem_of, [-1]], dtype=np.int32))


def spellings_of(forms: list[str], lowered: list[str]) -> Ints:
    group = np.frombuffer(bytearray(map(_GROUP_OF.get, lowered, repeat(0))), np.uint8)
    text = "\n".join(lowered) + "\n"
    for styled, plain in ("’'", "‘'", "`'", '“"', '”"', "—-", "–-"):
        text = text.replace(styled, plain)
    spellings = np.empty((len(group), SPELLINGS), np.int32)
    _spell(np.frombuffer(text.encode(errors="replace"), np.uint8), group, _shapes(forms), spellings)
    return spellings


def _shapes(forms: list[str]) -> Bytes:
    # One string converts much faster than a list of them.
    codes = np.array(["\n" + "\n".join(forms) + "\n\n"]).view(np.uint32)
    starts = np.flatnonzero(codes == ord("\n"))[: len(forms)] + 1
    first, second = codes.take(starts).view("U1"), codes.take(starts + 1).view("U1")
    shape = np.full(len(forms), SYMBOL, np.uint8)
    shape[np.strings.isalpha(first)] = LOWER
    shape[np.strings.isdigit(first)] = DIGITS
    capital = np.strings.isupper(first)
    shape[capital] = np.where(np.strings.isupper(second[capital]), CAPITALS, CAPITALIZED)
    return shape


@kernel
def _spell(codes: Bytes, group: Bytes, shape: Bytes, spellings: Ints) -> None:
    """Hash each line from its last letter back, so that the hashes of its endings come on the way."""
    at = len(codes) - 2
    for form in range(len(group) - 1, -1, -1):
        digest, length = np.uint64(1), 0
        for ending in range(1, SPELLINGS - 1):
            spellings[form, ending] = ending
        while at >= 0 and codes[at] != 10:
            digest = (digest + codes[at]) * _MULTIPLIER
            at -= 1
            length += 1
            if length < SPELLINGS - 1:
                spellings[form, length] = digest >> _SHIFT
        at -= 1
        spellings[form, 0] = (digest * _MULTIPLIER) >> _SHIFT
        spellings[form, SPELLINGS - 1] = SPELLINGS + group[form] * SHAPES + shape[form]
