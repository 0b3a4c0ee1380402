"""Relative days: the date of "yesterday" goes in, and a weekday that merely dates a report goes out."""

import re
from typing import NamedTuple

from comprehensum_shared.editing.edit import Edit
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.corpus import Corpus

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WEEKDAY = "|".join(_WEEKDAYS)
_RELATIVE = re.compile(rf"\b(?:{_WEEKDAY}|yesterday|tomorrow|(?:last|this|next) (?:week|month|year))\b")
_SAID = re.compile(rf"(?<=said)\s+(?:on\s+)?(?:{_WEEKDAY})(?=[.,]|\s+that)")


class DayEdits(NamedTuple):
    edits: list[Edit]
    unanchored: int
    """How many relative times are left that could confuse among reports of several dates."""


class Days:
    """`Days(corpus).of(sentence)`. What holds for the whole input is worked out once, so keep one."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._several = len({str(each.date) for each in corpus.documents if each.date}) > 1

    def of(self, sentence: int) -> DayEdits:
        corpus = self._corpus
        if not self._several or corpus.language.code != "en":
            return DayEdits([], 0)
        document, (start, end) = corpus.documents[corpus.spans.document[sentence]], corpus.span(sentence)
        times = len(_RELATIVE.findall(document.text, start, end))
        found = _SAID.search(document.text, start, end) if times == 1 else None
        if found and not is_quoted(document, *found.span()):
            return DayEdits([Edit(*found.span(), "weekday")], 0)
        return DayEdits([], times)
