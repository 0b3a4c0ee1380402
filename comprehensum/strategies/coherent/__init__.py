"""Cover the concepts that a person's summary would hold, with sentences that come with their context."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from comprehensum.strategies.coherent.answering import answering
from comprehensum.strategies.coherent.coverage import concept_coverage
from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum.strategies.coherent.worth import concept_worth
from comprehensum_shared.arrays import Doubles, Floats
from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.problem import Problem, Solution, upper_bound
from comprehensum_shared.optimize.task import Picks, Task
from comprehensum_shared.signals.query import Bearing
from comprehensum_shared.signals.table import Signals

_FEW_SENTENCES = 20  # added to the input's, or any query would be broad in a short text
_SCOUTED_BUDGETS = 3


def coherent(task: Task, **settings: Any) -> Picks:
    tuning, selective = Tuning(**settings), not task.comes_back_whole()
    worth = None
    if (bearing := task.signals.bearing) is None:
        worth = concept_worth(task, tuning)
        pick = partial(_cover, worth=worth, tuning=tuning)
    else:
        if bearing.breadth:
            worth = concept_worth(task, tuning)
        pick = partial(_answer, bearing=bearing, worth=worth, tuning=tuning)
    limit = task.context_limit(tuning.max_context, least=2, sentences_a_step=6)
    return first_that_fits(
        task,
        pick,
        max_context=limit if selective and tuning.contexts else None,
        worth=worth if selective and tuning.bars_filler else None,
    )


def clarity(signals: Signals, with_context: bool, tuning: Tuning) -> Doubles:
    """How much of a sentence's content counts: less where it may dangle, or strays from the focus."""
    corpus, bearing = signals.corpus, signals.bearing
    risk = signals.discourse.risk if with_context else signals.discourse.pointing
    clear: Doubles = 1.0 - risk.astype(float)
    if signals.independence is not None:
        clear *= signals.independence**tuning.alone_power
        if len(corpus.documents) > 1:
            clear[signals.internal] *= tuning.own_paper
    clear **= tuning.caution
    if bearing is not None and bearing.terms is not None:
        # A query that most sentences touch needs no steering beyond the weights. A narrow one does.
        touched = np.count_nonzero(corpus.terms.counts.dot(bearing.terms.astype(float)))
        breadth = touched / (len(clear) + _FEW_SENTENCES)
        clear *= bearing.relevance ** np.interp(breadth, tuning.query_breadths, tuning.query_powers)
    return clear if signals.novelty is None else clear * signals.novelty**tuning.novelty_power


def _cover(candidates: Candidates, worth: Floats, tuning: Tuning) -> Picks:
    task, terms = candidates.task, candidates.task.corpus.terms
    clear = clarity(task.signals, candidates.contexts is not None, tuning)
    objective = whole = concept_coverage(terms.counts, terms.stems, worth, clear, tuning)
    if exact := len(task.corpus) <= candidates.most_listed:
        among = replace(candidates, listed=task.corpus.numbers)
    else:
        among = _shortlisted(candidates, whole, tuning.cost_exponent)
        counts = terms.counts.take(among.pool)
        objective = concept_coverage(counts, terms.stems, worth, clear[among.pool], tuning)
    problem = among.problem(objective, tuning.cost_exponent)
    solution = _search(problem, tuning)
    costs = problem.costs if exact else task.budget.surface.known_costs()
    chosen = among.pool[solution.items]
    bound = None if costs is None else upper_bound(whole.at, chosen, costs, problem.capacity)
    path = "exact" if exact else "shortlist"
    return among.picks(solution, value=solution.value, upper_bound=bound, term_weights=worth, path=path)


def _answer(candidates: Candidates, bearing: Bearing, worth: Floats | None, tuning: Tuning) -> Picks:
    """Only the most relevant sentences are candidates, so there is no need of a shortlist."""
    signals, pool, concepts = candidates.task.signals, candidates.pool, None
    if worth is not None:
        terms, clear = signals.corpus.terms, clarity(signals, candidates.contexts is not None, tuning)
        concepts = concept_coverage(terms.counts.take(pool), terms.stems, worth, clear[pool], tuning)
    objective = answering(bearing, pool, signals.novelty, concepts, tuning)
    exponent = bearing.breadth * tuning.cost_exponent + (1 - bearing.breadth) * tuning.answer_exponent
    problem = candidates.problem(objective, exponent)
    solution = _search(problem, tuning)
    bound = upper_bound(objective.at, solution.items, problem.costs, problem.capacity)
    return candidates.picks(solution, value=solution.value, upper_bound=bound, term_weights=worth)


def _search(problem: Problem, tuning: Tuning) -> Solution:
    return problem.improve(problem.best_opening(tuning.openings), tuning.drops)


def _shortlisted(candidates: Candidates, whole: Objective, exponent: float) -> Candidates:
    """The picks of a longer summary, and the best first and last picks."""
    words = np.maximum(candidates.task.corpus.sizes.words, 1.0)
    room = _SCOUTED_BUDGETS * candidates.task.budget.expected_sentences * float(words.mean())
    scouted = Problem(whole, words, room, exponent, open=candidates.eligible).greedy().items
    first, last = (whole.at(scouted[: len(scouted) // _SCOUTED_BUDGETS * part])[1] for part in (0, 1))
    return candidates.shortlisted(first, first / words, last / words**exponent, also=scouted)
