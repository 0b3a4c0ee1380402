"""How much of each sentence is new to the reader."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.corpus import Corpus

LEAST_NOVELTY = 0.5
_REVERSED_NOVELTY = 0.9
_FIGURE_TERMS = 2  # a new figure makes new bigrams on both sides; a reworded one, on one side


def novelty(corpus: Corpus, known: Corpus, seen: Flags) -> Doubles:
    """`seen` flags the terms that the known text holds."""
    shares = _unseen_share(corpus, seen)
    # "45 dead" after "12 dead", or "not safe" after "safe", has hardly a new word and is news all the same.
    is_figure, terms = corpus.vocabulary.is_figure, corpus.terms
    figures = ~seen & (is_figure[terms.left] | is_figure[terms.right])
    changed = terms.counts.dot(figures.astype(np.float64)) >= _FIGURE_TERMS
    for negated in (False, True):
        seen_so = corpus.terms_shared_with(known, known.negated == negated)
        changed |= (corpus.negated == negated) & (_unseen_share(corpus, seen_so) >= _REVERSED_NOVELTY)
    shares[changed] = np.maximum(shares[changed], LEAST_NOVELTY)
    if shares.max() < LEAST_NOVELTY:
        raise InputError("nothing in the input is new: the known text says it all")
    return shares


def _unseen_share(corpus: Corpus, seen: Flags) -> Doubles:
    """The share of each sentence's tf-idf weight that lies in terms the reader has not seen."""
    vectors = corpus.vectors
    return vectors.dot((~seen).astype(np.float64)) / np.maximum(vectors.dot(np.ones(vectors.width)), 1e-9)
