"""Headings and their levels, for formats that do not mark them."""

import re
from collections.abc import Iterable, Iterator

from comprehensum_shared.text.divisions import division, is_division_heading

NUMBERED = re.compile(
    r"(?:(?P<digits>(?:\d\d?|[A-Z](?=\.\d))(?:\.\d\d?)*)\.?|[IVX]{1,5}\.|(?P<letter>[A-H])\.) +"
)

ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?:$|\s*[.:—–]\s*)")

USUAL_NAME = re.compile(
    r"(?:abstract|(?:executive )?summary|preface|foreword|introduction|background|overview|motivation"
    r"|(?:related|previous) works?|literature review|(?:materials and )?methods?|methodology|experiments?"
    r"|evaluation|discussion|findings|results(?: and discussion)?|conclusions?(?: and future work)?"
    r"|future work|limitations|recommendations|acknowledge?ments?|references|bibliography|appendix)[:.]?",
    re.IGNORECASE,
)


def depth(heading: str) -> int | None:
    """The level that a heading's number shows: 2 for "3.1 Data", and for "B. Data"; 1 for "Item 7. Data"."""
    if is_division_heading(heading) and (label := division(heading)):
        return label.number.count(".") + 1
    if not (found := NUMBERED.match(heading)):
        return None
    if found["digits"]:
        return found["digits"].count(".") + 1
    return 2 if found["letter"] else 1


def closed_up(levels: Iterable[int]) -> Iterator[int]:
    """The levels without gaps: each is one under that of the heading that holds it, and the outermost 1."""
    opened: list[int] = []
    for level in levels:
        opened = [*(outer for outer in opened if outer < level), level]
        yield len(opened)


def has_usual_name(heading: str) -> bool:
    """Such as "Introduction" or "5. Related work"."""
    number = NUMBERED.match(heading)
    return USUAL_NAME.fullmatch(heading, number.end() if number else 0) is not None


def is_title_case(line: str) -> bool:
    """Whether it opens with a capital, and so does every word that is not short."""
    return line[0].isupper() and not any(len(word) > 4 and word[0].islower() for word in line.split())
