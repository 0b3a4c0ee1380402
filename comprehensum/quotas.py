"""The most picks that each group of items may have."""

from typing import Any, NamedTuple

import numpy as np

from comprehensum.matrices import as_labels
from comprehensum_shared.arrays import Doubles, Ints, pointers
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.greedy import NOTHING, SLACK
from comprehensum_shared.kernels.knapsack import knapsack


class Quotas(NamedTuple):
    groups: Ints
    """Of each item."""
    most: Ints
    """For each group."""

    def most_gain(self, gains: Doubles, costs: Doubles, capacity: float) -> float:
        """No items within the quotas and the capacity have gains that sum to more."""
        gains = np.where((costs <= capacity * SLACK) & (self.most[self.groups] > 0), np.maximum(gains, 0), 0)
        order = np.lexsort((-gains, self.groups))
        groups = self.groups[order]
        best = order[np.arange(len(order)) - pointers(np.bincount(groups))[groups] < self.most[groups]]
        if len(set(costs[gains > 0].tolist())) < 2:  # then no item is better than one that gains more
            return knapsack(gains[best], costs[best], capacity)
        return min(knapsack(gains, costs, capacity), float(gains[best].sum()))


NO_QUOTAS = Quotas(NOTHING, NOTHING)


def as_quotas(groups: Any, quotas: Any, size: int) -> Quotas:
    """A group that a dict or a list leaves out has no limit."""
    if groups is None or quotas is None:
        raise OptionError("give both groups and quotas, or neither")
    labels, numbers = as_labels(groups, "groups", size)
    places = {label: place for place, label in enumerate(labels)}
    most = np.bincount(numbers, minlength=len(labels)).astype(np.int32)
    if isinstance(quotas, list | tuple | np.ndarray):
        quotas = dict(enumerate(quotas))
    for label, quota in (quotas if hasattr(quotas, "items") else dict.fromkeys(labels, quotas)).items():
        if label not in places:
            raise InputError(f"quotas names {label!r}, which is not one of the groups")
        if not isinstance(quota, int | np.integer) or isinstance(quota, bool) or quota < 0:
            raise OptionError(
                "quotas must be a count of 0 or more, or a dict or list of such counts by group"
            )
        most[places[label]] = min(int(quota), most[places[label]])
    return Quotas(numbers, most)
