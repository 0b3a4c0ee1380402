"""Which columns of a table, or fields of a record, hold the text, and which its title, author and date."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from comprehensum.readers.formats.headings import is_title_case
from comprehensum.readers.formats.prose import WORD, ends_sentence, is_prose_cell
from comprehensum_shared.errors import InputError

SAMPLE_ROWS = 1000
"""How many rows are looked at to learn a file's shape."""

_ITEM = r"(?:(?:review|comment|message|ticket|full|article|post|tweet|page|document) ?)?"
_TEXT_NAME = re.compile(
    rf"{_ITEM}(?:text|body|content)s?"
    r"|(?:review|comment|message|feedback|description|abstract|article|tweet|document|passage)s?"
)
# In each list, the earlier name wins.
_TITLE_NAMES = [rf"{_ITEM}(?:title|headline)|titel|titre|t[ií]tulo|titolo", "subject|betreff"]
_AUTHOR_NAMES = [
    rf"{_ITEM}(?:authors?|byline)(?:[ .]?name)?|autor(?:en|es|e)?|auteurs?",
    "(?:reviewer|writer)(?: ?name)?|(?:written|posted|created) ?by",
]
_DATE_NAMES = [
    "date|datum|fecha|дата|日期|日付",
    r"(?:date ?)?(?:published|publication|publish|pub|posted)(?: ?(?:at|on|date|time))?",
    rf"(?:date ?)?(?:created|creation|submitted|submission|sent)(?: ?(?:at|on|date|time|utc))?"
    rf"|{_ITEM}(?:date(?: ?/? ?time)?|timestamp)|date of (?:review|publication)",
    "year",
]
_LABEL_NAME = re.compile(
    r"(?:.*[ .])?(?:\w*(?:name|title)|nom|nombre|id|url|link|produ[ck]to?|produit|item|model|brand|company"
    r"|hotel|customer|user|organi[sz]ation|department|team|role|job|position|address|location|place|city"
    r"|country|region|categor(?:y|ie)|type|topic|tag|keyword|label|status|source|venue|journal)s?"
)
_ANSWER_NAME = re.compile(
    r"\b(?:pros?|cons?|good|bad|best|worst|plus|minus|against|contras?|why|what|notes?)\b|like|advantage"
    r"|strength|weakness|positive|negative|benefit|drawback|downside|improve|problem|issue|risk|concern"
    r"|complain|suggest|remark|comment|feedback|reason|answer|reply|response"
    r"|nachteil|inconvénient|desventaja|\?$"
)
_HEADLINE_WORDS = 8


class NoTextError(InputError):
    """A table has nothing to read, as a workbook's sheet of figures may not."""


class Columns(NamedTuple):
    texts: list[str]
    unread: list[str]
    """Those that may hold text too, which the user is told of."""
    title: str | None
    authors: str | None
    date: str | None


class _Shape(NamedTuple):
    words: float
    """In a cell, on average."""
    has_sentences: bool
    has_phrases: bool
    """Several words that are not a name."""
    is_repeated: bool
    """A few values recur, as a category's or a question's do."""


def plain_name(name: str) -> str:
    """So that "Review Text" and "review_text" are one name."""
    return " ".join(name.casefold().replace("_", " ").split())


def is_text_name(name: str) -> bool:
    """Whether columns of text are often called so."""
    return _TEXT_NAME.fullmatch(plain_name(name).rpartition(".")[2]) is not None


def word_count(text: str) -> int:
    return len(WORD.findall(text, 0, 500))


def named_columns(names: Sequence[str], wanted: str) -> list[str]:
    """The column that the user named, or several with commas between them. Empty if one is not there."""
    for asked in ([wanted], wanted.split(",")):
        found = [
            [one] if one in names else [n for n in names if plain_name(n) == plain_name(one)] for one in asked
        ]
        if all(len(each) == 1 for each in found):
            return list(dict.fromkeys(each[0] for each in found))
    return []


def choose_columns(samples: Mapping[str, Sequence[str]], wanted: str | None) -> Columns:
    """`samples` has the first values of each column."""
    names = list(samples)
    texts, unread = _evident_text(samples) if wanted is None else (named_columns(names, wanted), [])
    if not texts:
        raise NoTextError(f"no field {wanted!r}; give --text-field one of {listed(names)}")
    others = [name for name in names if name not in texts]
    return Columns(
        texts, unread, *(_called(others, role) for role in (_TITLE_NAMES, _AUTHOR_NAMES, _DATE_NAMES))
    )


def listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:60]) for name in names[:20]) + ", ..." * (len(names) > 20)


def _evident_text(samples: Mapping[str, Sequence[str]]) -> tuple[list[str], list[str]]:
    """The one column of text, and any lesser ones."""
    shapes = {name: shape for name, values in samples.items() if (shape := _shape(values)).words}
    if not shapes:
        raise NoTextError("no field holds text")
    # Names of products and people are a few words long; anything longer might be what the user means.
    least = min(max(3.0, max(shape.words for shape in shapes.values()) / 2), _HEADLINE_WORDS)
    long = [name for name, shape in shapes.items() if shape.words >= least]
    prose = [n for n, shape in shapes.items() if shape.has_sentences or (n in long and shape.has_phrases)]
    free = [name for name, shape in shapes.items() if not _is_label(name, shape)]
    usual = [name for name in shapes if is_text_name(name)]
    choices = [name for name in free if name in prose or (name in usual and shapes[name].words >= 3)]
    choices = choices or prose or usual or long or list(shapes) * (len(samples) == 1)
    if not choices:
        raise NoTextError(f"no field holds sentences; give --text-field one of {listed(list(samples))}")
    choices = [name for name in choices if not shapes[name].is_repeated or name in usual] or choices
    others = [name for name in free if name not in choices]
    if choices[0] not in usual:  # However short the cons are, they are the equals of the pros.
        choices += (name for name in others if _is_answer(name, shapes[name]))
    if len(choices) > 1:
        names = listed([name for name in shapes if name in choices])
        raise InputError(f"several fields hold text; give --text-field one of {names}, or more with commas")
    return choices, [n for n in others if n in prose or (shapes[n].has_phrases and not shapes[n].is_repeated)]


def _shape(values: Sequence[str]) -> _Shape:
    filled = [cell for value in values if (cell := value.strip()[:500])]
    is_repeated = len(filled) >= 3 * len(set(filled)) and len(set(filled)) <= 20
    filled = filled[:: len(filled) // 100 + 1] or [""]
    counts = list(map(word_count, filled))
    phrases = [cell for cell, count in zip(filled, counts, strict=True) if count > 1 and not _is_name(cell)]
    sentences = [cell for cell in phrases if is_prose_cell(cell) or ends_sentence(cell)]
    # Many answers to an open question are "none" or "n/a".
    least = len(filled) / 5
    return _Shape(sum(counts) / len(filled), len(sentences) >= least, len(phrases) >= least, is_repeated)


def _is_name(cell: str) -> bool:
    """Such as "The Lord of the Rings" and "Acme Ltd."."""
    words = [word for word in cell.split() if word[0].isalpha()]
    if not words or cell.isupper() or (len(words) > 3 and ends_sentence(cell)):
        return False
    return words[-1][0].isupper() and is_title_case(" ".join(words))


def _is_answer(name: str, shape: _Shape) -> bool:
    """Whether people wrote it in their own words, however few."""
    return shape.has_phrases and not shape.is_repeated and bool(_ANSWER_NAME.search(plain_name(name)))


def _is_label(name: str, shape: _Shape) -> bool:
    """Whether its name says that it tells of the text, and is not the text."""
    plain = plain_name(name)
    if plain == "summary":  # Shops call a review's headline so.
        return shape.words < _HEADLINE_WORDS
    is_short = shape.words < 3 * _HEADLINE_WORDS and len(plain.split()) <= 3 and not plain.endswith("?")
    has_role = _called([name], _TITLE_NAMES + _AUTHOR_NAMES + _DATE_NAMES)
    return bool(has_role or (is_short and _LABEL_NAME.fullmatch(plain)))


def _called(names: Sequence[str], patterns: Sequence[str]) -> str | None:
    plain = [(name, re.sub(r"^meta(?:data)?\.", "", plain_name(name))) for name in names]
    return next((name for pattern in patterns for name, key in plain if re.fullmatch(pattern, key)), None)
