"""Stemmed unigrams and bigrams, counted by sentence."""

from functools import partial
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags, Ints, Offsets, pointers
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import BLOCK_ROWS, Rows, Runs, merged
from comprehensum_shared.kernels.threads import in_blocks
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
    stems, words = len(vocabulary.stems), tokens.sums(vocabulary.stem_of >= 0).astype(np.int64)
    pair_bounds = pointers(np.maximum(words - 1, 0))
    bounds = pointers(words) + pair_bounds
    columns, pairs = np.empty(bounds[-1], np.int32), np.empty((pair_bounds[-1], 2), np.int32)
    listing = partial(_list_terms, tokens, vocabulary.stem_of, Runs(bounds, columns), pair_bounds, pairs)
    in_blocks(listing, len(words), BLOCK_ROWS)
    bigrams, first = intern_pairs(pairs)
    in_blocks(
        partial(_fill_bigrams, Runs(bounds, columns), pair_bounds, bigrams, stems), len(words), BLOCK_ROWS
    )
    unigrams, pairs = np.arange(stems, dtype=np.int32), pairs.take(first, axis=0)
    left, right = np.concatenate([unigrams, pairs[:, 0]]), np.concatenate([unigrams, pairs[:, 1]])
    del pairs, bigrams, listing  # at a million sentences, the peak of memory is here
    counts = merged(Rows(bounds, columns, np.ones(len(columns), np.float32), len(left)))
    return Terms(counts, left, right, stems, vocabulary.is_stop.take(left) & vocabulary.is_stop.take(right))


@kernel
def _list_terms(
    tokens: Runs, stem_of: Ints, terms: Runs, pair_bounds: Offsets, pairs: Ints, start: int, stop: int
) -> None:
    """List each sentence's stems, with a -1 wherever a bigram's id will go."""
    columns, size, pair = terms.ids, terms.bounds[start], pair_bounds[start]
    for sentence in range(start, stop):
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


@kernel
def _fill_bigrams(
    terms: Runs, pair_bounds: Offsets, bigrams: Ints, stems: int, start: int, stop: int
) -> None:
    columns, pair = terms.ids, pair_bounds[start]
    for entry in range(terms.bounds[start], terms.bounds[stop]):
        if columns[entry] < 0:
            columns[entry] = stems + bigrams[pair]
            pair += 1
