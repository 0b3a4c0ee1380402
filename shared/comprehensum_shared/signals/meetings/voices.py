"""Who says each sentence: by a document's turns, or by the names that open the lines of a pasted transcript."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document, Turn

_CLOCK = r"[\[(]?\d\d?:\d\d[\d:.]*[\])]?"
_LABEL = re.compile(
    rf"\n(?:{_CLOCK} )?([^\W\d_a-z][^\s:]{{0,30}}(?: [^\s:]{{1,30}}){{0,3}}?)(?: *{_CLOCK}(?::? *(?=\n)|: )|: )"
)
_FEWEST_SENTENCES, _FEWEST_LABELS, _OPENING = 8, 4, 4000


class Voices(NamedTuple):
    """By sentence."""

    spoken: Flags
    """Whether it is in a transcript."""
    speaker: Ints
    """A number for each speaker of each document."""
    label_end: Ints
    """Where its own words start in its document: after "Name:", if the text still has that."""


def voices(corpus: Corpus) -> Voices | None:
    """None if nothing is spoken."""
    bounds, found, speakers = corpus.document_bounds, None, 0
    for number in np.flatnonzero(np.diff(bounds) >= _FEWEST_SENTENCES).tolist():
        document, rows = corpus.documents[number], slice(bounds[number], bounds[number + 1])
        turns, ends = (document.turns, None) if document.turns else _labelled(document)
        if not turns:
            continue
        if found is None:
            found = Voices(np.zeros(len(corpus), np.bool_), corpus.spans.document + 0, corpus.spans.start + 0)
            speakers = len(corpus.documents)
        names, numbers = np.unique([turn.speaker or "" for turn in turns], return_inverse=True)
        starts = corpus.spans.start[rows]
        own = np.maximum(np.searchsorted([turn.start for turn in turns], starts, "right") - 1, 0)
        found.spoken[rows], found.speaker[rows] = True, speakers + numbers[own]
        speakers += len(names)
        if ends is not None:
            found.label_end[rows] = np.clip(np.take(ends, own), starts, corpus.spans.end[rows])
    return found


def _labelled(document: Document) -> tuple[tuple[Turn, ...], list[int]]:
    """The turns, and the ends of their labels. Speakers must come back, as the fields of a form do not."""
    text = document.text
    if text.count(":", 0, _OPENING) < 2 or len(_LABEL.findall("\n" + text[:_OPENING])) < 2:
        return (), []
    labels = list(_LABEL.finditer("\n" + text))
    names = Counter(label[1] for label in labels)
    if len(names) < 2 or len(labels) < max(_FEWEST_LABELS, 1.5 * len(names)):
        return (), []
    return tuple(Turn(label.start(), label[1]) for label in labels), [label.end() - 1 for label in labels]
