"""The unit of input."""

import datetime
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple, Self


class Heading(NamedTuple):
    """A span of a document's text that opens a section. Level 1 is the outermost."""

    start: int
    end: int
    level: int = 1


class Turn(NamedTuple):
    """From this offset of a transcript on, who speaks, and when, as in "00:05:31"."""

    start: int
    speaker: str | None = None
    time: str | None = None


def own_name(speaker: str) -> str:
    """Without the team or the pronouns that a call lets people add: "Ann Rusk (Acme)", "Ann | Acme"."""
    return speaker.partition(" | ")[0].partition(" (")[0].partition(" - ")[0]


_NO_TURN, _START = Turn(0), itemgetter(0)


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what its file says of it. All offsets count characters of `text`.

    A blank line ends a paragraph.
    """

    id: str
    text: str
    title: str | None = None
    headings: tuple[Heading, ...] = ()
    """In text order. A heading is never a sentence."""
    pages: tuple[tuple[int, int], ...] = ()
    """(offset, page number) wherever a new page starts, in text order."""
    spans: tuple[tuple[int, int], ...] | None = None
    """(start, end) of each sentence, when the text is already split."""
    _: KW_ONLY
    date: str | datetime.date | None = None
    """Readers and results give it in ISO form: "2024-03-05", or only "2024-03" or "2024"."""
    authors: Sequence[str] = field(default=(), hash=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """A row's other columns, or whatever the caller wants back with each sentence."""
    turns: tuple[Turn, ...] = ()

    @classmethod
    def from_sentences(
        cls, id: str, sentences: Iterable[str], paragraphs: Iterable[int] | None = None, **fields: Any
    ) -> Self:
        """A document that is already split. `paragraphs` gives each sentence's paragraph number."""
        sentences = list(sentences)
        numbers = [0] * len(sentences) if paragraphs is None else list(paragraphs)
        pieces, spans, end = [], [], 0
        for position, (sentence, number) in enumerate(zip(sentences, numbers, strict=True)):
            gap = "" if position == 0 else " " if number == numbers[position - 1] else "\n\n"
            pieces += [gap, sentence]
            spans.append((end + len(gap), end := end + len(gap) + len(sentence)))
        return cls(id, "".join(pieces), spans=tuple(spans), **fields)

    def collapsed(self, start: int, end: int) -> str:
        """This span with each run of whitespace as one space."""
        return " ".join(self.text[start:end].split())

    def page_at(self, offset: int) -> int | None:
        """The number of the page that holds this offset, or None for a document without pages."""
        position = bisect_right(self.pages, offset, key=_START)
        return self.pages[position - 1][1] if position else None

    def heading_at(self, offset: int) -> str | None:
        """The nearest heading before this offset."""
        position = bisect_right(self.headings, offset, key=_START)
        if not position:
            return None
        # In plain text, its span takes in its hash signs or its underline.
        return self.collapsed(*self.headings[position - 1][:2]).lstrip("#").rstrip("=-").strip()

    def turn_at(self, offset: int) -> Turn:
        position = bisect_right(self.turns, offset, key=_START)
        return self.turns[position - 1] if position else _NO_TURN
