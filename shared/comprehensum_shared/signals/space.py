"""How sentences compare: similarity, neighbours, centrality and clusters."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, pointers
from comprehensum_shared.kernels.lexrank import lexrank
from comprehensum_shared.kernels.network import linking_terms, neighbours
from comprehensum_shared.kernels.sparse import Rows, group_sums, nearest, similarity, spread
from comprehensum_shared.signals.word_vectors import MODEL, WordVectors
from comprehensum_shared.text.corpus import Corpus

_MOST_ROUNDS = 4
_MOST_TO_FIT = 6000


@dataclass(frozen=True, eq=False)
class Space:
    """One vector of length 1 a sentence, so that products are cosines."""

    vectors: Rows
    models: Path | None = None

    def word_vectors(self, corpus: Corpus) -> Floats:
        """What each form of a text means. Outside English that is not known, and all are 0."""
        if corpus.language.code != "en":
            return np.zeros((len(corpus.vocabulary.forms), 1), np.float32)
        vocabulary = corpus.vocabulary
        return vocabulary.entries.recall(MODEL.load_as(WordVectors, self.models).of, (vocabulary.lowered,))

    def is_common_word(self, word: str) -> bool:
        """Whether this English word, in lower case, is one of those that have a vector of their own."""
        return MODEL.load_as(WordVectors, self.models).pieces.is_whole(word)

    def similarity(self, sentences: Ints, targets: Ints, weights: Doubles | None = None) -> Floats:
        """Sentences by targets, each target times its weight."""
        rows, columns = self.vectors.take(sentences), self.vectors.take(targets)
        return similarity(rows, columns if weights is None else columns.weighted(weights))

    def reach(self, weights: Doubles) -> Doubles:
        """Σ_j weight_j · cos(i, j) for each i. As X·(Xᵀ·weights), it needs no N×N matrix."""
        return self.vectors.dot(self.vectors.column_sums(weights))

    def neighbours(self, sentences: Ints, count: int) -> tuple[Ints, Floats]:
        """Among these sentences, the places of each one's nearest, and the cosines. Unused places hold 0."""
        return neighbours(next(linking_terms(self.vectors, [sentences])), count)

    def centrality(self, labels: Ints | None = None) -> Doubles:
        """Each sentence's LexRank within its group, or else in the whole input. The mean is 1."""
        labels = np.zeros(self.vectors.height, np.int32) if labels is None else labels
        groups = [group for group in members(labels, labels.max() + 1) if len(group)]
        scores = np.zeros(len(labels))
        for group, vectors in zip(groups, linking_terms(self.vectors, groups), strict=True):
            scores[group] = lexrank(vectors)
        return scores

    def sums(self, sentences: Ints, labels: Ints) -> Rows:
        """One row a group: the sum of its sentences' vectors. The label -1 is no group."""
        kept = labels >= 0
        return group_sums(self.vectors.take(sentences[kept]), labels[kept], int(labels.max()) + 1)

    def extended(self, sentences: Ints, labels: Ints) -> Ints:
        """Labels for the whole input: any other sentence joins the nearest group's centroid, or else none."""
        if len(sentences) == self.vectors.height:
            return labels
        centroids = self.sums(sentences, labels).scaled(np.ones(self.vectors.width, np.float32), unit=True)
        every, cosines = nearest(self.vectors, centroids)
        every[cosines == 0] = -1
        every[sentences] = labels
        return every

    def kmeans(self, sentences: Ints, count: int) -> Ints:
        """Each one's cluster. Centroids start spread over the input, and a large input fits a sample."""
        fitted = self.vectors.take(sentences[spread(len(sentences), _MOST_TO_FIT)])
        # A term of one sentence alone would only tie that sentence to its first cluster.
        shared = (fitted.column_counts() > 1).astype(np.float32)
        fitted = fitted.scaled(shared)
        centroids = fitted.take(spread(fitted.height, count)).scaled(shared, unit=True)
        labels = nearest(fitted, centroids)[0]
        for _ in range(_MOST_ROUNDS):
            centroids = group_sums(fitted, labels, centroids.height).scaled(shared, unit=True)
            labels, before = nearest(fitted, centroids)[0], labels
            if np.array_equal(labels, before):
                break
        return labels if len(sentences) == fitted.height else nearest(self.vectors, centroids)[0][sentences]


def members(labels: Ints, count: int) -> list[Ints]:
    """The places of each of under 255 groups, then those of none, so that a label of -1 indexes them."""
    groups = (labels % (count + 1)).astype(np.uint8)
    bounds = pointers(np.bincount(groups, minlength=count + 1))
    return np.split(np.argsort(groups, kind="stable").astype(np.int32), bounds[1:-1])
