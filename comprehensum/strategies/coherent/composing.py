"""Choose with the whole summary in view: its opening first, then the rest as they would read after it.

    F(S) = content(S) − u·(μ·Σ_{j∈S} flaw_j + ν·Σ_{i<j∈S} repeat_ij)

A sentence's content counts in proportion to its chance of having no flaw. u is what one more sentence would
add at the end of the budget, so a pick that is likelier to annoy than to inform is left out.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from comprehensum.strategies.coherent.placing import Placed, Setting
from comprehensum.strategies.coherent.shortlist import shortlisted
from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.greedy import CUT
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.optimize.ordering import story_ranks
from comprehensum_shared.optimize.problem import Problem, Solution
from comprehensum_shared.optimize.task import Picks
from comprehensum_shared.signals.reader.given import Standing
from comprehensum_shared.signals.reader.model import Reader


class Composed(NamedTuple):
    picks: Picks
    finalists: Ints
    costs: Doubles
    """The finalists', with their edits."""


class _Draft(NamedTuple):
    merit: float
    opener: int
    solution: Solution
    placed: Placed


def compose(candidates: Candidates, content: Objective, tuning: Tuning) -> Composed:
    """`content` is over the candidates' pool. Edits are slow to find, so only finalists are read for them."""
    reader = candidates.task.signals.reader(candidates.pool)
    finalists = _finalists(candidates, content, reader, tuning)
    places = candidates.pool.searchsorted(finalists.pool).astype(np.int32)
    setting = Setting(finalists, reader.among(finalists.pool), tuning)
    composer = _Composer(setting, content.among(places, np.ones(len(places))), tuning)
    drafts = [composer.draft(opener, merit) for opener, merit in composer.openers()]
    if not drafts:
        return Composed(Picks([]), finalists.pool, finalists.costs)
    _, opener, solution, placed = composer.revised(max(drafts, key=lambda draft: draft.merit))
    picks = finalists.picks(solution, setting.in_order(solution.items, opener, placed), value=solution.value)
    return Composed(picks, finalists.pool, placed.costs)


def _finalists(candidates: Candidates, content: Objective, reader: Reader, tuning: Tuning) -> Candidates:
    corpus, pool, expected = (
        candidates.task.corpus,
        candidates.pool,
        candidates.task.budget.expected_sentences,
    )
    openings = _opening_odds(content, reader, candidates.costs, tuning) * candidates.eligible[pool]
    openers = pool[np.argsort(-openings, kind="stable")[: tuning.finalist_openers]]
    opener = int(pool.searchsorted(openers[0]))
    standing = Standing(story_ranks(corpus, pool, opener), np.array([opener], np.int32))
    clean = np.prod(1 - np.array(reader.flaws(standing)), axis=0)
    scouted = content.among(np.arange(len(pool), dtype=np.int32), clean**tuning.scout_power)
    sequels = np.intersect1d(openers + 1, candidates.listed)
    most, also = int(tuning.finalists + expected), np.append(openers, sequels)
    return shortlisted(candidates, scouted, pool, tuning.cost_exponent, most=most, also=also)


def _opening_odds(content: Objective, reader: Reader, costs: Doubles, tuning: Tuning) -> Doubles:
    gains = content.at(np.zeros(0, np.int32))[1]
    odds: Doubles = reader.opens * gains / np.maximum(costs, 1e-9) ** (tuning.cost_exponent / 2)
    return odds


class _Composer:
    def __init__(self, setting: Setting, content: Objective, tuning: Tuning) -> None:
        self._setting, self._content, self._tuning = setting, content, tuning
        self._all = np.arange(len(content), dtype=np.int32)
        self._plain = setting.finalists.problem(content, tuning.cost_exponent)
        self._urgent, self._unit = np.isin(setting.finalists.pool, setting.finalists.urgent), 0.0

    def openers(self) -> list[tuple[int, float]]:
        """The likeliest, each with its chance of opening well."""
        setting, alone = self._setting, self._setting.place(None)
        fits = setting.may_open(alone)
        if (fits & self._urgent).any():
            fits &= self._urgent
        chances = setting.reader.opens * alone.clean
        odds = _opening_odds(self._content, setting.reader, alone.costs, self._tuning) * alone.clean
        best = np.flatnonzero(fits)[np.argsort(-odds[fits], kind="stable")[: self._tuning.openers]]
        return [(place, float(chances[place])) for place in best.tolist()]

    def draft(self, opener: int, chance: float) -> _Draft:
        solution, placed = self._solve(opener, np.array([opener], np.int32))
        return _Draft(solution.value + self._tuning.opening * self._unit * chance, opener, solution, placed)

    def revised(self, draft: _Draft) -> _Draft:
        """Keep the better half, and choose the rest again in view of all that it introduces."""
        solution = draft.solution
        own = solution.items[solution.items == solution.taken_for]
        if len(own) < 3 or not self._tuning.revises:
            return draft
        solution, placed = self._solve(draft.opener, own[: (len(own) + 1) // 2], draft.placed)
        return draft._replace(solution=solution, placed=placed)

    def _solve(self, opener: int, settled: Ints, before: Placed | None = None) -> tuple[Solution, Placed]:
        tuning, placed = self._tuning, self._setting.place(opener, settled, before)
        clean = placed.clean
        content = self._content.among(self._all, clean**tuning.clean_power)
        problem = replace(self._plain, objective=content, costs=placed.costs, needs=placed.needs)
        problem.open, problem.required = placed.open, settled
        if self._urgent.any():
            problem.require(self._urgent & placed.open)
        self._unit = self._unit or _last_gain(problem)
        # Where every sentence has faults, as in speech, the least faulty must still be taken.
        enough = int(self._setting.finalists.task.budget.expected_sentences)
        usual = np.sort(clean[placed.open])[::-1][: enough + 1].min(initial=1)
        flaws = np.maximum(1 - clean / max(usual, 1e-9), 0) + (1 - usual) * tuning.floor
        flaws[self._urgent] = flaws[opener] = 0
        repeats = Term(CUT, self._setting.repeats, weight=tuning.repeats * self._unit)
        problem.objective = content + Objective(repeats, modular=-tuning.flaws * self._unit * flaws)
        return problem.improve(problem.best_opening(tuning.openings), tuning.drops), placed


def _last_gain(problem: Problem) -> float:
    """What a sentence of the usual length adds in the second half of a summary."""
    plain = problem.greedy()
    half, costs = len(plain.items) // 2, problem.costs
    return float(plain.gains[half:].sum() / max(costs[plain.items[half:]].sum(), 1e-9) * costs.mean())
