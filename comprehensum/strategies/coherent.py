"""Cover the concepts that a person's summary would hold, with sentences that come with their context.

    F(S) = Σ_c weight_c · (1 − Π_{j∈S} (1 − clarity_j · share_jc))

A first mention of c earns p_c, its chance of being in a reference, and each next one 0.8·p_c times the last.
"""

from dataclasses import replace

import numpy as np

from comprehensum.concepts.features import describe
from comprehensum.concepts.model import MODEL, chances
from comprehensum.strategies import MOST_CONTEXT
from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.discourse.model import Contexts
from comprehensum_shared.kernels.greedy import Needs
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.objective import Objective, set_cover
from comprehensum_shared.optimizer import NOTHING, Problem, upper_bound
from comprehensum_shared.picking import picks_of, pool_size, pose, shortlist
from comprehensum_shared.task import Picks, Task
from comprehensum_surveyor.candidates import attempts, comes_back_whole
from comprehensum_surveyor.self_reference import refers_to_own_paper

UNIGRAM_WEIGHT = 0.8
REPEAT = 0.8
QUERY_POWER = 0.4
KNOWN_UNIGRAM, KNOWN_BIGRAM = 0.6, 0.0
ALONE_POWER = 0.1
PASSING_WEIGHT = 0.3
OPENINGS, DROPS = 6, 24
_SCOUTED_BUDGETS = 3

# These lean on who spoke and when, which a summary does not keep.
_PASSING = frozenset(
    "i me my we us our you your said say says told today yesterday tomorrow tonight "  # noqa: SIM905
    "monday tuesday wednesday thursday friday saturday sunday".split()
)


def coherent(
    task: Task, *, max_context: int | None = None, caution: float = 0.6, cost_exponent: float = 0.8
) -> Picks:
    corpus, worth = task.corpus, concept_worth(task)
    if max_context is None:  # a long summary has room for long passages
        max_context = min(2 + int(task.budget.expected_sentences()) // 6, MOST_CONTEXT)
    # "We propose" is clear in the summary of one paper, and a riddle in a summary of several.
    internal = refers_to_own_paper(corpus) if len(corpus.documents) > 1 else np.zeros(len(corpus), np.bool_)
    tries = [(task, None)] if comes_back_whole(task, internal) else attempts(task, internal, max_context)
    for attempt, contexts in tries:
        picks = _cover(attempt, contexts, worth, caution, cost_exponent)
        if picks.sentences:
            break
    return picks


def concept_worth(task: Task) -> Floats:
    """Each term's chance of being in a reference, less what is passing or already known."""
    corpus, terms = task.corpus, task.corpus.terms
    concepts = describe(task, task.budget.expected_sentences() * float(corpus.sizes.words.mean()))
    worth = np.zeros(len(terms.left), np.float32)
    worth[concepts.terms] = chances(concepts, MODEL.load(task.discourse.models))
    if corpus.language.code == "en":
        passing = corpus.vocabulary.stems_among(_PASSING)
        worth[passing[terms.left] | passing[terms.right]] *= PASSING_WEIGHT
    if task.known_terms is not None:
        worth[: terms.stems][task.known_terms[: terms.stems]] *= KNOWN_UNIGRAM
        worth[terms.stems :][task.known_terms[terms.stems :]] *= KNOWN_BIGRAM
    return worth


def clarity(task: Task, contexts: Contexts | None, caution: float) -> Doubles:
    """How much of a sentence's content counts: less where it may dangle, or strays from the query."""
    discourse = task.discourse
    clear: Doubles = (1.0 - (discourse.pointing if contexts is None else discourse.risk)) ** np.float64(
        caution
    )
    if task.independence is not None:
        clear *= task.independence ** (ALONE_POWER * caution / 0.6)
    if task.focus is not None:
        clear *= task.focus**QUERY_POWER
    return clear


def concept_coverage(counts: Rows, stems: int, worth: Floats, clear: Doubles) -> Objective:
    """The objective for these sentences' counts. Only their own concepts become columns."""
    counts = counts.scaled((worth > 0).astype(np.float32))
    used = counts.column_counts() > 0
    columns = (np.cumsum(used, dtype=np.int32) - 1)[counts.columns]
    terms = np.flatnonzero(used)
    lasting = REPEAT * worth[terms]
    weights = worth[terms] / (1.0 - lasting) * np.where(terms < stems, UNIGRAM_WEIGHT, 1)
    shares = 1 - lasting[columns] ** counts.values
    return set_cover(Rows(counts.bounds, columns, shares, len(terms)).weighted(clear), weights)


def _cover(task: Task, contexts: Contexts | None, worth: Floats, caution: float, exponent: float) -> Picks:
    terms, clear, size = task.corpus.terms, clarity(task, contexts, caution), pool_size(task)
    whole = concept_coverage(terms.counts, terms.stems, worth, clear)
    pool, objective = np.arange(len(task.corpus), dtype=np.int32), whole
    if len(pool) > size:
        pool = _shortlist(task, whole, contexts, size, exponent)
        objective = concept_coverage(terms.counts.take(pool), terms.stems, worth, clear[pool])
    problem = pose(task, pool, objective, exponent)
    if contexts is not None:
        needed = _needs_of(contexts, pool)
        problem.needs = Needs(needed.bounds, np.searchsorted(pool, needed.columns).astype(np.int32))
    solution = problem.improve(problem.best_opening(OPENINGS), DROPS)
    costs = problem.costs if objective is whole else task.budget.known_costs()
    return replace(
        picks_of(task, pool, solution),
        upper_bound=None
        if costs is None
        else upper_bound(whole.at, pool[solution.items], costs, problem.capacity),
        term_weights=worth,
        path="exact" if objective is whole else "shortlist",
    )


def _shortlist(task: Task, whole: Objective, contexts: Contexts | None, size: int, exponent: float) -> Ints:
    """The best sentences alone, those that a longer summary would add, and the context of both."""
    words = np.maximum(task.corpus.sizes.words, 1.0)
    room = _SCOUTED_BUDGETS * task.budget.expected_sentences() * float(words.mean())
    scouted = Problem(whole, words, room, exponent, open=task.eligible).greedy().items
    pool = np.union1d(scouted, shortlist(task, whole.at(NOTHING)[1] / words**exponent, size // 2))
    return pool if contexts is None else np.union1d(pool, _needs_of(contexts, pool).columns)


def _needs_of(contexts: Contexts, pool: Ints) -> Rows:
    unused = np.zeros(len(contexts.members), np.float32)
    return Rows(contexts.bounds, contexts.members, unused, len(contexts.complete)).take(pool)
