"""Each paper's own word on what it adds, and the sentences that go on from there."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Ints, Offsets, pointers
from comprehensum_shared.discourse.statements import statements
from comprehensum_shared.editing.edit import Sentence
from comprehensum_shared.editing.omissions import leans_on_a_mark
from comprehensum_shared.optimize.candidates import Candidates
from comprehensum_shared.optimize.problem import NOTHING
from comprehensum_shared.optimize.task import Task
from comprehensum_shared.signals.reader.papers import Papers
from comprehensum_surveyor.tuning import Tuning

_OPENING = 3  # sentences, which stand in where a paper never speaks of itself
_SURELY = 0.7


class Contributions(NamedTuple):
    sentences: Ints = NOTHING
    """One for each paper that there is room for, from the most central paper."""
    with_context: Ints = NOTHING
    """Those of them that speak of "this problem", and bring it."""
    sequels: Ints = NOTHING
    """What the same paragraphs go on to say. It is told only after them."""


def contributions(candidates: Candidates, tuning: Tuning) -> Contributions:
    """There are none unless the editor may say whose "we" it is."""
    task, papers = candidates.task, candidates.task.signals.papers
    if papers is None or task.verbatim:
        return Contributions()
    corpus, signals, budget = task.corpus, task.signals, task.budget
    usable = candidates.admitted & ~papers.points_within & ~signals.outdated
    usable &= ~(statements(corpus) if signals.structure is None else signals.structure.says).boilerplate
    if signals.focus is not None:
        usable &= signals.focus >= tuning.contribution_focus
    standing = _standing(task, papers)
    central = np.argsort(-standing, kind="stable")[: int(2 * budget.expected_sentences)].astype(np.int32)
    if not len(claims := _claims(task, papers, usable, central, tuning)):
        return Contributions()
    points_back, brought = papers.moves.points_back[claims], _context_costs(candidates, claims, tuning)
    points_outside = signals.discourse.pointing[claims] > _SURELY  # "They are used"
    points_back |= points_outside & ~signals.internal[claims]
    reader = signals.reader(claims)
    chances = (
        reader.contributes * (1 - reader.aside) * np.where(points_back & (brought == 0), tuning.dangling, 1)
    )
    costs = budget.surface.costs(claims) + brought * points_back
    is_likely = (chances >= tuning.least_contribution) | ~signals.internal[claims]
    spare = budget.capacity * (1 - tuning.least_background / budget.expected_sentences)
    for thrift in tuning.thrifts:
        order = np.lexsort((-chances / (costs + 1) ** thrift, -standing[corpus.spans.document[claims]]))
        best, added = _first_of_each_paper(task, claims, order[is_likely[order]].astype(np.int32))
        if (spent := np.cumsum(costs[best] + added)).max(initial=0) <= spare:
            break
    else:
        share = np.interp(budget.expected_sentences, tuning.contribution_lengths, tuning.contribution_shares)
        best = best[spent <= share * budget.capacity]
    stated = claims[best]
    return Contributions(
        stated, stated[(brought * points_back)[best] > 0], _sequels(task, stated, usable, tuning)
    )


def _standing(task: Task, papers: Papers) -> Doubles:
    """By paper: how like the others it is, and how far it bears on the focus."""
    focus = np.zeros(len(task.corpus.documents))
    np.maximum.at(focus, task.corpus.spans.document, task.signals.focused(np.ones(len(task.corpus))))
    return papers.likeness * focus


def _claims(task: Task, papers: Papers, usable: Flags, documents: Ints, tuning: Tuning) -> Ints:
    """The first few sentences in which each paper speaks of itself, in its abstract if it has one."""
    corpus, owners = task.corpus, task.corpus.spans.document
    speaks = task.signals.internal | papers.moves.announces_in_the_passive

    def earlier(flags: Flags) -> tuple[Offsets, Offsets]:
        """How many its paper has before each sentence, and in all."""
        before = pointers(flags)
        at_starts = before[corpus.document_bounds]
        return before[:-1] - at_starts[owners], np.diff(at_starts)[owners]

    abstract = (
        np.zeros_like(speaks) if (structure := task.signals.structure) is None else structure.in_summary
    )
    in_view = abstract | (earlier(abstract)[1] == 0)
    speaks = speaks & in_view
    is_early = earlier(speaks & usable)[0] < tuning.claims
    opens = in_view & (earlier(in_view)[0] < _OPENING)
    found: Ints = corpus.numbers[usable & np.where(earlier(speaks)[1] == 0, opens, speaks & is_early)]
    return found[np.isin(owners[found], documents)]


def _context_costs(candidates: Candidates, claims: Ints, tuning: Tuning) -> Doubles:
    """0 where it has no context, or none that a survey can take."""
    costs, task = np.zeros(len(claims)), candidates.task
    if candidates.contexts is not None:
        for at in range(len(claims)):
            context = candidates.contexts.of(claims[at])
            if len(context) < (tuning.max_context or 0) and not task.signals.internal[context].any():
                costs[at] = task.budget.surface.costs(context).sum()
    return costs


def _first_of_each_paper(task: Task, claims: Ints, ranked: Ints) -> tuple[Ints, Doubles]:
    """Their places, and what edits add. One left with nobody's "we", or with "[12]", is passed over."""
    corpus, surface, found = task.corpus, task.budget.surface, dict[int, tuple[int, float]]()
    for at, sentence in zip(ranked.tolist(), claims[ranked].tolist(), strict=True):
        claim = Sentence.of(corpus, sentence)
        if claim.document not in found and not leans_on_a_mark(claim, corpus.language):
            edits = task.editor.revise(sentence).edits
            if not task.signals.internal[sentence] or any(edit.kind == "speaker" for edit in edits):
                found[claim.document] = at, surface.added_by(sentence, edits) + surface.paragraph_cost
    places, added = np.array([*found.values()]).reshape(-1, 2).T
    return places.astype(np.int32), added


def _sequels(task: Task, stated: Ints, usable: Flags, tuning: Tuning) -> Ints:
    spans, heads = task.corpus.spans, stated[:, None]
    after = (heads + np.arange(1, tuning.sequels + 1, dtype=np.int32)).clip(max=len(usable) - 1)
    goes_on = (spans.document[after] == spans.document[heads]) & (
        spans.paragraph[after] == spans.paragraph[heads]
    )
    return np.setdiff1d(after[goes_on & usable[after]], stated)
