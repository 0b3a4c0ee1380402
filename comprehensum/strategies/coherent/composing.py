"""Choose with the whole summary in view: its opening first, then the rest as they would read after it.

    F(S) = content(S) − u·caution·(μ·Σ_{j∈S} flaw_j + ν·Σ_{i<j∈S} repeat_ij)

flaw_j is −log P(sentence j has none), less what is usual among those that fit.
u is what a sentence adds toward the end of the budget, so one that is likelier to annoy than to inform is
left out, and its room stays empty if there is no better. A bad flaw or a plain repeat is not worth any gain.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from comprehensum.strategies.coherent.latest import without_clashes
from comprehensum.strategies.coherent.placing import Setting
from comprehensum.strategies.coherent.sections import earliness, opens
from comprehensum.strategies.coherent.shortlist import shortlisted
from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.kernels.greedy import CUT
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.optimize.paragraphs import room_for_breaks
from comprehensum_shared.optimize.placing import Placed
from comprehensum_shared.optimize.problem import Problem, Solution
from comprehensum_shared.optimize.scouting import scout
from comprehensum_shared.optimize.task import Picks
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
    problem: Problem


def compose(candidates: Candidates, content: Objective, tuning: Tuning) -> Composed:
    """`content` is over the candidates' pool. Edits are slow to find, so only finalists are read for them."""
    reader = candidates.task.signals.reader(candidates.pool)
    odds = _opening_odds(candidates, content, reader, tuning)
    finalists = _finalists(candidates, content, reader, odds, tuning)
    places = candidates.pool.searchsorted(finalists.pool).astype(np.int32)
    setting = Setting(finalists, reader.among(finalists.pool), tuning)
    objective = without_clashes(content.among(places), candidates.task.signals.figures, finalists.pool)
    composer = _Composer(setting, objective, tuning)
    if not (drafts := [composer.draft(opener) for opener in composer.openers(odds[places])]):
        return Composed(Picks([]), finalists.pool, finalists.costs)
    _, opener, solution, placed, _ = composer.revised(max(drafts, key=lambda draft: draft.merit))
    picks = finalists.picks(solution, setting.in_order(solution.items, opener, placed), value=solution.value)
    return Composed(picks, finalists.pool, placed.costs)


def _opening_odds(candidates: Candidates, content: Objective, reader: Reader, tuning: Tuning) -> Doubles:
    task, pool = candidates.task, candidates.pool
    well = (
        opens(task.signals, reader, tuning) ** (tuning.opens_power * min(tuning.caution, 1))
        * candidates.eligible[pool]
    )
    well *= candidates.costs <= task.budget.capacity  # a measure's costs were not known before
    tells = content.alone / np.maximum(candidates.costs, 1e-9) ** tuning.opener_exponent
    odds: Doubles = well * tells * earliness(task.signals, pool, tuning)
    return odds


def _finalists(
    candidates: Candidates, content: Objective, reader: Reader, opening_odds: Doubles, tuning: Tuning
) -> Candidates:
    """The likeliest openers, the sentences after them, and the best of the rest as they would follow."""
    task, pool = candidates.task, candidates.pool
    also, clean = scout(task.corpus, reader, opening_odds, tuning.finalist_openers)
    scouted = content.among(
        np.arange(len(pool), dtype=np.int32), clean ** min(tuning.caution, tuning.scouting)
    )
    also = also[candidates.listed.take(candidates.listed.searchsorted(also), mode="clip") == also]
    most = int(tuning.finalists + task.budget.expected_sentences)
    return shortlisted(candidates, scouted, pool, tuning.cost_exponent, most=most, also=also)


class _Composer:
    def __init__(self, setting: Setting, content: Objective, tuning: Tuning) -> None:
        self._setting, self._content, self._tuning = setting, content, tuning
        self._plain = setting.finalists.problem(content, tuning.cost_exponent)
        self._plain.capacity -= room_for_breaks(setting.finalists.task.budget)
        self._urgent = np.isin(setting.finalists.pool, setting.finalists.urgent)
        self._alone, plain = setting.place(None), self._plain.greedy()
        self._unit, self._most = _last_gain(plain, self._plain.costs), plain.first_gains.max()
        self._opens_well = opens(setting.finalists.task.signals, setting.reader, tuning) * self._alone.clean
        self._opens_well *= earliness(setting.finalists.task.signals, setting.finalists.pool, tuning)

    def openers(self, odds: Doubles) -> list[int]:
        fits = self._setting.may_open(self._alone)
        if (fits & self._urgent).any():
            fits &= self._urgent
        tuning, wellness = self._tuning, self._opens_well**self._tuning.caution
        fits &= wellness >= tuning.least_opening * wellness[fits].max(initial=0)
        order = np.argsort(-(odds * self._alone.clean**tuning.caution)[fits], kind="stable")
        is_long = self._setting.finalists.task.budget.expected_sentences > tuning.most_to_redraft
        return list(np.flatnonzero(fits)[order[: 1 if is_long else tuning.openers]].tolist())

    def draft(self, opener: int) -> _Draft:
        problem, placed = self._posed(opener, np.array([opener], np.int32))
        solution = problem.best_opening(self._tuning.openings)
        bonus = self._tuning.caution * self._tuning.opening * self._unit * self._opens_well[opener]
        return _Draft(solution.value + bonus, opener, solution, placed, problem)

    def revised(self, draft: _Draft) -> _Draft:
        """Keep the better half, and choose the rest again in view of all that it introduces."""
        _, opener, solution, placed, problem = draft
        own = solution.items[solution.items == solution.taken_for]
        if len(own) >= self._tuning.least_to_revise:
            problem, placed = self._posed(opener, own[: (len(own) + 1) // 2], placed)
        return draft._replace(solution=problem.best_opening(self._tuning.last_openings), placed=placed)

    def _posed(self, opener: int, settled: Ints, before: Placed | None = None) -> tuple[Problem, Placed]:
        tuning, placed = self._tuning, self._setting.place(opener, settled, before)
        flaws = self._flaws(placed)
        flaws[self._urgent] = flaws[opener] = 0
        repeats = self._setting.reader.repeats(placed.ranks)
        chances = np.minimum(repeats.values * tuning.caution, 1)
        prices = np.where(chances > tuning.worst_repeat, self._most, tuning.repeats * self._unit * chances)
        penalty = Objective(
            Term(CUT, repeats._replace(values=prices.astype(np.float32))),
            modular=-tuning.flaws * self._unit * flaws,
        )
        problem = replace(
            self._plain, objective=self._content + penalty, costs=placed.costs, needs=placed.needs
        )
        problem.open, problem.required = placed.open & (flaws < tuning.worst_flaw), settled
        if self._urgent.any():
            problem.require(self._urgent & placed.open)
        return problem, placed

    def _flaws(self, placed: Placed) -> Doubles:
        """Where every sentence has faults, as in speech, the least faulty must still be taken."""
        surprises = -np.log(placed.clean + 1e-9)
        count = min(self._setting.finalists.task.budget.expected_sentences, int(placed.open.sum()))
        usual = np.sort(surprises[placed.open])[: int(count / 2) + 1].max(initial=0)
        flaws: Doubles = self._tuning.caution * np.maximum(surprises - usual, 0)
        return flaws


def _last_gain(plain: Solution, costs: Doubles) -> float:
    """What a sentence of the usual length adds in the second half of a summary."""
    half = len(plain.items) // 2
    return float(plain.gains[half:].sum() / max(costs[plain.items[half:]].sum(), 1e-9) * costs.mean())
