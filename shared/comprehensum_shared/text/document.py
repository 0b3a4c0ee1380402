"""The unit of input."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self


class Heading(NamedTuple):
    """A span of a document's text that opens a section. Level 1 is the outermost."""

    start: int
    end: int
    level: int = 1


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what is known of its shape. All offsets count characters of `text`.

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

    @classmethod
    def from_sentences(
        cls, id: str, sentences: Iterable[str], paragraphs: Iterable[int] | None = None
    ) -> Self:
        """A document that is already split. `paragraphs` gives each sentence's paragraph number."""
        sentences = list(sentences)
        numbers = [0] * len(sentences) if paragraphs is None else list(paragraphs)
        pieces, spans, end = [], [], 0
        for position, (sentence, number) in enumerate(zip(sentences, numbers, strict=True)):
            gap = "" if position == 0 else " " if number == numbers[position - 1] else "\n\n"
            pieces += [gap, sentence]
            spans.append((end + len(gap), end := end + len(gap) + len(sentence)))
        return cls(id, "".join(pieces), spans=tuple(spans))

    def collapsed(self, start: int, end: int) -> str:
        """This span with each run of whitespace as one space."""
        return " ".join(self.text[start:end].split())

    def page_at(self, offset: int) -> int | None:
        """The number of the page that holds this offset, or None for a document without pages."""
        position = bisect_right(self.pages, offset, key=lambda page: page[0])
        return self.pages[position - 1][1] if position else None
