"""The documents as the report shows them: blocks of text, in which some sentences are marked."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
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


@dataclass
class Block:
    kind: Literal["paragraph", "heading", "gap"]
    page: int | None = None
    """Set on the first block of a page."""
    pieces: list[tuple[str, Mark | None]] = field(default_factory=list)
    turn: str = ""
    """Who speaks, and when."""


@dataclass(eq=False)
class Source:
    """A document, and the sentences of the result that come from it."""

    number: int
    document: Document
    sentences: list[Sentence] = field(default_factory=list)
    marks: dict[int, Mark] = field(default_factory=dict)
    """By the sentence's index."""
    windows: list[Span] | None = None
    """The parts to show, if not all."""

    def anchor(self, index: int) -> str:
        return f"s{self.number}-{index}"

    def mark(self, index: int, span: Span, kinds: str) -> None:
        self.marks[index] = Mark(*span, self.anchor(index), kinds)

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
        text, marks = document.text, sorted(self.marks.values())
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
                if words := text[start:end].lstrip():
                    within = marks[bisect_left(marks, (start,)) : bisect_left(marks, (end,))]
                    kind: Literal["heading", "paragraph"] = "heading" if start in headings else "paragraph"
                    here = document.page_at(end - len(words))
                    turn = ", ".join(filter(None, document.turn_at(end - len(words))[1:]))
                    yield Block(
                        kind, None if here == page else here, _pieces(text, (start, end), within), turn
                    )
                    page = here
            shown = last
        if text[shown:].strip():
            yield Block("gap")


def _seams(text: str, start: int, end: int) -> list[int]:
    found = (
        [seam.end() for seam in re.compile(kind).finditer(text, start, max(start, end))] for kind in _SEAMS
    )
    return next(filter(None, found), [])


def _splits_a_mark(offset: int, marks: list[Mark]) -> bool:
    before = bisect_left(marks, (offset,))
    return before > 0 and offset < marks[before - 1].end


def _pieces(text: str, span: Span, marks: list[Mark]) -> list[tuple[str, Mark | None]]:
    pieces: list[tuple[str, Mark | None]] = []
    done, end = span
    for mark in marks:
        pieces += [(text[done : mark.start], None), (text[mark.start : mark.end], mark)]
        done = mark.end
    return [*pieces, (text[done:end], None)]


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
