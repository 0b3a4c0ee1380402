"""A Word file's title, authors and date: from its first lines where they give them, else its properties."""

import re
from dataclasses import replace

from comprehensum.readers.bylines import dated, signed_by, split_authors
from comprehensum.readers.dates import find_date, parse_date
from comprehensum.readers.formats.prose import tidy
from comprehensum.readers.formats.word.blocks import Block
from comprehensum.readers.formats.word.markup import Element
from comprehensum.readers.formats.word.styles import TITLE
from comprehensum_shared.text.document import Document

_NO_TITLE = re.compile(
    r"(?:word |blank |new )?document ?\d*|untitled.*|title|normal|microsoft word - .*|.*\btemplate"
    r"|.*\.do[ct][xm]?|\[.*\]",
    re.IGNORECASE,
)
_NOBODY = re.compile(
    r"(?:microsoft |ms )?(?:office |windows )?(?:user|account)\d*|admin(?:istrator)?|owner|author|unknown"
    r"|un-?named|anonymous|hp|dell|lenovo|pc|.*docx.*|apache poi|phpword|pandoc|aspose.*|openxml.*",
    re.IGNORECASE,
)
_TEMPLATE_STAMP = re.compile(r"2013-12-23T23:15|1[0-8]|19[0-8]|0")
"""That of python-docx, and the zeros of clocks."""
_OPENING = 10
"""In paragraphs."""
_LONGEST = 500


def with_properties(document: Document, blocks: list[Block], core: Element) -> Document:
    """Properties come last, since a file that was copied from another keeps that one's."""
    title, creator, created = (
        tidy((core.findtext(f"{{*}}{name}") or "")[:_LONGEST]) for name in ("title", "creator", "created")
    )
    opening = [block for block in blocks[: 10 * _OPENING] if 0 < len(block.text) <= _LONGEST][:_OPENING]
    titles = [tidy(block.text) for block in opening if block.level == TITLE]
    if titles and sum(block.level == TITLE for block in blocks) == 1:
        title = titles[0]
    elif _NO_TITLE.fullmatch(title):
        title = ""
    bylines = "; ".join(signed_by(block.text) or block.text for block in opening if block.kind == "authors")
    return replace(
        document,
        title=title or document.title,
        authors=split_authors(bylines or ("" if _NOBODY.fullmatch(creator) else creator)),
        date=_date(opening, document.id.rpartition("/")[2], created),
    )


def _date(opening: list[Block], file_name: str, created: str) -> str | None:
    dates = [find_date(block.text) or parse_date(block.text) for block in opening if block.kind == "date"]
    dates += (dated(line) for block in opening for line in block.text.split("\n"))
    dates += [find_date(file_name), None if _TEMPLATE_STAMP.match(created) else parse_date(created)]
    return next(filter(None, dates), None)
