"""Runs of words as vectors: what they mean, beside which stems they use."""

import numpy as np

from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.kernels.matching import lengths, summed, unit
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_STEM_SHARE, _STOP_WEIGHT, _FEW = 0.25, 0.5, 5
_STEM_COLUMNS, _STEM_COLUMNS_ALONE = 128, 768


class Vectors:
    def __init__(self, corpus: Corpus, space: Space) -> None:
        stem_of, stems = corpus.vocabulary.stem_of, corpus.terms.stems
        self._meanings = space.word_vectors(corpus)
        self.has_meanings = has_meanings = self._meanings.shape[1] > 1
        rarity = (corpus.idf[:stems] ** np.float32(0.75))[stem_of]
        self.telling = np.sqrt(lengths(self._meanings) + 1e-6) if has_meanings else np.ones_like(rarity)
        """For each form: less for "get" than for "refund"."""
        # The table gives a verb such as "declined" little weight beside "card", and feedback turns on both.
        self._weights = (rarity / np.sqrt(self.telling)).astype(np.float32)
        self._width = _STEM_COLUMNS if has_meanings else _STEM_COLUMNS_ALONE
        # The commonest stems have a column each. Rarer ones share them, with either sign.
        holders, is_stop = corpus.term_holders[:stems], corpus.vocabulary.is_stop
        ranks = np.argsort(np.argsort(-holders, kind="stable"))
        signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), stems)
        self._columns = (ranks % self._width)[stem_of]
        # Beside meanings, stems add the wording, "why" and "not" included. Alone, they must tell the subject.
        weights = (
            np.where(is_stop, _STOP_WEIGHT, 1) if has_meanings else np.sqrt(corpus.idf[:stems]) * ~is_stop
        )
        self._entries = (signs * weights * (holders > 1))[stem_of].astype(np.float32)

    def of(self, words: Runs) -> Floats:
        """One row a run, of length 1 at most."""
        count = len(words.bounds) - 1
        stems = np.zeros((count, self._width), np.float32)
        cells = (np.arange(count) * self._width).repeat(np.diff(words.bounds)) + self._columns[words.ids]
        np.add.at(stems.ravel(), cells, self._entries[words.ids])
        parts = summed(words, self._meanings, self._weights), stems
        for part, share in zip(parts, (1 - _STEM_SHARE, _STEM_SHARE), strict=True):
            part *= (share**0.5 / np.maximum(lengths(part), 1e-12))[:, None]
        return np.hstack(parts)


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
