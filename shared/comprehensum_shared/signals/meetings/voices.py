"""Who says each sentence: by a document's turns, or by the names that a pasted transcript still has."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document, Turn, own_name
from comprehensum_shared.text.punctuation import DOUBLE_QUOTES

_CLOCK = r"[\[(]?\d\d?:\d\d[\d:.]*[\])]?"
_NAME = r"[^\W\d_a-z][^\s:]{0,30}(?: [^\s:]{1,30}){0,3}?"
_LABEL = re.compile(rf"\n(?:{_CLOCK} )?({_NAME})(?: \(.{{1,60}}\))?(?: {{0,4}}{_CLOCK}(?::? ?(?=\n)|: )|: )")
_TOKEN = re.compile(r"[^\W_]+|\S")
_OF_SPEECH = frozenset({"okay", "Okay", "yeah", "Yeah", "um", "Um", "uh", "Uh", "aye", "Aye"})
_SPOKEN_SHARE = 0.05  # of the sentences
_FEWEST_SENTENCES, _FEWEST_LABELS, _OPENING = 8, 4, 4000


class Voices(NamedTuple):
    """By sentence."""

    spoken: Flags
    """Whether it is in a transcript."""
    speaker: Ints
    """A number for each speaker of each document."""
    label_sizes: Ints
    """How many of its tokens are a "Name:" that the text still has."""
    names: set[str]
    """The words of the speakers' names, in lower case."""


def voices(corpus: Corpus) -> Voices | None:
    """None if nothing is spoken."""
    bounds, found, speakers = corpus.document_bounds, None, 0
    sounds_spoken = _sounds_spoken(corpus)
    for number in np.flatnonzero(corpus.document_sizes >= _FEWEST_SENTENCES).tolist():
        document, rows = corpus.documents[number], slice(bounds[number], bounds[number + 1])
        turns, ends = (document.turns, None) if document.turns else _labelled(document)
        if not turns and sounds_spoken[number]:
            turns, ends = (Turn(0),), None
        if not turns:
            continue
        if found is None:
            spoken, label_sizes = np.zeros(len(corpus), np.bool_), np.zeros(len(corpus), np.int32)
            found = Voices(spoken, corpus.spans.document.copy(), label_sizes, set())
            speakers = len(corpus.documents)
        names, numbers = np.unique([turn.speaker or "" for turn in turns], return_inverse=True)
        starts = corpus.spans.start[rows]
        own = np.maximum(np.searchsorted([turn.start for turn in turns], starts, "right") - 1, 0)
        found.spoken[rows], found.speaker[rows] = True, speakers + numbers[own]
        speakers += len(names)
        found.names.update(
            word for name in names.tolist() for word in re.findall(r"\w+", own_name(name).lower())
        )
        if ends is not None:
            stops = np.minimum(np.take(ends, own), corpus.spans.end[rows])
            labels = (document.text[start:stop] for start, stop in zip(starts, stops, strict=True))
            found.label_sizes[rows] = [len(_TOKEN.findall(label)) for label in labels]
    return found


def _sounds_spoken(corpus: Corpus) -> Flags:
    """By document. What a speech recognizer writes has no names or times, but it has these."""
    said = corpus.tokens.sums(corpus.vocabulary.forms_among(_OF_SPEECH)) > 0
    if said.any():  # A story has them too, in quotation marks.
        said &= corpus.tokens.sums(corpus.vocabulary.forms_among(DOUBLE_QUOTES)) == 0
    counts = np.bincount(corpus.spans.document, said, len(corpus.documents))
    found: Flags = counts >= np.maximum(_SPOKEN_SHARE * corpus.document_sizes, _FEWEST_SENTENCES)
    return found


def _labelled(document: Document) -> tuple[tuple[Turn, ...], list[int]]:
    """The turns, and the ends of their labels. Speakers must come back, as the fields of a form do not."""
    text = document.text
    if text.count(":") < _FEWEST_LABELS or len(_LABEL.findall("\n" + text[:_OPENING])) < 2:
        return (), []
    labels = list(_LABEL.finditer("\n" + text))
    names = Counter(label[1] for label in labels)
    if len(names) < 2 or len(labels) < max(_FEWEST_LABELS, 1.5 * len(names)):
        return (), []
    return tuple(Turn(label.start(), label[1]) for label in labels), [label.end() - 1 for label in labels]
