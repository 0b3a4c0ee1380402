"""How much of each sentence is new to the reader."""

from dataclasses import replace

import numpy as np

from comprehensum.focus.terms import beside, shared_terms
from comprehensum.inputs import Texts
from comprehensum_shared.arrays import Doubles, Flags
from comprehensum_shared.errors import InputError
from comprehensum_shared.task import Task
from comprehensum_shared.text.corpus import Corpus

_LEAST_NOVELTY = 0.5
_REVERSED_NOVELTY = 0.9
_FIGURE_TERMS = 2  # a new figure makes new bigrams on both sides; a reworded one, on one side


def without_known(task: Task, texts: Texts) -> Task:
    corpus, known = task.corpus, beside(task.corpus, texts)
    seen = shared_terms(corpus, known)
    novelty = _novelty(corpus, seen)
    # "45 dead" after "12 dead", or "not safe" after "safe", has hardly a new word and is news all the same.
    is_figure, terms = corpus.vocabulary.is_figure, corpus.terms
    figures = ~seen & (is_figure[terms.left] | is_figure[terms.right])
    changed = terms.counts.dot(figures.astype(np.float64)) >= _FIGURE_TERMS
    for negated in (False, True):
        seen_so = shared_terms(corpus, known, known.negated == negated)
        changed |= (corpus.negated == negated) & (_novelty(corpus, seen_so) >= _REVERSED_NOVELTY)
    novelty = np.maximum(novelty, _LEAST_NOVELTY * changed)
    eligible = task.eligible & (novelty >= _LEAST_NOVELTY)
    if not eligible.any():
        raise InputError("nothing in the input is new: the known text says it all")
    return replace(task, eligible=eligible, novelty=novelty, known_terms=seen)


def _novelty(corpus: Corpus, seen: Flags) -> Doubles:
    """The share of each sentence's tf-idf weight that lies in terms the reader has not seen."""
    vectors = corpus.vectors
    return vectors.dot((~seen).astype(np.float64)) / np.maximum(vectors.dot(np.ones(vectors.width)), 1e-9)
