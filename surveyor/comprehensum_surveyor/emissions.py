"""Each subtopic's bigram language model.

p_s(w | v) = (c_s(v w) + β·p_s(w)) / (c_s(v) + β)    p_s(w) = (c_s(w) + μ·p(w)) / (n_s + μ)

A model fitted on a sentence would always claim it back, so it is scored with its fold left out.
"""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints, Offsets, pointers
from comprehensum_shared.kernels.intern import intern, intern_pairs
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.subtopics import tokens_of

BIGRAM_SMOOTHING = 500.0
UNIGRAM_SMOOTHING = 1000.0
_TINY = 1e-200


class Bigrams(NamedTuple):
    """Sentence s is the words from `bounds[s]` to `bounds[s + 1]`. The rest are each word's count slots."""

    bounds: Offsets
    word: Ints
    history: Ints
    """The word before it, or the start of the sentence."""
    pair: Ints
    slots: int


def read_bigrams(corpus: Corpus, sentences: Ints) -> Bigrams:
    """These sentences' stems, stop words included."""
    forms = tokens_of(corpus, sentences)
    stems = corpus.vocabulary.stem_of[forms.ids]
    bounds = pointers((stems >= 0).astype(np.int32))[forms.bounds]
    word, distinct = intern(stems[stems >= 0].astype(np.uint64))
    history, start = np.roll(word, 1), len(distinct)
    history[bounds[:-1][np.diff(bounds) > 0]] = start
    pair, pairs = intern_pairs(np.column_stack([history, word]))
    return Bigrams(bounds, word, history + start, pair + 2 * start + 1, 2 * start + 1 + len(pairs))


def log_emissions(text: Bigrams, folds: Offsets, states: Ints, count: int) -> Doubles:
    """log p_s(sentence), sentences by states. Fold f is the sentences from `folds[f]` to `folds[f + 1]`.

    A sentence whose state is -1 is scored but not counted.
    """
    counted = np.repeat(states >= 0, np.diff(text.bounds))
    background = np.bincount(text.word, counted) + 1.0
    out = np.zeros((len(states), count))
    counts, sizes = np.zeros((text.slots, count), np.int32), np.zeros(count)
    prior = UNIGRAM_SMOOTHING * background / background.sum()
    _score(
        text, folds, states, prior, UNIGRAM_SMOOTHING, BIGRAM_SMOOTHING, counts, sizes, np.empty(count), out
    )
    return out


@subkernel
def _count(
    text: Bigrams, start: int, stop: int, states: Ints, step: int, counts: Ints, sizes: Doubles
) -> None:
    for sentence in range(start, stop):
        state = states[sentence]
        if state >= 0:
            for at in range(text.bounds[sentence], text.bounds[sentence + 1]):
                counts[text.word[at], state] += step
                counts[text.history[at], state] += step
                counts[text.pair[at], state] += step
                sizes[state] += step


@kernel
def _score(
    text: Bigrams,
    folds: Offsets,
    states: Ints,
    prior: Doubles,
    mu: float,
    beta: float,
    counts: Ints,
    sizes: Doubles,
    product: Doubles,
    out: Doubles,
) -> None:
    _count(text, 0, len(states), states, 1, counts, sizes)
    for fold in range(len(folds) - 1):
        _count(text, folds[fold], folds[fold + 1], states, -1, counts, sizes)
        for sentence in range(folds[fold], folds[fold + 1]):
            for state in range(len(sizes)):
                product[state] = 1.0
            for at in range(text.bounds[sentence], text.bounds[sentence + 1]):
                word, history, pair = text.word[at], text.history[at], text.pair[at]
                for state in range(len(sizes)):
                    unigram = (counts[word, state] + prior[word]) / (sizes[state] + mu)
                    product[state] *= (counts[pair, state] + beta * unigram) / (counts[history, state] + beta)
                    if product[state] < _TINY:  # logarithms are slow, so take one only before an underflow
                        out[sentence, state] += np.log(product[state])
                        product[state] = 1.0
            for state in range(len(sizes)):
                out[sentence, state] += np.log(product[state])
        _count(text, folds[fold], folds[fold + 1], states, 1, counts, sizes)
