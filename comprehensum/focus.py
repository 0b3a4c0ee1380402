"""Steer a summary toward a query, and away from what the reader knows."""

from dataclasses import replace

import numpy as np

from comprehensum.inputs import Texts, as_documents
from comprehensum_shared.arrays import Doubles, Flags
from comprehensum_shared.document import Document
from comprehensum_shared.errors import InputError
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.task import Task
from comprehensum_shared.text.corpus import Corpus

# Words that ask for a summary, and say nothing of its subject.
_ASKING = (
    "summarize summarise summary describe discuss explain identify include provide give list tell note "
    "specify detail mention think talk happen please"
)

_LEAST_NOVELTY = 0.5
_LEAST_RELEVANCE = 0.12
_RETRIEVED, _RETRIEVED_A_PICK = 600, 20
_SPREAD = 8  # in sentences
_FEEDBACK = 0.7


def focused(task: Task, query: str | None, known: Texts | None) -> Task:
    corpus = task.corpus
    if known is not None:
        seen = shared_terms(corpus, as_documents(known))
        novelty = _novelty(corpus, seen)
        task = replace(
            task, eligible=task.eligible & (novelty >= _LEAST_NOVELTY), novelty=novelty, known_terms=seen
        )
        if not task.eligible.any():
            raise InputError("nothing in the input is new: the known text says it all")
    if query is not None:
        asked = _query_terms(corpus, query)
        relevance = _retrieved(task, _relevance(corpus, asked)) if asked.any() else np.zeros(len(corpus))
        task = replace(task, eligible=task.eligible & (relevance > 0), relevance=relevance, query_terms=asked)
        if not task.eligible.any():
            scope = "in the input" if known is None else "new"
            raise InputError(f"nothing {scope} bears on the query {' '.join(query.split())!r}")
    return task


def _retrieved(task: Task, relevance: Doubles) -> Doubles:
    """Set to 0 all but the most relevant sentences, or weak matches would drown them in a large input."""
    relevance = relevance * (task.eligible & (relevance >= _LEAST_RELEVANCE))
    count = int(max(_RETRIEVED, _RETRIEVED_A_PICK * task.budget.expected_sentences()))
    if len(relevance) > count:
        relevance[relevance < np.partition(relevance, -count)[-count]] = 0
    return relevance


def shared_terms(corpus: Corpus, documents: list[Document]) -> Flags:
    """Which of the corpus's terms these other documents hold."""
    other, terms = Corpus.build(documents, corpus.language.code), corpus.terms
    own = np.array([corpus.vocabulary.stems.get(key, -1) for key in other.vocabulary.stems], np.int32)
    shared = np.zeros(len(terms.left), np.bool_)
    shared[own[own >= 0]] = True
    left, right = own[other.terms.left[len(own) :]], own[other.terms.right[len(own) :]]
    theirs = np.column_stack([left, right])[(left >= 0) & (right >= 0)]
    possible = terms.stems + np.flatnonzero((shared[terms.left] & shared[terms.right])[terms.stems :])
    ours = np.column_stack([terms.left[possible], terms.right[possible]])
    ids = intern_pairs(np.vstack([theirs, ours]))[0]
    shared[possible] = ids[len(theirs) :] < len(theirs)
    return shared


def _query_terms(corpus: Corpus, query: str) -> Flags:
    asked = shared_terms(corpus, [Document.from_sentences("query", [query])]) & ~corpus.terms.is_stop
    asking = shared_terms(corpus, [Document.from_sentences("asking", [_ASKING])])
    return asked & ~asking[corpus.terms.left] & ~asking[corpus.terms.right]


def _relevance(corpus: Corpus, asked: Flags) -> Doubles:
    """From 0 to 1. A sentence bears on the query by its own terms, and by those of the passage around it."""
    counts = corpus.terms.counts
    own = counts._replace(values=np.minimum(counts.values, 1)).dot(asked * corpus.idf.astype(np.float64) ** 2)
    around = own.copy()
    document = corpus.spans.document
    for distance in range(1, 4 * _SPREAD):
        near = np.exp(-distance / _SPREAD) * (document[distance:] == document[:-distance])
        around[distance:] += near * own[:-distance]
        around[:-distance] += near * own[distance:]
    score = _unit(own) + _unit(around)
    alike = corpus.vectors.dot(corpus.vectors.column_sums(score**3))
    return _unit(_unit(score) + _FEEDBACK * _unit(alike) * (score > 0))


def _novelty(corpus: Corpus, known: Flags) -> Doubles:
    """The share of each sentence's tf-idf weight that lies in terms the reader has not seen."""
    vectors = corpus.vectors
    return vectors.dot((~known).astype(np.float64)) / np.maximum(vectors.dot(np.ones(vectors.width)), 1e-9)


def _unit(scores: Doubles) -> Doubles:
    return scores / max(float(scores.max()), 1e-30)
