"""From arrays to results. Python objects are made only for the sentences that are returned."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from comprehensum.independence import units
from comprehensum.results import Link, Subtopic, Summary, SummarySentence
from comprehensum_shared import MOST_CONTEXT
from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.budget import join
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.task import Picks, Task

_MOST_CONCEPTS = 4


def sentence_fields(
    discourse: Discourse, independence: Floats | None, chosen: Ints
) -> Iterator[dict[str, Any]]:
    """The fields of a `Sentence`, for each of these. Arrays are read in bulk, for speed."""
    corpus, contexts = discourse.corpus, discourse.contexts(MOST_CONTEXT)
    spans, indexes = corpus.spans, corpus.position[chosen]
    alone = unit = np.full(len(chosen), None)
    if independence is not None:
        alone = independence[chosen].astype(np.float64).round(4)
        unit = units(corpus, independence)[chosen] - chosen + indexes
    needed = corpus.position[contexts.members]
    columns = [
        chosen, spans.document[chosen], indexes, spans.start[chosen], spans.end[chosen], alone, unit,
        contexts.bounds[chosen], contexts.bounds[chosen + 1],
    ]  # fmt: skip
    for sentence, owner, index, start, end, probability, opener, first, last in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        document, links = corpus.documents[owner], discourse.explain(sentence) if last > first else ()
        yield {
            "text": document.collapsed(start, end),
            "document": document.id,
            "index": index,
            "start": start,
            "end": end,
            "page": document.page_at(start),
            "independence": probability,
            "unit": opener,
            "needs": tuple(needed[first:last].tolist()),
            "links": tuple([Link(target - sentence + index, cause, cue) for target, cause, cue in links]),
        }


def comprehensibility(independence: Floats | None) -> float | None:
    """Compreh(S) = CI(S) / |S|"""
    return None if independence is None else round(float(independence.mean(dtype=np.float64)), 4)


def text_of(task: Task, picks: Picks) -> str:
    return join([[task.corpus.text(sentence) for sentence in paragraph] for paragraph in picks.paragraphs])


def describe_summary(strategy: str, task: Task, picks: Picks) -> Summary:
    fields = sentence_fields(task.discourse, task.independence, np.array(picks.sentences, np.int32))
    topics = picks.topics
    concepts = _concepts(task, picks)
    sentences = tuple(
        SummarySentence(
            **next(fields),
            paragraph=number,
            context=sentence in picks.context,
            gain=_rounded(picks.gains.get(sentence)),
            concepts=concepts[sentence],
            subtopic=None if topics is None or topics.labels[sentence] < 0 else int(topics.labels[sentence]),
        )
        for number, paragraph in enumerate(picks.paragraphs)
        for sentence in paragraph
    )
    subtopics: tuple[Subtopic, ...] = ()
    transitions: tuple[tuple[float, ...], ...] = ()
    if topics is not None:
        sizes = np.bincount(topics.labels[topics.labels >= 0], minlength=len(topics.terms)).tolist()
        subtopics = tuple(Subtopic(terms, size) for terms, size in zip(topics.terms, sizes, strict=True))
        if topics.transitions is not None:
            transitions = tuple(map(tuple, topics.transitions.round(6).tolist()))
    return Summary(
        strategy=strategy,
        text=text_of(task, picks),
        comprehensibility=comprehensibility(
            None if task.independence is None else task.independence[picks.sentences]
        ),
        sentences=sentences,
        language=task.corpus.language.code,
        path=picks.path,
        value=_rounded(picks.value),
        upper_bound=_rounded(picks.upper_bound),
        subtopics=subtopics,
        transitions=transitions,
        notes=task.corpus.notes + task.notes,
    )


def _rounded(number: float | None) -> float | None:
    """The last digits differ between processors, and output should not."""
    return None if number is None else float(f"{number:.6g}")


def _concepts(task: Task, picks: Picks) -> dict[int, tuple[str, ...]]:
    """The weightiest terms that each sentence added, in the order of choosing. No two share a word."""
    corpus, terms = task.corpus, task.corpus.terms
    is_stop = corpus.vocabulary.is_stop
    weights = picks.term_weights
    if weights is None:
        weights = corpus.vectors.column_sums().astype(np.float32)
    covered = np.zeros(len(weights), np.bool_)
    concepts = {}
    for sentence in dict.fromkeys([*picks.gains, *picks.sentences]):
        held = terms.counts.columns[terms.counts.row(sentence)]
        new = held[~covered[held] & ~is_stop[terms.left[held]] & ~is_stop[terms.right[held]]]
        covered[held] = True
        # A phrase says more than its words, so it goes first when it is nearly as weighty.
        new = new[np.argsort(-weights[new] * (1 + (new >= terms.stems)), kind="stable")]
        main = terms.first_distinct(new, _MOST_CONCEPTS)
        concepts[sentence] = tuple(corpus.spell(term, sentence) for term in main)
    return concepts
