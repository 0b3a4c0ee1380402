"""What a strategy may pick from, and what gives way when nothing fits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, union
from comprehensum_shared.errors import BudgetError
from comprehensum_shared.kernels.greedy import CopyIndex
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.optimize.budget import Budget
from comprehensum_shared.optimize.copies import index_copies
from comprehensum_shared.optimize.fitting import fitted_edits, room_lacking
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.ordering import reading_order
from comprehensum_shared.optimize.problem import NO_NEEDS, NOTHING, Problem, Solution
from comprehensum_shared.optimize.task import Picks, Task
from comprehensum_shared.signals.quality import SOUND, WORDLESS

_POOL_PER_PICK = 5
_TRIES_FOR_HEADINGS = 3
_CROWDING = 0.6  # of the budget


@dataclass(frozen=True, eq=False)
class Candidates:
    """Flags and scores cover the whole input. `costs`, `needs` and `copies` go by place in the `pool`."""

    task: Task
    admitted: Flags
    """Wanted, not too long, and of some quality."""
    eligible: Flags
    """Those of them that may be picked for their own sake. Any sentence may serve as context."""
    contexts: Runs | None
    listed: Ints
    """The sentences to choose among: the eligible ones, until they are shortlisted."""

    @cached_property
    def pool(self) -> Ints:
        """The listed sentences and their contexts, in the order of the input."""
        if self.contexts is None or len(self.listed) == len(self.eligible):
            return self.listed
        return union(self.listed, self.contexts.take(self.listed).ids)

    @cached_property
    def costs(self) -> Doubles:
        return self.task.budget.surface.costs(self.pool)

    @cached_property
    def needs(self) -> Runs:
        if self.contexts is None:
            return NO_NEEDS
        bounds, needed = self.contexts.take(self.pool)
        return Runs(bounds, np.searchsorted(self.pool, needed).astype(np.int32))

    @cached_property
    def copies(self) -> CopyIndex:
        return index_copies(self.task.corpus, self.pool)

    @cached_property
    def urgent(self) -> Ints:
        """Taken before all others, as far as they fit."""
        urgent = self.task.signals.urgent
        return urgent[self.eligible[urgent]]

    @property
    def most_listed(self) -> int:
        return int(self.task.least_pool + _POOL_PER_PICK * self.task.budget.expected_sentences)

    def shortlisted(self, *rankings: Doubles, also: Ints = NOTHING, most: int = 0) -> Self:
        """The best by each ranking. Several rankings overlap, so each gets half of a list."""
        size = (most or self.most_listed) // min(len(rankings), 2)
        if len(self.listed) <= size:
            return self
        best = [self._best(ranking, size) for ranking in rankings]
        return replace(self, listed=union(also, self.urgent[:size], *best))

    def within_groups(self, scores: Doubles, groups: Ints) -> Doubles:
        """Each score over its group's best, so that a small group reaches a shortlist. -1 is a group too."""
        best = np.full(groups.max() + 2, 1e-100)
        np.maximum.at(best, groups[self.eligible], scores[self.eligible])
        return scores / best[groups]

    def problem(self, objective: Objective, exponent: float) -> Problem:
        """For an objective over the pool."""
        capacity, eligible = self.task.budget.capacity, self.eligible[self.pool]
        problem = Problem(objective, self.costs, capacity, exponent, self.needs, self.copies, eligible)
        if len(self.urgent):
            problem.require(np.isin(self.pool, self.urgent))
        return problem

    def picks(self, solution: Solution, order: list[int] | None = None, **fields: Any) -> Picks:
        sentences = self.pool[solution.items]
        context = frozenset(sentences[solution.items != solution.taken_for].tolist())
        gains = dict(zip(sentences.tolist(), solution.gains.tolist(), strict=True))
        return Picks([order or reading_order(self.task.signals, sentences)], context, gains, **fields)

    def by_score(self, scores: Doubles) -> Picks:
        """The best sentences first, as long as they fit. Scores must not be negative."""
        best = self.shortlisted(scores)
        return best.picks(best.problem(Objective(modular=scores[best.pool]), exponent=0).greedy())

    def _best(self, scores: Doubles, size: int) -> Ints:
        if len(listed := self.distinct) <= size:
            return listed
        ranked = scores[listed]
        cut = np.partition(ranked, -size)[-size]
        return np.concatenate([listed[ranked > cut], listed[ranked == cut]])[:size]

    @cached_property
    def distinct(self) -> Ints:
        """The first of each set of sentences with the same terms, lest repeats crowd a shortlist."""
        return self.listed.take(intern(self.task.corpus.twins[self.listed].astype(np.uint64))[1])


def first_that_fits(
    task: Task,
    pick: Callable[[Candidates], Picks],
    *,
    max_context: int | None = None,
    whole_contexts: bool = True,
    general: bool = False,
    current: bool = False,
) -> Picks:
    """Pick under a strategy's wishes. Where nothing fits, they give way in this order:

    1. each sentence has its whole MIDC, of `max_context` at most;
    2. every sentence is `general`, not internal to its paper, and `current`, with no outdated figure;
    3. the task's bar on quality, with 1 and 2 in force again.
    """
    signals = task.signals
    unfit = signals.internal if general else np.zeros_like(signals.wanted)
    unfit = unfit | signals.outdated if current else unfit
    contexts, whole = None, ~unfit
    if max_context is not None:
        contexts, complete = signals.discourse.contexts(max_context, informed=signals.bearing is not None)
        contexts, complete = _sparing_answers(task, contexts, complete)
        if whole_contexts:
            whole &= complete & (contexts.sums(unfit) == 0) if unfit.any() else complete
    for bar in range(task.quality_bar, WORDLESS, -1):
        admitted = _admitted(task, bar)
        best = admitted & whole
        for eligible, brought in ((best, contexts), (admitted & ~unfit, None), (admitted, None)):
            listed = np.flatnonzero(eligible).astype(np.int32)
            candidates = Candidates(task, admitted, eligible, brought, listed)
            if len(listed) and (picks := pick(candidates)).sentences:
                return picks
    return Picks([])


def choose(task: Task, strategy: Callable[[Task], Picks]) -> Picks:
    """A strategy's picks, whose text keeps to the budget. Fragments stay out if the rest can fill it."""
    asked, surface = task.budget, task.budget.surface
    if not asked.holds(task.corpus.numbers[_admitted(task, SOUND)]):
        task = replace(task, quality_bar=SOUND)

    def edited(task: Task) -> Picks:
        picks = strategy(task)
        return replace(picks, edits=fitted_edits(task, picks))

    picks, tries = edited(task), 0
    # Without its heading a sentence may say the opposite, so room is made where none was planned.
    for _ in range(_TRIES_FOR_HEADINGS):
        if not (lacking := room_lacking(task, picks)):
            break
        shorter = replace(
            task, budget=Budget(surface, max(asked.spent(picks.sentences) - lacking - surface.gap, 0))
        )
        if not (again := strategy(shorter)).sentences:
            break
        picks = replace(again, edits=fitted_edits(task, again), upper_bound=picks.upper_bound)
    # A measure may charge more for joined sentences than for each alone. Each cut is a little deeper.
    while surface.measure and picks.sentences:
        if (length := surface.measure(surface.text(picks.paragraphs, picks.edits))) <= asked.limit:
            break
        lowered = replace(task, budget=asked.lowered(picks.sentences, length, 0.99 ** (2**tries - 1)))
        picks, tries = replace(edited(lowered), upper_bound=picks.upper_bound), tries + 1
    if picks.sentences:
        return picks
    wanted = task.corpus.numbers[task.signals.wanted]
    if surface.measure:
        wanted = wanted[np.argmin(task.corpus.sizes.chars[wanted], keepdims=True)]
    shortest = surface.lengths(wanted).min()
    if shortest <= asked.limit:
        raise BudgetError(
            f"no sentence that is worth quoting fits a budget of {asked.limit:g} {surface.unit}"
        )
    raise BudgetError(
        f"no sentence fits a budget of {asked.limit:g} {surface.unit}; the shortest has {shortest:g}"
    )


def _sparing_answers(task: Task, contexts: Runs, complete: Flags) -> tuple[Runs, Flags]:
    """A likely answer comes alone where its context would crowd out the others, or does not fit."""
    if not len(answers := task.signals.answers):
        return contexts, complete
    costs, theirs = task.budget.surface.costs, contexts.take(answers)
    spent = costs(answers) + np.diff(np.append(0, costs(theirs.ids).cumsum())[theirs.bounds])
    room, alone = task.budget.capacity * (_CROWDING if len(answers) > 1 else 1), np.zeros_like(complete)
    alone[answers] = ~complete[answers] | (spent > room)
    return contexts.only(~np.repeat(alone, np.diff(contexts.bounds))), complete | alone


def _admitted(task: Task, bar: int) -> Flags:
    return task.signals.wanted & task.budget.may_fit & (task.signals.quality >= bar)
