"""From queries and their answers to the examples that relevance is fitted on."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comprehensum.inputs import as_corpus, as_query
from comprehensum.readers.datasets.marks import checksum
from comprehensum.readers.datasets.questions import Question
from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.signals.questions.evidence import Evidence, gather
from comprehensum_shared.signals.questions.form import form_of
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.signals.questions.model import BY_STEMS
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_SET_POWER, _STRAY_WEIGHT, _KEYLESS_WEIGHT = 0.5, 0.3, 0.3


class Example(NamedTuple):
    evidence: tuple[Evidence, Evidence]
    """By meaning, and by stems."""
    is_topic: bool
    holds: Flags
    """Which sentences hold an answer's phrase, or are marked as best."""
    answers: Flags
    """Those of them that do answer."""
    welcome: Flags | None
    """Known only where sentences are marked."""
    weight: float
    is_stray: bool
    """It shows what no answer looks like: a query on other documents, or on its own less the key word."""
    group: int
    """Questions on the same documents share one."""


class _ByStems(Space):
    """English as another language is seen."""

    def word_vectors(self, corpus: Corpus) -> Floats:
        return np.zeros((len(corpus.vocabulary.forms), 1), np.float32)


def phrase_form(text: str) -> str:
    """In which a phrase is looked for: words alone, in lower case, between spaces."""
    return " ".join(["", *re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()), ""])


def examples_of(questions: Sequence[Question], models: Path | None = None) -> Iterator[Example]:
    """A larger set weighs more, but only by the root of its size."""
    documents, group, weight = None, -1, len(questions) ** -_SET_POWER
    for number, question in enumerate(questions):
        if question.documents is not documents:
            documents, group, corpus = question.documents, group + 1, as_corpus(question.documents, None)
            texts = list(map(corpus.text, range(len(corpus))))
            sentences = list(map(phrase_form, texts)), list(map(checksum, texts))
            indexes = _indexes(corpus, models)
        if evidence := _evidence(indexes, question.query):
            labels = _labels(question, corpus, *sentences)
            yield (example := Example(evidence, question.kind == "topic", *labels, weight, False, group))
            if example.welcome is None and (rest := _keyless(example, corpus)) is not None:
                yield from _stray(question, _indexes(rest, models), weight * _KEYLESS_WEIGHT, group)
        if (other := questions[number - len(questions) // 2]).documents is not documents:
            yield from _stray(other, indexes, weight * _STRAY_WEIGHT, group)


def _stray(question: Question, indexes: list[Index], weight: float, group: int) -> Iterator[Example]:
    if evidence := _evidence(indexes, question.query):
        none = np.zeros(len(indexes[0].corpus), np.bool_)
        yield Example(evidence, question.kind == "topic", none, none, None, weight, True, group)


def _keyless(example: Example, corpus: Corpus) -> Corpus | None:
    """The input without the answers, and without the rarest of the query's words that an answer holds."""
    if not example.answers.any():
        return None
    evidence = example.evidence[BY_STEMS]
    key = (evidence.matches.close[example.answers].max(axis=0) * evidence.matches.weights).argmax()
    spans: list[list[tuple[int, int]]] = [[] for _ in corpus.documents]
    kept = ~example.holds & (evidence.matches.close[:, key] < 1) & corpus.has_words
    for sentence in np.flatnonzero(kept).tolist():
        spans[corpus.spans.document[sentence]].append(corpus.span(sentence))
    documents = [replace(each, spans=tuple(own)) for each, own in zip(corpus.documents, spans, strict=True)]
    return Corpus.build(documents, corpus.language.code) if any(spans) else None


def _indexes(corpus: Corpus, models: Path | None) -> list[Index]:
    return [Index(corpus, kind(corpus.vectors, models)) for kind in (Space, _ByStems)]


def _evidence(indexes: list[Index], text: str) -> tuple[Evidence, Evidence] | None:
    by_meaning, by_stems = indexes
    query, allowed = as_query(text, by_meaning.corpus.language.code), by_meaning.corpus.has_words
    if not len((form := form_of(query)).subjects):
        return None
    kindless = form._replace(kinds=0)
    return gather(by_meaning, query, form, allowed), gather(by_stems, query, kindless, allowed)


def _labels(
    question: Question, corpus: Corpus, texts: list[str], checksums: list[int]
) -> tuple[Flags, Flags, Flags | None]:
    if question.best is not None:
        best = np.isin(checksums, [*question.best])
        return best, best, best | np.isin(checksums, [*question.helpful])
    phrases = list(map(phrase_form, question.answers))
    holds = np.array([any(phrase in text for phrase in phrases) for text in texts])
    in_gold = holds & np.array([each.id in question.gold for each in corpus.documents])[corpus.spans.document]
    return holds, in_gold if in_gold.any() else holds, None
