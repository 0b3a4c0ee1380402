"""Lin and Bilmes's objective (ACL 2011), and the same with a bias toward sentences that stand alone."""

from dataclasses import replace

import numpy as np

from comprehensum_shared.kernels.kmeans import kmeans
from comprehensum_shared.kernels.sparse import similarity
from comprehensum_shared.objective import coverage, modular
from comprehensum_shared.objective import diversity as cluster_diversity
from comprehensum_shared.picking import picks_of, pose
from comprehensum_shared.task import Picks, Task


def submodular(task: Task, **parameters: float) -> Picks:
    return submodular_ci(task, independence=0, **parameters)


def submodular_ci(
    task: Task,
    *,
    saturation: float = 1.2,
    diversity: float = 6,
    independence: float = 2,
    cost_exponent: float = 0,
) -> Picks:
    pool = task.candidates[:3000]
    vectors = task.corpus.vectors.take(pool)
    w = similarity(vectors, vectors)
    means = w.mean(axis=1, dtype=np.float64)
    objective = coverage(w, saturation * task.budget.expected_sentences() * means)
    objective += diversity * cluster_diversity(kmeans(vectors, 1 + len(pool) // 5), means)
    if task.independence is not None:
        objective += independence * modular(task.independence[pool].astype(np.float64))
    problem = pose(task, pool, objective, cost_exponent)
    solution = problem.greedy()
    return replace(picks_of(task, pool, solution), upper_bound=problem.upper_bound(solution))
