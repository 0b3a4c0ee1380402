"""Surveyor (Jha, Coke and Radev, 2015) and its two ablations."""

from dataclasses import replace
from typing import Any

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.task import Picks, Task, Topics
from comprehensum_surveyor import content_model, subtopics
from comprehensum_surveyor.draft import Draft, plain_draft
from comprehensum_surveyor.finalists import finalists
from comprehensum_surveyor.key_terms import key_terms
from comprehensum_surveyor.manuscript import Manuscript
from comprehensum_surveyor.route import Route, opening
from comprehensum_surveyor.salience import safety, salience, usable_sizes
from comprehensum_surveyor.tuning import Tuning
from comprehensum_surveyor.walk import walk


def survey(task: Task, **settings: Any) -> Picks:
    """Walk the content model's subtopics, and take each sentence with its MIDC."""
    corpus, signals, tuning = task.corpus, task.signals, Tuning(**settings)
    fitted, path = subtopics.sample(corpus)
    communities = subtopics.communities(signals.space, fitted, tuning.neighbours)
    model = content_model.fit(corpus, fitted, communities, tuning)
    labels = signals.space.extended(fitted, model.labels)
    topics = Topics(labels, key_terms(signals, fitted, model.labels), model.transitions)
    transitions = model.transitions if tuning.transitions else None
    whole = task.comes_back_whole(general=True, current=tuning.reader)
    tuning = replace(tuning, max_context=task.context_limit(tuning.max_context, least=3, sentences_a_step=20))

    def pick(candidates: Candidates) -> Picks:
        sizes = usable_sizes(signals, labels, candidates.admitted, tuning)
        first = opening(sizes, transitions)
        scores = salience(signals, labels, first, tuning)
        if whole:
            return candidates.by_score(scores)
        draft = _begun(candidates, labels, scores, first, tuning)
        walk(draft, Route(draft, task.budget, sizes, transitions, tuning))
        paragraphs = draft.finished()
        for subtopic, sentences in paragraphs:
            if subtopic >= 0:  # an MIDC is one unit, and belongs where it stands
                labels[sentences] = subtopic
        return Picks([sentences for _, sentences in paragraphs], frozenset(draft.context), draft.gains)

    picks = first_that_fits(
        task,
        pick,
        max_context=tuning.max_context if tuning.contexts and not whole else None,
        whole_contexts=not tuning.reader,
        general=not whole,
        current=tuning.reader,
    )
    return replace(picks, path=path, topics=topics, figures=signals.figures if tuning.reader else None)


def _begun(candidates: Candidates, labels: Ints, scores: Doubles, first: int, tuning: Tuning) -> Draft:
    if tuning.reader:
        return Manuscript(finalists(candidates, labels, scores, tuning), labels, first, tuning)
    if candidates.contexts is not None:
        scores = scores * safety(candidates.task.signals, candidates.contexts)
    return plain_draft(candidates, labels, scores, tuning.unsaid_power)
