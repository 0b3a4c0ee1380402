"""Each subtopic's bigram language model.

p_s(w | v) = (c_s(v w) + β·p_s(w)) / (c_s(v) + β)    p_s(w) = (c_s(w) + μ·p(w)) / (n_s + μ)

A model fitted on a sentence would always claim it back, so it is scored with its fold left out.
"""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints, Offsets
from comprehensum_shared.kernels.intern import intern, intern_pairs
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.tuning import Tuning

_TINY = 1e-200
_Priors = tuple[Doubles, float, float]  # μ·p(w), μ and β
_Tables = tuple[Ints, Doubles, Doubles]  # by state: each slot's count, n_s, and the running product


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
    forms, stem_of = corpus.tokens.take(sentences), corpus.vocabulary.stem_of
    bounds, words = forms.only(stem_of[forms.ids] >= 0)
    word, distinct = intern(stem_of[words].astype(np.uint64))
    history, start = np.roll(word, 1), len(distinct)
    history[bounds[:-1][np.diff(bounds) > 0]] = start
    pair, pairs = intern_pairs(np.column_stack([history, word]))
    return Bigrams(bounds, word, history + start, pair + 2 * start + 1, 2 * start + 1 + len(pairs))


def log_emissions(text: Bigrams, folds: Offsets, states: Ints, count: int, tuning: Tuning) -> Doubles:
    """log p_s(sentence), sentences by states. Fold f is the sentences from `folds[f]` to `folds[f + 1]`.

    A sentence whose state is -1 is scored but not counted.
    """
    counted = np.repeat(states >= 0, np.diff(text.bounds))
    background = np.bincount(text.word, counted) + 1.0
    out = np.zeros((len(states), count))
    mu, beta = float(tuning.unigram_smoothing), float(tuning.bigram_smoothing)
    tables = np.zeros((text.slots, count), np.int32), np.zeros(count), np.empty(count)
    _score(text, folds, states, (mu * background / background.sum(), mu, beta), tables, out)
    return out


@subkernel
def _count(text: Bigrams, start: int, stop: int, states: Ints, step: int, tables: _Tables) -> None:
    counts, sizes, _ = tables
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
    text: Bigrams, folds: Offsets, states: Ints, priors: _Priors, tables: _Tables, out: Doubles
) -> None:
    (prior, mu, beta), (counts, sizes, product) = priors, tables
    _count(text, 0, len(states), states, 1, tables)
    for fold in range(len(folds) - 1):
        _count(text, folds[fold], folds[fold + 1], states, -1, tables)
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
        _count(text, folds[fold], folds[fold + 1], states, 1, tables)
