"""Cover the concepts that a person's summary would hold, with sentences that come with their context."""

from dataclasses import replace

import numpy as np

from comprehensum.concepts.coverage import concept_coverage
from comprehensum.concepts.worth import concept_worth, is_filler
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.kernels.greedy import Needs
from comprehensum_shared.kernels.sparse import take_runs
from comprehensum_shared.objective import Objective
from comprehensum_shared.optimizer import Problem, upper_bound
from comprehensum_shared.picking import picks_of, pool_size, pose, shortlist
from comprehensum_shared.task import Picks, Task
from comprehensum_surveyor.self_reference import refers_to_own_paper

_ALONE_POWER, _NOVELTY_POWER, _OWN_PAPER = 0.03, 1.5, 0.85
_QUERY_BREADTHS, _QUERY_POWERS, _FEW_SENTENCES = (0.1, 0.35), (0.6, 0.0), 20
OPENINGS, DROPS = 6, 24
_SCOUTED_BUDGETS = 3


def coherent(
    task: Task, *, max_context: int | None = None, caution: float = 1.0, cost_exponent: float = 0.8
) -> Picks:
    corpus, worth = task.corpus, concept_worth(task)
    if max_context is None:
        max_context = task.context_limit(least=2, sentences_a_step=6)
    if task.focus is not None or not task.budget.holds_all(np.arange(len(corpus), dtype=np.int32)):
        contexts = task.discourse.contexts(max_context)
        whole = replace(task, eligible=task.eligible & contexts.complete & ~is_filler(task, worth))
        picks = _cover(whole, contexts, worth, clarity(task, task.discourse.risk, caution), cost_exponent)
        if picks.sentences:
            return picks
    # Everything fits, or else no sentence does together with its context.
    return _cover(task, None, worth, clarity(task, task.discourse.pointing, caution), cost_exponent)


def clarity(task: Task, risk: Floats, caution: float) -> Doubles:
    """How much of a sentence's content counts: less where it may dangle, or strays from the focus."""
    clear: Doubles = 1.0 - risk.astype(np.float64)
    if task.independence is not None:
        clear *= task.independence**_ALONE_POWER
        if len(task.corpus.documents) > 1:  # "we propose" is clear only in the summary of one paper
            clear[refers_to_own_paper(task.corpus)] *= _OWN_PAPER
    clear **= caution
    if task.relevance is not None and task.query_terms is not None:
        # A query that most sentences touch needs no steering beyond the weights. A narrow one does.
        touched = np.count_nonzero(task.corpus.terms.counts.dot(task.query_terms.astype(np.float64)))
        breadth = touched / (len(clear) + _FEW_SENTENCES)
        clear *= task.relevance ** np.interp(breadth, _QUERY_BREADTHS, _QUERY_POWERS)
    return clear if task.novelty is None else clear * task.novelty**_NOVELTY_POWER


def _cover(task: Task, contexts: Contexts | None, worth: Floats, clear: Doubles, exponent: float) -> Picks:
    terms, size = task.corpus.terms, pool_size(task)
    whole = concept_coverage(terms.counts, terms.stems, worth, clear)
    pool, objective = np.arange(len(task.corpus), dtype=np.int32), whole
    if len(pool) > size:
        pool = _shortlist(task, whole, contexts, size, exponent)
        objective = concept_coverage(terms.counts.take(pool), terms.stems, worth, clear[pool])
    problem = pose(task, pool, objective, exponent)
    if contexts is not None:
        bounds, needed = take_runs(contexts.bounds, contexts.members, pool)
        problem.needs = Needs(bounds, np.searchsorted(pool, needed).astype(np.int32))
    solution = problem.improve(problem.best_opening(OPENINGS), DROPS)
    costs = problem.costs if objective is whole else task.budget.known_costs()
    bound = None if costs is None else upper_bound(whole.at, pool[solution.items], costs, problem.capacity)
    path = "exact" if objective is whole else "shortlist"
    return replace(picks_of(task, pool, solution), upper_bound=bound, term_weights=worth, path=path)


def _shortlist(task: Task, whole: Objective, contexts: Contexts | None, size: int, exponent: float) -> Ints:
    """The picks of a longer summary, the best first and last picks, and the context of them all."""
    words = np.maximum(task.corpus.sizes.words, 1.0)
    room = _SCOUTED_BUDGETS * task.budget.expected_sentences() * float(words.mean())
    scouted = Problem(whole, words, room, exponent, open=task.eligible).greedy().items
    first, last = (whole.at(scouted[: len(scouted) // _SCOUTED_BUDGETS * part])[1] for part in (0, 1))
    rankings = first, first / words, last / words**exponent
    pool = np.unique(
        np.concatenate([scouted, *(shortlist(task, ranking, size // 2) for ranking in rankings)])
    )
    return (
        pool if contexts is None else np.union1d(pool, take_runs(contexts.bounds, contexts.members, pool)[1])
    )
