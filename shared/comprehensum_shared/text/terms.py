"""Stemmed unigrams and bigrams, counted by sentence."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints, Offsets
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, Runs, merged
from comprehensum_shared.text.vocabulary import Vocabulary


class Terms(NamedTuple):
    """Term ids below the number of stems are those stems; the rest are pairs of neighbouring words."""

    counts: Rows
    """Sentences by terms, stop words included."""
    left: Ints
    """Each term's first stem."""
    right: Ints
    """Each term's last stem: the same as `left` for a unigram."""
    stems: int
    is_stop: Flags
    """Whether a term is made of stop words alone."""


def count_terms(tokens: Runs, vocabulary: Vocabulary) -> Terms:
    stems, bounds = len(vocabulary.stems), np.zeros(len(tokens.bounds), np.int64)
    columns = np.empty(2 * len(tokens.ids), np.int32)
    pairs = np.empty((len(tokens.ids), 2), np.int32)
    pairs = pairs[: _list_terms(tokens, vocabulary.stem_of, bounds, columns, pairs)]
    bigrams, first = intern_pairs(pairs)
    columns = columns[: bounds[-1]]
    _fill_bigrams(columns, bigrams, stems)
    unigrams, pairs = np.arange(stems, dtype=np.int32), pairs.take(first, axis=0)
    left, right = np.concatenate([unigrams, pairs[:, 0]]), np.concatenate([unigrams, pairs[:, 1]])
    del pairs, bigrams  # at a million sentences, the peak of memory is here
    counts = merged(Rows(bounds, columns, np.ones(len(columns), np.float32), len(left)))
    return Terms(counts, left, right, stems, vocabulary.is_stop.take(left) & vocabulary.is_stop.take(right))


@kernel
def _list_terms(tokens: Runs, stem_of: Ints, bounds: Offsets, columns: Ints, pairs: Ints) -> int:
    """List each sentence's stems, with a -1 wherever a bigram's id will go."""
    size = pair = 0
    for sentence in range(len(bounds) - 1):
        previous = -1
        for token in range(tokens.bounds[sentence], tokens.bounds[sentence + 1]):
            stem = stem_of[tokens.ids[token]]
            if stem < 0:
                continue
            if previous >= 0:
                pairs[pair, 0], pairs[pair, 1], columns[size] = previous, stem, -1
                pair += 1
                size += 1
            columns[size] = previous = stem
            size += 1
        bounds[sentence + 1] = size
    return pair


@kernel
def _fill_bigrams(columns: Ints, bigrams: Ints, stems: int) -> None:
    pair = 0
    for entry in range(len(columns)):
        if columns[entry] < 0:
            columns[entry] = stems + bigrams[pair]
            pair += 1
