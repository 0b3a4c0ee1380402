"""What the top of a text, or its file's name, says of it, where the file's own fields do not."""

import re
from dataclasses import replace

from comprehensum.readers.bylines import dated, signed_by, split_authors
from comprehensum.readers.dates import find_date, is_only_a_date, parse_date
from comprehensum_shared.text.document import Document

_TOP_LINES, _TOP_CHARACTERS = 8, 1500
_FIELD = re.compile(r"(title|subject|authors?|by|date|published|posted)(?: on)? ?: *(.+)", re.IGNORECASE)


def with_masthead(document: Document, file_name: str) -> Document:
    if document.title and document.date and document.authors:
        return document
    lines = [line for line in map(str.strip, document.text[:_TOP_CHARACTERS].split("\n")) if line]
    title, date, authors = None, None, tuple[str, ...]()
    for line in lines[:_TOP_LINES]:
        if field := _FIELD.fullmatch(line):
            name, value = field[1].lower(), field[2]
            if name in ("title", "subject"):
                title = title or value
            elif name in ("author", "authors", "by"):
                authors = authors or split_authors(value)
            else:
                date = date or parse_date(value) or find_date(value)
        elif names := signed_by(line):
            rest = line.partition(names)[2]
            if not rest or (len(rest) < 50 and not rest.endswith(".")):
                authors, date = authors or split_authors(names), date or find_date(rest)
        elif len(line) < 40 and is_only_a_date(line):
            date = date or find_date(line)
        else:
            date = date or dated(line)
    title, authors = document.title or title or _opening_heading(document), tuple(document.authors) or authors
    return replace(document, title=title, date=document.date or date or find_date(file_name), authors=authors)


def _opening_heading(document: Document) -> str | None:
    """One that opens the text and outranks all others, without its hash signs or its underline."""
    if not document.headings:
        return None
    first, *others = document.headings
    if document.text[: first.start].strip() or any(other.level <= first.level for other in others):
        return None
    return document.text[first.start : first.end].partition("\n")[0].strip("# ")
