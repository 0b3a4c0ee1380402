"""Surveyor (Jha, Coke and Radev, 2015) and its two ablations."""

from dataclasses import replace

from comprehensum_shared.picking import by_score
from comprehensum_shared.task import Picks, Task, Topics
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor import content_model, subtopics
from comprehensum_surveyor.candidates import attempts, comes_back_whole
from comprehensum_surveyor.draft import Draft
from comprehensum_surveyor.key_terms import key_terms
from comprehensum_surveyor.salience import safety, salience, worth
from comprehensum_surveyor.self_reference import refers_to_own_paper
from comprehensum_surveyor.walk import opening, walk

_NOVELTY = 3.0


def hmm_midc(task: Task, *, max_context: int | None = None) -> Picks:
    """Walk the content model's subtopics, and take each sentence with its MIDC."""
    return _survey(task, _context_limit(task, max_context), follow_transitions=True)


def hmm_only(task: Task) -> Picks:
    """The same walk, with no discourse model."""
    return _survey(task, None, follow_transitions=True)


def midc_only(task: Task, *, max_context: int | None = None) -> Picks:
    """Sentences with their MIDCs, from the largest subtopic to the smallest."""
    return _survey(task, _context_limit(task, max_context), follow_transitions=False)


def _context_limit(task: Task, given: int | None) -> int:
    return task.context_limit(least=3, sentences_a_step=20) if given is None else given


def _survey(task: Task, max_context: int | None, *, follow_transitions: bool) -> Picks:
    corpus = task.corpus
    fitted, path = subtopics.sample(corpus)
    model = content_model.fit(corpus, fitted, subtopics.communities(corpus, fitted))
    labels = subtopics.extended(corpus, fitted, model.labels)
    topics = Topics(labels, key_terms(corpus, fitted, model.labels), model.transitions)
    transitions = model.transitions if follow_transitions else None
    internal = refers_to_own_paper(corpus)
    worths = worth(task, labels, internal)
    scores = salience(task, labels, internal, opening(worths, transitions))
    if comes_back_whole(task, internal):
        return replace(by_score(task, scores), topics=topics, path=path)
    for narrowed, contexts in attempts(task, internal, max_context):
        weighed = scores if contexts is None else scores * safety(task, contexts)
        draft = Draft(narrowed, labels, weighed, contexts, novelty=_NOVELTY)
        walk(draft, task.budget, worths, transitions)
        if draft.gains:
            break
    for subtopic, sentences in draft.paragraphs.items():
        labels[sentences] = subtopic  # an MIDC is one unit, and belongs where it stands
    paragraphs = [_arranged(corpus, sentences) for sentences in draft.paragraphs.values()]
    return Picks(paragraphs, frozenset(draft.context), draft.gains, path=path, topics=topics)


def _arranged(corpus: Corpus, sentences: list[int]) -> list[int]:
    """Each document's sentences together and in its order. Papers open with background, so earliest first."""
    passages: dict[int, list[int]] = {}
    for sentence in sorted(sentences, key=lambda sentence: corpus.position[sentence]):
        passages.setdefault(int(corpus.spans.document[sentence]), []).append(sentence)
    return [sentence for passage in passages.values() for sentence in passage]
