"""Surveyor (Jha, Coke and Radev, 2015) and its two ablations."""

from dataclasses import replace
from typing import Any

from comprehensum_shared.optimize.candidates import Candidates, first_that_fits
from comprehensum_shared.optimize.task import Picks, Task, Topics
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor import content_model, subtopics
from comprehensum_surveyor.draft import Draft
from comprehensum_surveyor.key_terms import key_terms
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
    whole = task.comes_back_whole(general=True)

    def pick(candidates: Candidates) -> Picks:
        sizes = usable_sizes(signals, labels, candidates.admitted, tuning)
        scores = salience(signals, labels, opening(sizes, transitions), tuning)
        if whole:
            return candidates.by_score(scores)
        if candidates.contexts is not None:
            scores *= safety(signals, candidates.contexts)
        draft = Draft(candidates, labels, scores, tuning.unsaid_power)
        walk(draft, Route(draft, task.budget, sizes, transitions, tuning))
        for subtopic, sentences in draft.paragraphs.items():
            if subtopic >= 0:  # an MIDC is one unit, and belongs where it stands
                labels[sentences] = subtopic
        paragraphs = [_arranged(corpus, sentences) for sentences in draft.paragraphs.values()]
        return Picks(paragraphs, frozenset(draft.context), draft.gains)

    limit = task.context_limit(tuning.max_context, least=3, sentences_a_step=20)
    max_context = limit if tuning.contexts and not whole else None
    picks = first_that_fits(task, pick, max_context=max_context, general=not whole)
    return replace(picks, path=path, topics=topics)


def _arranged(corpus: Corpus, sentences: list[int]) -> list[int]:
    """Each document's sentences together and in its order. Papers open with background, so earliest first."""
    passages: dict[int, list[int]] = {}
    for sentence in sorted(sentences, key=lambda sentence: corpus.position[sentence]):
        passages.setdefault(int(corpus.spans.document[sentence]), []).append(sentence)
    return [sentence for passage in passages.values() for sentence in passage]
