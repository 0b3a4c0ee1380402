"""Maximize the scaled equation 4: over all candidates, or over a shortlist where they are many."""

from typing import Any

import numpy as np

from comprehensum.strategies.scaling import ScaledEquation, Tuning
from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.problem import NOTHING, upper_bound
from comprehensum_shared.optimize.task import Picks, Task

_MOST_TARGETS, _MOST_CELLS = 8000, 64_000_000
_MOST_EXACT = 4000  # the cosines of all pairs are quadratic
_SWAPS, _MORE_PICKS = 24, 1.1


def submodular_ci(task: Task, **settings: Any) -> Picks:
    def pick(candidates: Candidates) -> Picks:
        equation, pool = ScaledEquation(candidates, Tuning(**settings)), candidates.pool
        if len(pool) > min(candidates.most_listed, _MOST_EXACT):
            return _sampled(candidates, equation)
        objective = equation.on(pool, pool, equation.weights[pool])
        problem = candidates.problem(objective, equation.tuning.cost_exponent)
        solution = problem.greedy()
        bound = upper_bound(objective.at, solution.items, problem.costs, problem.capacity)
        return candidates.picks(solution, value=solution.value, upper_bound=bound)

    return first_that_fits(task, pick)


def _sampled(candidates: Candidates, equation: ScaledEquation) -> Picks:
    """Pick from a shortlist, with L1 estimated on a sample. The value and the bound stay exact."""
    task, scores = candidates.task, equation.at(NOTHING)[1]
    # The best overall; of each cluster, for minorities' subjects; and by the word, to fill the last gap.
    by_cluster = candidates.within_groups(scores, equation.clusters)
    best = candidates.shortlisted(scores, by_cluster, scores / (1 + task.corpus.sizes.words))

    # Each sentence is drawn in proportion to the most that it can contribute.
    stakes = np.cumsum(equation.weights * equation.caps)
    draws = min(_MOST_TARGETS, _MOST_CELLS // len(best.pool), len(task.corpus) // 2 + 2000)
    stake = stakes[-1] / draws
    targets, times = np.unique(np.searchsorted(stakes, (np.arange(draws) + 0.5) * stake), return_counts=True)
    weights = times * stake / np.maximum(equation.caps[targets], 1e-30)
    objective = equation.on(best.pool, targets.astype(np.int32), weights)
    problem = best.problem(objective, equation.tuning.cost_exponent)
    solution = problem.greedy()
    # Swaps win back what the shortlist loses. Many more picks would only reap CI's reward with fragments.
    solution = problem.improve(solution, _SWAPS, most_picks=_MORE_PICKS * len(solution.items))
    chosen, costs = best.pool[solution.items], task.budget.surface.known_costs()
    bound = None if costs is None else upper_bound(equation.at, chosen, costs, problem.capacity)
    return best.picks(solution, value=equation.at(chosen)[0], upper_bound=bound, path="sampled")
