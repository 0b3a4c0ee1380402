"""Runs of words as vectors: what they mean, beside which stems they use."""

import numpy as np

from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.kernels.matching import lengths, summed, unit
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_STEM_SHARE, _FEW = 0.3, 5
_STEM_COLUMNS, _STEM_COLUMNS_ALONE = 128, 768


class Vectors:
    def __init__(self, corpus: Corpus, space: Space) -> None:
        stem_of, stems = corpus.vocabulary.stem_of, corpus.terms.stems
        self._meanings = space.word_vectors(corpus)
        has_meanings = self._meanings.shape[1] > 1
        rarity = np.sqrt(corpus.idf[:stems])[stem_of]
        self.telling = np.sqrt(lengths(self._meanings) + 1e-6) if has_meanings else np.ones_like(rarity)
        """For each form: less for "get" than for "refund"."""
        # The table gives a verb such as "declined" little weight beside "card", and feedback turns on both.
        self._weights = (rarity / np.sqrt(self.telling)).astype(np.float32)
        self._width = _STEM_COLUMNS if has_meanings else _STEM_COLUMNS_ALONE
        # The commonest stems have a column each. Rarer ones share them, with either sign.
        holders = corpus.term_holders[:stems] * ~corpus.vocabulary.is_stop
        ranks = np.argsort(np.argsort(-holders, kind="stable"))
        signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), stems)
        self._columns = (ranks % self._width)[stem_of]
        self._entries = (signs * (holders > 1))[stem_of] * (np.float32(1) if has_meanings else rarity)

    def of(self, words: Runs) -> Floats:
        """One row a run, of length 1 at most."""
        count = len(words.bounds) - 1
        stems = np.zeros((count, self._width), np.float32)
        counted = words.only(self._entries[words.ids] != 0)
        owners = np.arange(count).repeat(np.diff(counted.bounds))
        stems[owners, self._columns[counted.ids]] = self._entries[counted.ids]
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
