"""Subtopics: communities of the lexical network, and what is central in each."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints, pointers
from comprehensum_shared.kernels.kmeans import spread
from comprehensum_shared.kernels.lexrank import lexrank
from comprehensum_shared.kernels.network import neighbours, shared_terms
from comprehensum_shared.kernels.sparse import Rows, group_sums, nearest, take_runs
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.tokens import Tokens

MOST_FITTED = 2000
"""The network is quadratic, so a larger input is fitted on a sample of this many sentences."""
_RUN = 10  # neighbouring sentences are sampled together, to keep their transitions
_NEIGHBOURS = 12
_SMALLEST = 3
_MOST_SUBTOPICS = 40


def sample(corpus: Corpus) -> tuple[Ints, str]:
    """The sentences to fit on, in reading order, and the name of that path."""
    if len(corpus) <= MOST_FITTED:
        return np.arange(len(corpus), dtype=np.int32), "exact"
    starts = spread(len(corpus) // _RUN, MOST_FITTED // _RUN) * _RUN
    return (starts[:, None] + np.arange(_RUN)).ravel().astype(np.int32), "sampled-subtopics"


def tokens_of(corpus: Corpus, sentences: Ints) -> Tokens:
    return Tokens(*take_runs(*corpus.tokens, sentences))


def communities(corpus: Corpus, sentences: Ints) -> Ints:
    """Louvain communities, largest first. Those too small to be subtopics are pooled under -1."""
    from scipy.sparse import csr_matrix
    from sknetwork.clustering import Louvain

    count = len(sentences)
    (vectors,) = shared_terms(corpus.vectors, [sentences])
    if not vectors.width:
        return np.zeros(count, np.int32)
    others, weights = neighbours(vectors, _NEIGHBOURS)
    edges = np.nonzero(weights)
    network = csr_matrix((weights[edges], (edges[0], others[edges])), shape=(count, count))
    louvain = Louvain(modularity="newman", sort_clusters=False, return_probs=False, return_aggregate=False)
    return by_size(louvain.fit_predict(network + network.T))


def by_size(labels: Ints) -> Ints:
    """Renumber from the largest, with -1 for tiny groups. If all are tiny, they make one subtopic."""
    sizes = np.bincount(labels[labels >= 0], minlength=1)
    kept = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes >= _SMALLEST), _MOST_SUBTOPICS)]
    if not len(kept):
        return np.zeros(len(labels), np.int32)
    numbers = np.full(len(sizes) + 1, -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return numbers[labels]


def extended(corpus: Corpus, sentences: Ints, labels: Ints) -> Ints:
    """Labels for the whole input: a sentence outside the sample joins the nearest subtopic's centroid."""
    if len(sentences) == len(corpus):
        return labels
    centroids = term_sums(corpus, sentences, labels).scaled(np.ones_like(corpus.idf), unit=True)
    every, cosines = nearest(corpus.vectors, centroids)
    every[cosines == 0] = -1
    every[sentences] = labels
    return every


def members(labels: Ints, count: int) -> list[Ints]:
    """Each subtopic's sentences, then those of none, so that a label of -1 indexes them."""
    groups = (labels % (count + 1)).astype(np.uint8)
    bounds = pointers(np.bincount(groups, minlength=count + 1))
    return np.split(np.argsort(groups, kind="stable").astype(np.int32), bounds[1:-1])


def centrality(corpus: Corpus, labels: Ints | None = None) -> Doubles:
    """Each sentence's LexRank within its subtopic, or else in the whole input. The mean is 1."""
    labels = np.zeros(len(corpus), np.int32) if labels is None else labels
    groups = [group for group in members(labels, labels.max() + 1) if len(group)]
    scores = np.zeros(len(corpus))
    for group, vectors in zip(groups, shared_terms(corpus.vectors, groups), strict=True):
        scores[group] = lexrank(vectors)
    return scores


def term_sums(corpus: Corpus, sentences: Ints, labels: Ints) -> Rows:
    """One row a subtopic: the sum of its sentences' vectors."""
    kept = labels >= 0
    return group_sums(corpus.vectors.take(sentences[kept]), labels[kept], int(labels.max()) + 1)
