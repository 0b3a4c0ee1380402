"""The objective for a meeting: its purpose, then its decisions, actions, reasons and news, each told once.

    F(S) = Σ_{j∈S} (worth_j − ε) − Σ_{i<j∈S} same_ij·min(worth_i, worth_j)
           + max_{j∈S} purpose_j + λ·concepts(S)

A meeting proposes, puts and confirms one decision, so its second telling earns nothing. Below ε a sentence is
likelier to be chatter than not, and its room stays empty.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from comprehensum.strategies.coherent.coverage import concept_coverage
from comprehensum.strategies.coherent.latest import without_clashes
from comprehensum.strategies.coherent.tuning import Minutes, Tuning
from comprehensum.strategies.coherent.worth import concept_worth
from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, pointers
from comprehensum_shared.kernels.greedy import BEST, CUT
from comprehensum_shared.kernels.sparse import Rows, Runs, one_hot
from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.objectives import Objective, Term
from comprehensum_shared.optimize.ordering import in_time_order
from comprehensum_shared.optimize.paragraphs import in_paragraphs
from comprehensum_shared.optimize.task import Picks, Task
from comprehensum_shared.signals.meetings.exchanges import MOST_ANSWERS
from comprehensum_shared.signals.meetings.meeting import Meeting
from comprehensum_shared.signals.table import Signals

_FINALISTS, _FINALISTS_A_PICK, _MOST_COMPARED = 30, 1.5, 1500
_USUAL_PICKS = 20  # someone who asks for more wants the lesser points too
_BEST, _LIKELY_PURPOSE, _LIST_WORDS = 3, 0.1, 20


def wants_minutes(task: Task) -> bool:
    if task.signals.bearing is not None:
        return task.signals.bearing.of_outcomes
    return task.signals.meeting.deliberates and not task.comes_back_whole(current=True)


def minutes(task: Task, tuning: Tuning) -> Picks:
    concepts = concept_worth(task, tuning) if task.signals.bearing is None else None
    picks = first_that_fits(task, partial(_pick, concepts=concepts, tuning=tuning), current=True)
    return replace(
        in_paragraphs(task, picks), figures=task.signals.figures, term_weights=concepts, path="shortlist"
    )


def _pick(candidates: Candidates, concepts: Floats | None, tuning: Tuning) -> Picks:
    """Sentences come with what they need, unless none fits so. Then those that would mislead stay out."""
    task, settings = candidates.task, tuning.minutes
    worth, purpose, needs = _worth(task.signals, settings)
    scores = (worth + purpose) / np.maximum(task.corpus.sizes.words, 1) ** (settings.cost_exponent / 2)
    most = int(_FINALISTS + _FINALISTS_A_PICK * task.budget.expected_sentences)
    misleads, is_noted = task.signals.meeting.misleads_alone, task.signals.meeting.is_noted
    together, alone = _without(candidates, misleads & (needs < 0)), _without(candidates, misleads)
    for allowed in (replace(together, contexts=_with_their_own(needs)), alone)[tuning.max_context == 0 :]:
        if not len(allowed.listed):
            return Picks([])
        finalists = allowed.shortlisted(scores, also=allowed.listed[is_noted[allowed.listed]], most=most)
        objective = _objective(finalists, worth, purpose, concepts, tuning)
        problem, pool = finalists.problem(objective, settings.cost_exponent), finalists.pool.tolist()
        added = (_added_by_edits(finalists, each) for each in pool)
        problem.costs = np.maximum(problem.costs + np.fromiter(added, float), 0)
        problem.open = np.isin(pool, finalists.listed)
        notes = np.flatnonzero(is_noted[pool])
        problem.copies.wordings[notes] = notes  # Two items may both be "Approved".
        solution = problem.improve(problem.best_opening(tuning.openings), tuning.drops)
        if len(solution.items):
            return finalists.picks(
                solution, in_time_order(task.corpus, finalists.pool[solution.items]), value=solution.value
            )
    return alone.by_score(scores)


def _added_by_edits(finalists: Candidates, sentence: int) -> float:
    """Its context has already shown the heading that they share."""
    editor, context = (
        finalists.task.editor,
        () if finalists.contexts is None else finalists.contexts.of(sentence),
    )
    shown = [
        scope.entity for each in context if each < sentence and (scope := editor.heading_after(each, None))
    ]
    return finalists.task.budget.surface.added_by(sentence, editor.revise(sentence, shown).edits)


def _without(candidates: Candidates, barred: Flags) -> Candidates:
    listed = candidates.listed[~barred[candidates.listed]]
    return replace(candidates, eligible=candidates.eligible & ~barred, listed=listed)


def _worth(signals: Signals, settings: Minutes) -> tuple[Doubles, Doubles, Ints]:
    """What each sentence is worth for itself and as an opening, and the one that it needs, or -1."""
    meeting, chances = signals.meeting, signals.meeting.chances
    if signals.bearing is not None:
        return signals.bearing.odds, np.zeros(len(meeting.needs)), meeting.needs
    own = chances.decision + settings.action * chances.action + settings.news * chances.news
    as_a_reason = settings.reason * chances.reason * np.sqrt(chances.decision[meeting.explained])
    # Names make news, but not those of a roll call.
    clarity = meeting.clarity * (signals.discourse.has_a_verb | (signals.corpus.sizes.words < _LIST_WORDS))
    worth, purpose = (signals.focused(each * clarity) for each in (own + as_a_reason, chances.purpose))
    worth *= 1 - chances.purpose  # or the agenda would pass for a first telling of what it lists
    is_a_reason = (as_a_reason > own) & (meeting.needs < 0) & ~meeting.misleads_alone
    return (
        worth / max(np.sort(worth)[-_BEST:].mean(), 1e-9),
        settings.purpose * purpose / max(purpose.max(), _LIKELY_PURPOSE),
        np.where(is_a_reason, meeting.explained, meeting.needs),
    )


def _objective(
    finalists: Candidates, worth: Doubles, purpose: Doubles, concepts: Floats | None, tuning: Tuning
) -> Objective:
    task, pool, settings = finalists.task, finalists.pool, tuning.minutes
    objective = Objective(Term(CUT, _repeats(task.signals.meeting, pool, worth[pool])), modular=worth[pool])
    if concepts is not None:
        terms, meetings = (
            task.corpus.terms,
            np.unique(task.corpus.spans.document[pool], return_inverse=True)[1],
        )
        covered = concept_coverage(terms.counts.take(pool), terms.stems, concepts, np.ones(len(pool)), tuning)
        objective += covered * (settings.concepts / max(covered.alone.max(), 1e-9))
        least = tuning.caution * settings.least * min(1, _USUAL_PICKS / task.budget.expected_sentences)
        opening = Term(
            BEST, one_hot(meetings.astype(np.int32), purpose[pool]), weight=1 / (meetings.max() + 1)
        )
        objective += Objective(opening, modular=np.where(np.isin(pool, finalists.listed), -least, 0.0))
    return without_clashes(objective, task.signals.figures, pool)


def _repeats(meeting: Meeting, pool: Ints, worth: Doubles) -> Rows:
    """What each two lose by standing together. Of very many, only the best are compared."""
    places = np.sort(np.argsort(-worth, kind="stable")[:_MOST_COMPARED]).astype(np.int32)
    lost = meeting.sameness(pool[places]) * np.minimum.outer(worth[places], worth[places])
    np.fill_diagonal(lost, 0)
    rows, columns = lost.nonzero()
    bounds = pointers(np.bincount(places[rows], minlength=len(pool)))
    return Rows(bounds, places[columns], lost[rows, columns].astype(np.float32), len(pool))


def _with_their_own(needs: Ints) -> Runs:
    """Each sentence's one need, that one's, and so on, far enough to go round a proposal's answers."""
    chain = [np.arange(len(needs))]
    for _ in range(MOST_ANSWERS + 2):
        further = np.where(chain[-1] >= 0, needs[chain[-1]], -1)
        chain.append(np.where((further == chain).any(axis=0), -1, further))
    needed = np.column_stack(chain[:0:-1])
    return Runs(pointers((needed >= 0).sum(axis=1)), needed[needed >= 0].astype(np.int32))
