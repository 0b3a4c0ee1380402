"""F(S) = L1(S) + λ1·R1(S) + λ2·CI(S)

Lin and Bilmes's coverage and diversity (ACL 2011), with a bias toward sentences that stand alone.
"""

from dataclasses import replace

import numpy as np

from comprehensum_shared import objective as equations
from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.kmeans import kmeans
from comprehensum_shared.kernels.sparse import Rows, similarity
from comprehensum_shared.objective import Objective
from comprehensum_shared.optimizer import upper_bound
from comprehensum_shared.picking import against_group_best, picks_of, pool_size, pose, shortlist
from comprehensum_shared.task import Picks, Task
from comprehensum_shared.text.corpus import Corpus

# The papers' constants suit a news cluster, where a sentence's cosines sum to about 4, the root of their
# mean is about 1/8, and 4 sentences fit. L1 and R1 are scaled down to that, or they would drown CI.
_NEWS_REACH, _NEWS_REWARD, _NEWS_PICKS = 4.0, 0.125, 4.0
_SATURATION_GROWTH = 0.7
_SENTENCES_A_CLUSTER, _MOST_CLUSTERS = 5, 300
_STOP_WEIGHT = 0.45
_QUERY_WEIGHT = 2.0
COST_EXPONENT = 0.07

_MOST_TARGETS, _MOST_CELLS = 8000, 64_000_000
_SWAPS, _MORE_PICKS = 24, 1.1


def submodular(task: Task, **parameters: float) -> Picks:
    return submodular_ci(task, independence=0, **parameters)


def submodular_ci(task: Task, *, cost_exponent: float = COST_EXPONENT, **weights: float) -> Picks:
    equation, size = Equation(task, **weights), pool_size(task)
    pool = targets = task.candidates
    if len(pool) > size:
        return _sampled(equation, size, cost_exponent)
    problem = pose(task, pool, equation.on(pool, targets, equation.weights[targets]), cost_exponent)
    solution = problem.greedy()
    bound = upper_bound(problem.objective.at, solution.items, problem.costs, problem.capacity)
    return replace(picks_of(task, pool, solution), upper_bound=bound)


def _vectors(corpus: Corpus) -> Rows:
    """tf-idf with stop words kept at a lower weight: how a sentence is put counts, as well as its subject."""
    weights = corpus.idf.copy()
    weights[: corpus.terms.stems][corpus.vocabulary.is_stop] *= _STOP_WEIGHT
    return corpus.terms.counts.scaled(weights, unit=True)


class Equation:
    """The objective over the whole input, held without an N×N matrix: sums of cosines are X·(Xᵀ·1)."""

    def __init__(
        self, task: Task, saturation: float = 7.0, diversity: float = 6.0, independence: float = 1.4
    ) -> None:
        self.task, self.vectors = task, _vectors(task.corpus)
        candidates, eligible = task.candidates, task.eligible.astype(np.float64)
        means = self._sums(eligible) / len(candidates)
        # α = a / N: a sentence is covered by `a` average picks. That grows with the summary, but more slowly,
        # so that a long summary gets past the main subjects.
        growth = (task.budget.expected_sentences() / _NEWS_PICKS) ** _SATURATION_GROWTH
        self.caps = saturation * growth * means
        # What covering each sentence is worth.
        self.weights = eligible if task.focus is None else eligible * task.focus**2
        reach = (self.weights * means).sum()
        if reach > _NEWS_REACH or (task.focus is not None and reach > 0):  # a focus has no scale of its own
            self.weights *= _NEWS_REACH / reach
        self.reach = self._sums(self.weights)
        self.rewards = self.reach * _NEWS_REWARD**2 / _NEWS_REACH * diversity**2
        self.clusters = np.zeros(len(eligible), np.int32)
        count = min(1 + len(candidates) // _SENTENCES_A_CLUSTER, _MOST_CLUSTERS)
        self.clusters[candidates] = kmeans(task.corpus.vectors, candidates, count)
        self.bias = np.zeros(len(eligible))
        if task.independence is not None:
            self.bias += independence * task.independence
        if task.relevance is not None:
            self.bias += _QUERY_WEIGHT * task.relevance

    def _sums(self, by_sentence: Doubles) -> Doubles:
        return self.vectors.dot(self.vectors.column_sums(by_sentence))

    def _without_coverage(self, pool: Ints | slice) -> Objective:
        return equations.diversity(self.clusters[pool], self.rewards[pool]) + equations.modular(
            self.bias[pool]
        )

    def on(self, pool: Ints, targets: Ints, weights: Doubles) -> Objective:
        """F for picks from the pool, with L1 summed over these targets."""
        cosines = similarity(self.vectors.take(pool), self.vectors.take(targets).weighted(weights))
        return equations.coverage(cosines, self.caps[targets] * weights) + self._without_coverage(pool)

    def at(self, chosen: Ints) -> tuple[float, Doubles]:
        """F(chosen) over every sentence, and for each sentence its gain or more."""
        value, gains = self._without_coverage(slice(None)).at(chosen)
        covered = self.vectors.dot(self.vectors.take(chosen).column_sums())
        gains += self._sums(self.weights * (covered < self.caps)) if len(chosen) else self.reach
        gains[chosen] = 0
        return value + float(
            (self.weights * np.minimum(covered, self.caps)).sum()
        ), gains * self.task.eligible


def _sampled(equation: Equation, size: int, cost_exponent: float) -> Picks:
    """Pick from a shortlist, with L1 estimated on a sample. The value and the bound stay exact."""
    task = equation.task
    scores = equation.reach + np.sqrt(equation.rewards) + equation.bias
    # The best overall; of each cluster, for minorities' subjects; and by the word, to fill the last gap.
    rankings = (
        scores,
        against_group_best(task, scores, equation.clusters),
        scores / (1 + task.corpus.sizes.words),
    )
    pool = np.unique(np.concatenate([shortlist(task, ranking, size // 2) for ranking in rankings]))

    # Each sentence is drawn in proportion to the most that it can contribute.
    stakes = np.cumsum(equation.weights * equation.caps)
    draws = min(_MOST_TARGETS, _MOST_CELLS // len(pool), len(task.corpus) // 2 + 2000)
    stake = stakes[-1] / draws
    targets, times = np.unique(np.searchsorted(stakes, (np.arange(draws) + 0.5) * stake), return_counts=True)
    weights = times * stake / np.maximum(equation.caps[targets], 1e-30)
    problem = pose(task, pool, equation.on(pool, targets.astype(np.int32), weights), cost_exponent)
    solution = problem.greedy()
    # Swaps win back what the shortlist loses. Many more picks would only reap CI's reward with fragments.
    solution = problem.improve(solution, _SWAPS, most_picks=_MORE_PICKS * len(solution.items))
    chosen, costs = pool[solution.items], task.budget.known_costs()
    return replace(
        picks_of(task, pool, solution),
        value=equation.at(chosen)[0],
        upper_bound=None if costs is None else upper_bound(equation.at, chosen, costs, problem.capacity),
        path="sampled",
    )
