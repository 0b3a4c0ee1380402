"""The documents as the report shows them: blocks of text, in which some sentences are marked."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter
from typing import Literal, NamedTuple

from comprehensum.results import Sentence
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.punctuation import CLOSERS, STOPS, UNSPACED_STOPS

EXCERPT_MARGIN = 300

_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[^\S\r\n]*[\r\n]")
_FINISHED_LINE = re.compile(rf"(?<=[{re.escape(STOPS + CLOSERS)}])[^\S\r\n]*[\r\n]")
_SEAMS = rf"[{STOPS}][{re.escape(CLOSERS)}]*\s+|[{UNSPACED_STOPS}]|\n\s*\n", r"\s+"

Span = tuple[int, int]


class Mark(NamedTuple):
    start: int
    end: int
    id: str
    kinds: str
    """Its CSS classes."""
    page: int | None = None
    """The page that begins here."""


Run = tuple[str, Mark | None]


@dataclass
class Block:
    kind: Literal["paragraph", "heading", "gap"]
    page: int | None = None
    """Set on the first block of a page."""
    pieces: list[tuple[list[Run], Mark | None]] = field(default_factory=list)
    """Marked sentences and the text between them, each in runs with any lesser marks."""
    turn: str = ""
    """Who speaks, and when."""


@dataclass(eq=False)
class Source:
    """A document, and the sentences of the result that come from it."""

    number: int
    """It names the document's anchors and its colour."""
    document: Document
    sentences: list[Sentence] = field(default_factory=list)
    marks: dict[int, Mark] = field(default_factory=dict)
    """By the sentence's index."""
    phrases: dict[Span, Mark] = field(default_factory=dict)
    """Words that the summary omits, or that bear out an insertion, or that give a rival figure."""
    windows: list[Span] | None = None
    """The parts to show, if not all."""
    labels: list[str] = field(default_factory=list)
    """What its citations call it."""

    @property
    def opens_with_title(self) -> bool:
        is_shown = not self.windows or self.windows[0][0] == 0
        return is_shown and self.document.text.startswith(self.document.title or "")

    def anchor(self, index: int) -> str:
        return f"s{self.number}-{index}"

    def mark(self, index: int, span: Span, kinds: str) -> None:
        self.marks[index] = Mark(*span, self.anchor(index), kinds)

    def mark_phrase(self, start: int, end: int, kinds: str) -> str | None:
        """Returns its anchor, if it is in the text that is shown. A phrase never adds to that text."""
        windows = self.windows or [(start, end)]
        opened = bisect_right(windows, start, key=itemgetter(0))
        if not opened or end > windows[opened - 1][1]:
            return None
        return self.phrases.setdefault(
            (start, end), Mark(start, end, f"p{self.number}-{start}-{end}", kinds)
        ).id

    def keep_excerpts(self) -> str:
        """Show only what is near a mark, cut between sentences or else words. Returns that text."""
        text, self.windows = self.document.text, []
        for mark in sorted(self.marks.values()):
            start, end = max(mark.start - EXCERPT_MARGIN, 0), min(mark.end + EXCERPT_MARGIN, len(text))
            if start:
                start = (_seams(text, start, mark.start - 2) or [mark.start])[0]
            if end < len(text):
                end = (_seams(text, mark.end + 2, end) or [mark.end])[-1]
            if self.windows and start <= self.windows[-1][1]:
                start = self.windows.pop()[0]
            self.windows.append((start, end))
        return " ".join(text[start:end] for start, end in self.windows)

    def blocks(self) -> Iterator[Block]:
        document = self.document
        text, marks, phrases = document.text, sorted(self.marks.values()), sorted(self.phrases.values())
        # With no blank line anywhere, a line that ends a sentence is most likely a paragraph.
        breaks = _BLANK_LINE if _BLANK_LINE.search(text) else _FINISHED_LINE
        headings = {heading.start: heading.end for heading in document.headings}
        edges = sorted({*headings, *headings.values()})
        shown, page = 0, None
        for first, last in self.windows or [(0, len(text))]:
            if first > shown:
                yield Block("gap")
            cuts = {first, last, *edges[bisect_left(edges, first) : bisect_left(edges, last)]}
            cuts.update(found.end() for found in breaks.finditer(text, first, last))
            for start, end in pairwise(cut for cut in sorted(cuts) if not _splits_a_mark(cut, marks)):
                if words := text[start:end].strip():
                    opening = text.index(words[0], start)
                    kind: Literal["heading", "paragraph"] = "heading" if start in headings else "paragraph"
                    here, speech = document.page_at(opening), document.turn_at(opening)[1:]
                    pieces = [
                        (self._runs(span, phrases, (opening, opening + len(words) - 1)), mark)
                        for span, mark in _pieces((start, end), _starting_in((start, end), marks))
                    ]
                    yield Block(kind, None if here == page else here, pieces, ", ".join(filter(None, speech)))
                    page = document.page_at(opening + len(words) - 1)
            shown = last
        if text[shown:].strip():
            yield Block("gap")

    def _runs(self, span: Span, phrases: list[Mark], block: Span) -> list[Run]:
        """A page that turns just before a sentence is marked outside it."""
        pages, edges = self.document.pages, (max(span[0], block[0]), min(span[1], block[1]))
        first, last = (bisect_right(pages, edge, key=itemgetter(0)) for edge in edges)
        turns = [Mark(offset, offset, "", "page", page) for offset, page in pages[first:last]]
        pieces = _pieces(span, sorted(_starting_in(span, phrases) + turns))
        return [(self.document.text[start:end], mark) for (start, end), mark in pieces]


def _seams(text: str, start: int, end: int) -> list[int]:
    found = (
        [seam.end() for seam in re.compile(kind).finditer(text, start, max(start, end))] for kind in _SEAMS
    )
    return next(filter(None, found), [])


def _splits_a_mark(offset: int, marks: list[Mark]) -> bool:
    before = bisect_left(marks, (offset,))
    return before > 0 and offset < marks[before - 1].end


def _starting_in(span: Span, marks: list[Mark]) -> list[Mark]:
    return marks[bisect_left(marks, span[:1]) : bisect_left(marks, span[1:])]


def _pieces(span: Span, marks: list[Mark]) -> list[tuple[Span, Mark | None]]:
    """The span, cut at each mark. A mark that overlaps another, or the span's end, is shortened."""
    pieces: list[tuple[Span, Mark | None]] = []
    done, end = span
    for mark in marks:
        start = max(mark.start, done)
        pieces += [((done, start), None), ((start, done := max(min(mark.end, end), start)), mark)]
    return [*pieces, ((done, end), None)]


def trace(
    sentences: Sequence[Sentence], documents: Sequence[Document], *, uncited: bool = False
) -> tuple[list[Source], list[Source]]:
    """The sources, numbered in the order of the input, and each sentence's."""
    counts = Counter(document.id for document in documents)
    by_id = {document.id: position for position, document in enumerate(documents) if counts[document.id] == 1}
    holders = [by_id.get(sentence.document, sentence.document_index) for sentence in sentences]
    for sentence, holder in zip(sentences, holders, strict=True):
        if (
            holder >= len(documents)
            or documents[holder].collapsed(sentence.start, sentence.end) != sentence.text
        ):
            raise InputError(f"{sentence.document}: give the documents that this result was made from")
    shown = range(len(documents)) if uncited else sorted(set(holders))
    sources = {position: Source(number, documents[position]) for number, position in enumerate(shown, 1)}
    for sentence, holder in zip(sentences, holders, strict=True):
        sources[holder].sentences.append(sentence)
    return list(sources.values()), [sources[holder] for holder in holders]
