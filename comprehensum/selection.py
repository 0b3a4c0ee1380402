"""The optimizer as a library."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from comprehensum.matrices import as_numbers
from comprehensum_shared.arrays import Ints
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.knapsack import knapsack
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.problem import NOTHING, Problem


@dataclass(frozen=True, slots=True)
class Selection:
    indices: list[int]
    """The new picks, in the order of choosing."""
    gains: list[float]
    value: float
    """F of the picks together with those already chosen."""
    upper_bound: float
    """No selection within the budget has a higher value than this."""
    evaluations: int
    """How many gains were computed."""
    path: str
    """"exact", or "graph" where only nearest neighbours were kept: gains, value and bound are the graph's."""


def select(
    objective: Objective, budget: float, *, costs: Any = None, chosen: Iterable[int] = ()
) -> Selection:
    """Pick `budget` items, or items whose `costs` total at most `budget`. Ties go to the lowest index.

    For a monotone objective, the value is at least 1 − 1/e of the optimum under a count (lazy greedy), and at
    least half of it under costs (Greedy+Max). Items already `chosen` count toward the value and cost nothing.
    """
    if not isinstance(objective, Objective):
        raise OptionError(f"expected one of comprehensum.objectives, not {type(objective).__name__}")
    if (
        not isinstance(budget, (int, float, Real))
        or not 0 <= budget < np.inf
        or (costs is None and budget % 1)
    ):
        raise OptionError(
            f"budget must be a count, or with costs a finite number of 0 or more, not {budget!r}"
        )
    prices = np.ones(len(objective)) if costs is None else as_numbers(costs, "costs", len(objective)).copy()
    given = _indexes(chosen, len(objective))
    if objective.pending:
        fitting = budget / prices.mean() if prices.any() else len(prices)
        objective = objective.suited(max(1, round(min(len(given) + fitting, len(prices)))))
    if len(given):
        prices[given] = 0
    solution = Problem(objective, prices, budget).greedy(given, augment=costs is not None)
    gains = solution.gains.tolist()
    bound = sum(gains[: len(given)]) + knapsack(solution.first_gains, prices, budget)
    if objective.monotone:
        bound = min(bound, solution.value + knapsack(solution.stale_gains, prices, budget))
    return Selection(
        solution.items[len(given) :].tolist(),
        gains[len(given) :],
        solution.value,
        max(bound, solution.value),
        solution.evaluations,
        objective.path,
    )


def _indexes(chosen: Iterable[int], size: int) -> Ints:
    listed = list(chosen)
    for index in listed:
        if not isinstance(index, int | np.integer) or isinstance(index, bool) or not 0 <= index < size:
            raise InputError(f"chosen must hold indexes from 0 to {size - 1}, not {index!r}")
    return np.array(list(dict.fromkeys(listed)), np.int32) if listed else NOTHING
