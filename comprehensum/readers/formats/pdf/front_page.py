"""A PDF's title, authors and date. What the page shows wins, as metadata is often a program's own."""

import re
from itertools import takewhile
from typing import NamedTuple

from comprehensum.readers.dates import find_date, is_only_a_date, parse_date
from comprehensum.readers.formats.pdf.authors import find_authors, opens_text
from comprehensum.readers.formats.pdf.lines import Line
from comprehensum.readers.formats.pdf.mending import letters_of
from comprehensum.readers.formats.pdf.paragraphs import Body

_NO_TITLE = re.compile(
    r"\.[a-z]{2,4}x?$|\.\.\.$|…$|[\\_]|^Microsoft \w+ - "
    r"|^(?:untitled|unknown|no title|scan(?:ned)?\b|about:|https?:)"
    r"|^(?:document|presentation|slide|book|powerpoint presentation) ?\d*$|^\S*$",
    re.IGNORECASE,
)
_ISSUED = re.compile(
    r"\b(?:published(?: online)?(?: on)?:?|dated?:|decided|issued(?: on)?:?|last updated:?) +"
    r"([^;|]{4,30})",
    re.IGNORECASE,
)
_MONTH_AND_YEAR = re.compile(r"\b[A-Z][a-z]{2,8}\.?,? (?:19|20)\d\d\b")
_IMPRINT_YEAR = re.compile(r"(?:©|\(c\)|Copyright|(?<!\S)[c@]|\ufffd) ?((?:19|20)\d\d)\b(?![-–,] ?\d)")
_WRITING_PROGRAM = re.compile(r"\b(?:Word|Writer|Impress|PowerPoint|Pages|Keynote|InDesign)\b")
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
    is_cover = sum(len(line.text) for line in first) < 600
    front = [*first, *(line for lines in pages[1:2] if is_cover for line in lines)]
    on_cover = find_date(" ".join(line.text for line in first)) if is_cover and len(pages) > 2 else None
    date = _shown_date(front, body) or on_cover or (None if scanned else _creation_date(metadata))
    return Front(title, find_authors(first, front, title, metadata, body), date)


def _title(lines: list[Line], shown: str, stated: str, body: Body) -> str | None:
    if _NO_TITLE.search(stated) or letters_of(stated) in letters_of(shown):
        return shown or None
    prominent = "".join(letters_of(line.text) for line in lines if line.bold or line.size > body.size)
    return stated if not shown or letters_of(stated) in prominent else shown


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
    heading = list(takewhile(lambda text: len(text) <= 70 or not opens_text(text), texts))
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
    """A word processor stamps the date of the work. TeX stamps any later build, and a scanner the copy."""
    programs = f"{metadata['Creator']} {metadata['Producer']}"
    stamp = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", metadata["CreationDate"])
    is_written = _WRITING_PROGRAM.search(programs) and not _COPYING_PROGRAM.search(programs)
    return parse_date("-".join(stamp.groups())) if stamp and is_written else None
