"""Headings that belong to a series, as "Part II" and "Item 7A" do, and the nesting that the series shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_OUTERMOST = {"book", "volume", "part", "partie", "teil", "parte"}
ATTACHED = {"appendix", "annex", "schedule", "exhibit", "anhang", "annexe", "anexo"}
_INNER = {"title", "chapter", "article", "item", "section", "clause", "rule", "note", "§"} | {
    *("kapitel", "abschnitt", "artikel", "chapitre", "capítulo", "artículo", "глава", "статья")
}
_ROMAN = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_SPELLED = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_VALUES = {name: str(value) for value, name in enumerate(_SPELLED, 1)} | {
    tens + units: str(10 * ten + unit)
    for ten, tens in enumerate(["", "x", "xx", "xxx", "xl", "l"])
    for unit, units in enumerate(_ROMAN)
}

LABEL = re.compile(
    rf"(?P<word>{'|'.join(sorted(_OUTERMOST | ATTACHED | _INNER))})(?:\s+|(?=\d))"
    rf"(?P<number>\d{{1,3}}(?:\.\d{{1,3}})*[a-z]?|[ivxl]+|{'|'.join(_SPELLED)}|[a-z](?:\.\d+)*)(?![\w’']|[.,]\d)"
    r"\s*(?P<stop>[.:—–-]?)\s*",
    re.IGNORECASE,
)


class Division(NamedTuple):
    word: str
    number: str
    """In lower case, and in digits where it has a value."""

    @property
    def series(self) -> tuple[str, int]:
        return self.word, self.number.count(".")

    def follows(self, other: "Division") -> bool:
        mine, theirs = ([part.zfill(4) for part in re.findall(r"\d+|[a-z]", d.number)] for d in (self, other))
        return mine > theirs or other.number.isalpha()


def division(heading: str) -> Division | None:
    if not (label := LABEL.match(heading)):
        return None
    word, number = label["word"].lower(), label["number"].lower()
    is_letter = word in ATTACHED and len(number) == 1 and number != "i"
    return Division(word, number if is_letter else _VALUES.get(number, number))


def is_division_heading(line: str) -> bool:
    """Whether a line that stands alone is "Item 7. Results", and not "Item 7 of the Act says so."."""
    if len(line) > 200 or not (label := LABEL.match(line)) or line[0].islower():
        return False
    name = line[label.end() :]
    if not name or name[0].islower() or re.search(r"(?:\.{3}|\s\s|\t)\s*\d+$|[,;]$", name):
        return not name
    has_lower_case_word = re.search(r"(?<!\S)(?!about|among|under|between|regarding)[a-z]{5}", name)
    if name[-1] in ".!" or label["word"].lower() == "note":
        return not has_lower_case_word
    return name[0].isalnum() or name[0] in '[“"'


def nest(headings: Sequence[str], levels: Sequence[int]) -> list[int]:
    """Levels at which a division holds all that comes before the next of its series.

    Type alone seldom shows that: "Item 7" and its "Overview" may both be merely bold.
    """
    nested = list(levels)
    divisions = [division(heading) for heading in headings]
    opened: dict[tuple[str, int], int] = {}
    for at, own in enumerate(divisions):
        if own:
            opened.setdefault(own.series, at)
    flat: set[tuple[str, int]] = set()
    for at, own in enumerate(divisions[:-1]):
        if not own:
            continue
        end = next(
            (later for later in range(at + 1, len(nested)) if _closes(divisions[later], own, opened)),
            len(nested),
        )
        closer = divisions[end] if end < len(nested) else None
        if closer and closer.series == own.series and closer.follows(own):
            nested[end] = nested[at]
            if min(levels[at + 1 : end], default=levels[at] + 1) <= levels[at]:
                flat.add(own.series)
        else:  # The last of a series holds its equals only where levels show nothing.
            is_enclosed = closer and closer.series != own.series and closer.word not in ATTACHED
            is_flat = own.series in flat or (is_enclosed and levels[at + 1] <= levels[at])
            least = levels[at] + (not is_flat)
            end = next((i for i in range(at + 1, end) if levels[i] < least and not divisions[i]), end)
        shift = nested[at] + 1 - min(nested[at + 1 : end], default=nested[at] + 1)
        for inside in range(at + 1, end if shift > 0 else 0):
            nested[inside] += shift
    return nested


def _closes(later: Division | None, own: Division, opened: dict[tuple[str, int], int]) -> bool:
    """The series that opens first is the outer one."""
    if later is None or (own.word in _OUTERMOST and later.word in _INNER):
        return False
    return (
        opened[later.series] <= opened[own.series]
        or (later.word in _OUTERMOST and own.word in _INNER)
        or (later.word in ATTACHED and own.word not in ATTACHED)
    )
