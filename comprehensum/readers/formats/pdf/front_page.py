"""A PDF's title, authors and date. What the page shows wins, as metadata is often a program's own."""

import re
from itertools import takewhile
from math import inf
from typing import NamedTuple

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.dates import find_date, is_only_a_date, parse_date
from comprehensum.readers.formats.headings import ABSTRACT
from comprehensum.readers.formats.pdf.lines import Line
from comprehensum.readers.formats.pdf.mending import letters_of, mend_characters
from comprehensum.readers.formats.pdf.paragraphs import Body
from comprehensum.readers.formats.prose import is_prose_cell

_NO_TITLE = re.compile(
    r"\.[a-z]{2,4}x?$|\.\.\.$|…$|[\\_]|^Microsoft \w+ - "
    r"|^(?:untitled|unknown|no title|scan(?:ned)?\b|about:|https?:)"
    r"|^(?:document|presentation|slide|book|powerpoint presentation) ?\d*$|^\S*$",
    re.IGNORECASE,
)
_CAPITALIZED = r"[^\W\d_a-z](?:[^\W\d_]|['’.-])*"
_NAME = re.compile(
    rf"{_CAPITALIZED}(?:,? (?:{_CAPITALIZED}|v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|ten|bin|al)){{0,3}}"
    rf",? {_CAPITALIZED}"
)
_INSTITUTION = re.compile(
    r"\b(?:Univers|Institut|Laborator|Depart|Facult|Academ|Associat|Technolog|Scien|Engineer)"
    r"|\b(?:College|School|Cent(?:er|re)|Research|Labs?|Inc|Ltd|LLC|GmbH|Corp\w*|Company|Foundation|Hospital|Group"
    r"|Division|Office|Agency|Council|Committee|Ministry|Society|Services?|Team|Street|Road|Avenue)\b|@",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"\b(?:The|Report|Review|Study|Guide|Manual|Paper|Draft|Version|Edition|Annual|Minutes|Meeting|Summary|Notes|User"
    r"|Admin\w*|Owner|Author|Anonymous|Microsoft|Adobe|Abstract|Introduction|Submission)\b",
    re.IGNORECASE,
)
_BY = re.compile(r"(?:(?:written |prepared )?by:?|authors?:|from:) +", re.IGNORECASE)
_MARKS = re.compile(
    r"[(<]\S+@\S+[)>]|\^(?:\([^)]*\)|\w+|\S)"
    r"|[*∗†‡§¶+⁺⁰¹²³⁴-⁹\ufffd]+|(?<=[a-z])\d(?:,\d)*|,? (?:Ph\.?D|M\.?D|MSc)\b\.?"
)
_RUN_TOGETHER = re.compile(r"^([A-Z][a-z]{2,})([A-Z][a-z]{2,})$")
_ISSUED = re.compile(
    r"\b(?:published(?: online)?(?: on)?:?|dated?:|decided|issued(?: on)?:?|last updated:?) +"
    r"([^;|]{4,30})",
    re.IGNORECASE,
)
_MONTH_AND_YEAR = re.compile(r"\b[A-Z][a-z]{2,8}\.?,? (?:19|20)\d\d\b")
_IMPRINT_YEAR = re.compile(r"(?:©|\(c\)|Copyright|(?<!\S)[c@]|\ufffd) ?((?:19|20)\d\d)\b(?![-–,] ?\d)")
_WRITING_PROGRAM = re.compile(
    r"TeX|Word|Writer|Impress|PowerPoint|Pages|Keynote|InDesign|FrameMaker|Typst|FOP|Distiller"
)
_COPYING_PROGRAM = re.compile(r"scan|capture|OCR|ABBYY|Tesseract|arXiv", re.IGNORECASE)


class Front(NamedTuple):
    title: str | None
    authors: tuple[str, ...]
    date: str | None


def read_front(
    pages: list[list[Line]], shown_title: str, metadata: dict[str, str], body: Body, *, scanned: bool
) -> Front:
    """`shown_title` is the one that the layout gave, if any."""
    first = next(lines for lines in pages if lines)
    title = _title(first, shown_title, metadata["Title"], body)
    under_title = _under(first, title or "")
    is_cover = sum(len(line.text) for line in first) < 600
    front = [*first, *(line for lines in pages[1:2] if is_cover for line in lines)]
    on_cover = find_date(" ".join(line.text for line in first)) if is_cover and len(pages) > 2 else None
    date = _shown_date(front, body) or on_cover or (None if scanned else _creation_date(metadata))
    return Front(title, _authors(under_title if title else under_title[:2], front, metadata["Author"]), date)


def _title(lines: list[Line], shown: str, stated: str, body: Body) -> str | None:
    if _NO_TITLE.search(stated) or letters_of(stated) in letters_of(shown):
        return shown or None
    prominent = "".join(letters_of(line.text) for line in lines if line.bold or line.size > body.size)
    return stated if not shown or letters_of(stated) in prominent else shown


def _under(lines: list[Line], title: str) -> list[Line]:
    """The lines between the title and the first prose, and that line of prose."""
    letters = letters_of(title)
    below = sorted(lines, key=lambda line: -line.y)[:80]
    ends = [line for line in below[:25] if (part := letters_of(line.text)) and letters.endswith(part)]
    top = max(ends, key=lambda line: line.size).y if ends else inf
    below = [line for line in below if line.y < top - 1]
    block = set(takewhile(lambda line: not _opens_text(line.text), below))
    return [*(line for line in lines if line in block), *below[len(block) : len(block) + 1]]


def _opens_text(line: str) -> bool:
    words = line.split()
    is_prose = (
        is_prose_cell(line) and 2 * sum(word.islower() for word in words) > len(words) and "@" not in line
    )
    return is_prose or bool(ABSTRACT.match(line))


def _names(line: str) -> list[str]:
    """Empty unless the line holds nothing else."""
    line = mend_characters(re.sub(r"\t+| {3,}|[·•|]", ";", _MARKS.sub(";", line)))
    parts = [
        name
        for part in re.split(r"[;,]", line)
        for name in split_authors(part.strip().removeprefix("and ").removesuffix(" and"))
    ]
    names = [_RUN_TOGETHER.sub(r"\1 \2", name) for name in parts]
    return names if all(map(_is_name, names)) else []


def _is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _INSTITUTION.search(name) and not _NO_NAME.search(name)


def _authors(under_title: list[Line], front: list[Line], stated: str) -> tuple[str, ...]:
    for line in under_title:
        if (by := _BY.match(line.text)) and (names := _names(line.text[by.end() :])):
            return tuple(names)
    # Addresses can look like names, but are set in other type or stand under an institution.
    named = [(line, names) for line in under_title if (names := _names(line.text))]
    shown = [
        name
        for line, names in named
        if _type(line) == _type(named[0][0]) and not any(_is_address(line, other) for other in under_title)
        for name in names
    ]
    page = letters_of("".join(line.text for line in front[:60])) if " " in stated else ""
    listed = split_authors(stated)
    confirmed = [name for name in listed if " " in name and letters_of(max(name.split(), key=len)) in page]
    # A subtitle can look like a name too.
    is_byline = any(_INSTITUTION.search(line.text) or ABSTRACT.match(line.text) for line in under_title)
    agrees = any(letters_of(name.split()[-1]) in letters_of(stated) for name in shown)
    is_evident = shown and named[0][0] in under_title[:2] and (len(named[0][1]) > 1 or ". " in shown[0])
    if shown and (is_byline or agrees or is_evident) and len(shown) >= len(confirmed):
        return tuple(dict.fromkeys(shown))
    are_names = all(_is_name(name) or (name in confirmed and letters_of(name) in page) for name in listed)
    return listed if are_names else ()


def _type(line: Line) -> tuple[int, bool, bool]:
    return round(line.size), line.bold, line.italic


def _is_address(line: Line, above: Line) -> bool:
    is_next = 0 < above.y - line.y < 1.35 * line.size and above.left < line.right and line.left < above.right
    return is_next and above.bold == line.bold and bool(_INSTITUTION.search(above.text))


def _shown_date(lines: list[Line], body: Body) -> str | None:
    """One that is labelled, or alone on its line, or in the imprint at the foot of the page."""
    texts = [" ".join(line.text.split()).rstrip(".") or "." for line in lines]
    foot = min(line.y for line in lines) + 3 * body.size
    imprint = [
        text
        for line, text in zip(lines, texts, strict=True)
        if line.y < foot and line.size < 0.95 * body.size
    ]
    imprint = [text for text in imprint if not re.search(r"(?i)download|accessed|retrieved|printed", text)]
    labelled = [
        found[1]
        for text in texts
        if text[-1].isdigit() and text.count(" ") < 15 and (found := _ISSUED.search(text))
    ]
    heading = list(takewhile(lambda text: len(text) <= 70 or not _opens_text(text), texts))
    dates = [
        *(find_date(text) or parse_date(text) for text in labelled),
        *(find_date(text) for text in heading if len(text) < 40 and is_only_a_date(text)),
        *(parse_date(text) for text in heading if _MONTH_AND_YEAR.fullmatch(text)),
        *(
            parse_date(found[0])
            for text in imprint
            if (len(text) < 60 or _IMPRINT_YEAR.search(text))
            for found in _MONTH_AND_YEAR.finditer(text)
        ),
        *(found[1] for text in imprint for found in _IMPRINT_YEAR.finditer(text)),
    ]
    return next(filter(None, dates), None)


def _creation_date(metadata: dict[str, str]) -> str | None:
    """A program that people write in stamps the date of the work. A browser or a scanner does not."""
    programs = f"{metadata['Creator']} {metadata['Producer']}"
    stamp = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", metadata["CreationDate"])
    is_written = _WRITING_PROGRAM.search(programs) and not _COPYING_PROGRAM.search(programs)
    return parse_date("-".join(stamp.groups())) if stamp and is_written else None
