"""Some sentences of the input, with what several kinds of features need of them, worked out once."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.kernels.matching import summed, unit
from comprehensum_shared.signals.meaning import Meaning
from comprehensum_shared.signals.reader.papers import Papers
from comprehensum_shared.signals.space import Space
from comprehensum_shared.signals.structure import Structure
from comprehensum_shared.text.english import WEEKDAYS, word_set

_TENSES = {
    name: word_set(words)
    for name, words in {
        "foresees": "will would expected scheduled plans due soon next hopes waiting preparing proposed",
        "says_now": "now still currently yet remains remain continues continue latest",
        "present": "is are has have says",
        "names_a_day": " ".join(["today yesterday tomorrow tonight", *WEEKDAYS]),
    }.items()
}


class Source(NamedTuple):
    """The signals that the features are made from."""

    discourse: Discourse
    space: Space
    independence: Floats | None
    quality: Bytes
    meaning: Meaning
    word_vectors: Floats
    papers: Papers | None
    structure: Structure | None

    @property
    def kinds(self) -> Flags:
        """All input shares some weights. Papers add their own, and so do long documents."""
        return np.array([True, self.papers is not None, self.structure is not None])


class Excerpt:
    """The sentences are in ascending order, and each has words."""

    def __init__(self, source: Source, sentences: Ints) -> None:
        corpus = source.discourse.corpus
        self.source, self.corpus, self.sentences = source, corpus, sentences
        self.documents, self.position = corpus.spans.document.take(sentences), corpus.position.take(sentences)
        self.tokens, self.vectors = corpus.tokens.take(sentences), corpus.vectors.take(sentences)
        self.leads = corpus.vectors.take(sentences - self.position)
        words = source.discourse.words
        self.shapes, self.groups = words.shape.take(self.tokens.ids), words.group.take(self.tokens.ids)

    @cached_property
    def tenses(self) -> dict[str, Flags]:
        vocabulary, (bounds, ids) = self.corpus.vocabulary, self.tokens
        bits = vocabulary.entries.recall(_tense_bits, (vocabulary.forms,)).take(ids)
        held = np.bitwise_or.reduceat(bits, bounds[:-1]) * (self.corpus.language.code == "en")
        return {name: held & 1 << bit > 0 for bit, name in enumerate(_TENSES)}

    @cached_property
    def meanings(self) -> Floats:
        """A vector of length 1 for each."""
        words = self.source.word_vectors
        return unit(summed(self.tokens, words, np.ones(len(words), np.float32)))

    @cached_property
    def days(self) -> Doubles:
        distinct = list(dict.fromkeys(self.documents.tolist()))
        return self.days_of(distinct)[np.searchsorted(distinct, self.documents)]

    def days_of(self, documents: list[int]) -> Doubles:
        """Each one's date, as a number of days, or NaN. Papers count as undated: none overtakes another."""
        if self.source.papers is not None:
            return np.full(len(documents), np.nan)
        dates = np.array([self.corpus.documents[each].date for each in documents], "datetime64[D]")
        return np.where(np.isnat(dates), np.nan, dates.astype(np.int64))


def _tense_bits(forms: list[str]) -> Bytes:
    bits = np.zeros(len(forms), np.uint8)
    for bit, words in enumerate(_TENSES.values()):
        bits[np.fromiter(map(words.__contains__, forms), np.bool_, len(forms))] |= 1 << bit
    return bits
