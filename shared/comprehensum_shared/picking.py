"""From a task to an optimizer's problem, and from its solution back to picks."""

from dataclasses import replace

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.copies import Copies
from comprehensum_shared.objective import Objective, modular
from comprehensum_shared.optimizer import Problem, Solution
from comprehensum_shared.ordering import reading_order
from comprehensum_shared.task import Picks, Task

_LEAST_POOL = 2000
_POOL_PER_PICK = 5


def pool_size(task: Task) -> int:
    """How many candidates a shortlist holds."""
    return int(_LEAST_POOL + _POOL_PER_PICK * task.budget.expected_sentences())


def shortlist(task: Task, scores: Doubles, size: int) -> Ints:
    """The best candidates, in the order of the input. Exact repeats, which score alike, count once."""
    candidates = task.candidates
    if len(candidates) <= size:
        return candidates
    candidates = task.distinct_candidates
    ranked = scores[candidates]
    if len(ranked) <= size:
        return candidates
    cut = np.partition(ranked, -size)[-size]
    tied = candidates[ranked == cut][: size - np.count_nonzero(ranked > cut)]
    return np.sort(np.concatenate([candidates[ranked > cut], tied]))


def against_group_best(task: Task, scores: Doubles, groups: Ints) -> Doubles:
    """Each score over that of its group's best candidate, so that a small group reaches a shortlist too.

    Sentences of the group -1 count as one more group.
    """
    best = np.full(groups.max() + 2, 1e-100)
    np.maximum.at(best, groups[task.eligible], scores[task.eligible])
    return scores / best[groups]


def pose(task: Task, pool: Ints, objective: Objective, exponent: float) -> Problem:
    """Choose among the pool's sentences within the budget, with no near copies."""
    prints = Copies(task.corpus, pool).prints
    costs = task.budget.costs(pool)
    return Problem(objective, costs, task.budget.capacity, exponent, prints=prints, open=task.eligible[pool])


def picks_of(task: Task, pool: Ints, solution: Solution) -> Picks:
    sentences = pool[solution.items]
    return Picks(
        [reading_order(task, sentences.tolist())],
        context=frozenset(sentences[solution.items != solution.taken_for].tolist()),
        gains=dict(zip(sentences.tolist(), solution.gains.tolist(), strict=True)),
        value=solution.value,
    )


def by_score(task: Task, scores: Doubles) -> Picks:
    """The best sentences first, as long as they fit. Scores must not be negative."""
    pool = shortlist(task, scores, pool_size(task))
    solution = pose(task, pool, modular(scores[pool].astype(np.float64)), exponent=0).greedy()
    return replace(picks_of(task, pool, solution), value=None)
