"""A PDF's authors, from its byline or else its metadata. None is better than a wrong one, or only some."""

import re
from dataclasses import replace
from itertools import takewhile
from math import inf

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.formats.headings import ABSTRACT
from comprehensum.readers.formats.pdf.lines import Line
from comprehensum.readers.formats.pdf.mending import letters_of, mend_characters
from comprehensum.readers.formats.pdf.paragraphs import Body
from comprehensum.readers.formats.prose import BACK_MATTER, is_prose_cell

_CAPITALIZED = r"[^\W\d_a-z](?:[^\W\d_]|['’.-])*"
_NAME = re.compile(
    rf"{_CAPITALIZED}(?:,? (?:{_CAPITALIZED}|v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|ten|bin|al)){{0,3}}"
    rf",? {_CAPITALIZED}"
)
_INSTITUTION = re.compile(
    r"\b(?:Univers|Institut|Laborator|Depart|Facult|Academ|Associat|Technolog|Scien|Engineer)"
    r"|\b(?:College|School|Cent(?:er|re)|Research|Labs?|Inc|Ltd|LLC|GmbH|Corp\w*|Company|Foundation|Hospital|Group"
    r"|Division|Office|Agency|Council|Committee|Ministry|Society|Services?|Team|Unit|Clinic|Street|Road|Avenue)\b|@",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"\b(?:The|Report|Review|Study|Guide|Manual|Paper|Draft|Version|Edition|Annual|Minutes|Meeting|Summary|Notes|User"
    r"|Admin\w*|Owner|Author|Anonymous|Microsoft|Adobe|Abstract|Introduction|Submission)\b",
    re.IGNORECASE,
)
_BY = re.compile(r"(?:(?:written |prepared )?by:?|authors?:|from:) +", re.IGNORECASE)
_ADDRESS = re.compile(r"[(<⟨]\S+@\S+[)>⟩]\.?")
_MARKS = re.compile(
    rf"{_ADDRESS.pattern}|\^(?:\([^)]*\)|\w+|\S)"
    r"|[*∗†‡§¶#$+⁺⁰¹²³⁴-⁹\ufffd]+\d?|(?<=[a-z])\d(?:,\d)*|,? (?:Ph\.?D|M\.?D|MSc)\b\.?"
)
_RUN_TOGETHER = re.compile(r"^([A-Z][a-z]{2,})([A-Z][a-z]{2,})$")
_INITIAL = re.compile(r"\. | [A-Z] ")
_OPEN_END = re.compile(r"(?:,| and| &)$")
_DATE = re.compile(r"(?:\d\d? )?[A-Z][a-z]{2,8}\.?,? (?:\d\d?, )?(?:19|20)\d\d\b")


def find_authors(
    first: list[Line], front: list[Line], title: str | None, metadata: dict[str, str], body: Body
) -> tuple[str, ...]:
    """`first` is the first page. `front` also has the second, after a cover."""
    under_title = _under(first, title, body) if title else _under(first, "", body)[:2]
    lines = _unwrapped(_one_to_a_line(under_title), body)
    for line in lines:
        if (by := _BY.match(line.text)) and (names := _names(line.text[by.end() :])):
            return tuple(names)
    stated = _ADDRESS.sub("", metadata["Author"])
    page = letters_of("".join(line.text for line in front[:60])) if " " in stated else ""
    listed = split_authors(stated)
    confirmed = [name for name in listed if " " in name and letters_of(max(name.split(), key=len)) in page]
    byline = _byline(lines)
    shown = tuple(dict.fromkeys(name for line in byline for name in _names(line.text)))
    surnames = (letters_of(name.split()[-1]) for name in shown)
    agrees = any(len(surname) > 1 and surname in letters_of(stated) for surname in surnames)
    is_tex = "TeX" in metadata["Creator"] + metadata["Producer"]
    if shown and len(shown) >= len(confirmed) and (agrees or _is_evident(byline, lines, is_tex=is_tex)):
        unread = (line for line in lines if _type(line) == _type(byline[0]) and _is_partly_names(line.text))
        return () if any(unread) else shown
    printed = [name for name in confirmed if letters_of(name) in page and not name.islower()]
    are_names = all(_is_name(name) or name in printed for name in listed)
    return listed if are_names else ()


def opens_text(line: str) -> bool:
    words = line.split()
    is_prose = (
        is_prose_cell(line) and 2 * sum(word.islower() for word in words) > len(words) and "@" not in line
    )
    return is_prose or bool(ABSTRACT.match(line))


def _under(lines: list[Line], title: str, body: Body) -> list[Line]:
    """The lines between the title and the first prose, and that line of prose. A subtitle is set larger."""
    letters = letters_of(title)
    below = sorted(lines, key=lambda line: -line.y)[:80]
    parts = {line: letters_of(mend_characters(line.text)) for line in below[:25]}
    in_title = [line for line, part in parts.items() if part and part in letters]
    ends = [line for line in in_title if letters.endswith(parts[line])] or in_title
    top = max(ends, key=lambda line: line.size).y if ends else inf
    below = [line for line in below if line.y < top - 1]
    start = int(bool(below) and below[0].size > 1.09 * body.size)
    block = {*below[:start], *takewhile(lambda line: not _ends_front(line.text), below[start:])}
    return [*(line for line in lines if line in block), *below[len(block) : len(block) + 1]]


def _ends_front(line: str) -> bool:
    return opens_text(line) or bool(BACK_MATTER.fullmatch(line))  # Entries under "Contents" look like names.


def _one_to_a_line(lines: list[Line]) -> list[Line]:
    """Some journals give each author a line, with the affiliation after a comma."""
    rows = {line: line.text.partition(",") for line in lines if _type(line) == _type(lines[0])}
    rows = {line: parts for line, parts in rows.items() if not opens_text(line.text) or _names(parts[0])}
    placed = sum(bool(_INSTITUTION.search(rest.partition(",")[0])) for _, _, rest in rows.values())
    if placed < 2 or not all(_names(names) and rest for names, _, rest in rows.values()):
        return lines
    return [replace(lines[0], text=", ".join(names for names, _, _ in rows.values()))]


def _unwrapped(lines: list[Line], body: Body) -> list[Line]:
    """A list of names may wrap after a comma, or inside a name."""
    whole = lines[:1]
    for line in lines[1:]:
        above, text = whole[-1], f"{whole[-1].text} {line.text}"
        if _type(line) == _type(above) and _is_next(above, line, 2.5) and len(_names(text)) > 1:
            is_full = above.right - above.left > 0.75 * body.width
            if _OPEN_END.search(above.text) or not _names(above.text) or (is_full and not _names(line.text)):
                whole[-1] = replace(line, text=text)
                continue
        whole.append(line)
    return whole


def _byline(lines: list[Line]) -> list[Line]:
    """Addresses can look like names, but are set in other type, or stand where addresses do."""
    named = [line for line in lines if _names(line.text)]
    institutions = [line for line in lines if _INSTITUTION.search(line.text)]
    if not named or any(_is_next(other, named[0], 2.1) for other in institutions):
        return []
    byline: list[Line] = []
    for line in (line for line in named if _type(line) == _type(named[0])):
        if any(_is_next(other, line) and other.bold == line.bold for other in institutions):
            continue
        above = next((other for other in named if _is_next(other, line)), None)
        if above and above not in byline:
            continue
        if above and len(_names(line.text)) == 1 and not _INITIAL.search(line.text):
            # Close under a name is its affiliation, unless more names or an affiliation come next.
            under = next((other for other in lines if _is_next(line, other)), None)
            ends_a_stack = not under and any(_is_next(other, above) for other in byline)
            if not (ends_a_stack or under in named or (under in institutions and "@" not in under.text)):
                continue
        byline.append(line)
    return byline


def _is_evident(byline: list[Line], lines: list[Line], *, is_tex: bool) -> bool:
    """A subtitle can look like a name too. TeX's title block has the date under the names, in their type."""
    first = byline[0]
    return (
        any(_INSTITUTION.search(line.text) or ABSTRACT.match(line.text) for line in lines)
        or (first in lines[:2] and bool(len(_names(first.text)) > 1 or _INITIAL.search(first.text)))
        or (is_tex and any(_DATE.match(line.text) and _type(line) == _type(first) for line in lines[1:3]))
    )


def _parts(line: str) -> list[str]:
    line = mend_characters(re.sub(r"\t+| {3,}|[·•|]|&(?= )|\bAND\b", ";", _MARKS.sub(";", line)))
    return [
        _RUN_TOGETHER.sub(r"\1 \2", name)
        for part in re.split(r"[;,]", line)
        for name in split_authors(part.strip().removeprefix("and ").removesuffix(" and"))
        if not (len(name) == 1 and name.islower())  # a mark that was not seen to be raised
    ]


def _names(line: str) -> list[str]:
    """Empty unless the line holds nothing else."""
    parts = _parts(line)
    return parts if all(map(_is_name, parts)) else []


def _is_partly_names(line: str) -> bool:
    parts = _parts(line)
    return len(parts) / 2 < sum(map(_is_name, parts)) < len(parts) and not _INSTITUTION.search(line)


def _is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _INSTITUTION.search(name) and not _NO_NAME.search(name)


def _type(line: Line) -> tuple[int, bool, bool]:
    return round(line.size), line.bold, line.italic


def _is_next(above: Line, line: Line, reach: float = 1.35) -> bool:
    """`reach` is in font sizes."""
    return 0 < above.y - line.y < reach * line.size and above.left < line.right and line.left < above.right
