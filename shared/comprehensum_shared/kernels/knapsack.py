"""The fractional knapsack, which turns marginal gains into a bound on the optimum."""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.kernels.jit import kernel


def knapsack(gains: Doubles, costs: Doubles, capacity: float) -> float:
    """The most gain that fits when items may be taken in part. One that cannot fit whole is left out."""
    return _knapsack(gains, costs, float(capacity), np.empty((len(gains) + 1, 2)))


@kernel
def _knapsack(gains: Doubles, costs: Doubles, capacity: float, heap: Doubles) -> float:
    """The heap holds (gain a unit of cost, cost) of the best items so far that just fill it, worst on top."""
    size, held, free = 0, 0.0, 0.0
    for item in range(len(gains)):
        gain, cost = gains[item], costs[item]
        if gain <= 0 or cost > capacity or (held >= capacity and size and gain <= heap[1, 0] * cost):
            continue
        if cost == 0:
            free += gain
            continue
        size, held = size + 1, held + cost
        at = size
        while at > 1 and heap[at // 2, 0] > gain / cost:
            heap[at, 0], heap[at, 1], at = heap[at // 2, 0], heap[at // 2, 1], at // 2
        heap[at, 0], heap[at, 1] = gain / cost, cost
        while size > 1 and held - heap[1, 1] >= capacity:
            held, size, at = held - heap[1, 1], size - 1, 1
            density, cost = heap[size + 1, 0], heap[size + 1, 1]
            while 2 * at <= size:
                child = 2 * at + (2 * at < size and heap[2 * at + 1, 0] < heap[2 * at, 0])
                if density <= heap[child, 0]:
                    break
                heap[at, 0], heap[at, 1], at = heap[child, 0], heap[child, 1], child
            heap[at, 0], heap[at, 1] = density, cost
    for at in range(1, size + 1):
        free += heap[at, 0] * heap[at, 1]
    return free - (held - capacity) * heap[1, 0] if held > capacity else free
