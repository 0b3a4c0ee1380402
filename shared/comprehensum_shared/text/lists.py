"""Lists, told by the markers that stand between their sentences, and what leads in to each."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import COLONS, ENDINGS, NESTED_BULLETS

_MARGIN = re.compile(r"(?:^|\n)([ \t]*)(?:\(?(?:(\d+)|([a-z]))[.)]|([^\w\s>#]))?[ \t]*\Z")
_AHEAD = re.compile(r"\b(?:[Tt]he following|as follows|(?:of|do|all) these|listed below)\b")
_WIDEST_MARGIN, _LABEL_WORDS, _DEEPEST = 24, 8, 4


@dataclass(slots=True)
class Items:
    first: int
    stop: int
    """With `first`, their sentences and those of any lists inside them."""
    lead_in: int | None
    """The sentence before them, if they depend on it."""
    depth: int
    marker: str
    """"1", "a" or a bullet."""


class Lists:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._read = corpus, set[int]()
        self._by_paragraph: dict[int, Items] = {}

    def around(self, sentence: int) -> Items | None:
        """The innermost list that holds it and has a lead-in, or else the outermost."""
        spans = self._corpus.spans
        paragraph, document = spans.paragraph.item(sentence), spans.document.item(sentence)
        if document not in self._read and any(self._margin(int(spans.paragraph.searchsorted(paragraph)))):
            self._find(document)
        return self._by_paragraph.get(paragraph)

    def after(self, sentence: int) -> Items | None:
        """The list that it leads in to."""
        items = self.around(sentence + 1) if sentence + 1 < len(self._corpus) else None
        return items if items and items.lead_in == sentence else None

    def _find(self, document: int) -> None:
        corpus, opened = self._corpus, list[Items]()
        first, stop = corpus.document_bounds[document : document + 2].tolist()
        starts = (first + np.flatnonzero(np.diff(corpus.spans.paragraph[first:stop], prepend=-1))).tolist()
        for start, end in zip(starts, [*starts[1:], stop], strict=True):
            (depth, marker), goes_on = self._margin(start), start > first and not self._opens_a_section(start)
            if not goes_on:
                opened.clear()
            if marker:
                self._enter(opened, Items(start, end, start - 1 if goes_on else None, depth, marker))
            else:  # A paragraph goes on with an item only if it is indented past the item's marker.
                opened = [items for items in opened if items.depth < depth]
            for items in opened:
                items.stop = end
            if opened:
                led = (each for each in reversed(opened) if each.lead_in is not None)
                self._by_paragraph[corpus.spans.paragraph.item(start)] = next(led, opened[0])
        self._read.add(document)

    def _enter(self, opened: list[Items], item: Items) -> None:
        """It joins an open list, or opens one: inside the last if it lies deeper or follows a colon."""
        for level, items in enumerate(opened):
            if (items.depth, items.marker) == (item.depth, item.marker):
                del opened[level + 1 :]
                return
        before = "" if item.lead_in is None else self._corpus.text(item.lead_in)
        while opened and opened[-1].depth + (before[-1:] not in COLONS) > item.depth:
            opened.pop()
            before = ""
        if not (before and self._leads_in(item.first - 1, before)):
            item.lead_in = None
        if len(opened) < _DEEPEST:
            opened.append(item)

    def _leads_in(self, sentence: int, text: str) -> bool:
        """By a colon, by pointing ahead, or as a label with no stop. A line of markup does not."""
        paragraph = self._corpus.spans.paragraph
        is_alone = not sentence or paragraph[sentence - 1] != paragraph[sentence]
        has_no_stop = text[-1] == ")" or text[-1] not in ENDINGS
        is_a_label = is_alone and has_no_stop and len(text.split()) <= _LABEL_WORDS
        return text[0] not in ".-" and (text[-1] in COLONS or is_a_label or bool(_AHEAD.search(text)))

    def _margin(self, opening: int) -> tuple[int, str]:
        """How deep a paragraph is indented, and its marker if it has one."""
        corpus, start = self._corpus, self._corpus.spans.start.item(opening)
        after = corpus.spans.end.item(opening - 1) if corpus.position.item(opening) else 0
        text = corpus.documents[corpus.spans.document.item(opening)].text
        return _indent_and_marker(text[max(after, start - _WIDEST_MARGIN) : start])

    def _opens_a_section(self, sentence: int) -> bool:
        spans = self._corpus.spans
        headings = self._corpus.documents[spans.document.item(sentence)].headings
        return bisect(headings, (spans.start.item(sentence - 1),)) < bisect(
            headings, (spans.start.item(sentence),)
        )


@lru_cache(256)  # A text has few different margins.
def _indent_and_marker(margin: str) -> tuple[int, str]:
    if not (found := _MARGIN.search(margin)):
        return 0, ""
    indent, number, letter, bullet = found.groups("")
    marker = "1" if number else "a" if letter else bullet
    return len(indent) + max(NESTED_BULLETS.find(bullet), 0), marker
