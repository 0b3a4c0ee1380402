"""Sentence spans."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import sentencex

from comprehensum_shared.arrays import Ints
from comprehensum_shared.document import Document
from comprehensum_shared.text.languages import Language


class Spans(NamedTuple):
    """One entry a sentence, in reading order. Offsets index the document's own text."""

    document: Ints
    start: Ints
    end: Ints
    paragraph: Ints
    """Counts up through the whole input, so no two documents share a paragraph."""


def split(documents: Sequence[Document], language: Language) -> tuple[Spans, list[str]]:
    """Every sentence of the documents, and notes for the user."""
    rows, paragraph = [], 0
    for number, document in enumerate(documents):
        if document.spans is not None:
            previous = 0
            for start, end in document.spans:
                paragraph += "\n\n" in document.text[previous:start]
                rows.append((number, start, previous := end, paragraph))
            paragraph += 1
            continue
        for match in re.finditer(r"\S(?:[^\n]+|\n(?!\s*\n))*", document.text):
            for found in sentencex.get_sentence_boundaries(language.code, match[0].replace("\n", " ")):
                start = match.start() + found["start_index"]
                rows.append((number, start, start + len(found["text"].rstrip()), paragraph))
            paragraph += 1
    return Spans(*np.array(rows, np.int32).reshape(-1, 4).T.copy()), []
