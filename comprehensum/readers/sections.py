"""One section of a document, by the name or the number in its heading."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress

from comprehensum_shared.text.divisions import LABEL, division, is_division_heading, nest
from comprehensum_shared.text.document import Document, Heading, Turn

_NUMBERING = re.compile(
    r"\W*(?P<number>(?:[a-z]\.?)?\d+(?:\.\d+)*\b|[ivxlc]+(?=[.):])|[ivx]+(?=\s|$)|[a-z](?=[.)]|$))"
)
_LONE_LINE = re.compile(r"(?:\A|(?<=\n\n))[ \t]*+(\S[^\n]{0,200}+)(?=\n\n)")
_LETTER = re.compile(r"[^\W\d_]")
_MOST_NAMED = 8


def keep_section(document: Document, name: str) -> Document | None:
    """The document cut down to the sections with this name, subsections included. None if it has none."""
    outline = outline_of(document)
    pieces: list[str] = []
    headings: list[Heading] = []
    pages: list[tuple[int, int]] = []
    turns: list[Turn] = []
    length = 0
    for start, end in _spans(document.text, outline, name):
        shift = length - start
        pieces.append(document.text[start:end].rstrip())
        headings += (
            Heading(heading.start + shift, heading.end + shift, heading.level)
            for heading in outline
            if start <= heading.start < end
        )
        if (first := document.page_at(start)) is not None:
            pages.append((length, first))
            pages += ((offset + shift, page) for offset, page in document.pages if start < offset < end)
        if document.turns:
            turns.append(document.turn_at(start)._replace(start=length))
            turns += (t._replace(start=t.start + shift) for t in document.turns if start < t.start < end)
        length += len(pieces[-1]) + 2
    if not pieces:
        return None
    text = "\n\n".join(pieces)
    # Sentences that came split are split anew, since their offsets are those of the whole text.
    return replace(
        document, text=text, headings=tuple(headings), pages=tuple(pages), spans=None, turns=tuple(turns)
    )


def section_names(documents: Iterable[Document]) -> str:
    """What a user might have asked for, to go in a message."""
    names = [
        repr(document.text[heading.start : heading.end][:40])
        for document in documents
        for heading in document.headings[: _MOST_NAMED + 1]
    ]
    if not names:
        return "it has no headings"
    return f"it has {', '.join(names[:_MOST_NAMED])}{', ...' if len(names) > _MOST_NAMED else ''}"


def outline_of(document: Document) -> list[Heading]:
    """The headings, nested by their series, and with any "Item 7. Results" that the file left unmarked."""
    text, headings = document.text, list(document.headings)
    marked = {found for heading in headings if (found := division(_title(text, heading)))}
    level = min((heading.level for heading in headings[1:]), default=1)
    for line in _LONE_LINE.finditer(text):
        # One that repeats a marked heading is in a table of contents.
        if is_division_heading(line[1].rstrip()) and division(line[1]) not in marked:
            headings.append(Heading(*line.span(1), level))
    headings.sort()
    levels = nest([_title(text, heading) for heading in headings], [heading.level for heading in headings])
    return [heading._replace(level=level) for heading, level in zip(headings, levels, strict=True)]


def _title(text: str, heading: Heading) -> str:
    return text[heading.start : heading.end].lstrip("# ").casefold()


def _spans(text: str, headings: list[Heading], name: str) -> list[tuple[int, int]]:
    """Of the best kind of match that has any text. An entry in a table of contents has none."""
    starts = [*(heading.start for heading in headings), len(text)]
    has_text = [bool(_LETTER.search(text, h.end, end)) for h, end in zip(headings, starts[1:], strict=True)]
    titles = [_title(text, heading) for heading in headings]
    for matches in _matches(titles, [heading.level for heading in headings], name.strip().casefold()):
        spans: list[tuple[int, int]] = []
        for at, heading in enumerate(headings):
            if matches[at] and not (spans and heading.start < spans[-1][1]):
                later = range(at + 1, len(headings))
                end = next((other for other in later if headings[other].level <= heading.level), later.stop)
                if any(has_text[at:end]):
                    spans.append((heading.start, starts[end]))
        if spans:
            return spans
    return []


def _matches(titles: list[str], levels: list[int], name: str) -> Iterator[list[bool]]:
    """Best first: its label or number, the whole heading, its first words, then any run of its words."""
    number, rest = _split(name)
    if asked := division(name):
        words = _words(rest).rstrip()
        yield [division(title) == asked and _words(_split(title)[1]).startswith(words) for title in titles]
    if number and not rest:
        numbered = [_split(title)[0] == number and not (asked and division(title)) for title in titles]
        outermost = min(compress(levels, numbered), default=0)  # A list inside a section counts from 1 too.
        yield [has and level == outermost for has, level in zip(numbered, levels, strict=True)]
    wanted = _words(rest or name)
    bare, whole = [_words(_split(title)[1]) for title in titles], [_words(title) for title in titles]
    yield [wanted in pair for pair in zip(bare, whole, strict=True)]
    yield [a.startswith(wanted) or b.startswith(wanted) for a, b in zip(bare, whole, strict=True)]
    if rest:  # "Item 7" may only be mentioned.
        yield [wanted in title for title in bare]


def _split(title: str) -> tuple[str, str]:
    """Its number, if any, and the rest."""
    found = LABEL.match(title) or _NUMBERING.match(title)
    return (found["number"], title[found.end() :].lstrip(".):")) if found else ("", title)


def _words(title: str) -> str:
    """Words between spaces, without plural endings, so that "conclusion" finds "Conclusions"."""
    words = re.findall(r"[^\W_]+", title.replace("&", " and "))
    return f" {' '.join(word.removesuffix('s') or word for word in words)} "
