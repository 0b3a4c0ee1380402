"""One section of a document, by the name in its heading."""

import re
from collections.abc import Iterable
from dataclasses import replace

from comprehensum_shared.text.document import Document, Heading

_NUMBERING = re.compile(
    r"\W*(?:(?:chapter|section|part|appendix)\s+(?:\d+(?:\.\d+)*|[ivxlc]+|[a-z])\b"
    r"|(?:[a-z]\.?)?\d+(?:\.\d+)*\b|[ivxlc]+(?=[.):])|[ivx]+(?=\s)|[a-z](?=[.)]))"
)


def keep_section(document: Document, name: str) -> Document | None:
    """The document cut down to the sections with this name, subsections included. None if it has none."""
    spans = _spans(document, name)
    pieces: list[str] = []
    headings: list[Heading] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for start, end in spans:
        shift = length - start
        pieces.append(document.text[start:end].rstrip())
        headings += (
            Heading(heading.start + shift, heading.end + shift, heading.level)
            for heading in document.headings
            if start <= heading.start < end
        )
        if (first := document.page_at(start)) is not None:
            pages.append((length, first))
            pages += ((offset + shift, page) for offset, page in document.pages if start < offset < end)
        length += len(pieces[-1]) + 2
    if not pieces:
        return None
    return replace(document, text="\n\n".join(pieces), headings=tuple(headings), pages=tuple(pages))


def section_names(documents: Iterable[Document], most: int = 8) -> str:
    """What a user might have asked for, to go in a message."""
    names = [
        repr(document.text[heading.start : heading.end][:40])
        for document in documents
        for heading in document.headings[: most + 1]
    ]
    if not names:
        return "it has no headings"
    return f"it has {', '.join(names[:most])}{', ...' if len(names) > most else ''}"


def _spans(document: Document, name: str) -> list[tuple[int, int]]:
    """The best kind of match wins: the whole heading, then its first words, then any run of its words."""
    text, headings = document.text, document.headings
    titles = [text[heading.start : heading.end].casefold() for heading in headings]
    name = name.casefold()
    wanted = _words(name, numbering=False) if _words(name, numbering=False).strip() else _words(name)
    bare, whole = [_words(title, numbering=False) for title in titles], [_words(title) for title in titles]
    for matches in (
        [wanted in pair for pair in zip(bare, whole, strict=True)],
        [a.startswith(wanted) or b.startswith(wanted) for a, b in zip(bare, whole, strict=True)],
        [wanted in title for title in bare],
    ):
        spans: list[tuple[int, int]] = []
        for position, heading in enumerate(headings):
            if matches[position] and not (spans and heading.start < spans[-1][1]):
                later = (headings[other] for other in range(position + 1, len(headings)))
                end = next((other.start for other in later if other.level <= heading.level), len(text))
                if text[heading.end : end].strip():
                    spans.append((heading.start, end))
        if spans:
            return spans
    return []


def _words(title: str, *, numbering: bool = True) -> str:
    """Words between spaces, without plural endings, so that "conclusion" finds "Conclusions"."""
    if not numbering and (found := _NUMBERING.match(title)):
        title = title[found.end() :]
    words = re.findall(r"[^\W_]+", title.replace("&", " and "))
    return f" {' '.join(word.removesuffix('s') or word for word in words)} "
