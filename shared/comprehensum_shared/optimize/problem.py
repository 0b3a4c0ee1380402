"""Maximize an objective under a budget: greedy, local search, and a bound on the optimum."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints
from comprehensum_shared.kernels import greedy as kernels
from comprehensum_shared.kernels.greedy import NO_COPIES, CopyIndex
from comprehensum_shared.kernels.greedy import NO_NEEDS as NO_NEEDS
from comprehensum_shared.kernels.greedy import NOTHING as NOTHING
from comprehensum_shared.kernels.knapsack import knapsack
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.objectives import Objective

_SEARCHED_PICKS = 1200


class Solution(NamedTuple):
    items: Ints
    """In the order of taking."""
    taken_for: Ints
    """For each item, itself or the item that needed it."""
    gains: Doubles
    value: float
    evaluations: int
    first_gains: Doubles
    """What each affordable item would have added at the start."""


@dataclass(slots=True, eq=False)
class Problem:
    objective: Objective
    costs: Doubles
    capacity: float
    exponent: float = 1.0
    """r in the greedy rule, gain / cost^r."""
    needs: Runs = NO_NEEDS
    copies: CopyIndex = NO_COPIES
    open: Flags | None = None
    """Items that may be taken for their own sake; all, by default."""
    required: Ints | None = None
    """Items that every solution starts with. They must fit."""
    _needed_by: Runs = field(default=NO_NEEDS, init=False)

    def greedy(self, chosen: Ints = NOTHING, *, without: int | None = None) -> Solution:
        """Start from `chosen`, which must fit."""
        ledger = status, _, table, picks = kernels.new_ledger(self.objective.packed, self._status)
        if without is not None:
            status[without] = kernels.BARRED
        count, evaluations, _, value = self._run(self._after_the_required(chosen), ledger)
        taken = picks[0, :count], picks[1, :count], table[kernels.PICK_GAIN, :count]
        return Solution(*taken, value, evaluations, table[kernels.FIRST_GAIN])

    def require(self, wanted: Flags) -> None:
        """Add to what is required as many of these as fit."""
        first = replace(self, open=wanted).greedy()
        self.required = first.items[first.items == first.taken_for]

    def best_opening(self, openings: int) -> Solution:
        """The best of plain greedy, and greedy after each of the items that gain most at the start."""
        best = self.greedy()
        gains, most, winner = best.first_gains, best.value, None
        tried = (-gains).argsort(kind="stable")[
            : min(_affordable(openings, best), np.count_nonzero(gains > 0))
        ]
        ledger, start = (
            kernels.new_ledger(self.objective.packed),
            self._after_the_required(np.zeros(1, np.int32)),
        )
        for start[-1] in tried.tolist():
            ledger[0][:] = self._status
            if (value := self._run(start, ledger)[-1]) > most + 1e-9 * abs(most):  # not the same picks again
                most, winner = value, start[-1:].copy()
        return best if winner is None else self.greedy(winner)

    def improve(self, solution: Solution, trials: int, most_picks: float = np.inf) -> Solution:
        """Local search: drop a pick and the context that only it needs, refill, and keep what is better.

        It stops when no drop helps, or after `trials` drops. The weakest picks go first.
        """
        untried = self._weakest_last(solution)
        for _ in range(_affordable(trials, solution)):
            if not untried:
                break
            dropped = untried.pop()
            own = solution.items[solution.items == solution.taken_for]
            trial = self.greedy(own[own != dropped], without=dropped)
            if trial.value <= solution.value * (1 + 1e-9):
                continue
            # With the dropped pick barred, room that it alone fits would stay empty.
            trial = self.greedy(trial.items[trial.items == trial.taken_for])
            if len(trial.items) <= most_picks:
                solution, untried = trial, self._weakest_last(trial)
        return solution

    @property
    def _status(self) -> Flags | int:
        return kernels.OPEN if self.open is None else self.open

    def _after_the_required(self, chosen: Ints) -> Ints:
        return chosen if self.required is None else np.concatenate([self.required, chosen])

    def _run(self, chosen: Ints, ledger: kernels.Ledger) -> tuple[int, int, float, float]:
        size = len(self.costs)
        if self._needed_by is NO_NEEDS and self.needs is not NO_NEEDS:
            self._needed_by = self.needs.transposed(size)
        rules = self.costs, float(self.capacity), float(self.exponent), len(chosen) + size
        links = self._needed_by, self.copies
        return kernels.greedy(self.objective.packed[:], rules, ledger, chosen, self.needs, links, None, None)

    def _weakest_last(self, solution: Solution) -> list[int]:
        own = solution.items == solution.taken_for
        density = solution.gains[own] / np.maximum(self.costs[solution.items[own]], 1e-9)
        picks: list[int] = solution.items[own][np.argsort(-density, kind="stable")].tolist()
        return picks if self.required is None else [pick for pick in picks if pick not in self.required]


def _affordable(runs: int, solution: Solution) -> int:
    """Each run takes every pick again, and one pick matters less among many. So a long summary gets fewer."""
    return min(runs, _SEARCHED_PICKS // max(len(solution.items), 1))


def upper_bound(
    at: Callable[[Ints], tuple[float, Doubles]], chosen: Ints, costs: Doubles, capacity: float
) -> float:
    """For monotone F and any S, the optimum is at most F(S) plus the best knapsack of the gains at S.

    `at(S)` gives F(S) and those gains, or more. This tries no items, the first half of `chosen`, and all.
    """
    prefixes = map(at, (NOTHING, chosen[: len(chosen) // 2], chosen))
    return min(value + knapsack(gains, costs, capacity) for value, gains in prefixes)
