"""Stemmed unigrams and bigrams, counted by sentence."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints, Keys, Offsets
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, merged
from comprehensum_shared.text.tokens import Tokens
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


def pair_keys(left: Ints, right: Ints) -> Keys:
    """One number for each pair of stem ids."""
    return left.astype(np.uint64) << np.uint64(32) | right.astype(np.uint64)


def count_terms(tokens: Tokens, vocabulary: Vocabulary) -> Terms:
    stems = len(vocabulary.stems)
    bounds = np.zeros_like(tokens.bounds)
    columns = np.empty(2 * len(tokens.ids), np.int32)
    left, right = np.empty_like(tokens.ids), np.empty_like(tokens.ids)
    pairs = _list_terms(tokens, vocabulary.stem_of, bounds, columns, left, right)
    bigrams, first = intern(pair_keys(left[:pairs], right[:pairs]))
    columns = columns[: bounds[-1]]
    _fill_bigrams(columns, bigrams, stems)
    unigrams = np.arange(stems, dtype=np.int32)
    left, right = np.concatenate([unigrams, left[first]]), np.concatenate([unigrams, right[first]])
    counts = merged(Rows(bounds, columns, np.ones(len(columns), np.float32), len(left)))
    return Terms(counts, left, right, stems, vocabulary.is_stop[left] & vocabulary.is_stop[right])


@kernel
def _list_terms(
    tokens: Tokens, stem_of: Ints, bounds: Offsets, columns: Ints, left: Ints, right: Ints
) -> int:
    """List each sentence's stems, with a -1 wherever a bigram's id will go."""
    size = pairs = 0
    for sentence in range(len(bounds) - 1):
        previous = -1
        for token in range(tokens.bounds[sentence], tokens.bounds[sentence + 1]):
            stem = stem_of[tokens.ids[token]]
            if stem < 0:
                continue
            if previous >= 0:
                left[pairs], right[pairs], columns[size] = previous, stem, -1
                pairs += 1
                size += 1
            columns[size] = previous = stem
            size += 1
        bounds[sentence + 1] = size
    return pairs


@kernel
def _fill_bigrams(columns: Ints, bigrams: Ints, stems: int) -> None:
    pair = 0
    for entry in range(len(columns)):
        if columns[entry] < 0:
            columns[entry] = stems + bigrams[pair]
            pair += 1
