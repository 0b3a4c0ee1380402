"""What we add to equation 4: constants that carry it to any size of input and summary, and a focus."""

from dataclasses import dataclass

import numpy as np

from comprehensum.strategies.submodular_ci import coverage, diversity, equation_4, independence
from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.signals.space import Space

# The papers' constants suit a news cluster, where a sentence's cosines sum to about 4, the root of their
# mean is about 1/8, and 4 sentences fit. L1 and R1 are scaled down to that, or they would drown CI.
_NEWS_REACH, _NEWS_REWARD, _NEWS_PICKS = 4.0, 0.125, 4.0


@dataclass(frozen=True)
class Tuning:
    """Chosen by ROUGE on DUC-2003, among the settings that dangle little on GUM."""

    saturation: float = 7.0  # a in α = a / N: a sentence is covered by this many average picks
    saturation_growth: float = 0.7  # a grows more slowly than the summary, to get past the main subjects
    diversity: float = 6.0  # λ1
    independence: float = 1.4  # λ2
    relevance: float = 2.0  # the weight of a fourth term, with a query
    cost_exponent: float = 0.07  # CI rewards each sentence, so a larger r fills the summary with fragments
    stop_weight: float = 0.45  # stop words stay in the cosines: how a sentence is put counts too
    cluster_size: int = 5
    most_clusters: int = 300  # N / 5 clusters would take quadratic time


class ScaledEquation:
    """Its numbers for every sentence of the input, held without an N×N matrix."""

    def __init__(self, candidates: Candidates, tuning: Tuning) -> None:
        task, listed, self.tuning = candidates.task, candidates.listed, tuning
        corpus, signals, self.eligible = task.corpus, task.signals, candidates.eligible.astype(np.float64)
        idf = corpus.idf.copy()
        idf[: corpus.terms.stems][corpus.vocabulary.is_stop] *= tuning.stop_weight
        self.space = Space(corpus.terms.counts.scaled(idf, unit=True))
        means = self.space.reach(self.eligible) / len(listed)
        growth = (task.budget.expected_sentences / _NEWS_PICKS) ** tuning.saturation_growth
        self.caps = tuning.saturation * growth * means
        self.weights = signals.focused(self.eligible, power=2)  # what covering each sentence is worth
        reach = (self.weights * means).sum()
        if reach > (_NEWS_REACH if signals.focus is None else 0):  # a focus has no scale of its own
            self.weights = self.weights * (_NEWS_REACH / reach)
        self.reach = self.space.reach(self.weights)
        self.rewards = self.reach * _NEWS_REWARD**2 / _NEWS_REACH
        self.clusters = np.zeros(len(corpus), np.int32)
        count = min(1 + len(listed) // tuning.cluster_size, tuning.most_clusters)
        self.clusters[listed] = signals.space.kmeans(listed, count)
        self.alone = np.zeros(len(corpus)) if signals.independence is None else signals.independence
        self.relevance = np.zeros(len(corpus)) if signals.relevance is None else signals.relevance

    def on(self, pool: Ints, targets: Ints, weights: Doubles) -> Objective:
        """F for picks from the pool, with L1 summed over these targets."""
        cosines = self.space.similarity(pool, targets, weights)
        return self._with(coverage(cosines, self.caps[targets] * weights), pool)

    def at(self, chosen: Ints) -> tuple[float, Doubles]:
        """F(chosen) over every sentence, and for each sentence its gain or more."""
        value, gains = self._with(Objective(modular=np.zeros(len(self.caps))), slice(None)).at(chosen)
        covered = self.space.vectors.dot(self.space.vectors.take(chosen).column_sums())
        gains += self.space.reach(self.weights * (covered < self.caps)) if len(chosen) else self.reach
        gains[chosen] = 0
        return value + float((self.weights * np.minimum(covered, self.caps)).sum()), gains * self.eligible

    def _with(self, l1: Objective, pool: Ints | slice) -> Objective:
        r1, ci = diversity(self.clusters[pool], self.rewards[pool]), independence(self.alone[pool])
        paper = equation_4(l1, r1, ci, self.tuning.diversity, self.tuning.independence)
        return paper + Objective(modular=self.tuning.relevance * self.relevance[pool])
