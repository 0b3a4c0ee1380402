"""The optimizer as a library."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from comprehensum.matrices import as_indexes, as_numbers
from comprehensum.quotas import NO_QUOTAS, as_quotas
from comprehensum.solving import solve
from comprehensum_shared.arrays import Bytes
from comprehensum_shared.errors import OptionError
from comprehensum_shared.kernels.greedy import BARRED, OPEN
from comprehensum_shared.kernels.knapsack import knapsack
from comprehensum_shared.optimize.objectives import Objective


@dataclass(frozen=True, slots=True)
class Selection:
    indices: list[int]
    """The new picks, in the order of choosing."""
    gains: list[float]
    value: float
    """F of the picks together with those already chosen."""
    upper_bound: float
    """No selection within the budget and the constraints has a higher value than this."""
    evaluations: int
    """How many gains were computed."""
    path: str
    """"exact", or "graph" where only nearest neighbours were kept: gains, value and bound are the graph's."""


def select(
    objective: Objective,
    budget: float,
    *,
    costs: Any = None,
    chosen: Iterable[int] = (),
    exclude: Iterable[int] = (),
    groups: Any = None,
    quotas: Mapping[Any, int] | Sequence[int] | int | None = None,
) -> Selection:
    """Pick `budget` items, or items whose `costs` total at most `budget`. Ties go to the lowest index.

    Items already `chosen` count toward the value, but not the budget or a quota. Those in `exclude` are not
    picked. `groups` labels each item, and `quotas` gives the most picks for each label, or for all.

    For a monotone objective, the value is at least 1 − 1/e of the optimum under a count (lazy greedy), and at
    least half of it under costs (Greedy+Max), or under a count with quotas.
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
    size, capacity = len(objective.modular), float(budget)
    prices = objective.profile.unit_costs if costs is None else as_numbers(costs, "costs", size).copy()
    given, barred = as_indexes(chosen, "chosen", size), as_indexes(exclude, "exclude", size)
    limits = NO_QUOTAS if groups is None and quotas is None else as_quotas(groups, quotas, size)
    if objective.pending:
        fitting = capacity / prices.mean() if prices.any() else size
        fitting = min(fitting, size - len(barred), size if limits is NO_QUOTAS else limits.most.sum())
        objective = objective.suited(max(1, round(min(len(given) + fitting, size))))
    status: Bytes | int = OPEN
    if len(given) or len(barred):
        prices, status = prices.copy(), np.full(size, OPEN, np.uint8)
        prices[given], status[barred] = 0, BARRED
    steps = len(given) + ((size if costs is not None else min(size, int(budget))) or 1)
    run = solve(objective, (prices, capacity, 1.0, steps), status, given, limits, costs is not None)
    # F(S), and the most that the gains at S could add. Only for monotone F does that hold past the start.
    most_gain, profile = knapsack if limits is NO_QUOTAS else limits.most_gain, objective.profile
    bound, evaluations = run.first_value + most_gain(run.first_gains, prices, capacity), run.evaluations
    if profile.monotone:
        bound = min(bound, run.value + most_gain(run.last_gains, prices, capacity))
    if costs is not None and limits is not NO_QUOTAS:
        # Cheap items can use up a quota, so gains are also tried without regard to cost.
        other = solve(objective, (prices, capacity, 0.0, steps), status, given, limits, False)
        run, evaluations = other if other.value > run.value else run, evaluations + other.evaluations
    return Selection(run.picks, run.gains, run.value, max(bound, run.value), evaluations, profile.path)
