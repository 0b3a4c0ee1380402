"""What each distinct form does in or beside a figure."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Ints
from comprehensum_shared.text.english import MONTHS, NUMBER_VALUES, STOP_WORDS, WEEKDAYS, word_set
from comprehensum_shared.text.lexicon import Facts
from comprehensum_shared.text.vocabulary import Vocabulary


class Role(IntEnum):
    # Words with content come first, then those that stand between a figure and what is said of it.
    WORD = 0
    PLURAL = auto()
    PARTICIPLE = auto()
    PEOPLE = auto()
    FATE = auto()
    MEASURE = auto()
    LENGTH = auto()
    PERCENT = auto()
    CURRENCY = auto()
    LINK = auto()
    FILLER = auto()
    TALLY = auto()
    RAISE = auto()
    MOVE = auto()
    FALL = auto()
    REMAIN = auto()
    PERFECT = auto()
    ABOUT = auto()
    OVER = auto()
    TO = auto()
    OF = auto()
    BETWEEN = auto()
    MORE = auto()
    WEEKDAY = auto()
    SMALL = auto()
    PLACING = auto()
    NEW = auto()
    PART = auto()
    BY = auto()
    FROM = auto()
    OTHER = auto()
    UNREAL = auto()
    FUTURE = auto()
    OWN = auto()
    PERIOD = auto()
    DURATION = auto()
    MONTH = auto()
    SAYING = auto()
    AND = auto()
    CLAUSE = auto()
    COMMA = auto()
    POINT = auto()
    DASH = auto()
    MARK = auto()
    YEAR = auto()
    DIGITS = auto()
    NUMERAL = auto()
    SCALE = auto()


LAST_CONTENT = Role.PARTICIPLE.value
BROAD = (Role.FATE, Role.MEASURE)
"""The roles of kinds that name a quantity with no detail."""

_WEEKDAYS = [day.lower() for day in WEEKDAYS]
# Words between commas mean the same.
_SENSES = {
    Role.PEOPLE: "people person persons others residents victims individuals men",
    Role.FATE: """dead death deaths die died dies kill kills killed killing fatalities lives perished toll
        drowned,
        injured injuring injures injuries wounded wounding hurt, missing unaccounted,
        hostage hostages abducted abducting kidnapped kidnapping captives,
        evacuated evacuate evacuating evacuees flee fled,
        cases infections infected infecting sickened sickening""",
    Role.MEASURE: """acres acre, hectares hectare, mph, kph kmh, knots, magnitude richter, barrels bpd,
        gallons, liters litres, tons tonnes, megawatts""",
    Role.PLURAL: "homes houses",
    Role.RAISE: "raised raising",
    Role.PERCENT: "% percent cent pct",
    Role.LENGTH: "miles mile, kilometers kilometres km, feet foot, meters metres, inches, degrees",
    Role.CURRENCY: "$ dollars, £, € euros euro, ¥ yen yuan",
}
_WORDS = {
    Role.PLURAL: "children women personnel cattle",
    Role.LINK: """is are was were be been being now still also already far reported known believed
        feared presumed officially official estimated estimate estimates put puts listed
        found left leaving forced forcing ordered claimed claiming without at a an as
        many much high up well than today currently just only""",
    Role.FILLER: "other per confirmed so",
    Role.BETWEEN: "between",
    Role.NEW: "new additional",
    Role.TALLY: """total number count tally reached reaches reaching hit stands stood bringing
        brings brought passed passing surpassed topped exceeded""",
    Role.MOVE: """rose rise rises risen rising climbed climbs grew grown grows jumped increased increasing
        soared swelled widened""",
    Role.FALL: "fell fallen dropped narrowed lowered revised reduced down downgraded weakened",
    Role.REMAIN: "remain remains remained remaining",
    Role.PERFECT: "has have had",
    Role.ABOUT: "about around some nearly almost roughly approximately",
    Role.OVER: "least over",
    Role.TO: "to",
    Role.OF: "of",
    Role.WEEKDAY: " ".join(_WEEKDAYS),
    Role.PLACING: "in near off across",
    Role.MORE: "more",
    Role.PART: "including include includes included among further each every ( /",
    Role.BY: "by",
    Role.FROM: "from",
    Role.OTHER: "earlier previous previously initial initially original originally another separate",
    Role.UNREAL: "could may might would if likely predicted",
    Role.FUTURE: "will expected expect expects forecast",
    Role.OWN: "i we my our me",
    Role.PERIOD: "quarter quarterly annual annually monthly weekly fiscal average ago",
    Role.DURATION: """year years month months week weeks day days hour hours minute minutes second seconds
        decades times""",
    Role.MONTH: " ".join(MONTHS).lower() + " jan feb aug sept oct nov dec",
    Role.SAYING: "said says say told according announced",
    Role.AND: "and or",
    Role.CLAUSE: "but while when after before that which who where because although though since ; :",
    Role.COMMA: ",",
    Role.POINT: ".",
    Role.DASH: "- –",
}
_STANDING = word_set(
    "is are has have now still currently remain remains far total estimated revised confirmed affected"
)
_SAME = [(role, words.split()) for role, senses in _SENSES.items() for words in senses.split(",")]
_SENSE_OF = {word: sense for sense, (_, words) in enumerate(_SAME) for word in words}
DEAD, MISSING, MAGNITUDE = _SENSE_OF["dead"], _SENSE_OF["missing"], _SENSE_OF["magnitude"]
_ROLE_OF = {
    **dict.fromkeys(STOP_WORDS, Role.SMALL),
    **{word: Role.NUMERAL if value < 100 else Role.SCALE for word, value in NUMBER_VALUES.items()},
    **{word: role for role, words in _WORDS.items() for word in words.split()},
    **{word: role for role, words in _SAME for word in words},
}
_VALUE_OF = NUMBER_VALUES | {day: number for number, day in enumerate(_WEEKDAYS)}
_SUFFIXES = {"": 1, "k": 1e3, "m": 1e6, "bn": 1e9}
_BY_ENDING = {"s": Role.PLURAL, "ed": Role.PARTICIPLE, "ng": Role.PARTICIPLE}
_YEARS = range(1700, 2100)
_DIGITS = re.compile(r"([0-9]{1,15})([a-z]*)")


_FACTS = np.dtype(
    {
        "names": ["role", "sense", "is_capital", "value", "digits", "scale", "stands"],
        "formats": ["u1", "i4", "?", "f8", "u1", "f8", "?"],
    }
)


class Forms(NamedTuple):
    """One entry a form."""

    role: Bytes
    sense: Ints
    """The same for forms of one stem, and for listed synonyms. A word with no content has none."""
    is_capital: Flags
    value: Doubles
    digits: Bytes
    scale: Doubles
    """What a suffix, as in "5bn", multiplies by."""
    stands: Flags
    """It shows that its sentence tells how things stand, and not of one event."""


def read_forms(vocabulary: Vocabulary) -> Forms:
    facts = vocabulary.entries.recall(_describe, (vocabulary.forms, vocabulary.lowered))
    found = Forms._make(facts[name].copy() for name in Forms._fields)
    is_unlisted = (found.sense < 0) & (found.role <= Role.PARTICIPLE.value)
    np.add(vocabulary.stem_of, len(_SAME), out=found.sense, where=is_unlisted)
    found.role[is_unlisted & (vocabulary.stem_of < 0)] = Role.MARK.value
    return found


def senses_in(words: Vocabulary, numbered_by: Vocabulary) -> set[int]:
    """The senses of a text's words, as those of another text are numbered."""
    stems = words.stems_in(numbered_by)
    listed = {_SENSE_OF[word] for word in words.lowered if word in _SENSE_OF}
    return listed | set((stems[stems >= 0] + len(_SAME)).tolist())


def _describe(forms: list[str], words: list[str]) -> Facts:
    return np.fromiter(map(_facts, forms, words), _FACTS, len(forms))


def _facts(form: str, word: str) -> tuple[int, int, bool, float, int, float, bool]:
    if (
        word[:1].isdigit()
        and (match := _DIGITS.fullmatch(word))
        and (match[2] in _SUFFIXES or match[2] in _SENSE_OF)
    ):
        digits, suffix = match.groups()
        role = Role.YEAR if not suffix and int(digits) in _YEARS else Role.DIGITS
        return (
            role,
            _SENSE_OF.get(suffix, -1),
            False,
            int(digits),
            len(digits),
            _SUFFIXES.get(suffix, 1),
            False,
        )
    role = _ROLE_OF.get(word) or (
        Role.WORD
        if word.endswith("ss")
        else _BY_ENDING.get(word[-1:]) or _BY_ENDING.get(word[-2:], Role.WORD)
    )
    return role, _SENSE_OF.get(word, -1), form[0].isupper(), _VALUE_OF.get(word, 0), 0, 1, word in _STANDING
