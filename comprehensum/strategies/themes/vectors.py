"""Runs of words as vectors: what they mean, beside which stems they use."""

from typing import NamedTuple, Self

import numpy as np

from comprehensum.strategies.themes.tone import Tone
from comprehensum_shared.arrays import Flags, Floats, Ints
from comprehensum_shared.kernels.matching import lengths, summed, unit
from comprehensum_shared.kernels.sparse import Runs, tally
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_STEM_SHARE, _STOP_WEIGHT, _FEW = 0.2, 0.7, 5
_COLUMNS, _COLUMNS_ALONE = 128, 768
_SYNONYM = 0.6  # a cosine


class Stems(NamedTuple):
    """Each form's column, and what it adds there."""

    columns: Ints
    entries: Floats
    width: int

    @classmethod
    def beside_meanings(cls, corpus: Corpus) -> Self:
        """They add the wording, "why" and "not" included. Rarer stems share columns, with either sign."""
        stem_of, holders = corpus.vocabulary.stem_of, corpus.term_holders[: corpus.terms.stems]
        signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), len(holders))
        entries = signs * np.where(corpus.vocabulary.is_stop, _STOP_WEIGHT, 1) * (holders > 1)
        return cls((_ranks(holders) % _COLUMNS)[stem_of], entries[stem_of].astype(np.float32), _COLUMNS)

    @classmethod
    def alone(cls, corpus: Corpus, forms: Ints) -> Self:
        """They must tell the subject, so only the commonest among `forms` count: the rest would be noise."""
        stem_of, stems = corpus.vocabulary.stem_of, corpus.terms.stems
        uses = tally(stem_of[forms] + 1, stems + 1)[1:] * ~corpus.vocabulary.is_stop
        ranks = _ranks(uses)
        entries = np.sqrt(corpus.idf[:stems]) * (uses > 1) * (ranks < _COLUMNS_ALONE)
        entries *= uses / (uses + 1)  # or words that a few rows share by chance would split a subject
        return cls((ranks % _COLUMNS_ALONE)[stem_of], entries[stem_of].astype(np.float32), _COLUMNS_ALONE)

    def of(self, words: Runs) -> Floats:
        count = len(words.bounds) - 1
        stems = np.zeros((count, self.width), np.float32)
        cells = (np.arange(count) * self.width).repeat(np.diff(words.bounds)) + self.columns[words.ids]
        np.add.at(stems.ravel(), cells, self.entries[words.ids])
        return _scaled(stems, _STEM_SHARE)


class Vectors:
    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.stem_of, stems = corpus.vocabulary.stem_of, corpus.terms.stems
        self._meanings = space.word_vectors(corpus)
        self.has_meanings = has_meanings = self._meanings.shape[1] > 1
        self._is_content, self._holders = content_forms(corpus), corpus.term_holders[:stems][self.stem_of]
        self._directions = unit(self._meanings)
        self.tone = Tone(corpus, space, self._directions)
        rarity = (corpus.idf[:stems] ** np.float32(0.75))[self.stem_of]
        self.telling = np.sqrt(lengths(self._meanings) + 1e-6) if has_meanings else np.ones_like(rarity)
        """For each form: less for "get" than for "refund"."""
        # The table gives a verb such as "declined" little weight beside "card", and feedback turns on both.
        self._weights = (rarity / np.sqrt(self.telling)).astype(np.float32)
        self._stems = (
            Stems.beside_meanings(corpus) if has_meanings else Stems.alone(corpus, corpus.tokens.ids)
        )

    def read_as(self, stems: frozenset[int]) -> Ints:
        """Each form's stem, or the one of these that means nearly the same: "price" for "cost"."""
        named = np.isin(self.stem_of, list(stems))
        if not named.any():
            return self.stem_of
        cosines = self._directions @ self._directions[named].T
        cosines *= self._holders[:, None] <= 2 * self._holders[named]  # "bedroom" cannot stand for "room"
        is_synonym = (cosines.max(axis=1) >= _SYNONYM) & ~named & self._is_content
        return np.where(is_synonym, self.stem_of[named][cosines.argmax(axis=1)], self.stem_of)

    def kinship(self, phrases: list[list[int]]) -> Floats:
        """How alike in meaning each two lists of forms are."""
        meant = unit(np.array([self._meanings[each].sum(axis=0) for each in phrases], np.float32, ndmin=2))
        return meant @ meant.T

    def of(self, words: Runs) -> Floats:
        """One row a run, of length 1 at most."""
        meanings = _scaled(summed(words, self._meanings, self._weights), 1 - _STEM_SHARE)
        return np.hstack([meanings, self._stems.of(words)])


def _ranks(counts: Ints) -> Ints:
    return np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)


def _scaled(part: Floats, share: float) -> Floats:
    part *= (share**0.5 / np.maximum(lengths(part), 1e-12))[:, None]
    return part


def background(vectors: Floats) -> Floats:
    """What rows share, such as being about a bank. The mean of a few is rather their own subject."""
    mean: Floats = vectors.sum(axis=0) / (len(vectors) + _FEW)
    return mean


def centred(vectors: Floats, mean: Floats) -> Floats:
    """Of length 1, without the background. A zero vector stays one."""
    return unit(vectors - mean * (lengths(vectors) > 0)[:, None])


def content_forms(corpus: Corpus) -> Flags:
    vocabulary = corpus.vocabulary
    return vocabulary.forms_of(~vocabulary.is_stop & ~vocabulary.is_figure)
