"""Cover the concepts that a person's summary would hold, with sentences that come with their context."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from comprehensum.strategies.coherent.answering import answering, padding
from comprehensum.strategies.coherent.composing import compose
from comprehensum.strategies.coherent.coverage import concept_coverage
from comprehensum.strategies.coherent.latest import with_latest, without_clashes
from comprehensum.strategies.coherent.minutes import minutes, wants_minutes
from comprehensum.strategies.coherent.sections import emphasis, with_sections
from comprehensum.strategies.coherent.shortlist import shortlisted
from comprehensum.strategies.coherent.tuning import Tuning
from comprehensum.strategies.coherent.worth import concept_worth
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.objectives import Objective
from comprehensum_shared.optimize.paragraphs import in_paragraphs
from comprehensum_shared.optimize.problem import upper_bound
from comprehensum_shared.optimize.task import Picks, Task
from comprehensum_shared.signals.table import Signals


def coherent(task: Task, **settings: Any) -> Picks:
    if wants_minutes(task):
        return minutes(task, Tuning(**settings))
    tuning, bearing = Tuning.of(task, **settings), task.signals.bearing
    worth = concept_worth(task, tuning) if bearing is None or bearing.breadth else None
    limit = task.context_limit(tuning.max_context, least=2, sentences_a_step=6)
    tuning, selective = tuning._replace(max_context=limit), not task.comes_back_whole(current=True)
    composed = selective and (bearing is None or bearing.breadth * bearing.reach >= tuning.least_reach)
    if composed and bearing is not None:
        tuning = tuning._replace(caution=tuning.caution * tuning.query_caution)
    pick = partial(_pick, worth=worth, composed=composed, tuning=tuning)
    contexts = limit if selective else None
    picks = first_that_fits(task, pick, max_context=contexts, whole_contexts=not composed, current=True)
    return replace(in_paragraphs(task, picks), figures=task.signals.figures)


def clarity(signals: Signals, with_context: bool, composed: bool, tuning: Tuning) -> Doubles:
    """How much of a sentence's content counts: less where it may dangle, or strays from the focus."""
    corpus, bearing = signals.corpus, signals.bearing
    clear: Doubles = np.ones(len(corpus))
    if not composed:
        clear -= signals.discourse.risk if with_context else signals.discourse.pointing
    if signals.independence is not None and len(corpus.documents) > 1:
        clear[signals.internal] *= tuning.own_paper
    clear **= tuning.caution
    if bearing is not None and bearing.terms is not None:
        # A query that most sentences touch needs no steering beyond the weights. A narrow one does.
        clear *= bearing.relevance ** np.interp(bearing.reach, tuning.query_breadths, tuning.query_powers)
    return clear if signals.novelty is None else clear * signals.novelty**tuning.novelty_power


def _pick(candidates: Candidates, worth: Floats | None, composed: bool, tuning: Tuning) -> Picks:
    """With a query only the most relevant sentences are candidates, so there is no need of a shortlist."""
    task, bearing = candidates.task, candidates.task.signals.bearing
    over = task.corpus.numbers if bearing is None else candidates.pool
    content = _content(candidates, over, worth, composed, tuning)
    exact = bearing is not None or len(over) <= candidates.most_listed
    among = candidates if exact else shortlisted(candidates, content, over, tuning.cost_exponent)
    if exact:
        objective = content.among(over.searchsorted(among.pool).astype(np.int32))
    else:
        objective = _content(candidates, among.pool, worth, composed, tuning)
    breadth = 1 if bearing is None else bearing.breadth
    exponent = breadth * tuning.cost_exponent + (1 - breadth) * tuning.answer_exponent
    surface = task.budget.surface
    costs = surface.costs(over) if exact else surface.known_costs()
    if composed:
        picks, finalists, edited_costs = compose(among, objective, tuning._replace(cost_exponent=exponent))
        if costs is not None:
            np.minimum.at(costs, over.searchsorted(finalists), edited_costs)
    else:
        if bearing is not None:
            objective += padding(bearing, among.pool, tuning)
        problem = among.problem(without_clashes(objective, task.signals.figures, among.pool), exponent)
        solution = problem.improve(problem.best_opening(tuning.openings), tuning.drops)
        picks = among.picks(solution, value=solution.value)
    chosen = over.searchsorted(list(picks.gains)).astype(np.int32)
    bound = None if costs is None else upper_bound(content.at, chosen, costs, task.budget.capacity)
    return replace(picks, upper_bound=bound, term_weights=worth, path="exact" if exact else "shortlist")


def _content(
    candidates: Candidates, over: Ints, worth: Floats | None, composed: bool, tuning: Tuning
) -> Objective:
    """What these sentences tell: of the input's concepts, and of the answer to a query."""
    signals, concepts = candidates.task.signals, None
    if worth is not None:
        terms = signals.corpus.terms
        clear = clarity(signals, candidates.contexts is not None, composed, tuning)
        counts = terms.counts if len(over) == len(clear) else terms.counts.take(over)
        concepts = concept_coverage(
            counts, terms.stems, worth, (clear * emphasis(candidates.task))[over], tuning
        )
        concepts = with_sections(concepts, signals, over, worth, clear, tuning)
        concepts = with_latest(concepts, signals, over, tuning)
    if signals.bearing is None:
        assert concepts is not None
        return concepts
    return answering(signals.bearing, over, signals.novelty, concepts, tuning)
