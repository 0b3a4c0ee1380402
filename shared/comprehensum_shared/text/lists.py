"""Lists, told by the markers that stand between their sentences, and what leads in to each."""

import re
from bisect import bisect
from typing import NamedTuple

from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import COLONS

_MARKER = re.compile(r"(?:^|\n)([ \t]*)(?:\(?(?:(\d+)|([a-z]))[.)]|([^\w\s>#]))[ \t]*\Z")
_AHEAD = re.compile(r"\b(?:[Tt]he following|as follows|(?:of|do|all) these|listed below)\b")
_LABEL_WORDS = 8
_LONGEST_MARKER, _FARTHEST = 24, 200  # characters, sentences


class Items(NamedTuple):
    first: int
    stop: int
    """With `first`, their sentences and those of any lists inside them."""
    lead_in: int | None
    """The sentence before them, if they depend on it."""


class Lists:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._paragraphs = corpus, corpus.spans.paragraph
        self._styles: dict[int, str] = {}

    def around(self, sentence: int) -> Items | None:
        """The innermost list that holds it and has a lead-in, or else the outermost."""
        first = self._opening(sentence)
        if not (style := self._style(first)):
            return None
        stop, lead_in, outer = self._next(first), None, ""
        while self._goes_on(first) and sentence - first < _FARTHEST:
            before = self._style(self._opening(first - 1))
            if self._leads_in(first - 1) and (not before or self._style(first) == style != before):
                lead_in, outer = first - 1, before
            if lead_in is not None or not before:
                break
            first = self._opening(first - 1)
        while self._goes_on(stop) and self._style(stop) not in ("", outer) and stop - sentence < _FARTHEST:
            stop = self._next(stop)
        return Items(first, stop, lead_in)

    def after(self, sentence: int) -> Items | None:
        """The list that it leads in to."""
        items = (
            self.around(sentence + 1) if self._leads_in(sentence) and self._goes_on(sentence + 1) else None
        )
        return items if items and items.lead_in == sentence else None

    def _style(self, opening: int) -> str:
        """Of a paragraph's marker: its indent, then "1", "a" or its bullet. "" if it has none."""
        if opening not in self._styles:
            corpus, start = self._corpus, self._corpus.spans.start.item(opening)
            after = corpus.spans.end.item(opening - 1) if corpus.position.item(opening) else 0
            text = corpus.documents[corpus.spans.document.item(opening)].text
            found = _MARKER.search(text[max(after, start - _LONGEST_MARKER) : start])
            self._styles[opening] = found[1] + (found[4] or ("1" if found[2] else "a")) if found else ""
        return self._styles[opening]

    def _leads_in(self, sentence: int) -> bool:
        """By a colon, by having no stop at all, or by pointing ahead."""
        text = self._corpus.text(sentence)
        if text[-1:] in COLONS:
            return True
        is_a_label = text[-1:].isalnum() and self._opening(sentence) == sentence
        return (is_a_label and len(text.split()) <= _LABEL_WORDS) or bool(_AHEAD.search(text))

    def _goes_on(self, sentence: int) -> bool:
        """Whether there is one before it in its document, with no heading between."""
        corpus, starts = self._corpus, self._corpus.spans.start
        if sentence >= len(corpus) or not corpus.position.item(sentence):
            return False
        headings = corpus.documents[corpus.spans.document.item(sentence)].headings
        return bisect(headings, (starts.item(sentence - 1),)) == bisect(headings, (starts.item(sentence),))

    def _opening(self, sentence: int) -> int:
        return int(self._paragraphs.searchsorted(self._paragraphs[sentence]))

    def _next(self, sentence: int) -> int:
        return int(self._paragraphs.searchsorted(self._paragraphs[sentence], "right"))
