"""Subtopics: communities of the lexical network."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.louvain import louvain
from comprehensum_shared.kernels.sparse import spread
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

MOST_FITTED = 2000
"""The network is quadratic, so a larger input is fitted on a sample of this many sentences."""
_RUN = 10  # neighbouring sentences are sampled together, to keep their transitions
_SMALLEST = 3
_MOST_SUBTOPICS = 40


def sample(corpus: Corpus) -> tuple[Ints, str]:
    """The sentences to fit on, in reading order, and the name of that path."""
    if len(corpus) <= MOST_FITTED:
        return corpus.numbers, "exact"
    starts = spread(len(corpus) // _RUN, MOST_FITTED // _RUN) * _RUN
    return (starts[:, None] + np.arange(_RUN)).ravel().astype(np.int32), "sampled-subtopics"


def communities(space: Space, sentences: Ints, neighbours: int) -> Ints:
    """Louvain communities, largest first. Those too small to be subtopics are pooled under -1."""
    from scipy.sparse import csr_array

    count, (others, weights) = len(sentences), space.neighbours(sentences, neighbours)
    if not weights.any():
        return np.zeros(count, np.int32)
    edges = np.nonzero(weights)
    network = csr_array((weights[edges], (edges[0], others[edges])), shape=(count, count))
    return by_size(louvain(network + network.T))


def by_size(labels: Ints) -> Ints:
    """Renumber from the largest, with -1 for tiny groups. If all are tiny, they make one subtopic."""
    sizes = np.bincount(labels[labels >= 0], minlength=1)
    kept = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes >= _SMALLEST), _MOST_SUBTOPICS)]
    if not len(kept):
        return np.zeros(len(labels), np.int32)
    numbers = np.full(len(sizes) + 1, -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return numbers[labels]
