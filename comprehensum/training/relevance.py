"""Fit relevance to questions with their answers, and to topics."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from comprehensum.inputs import as_corpus, as_query
from comprehensum.readers.datasets.questions import Question
from comprehensum.training.validation import Trained
from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, pointers
from comprehensum_shared.errors import InputError
from comprehensum_shared.models import Arrays
from comprehensum_shared.signals.questions.evidence import Evidence, gather
from comprehensum_shared.signals.questions.form import Form, form_of
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.signals.questions.model import (
    BY_MEANING,
    BY_STEMS,
    answer_logits,
    confidence_features,
)
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_FOLDS, _LEAST_ANSWERED = 4, 20
_PENALTY, _SET_POWER = 0.01, 0.5
_PICKS = (1, 3, 6)
_STRAY_WEIGHT, _KEYLESS_WEIGHT = 0.15, 0.3


class Example(NamedTuple):
    evidence: tuple[Evidence, Evidence]
    """By meaning, and by stems."""
    form: Form
    is_topic: bool
    holds: Flags
    """Which sentences hold an answer's phrase."""
    answers: Flags
    """Those of them that do answer."""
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
            texts = [phrase_form(corpus.text(at)) for at in range(len(corpus))]
            indexes = _indexes(corpus, models)
        other = questions[number - len(questions) // 2]
        for asked in (question, other)[: 1 + (other.documents is not documents)]:
            query = as_query(asked.query, corpus.language.code)
            if not len((form := form_of(query)).subjects):
                continue
            phrases = [phrase_form(each) for each in (asked is question and asked.answers) or ()]
            holds = np.array([any(phrase in text for phrase in phrases) for text in texts])
            in_gold = holds & np.array([each.id in asked.gold for each in documents])[corpus.spans.document]
            answers, is_topic = in_gold if in_gold.any() else holds, asked.answers is None
            evidence, is_stray = _evidence(indexes, query, form), asked is not question
            share = weight * (_STRAY_WEIGHT if is_stray else 1)
            yield Example(evidence, form, is_topic, holds, answers, share, is_stray, group)
            if (
                answers.any()
                and (
                    rest := ~(holds | _key_word_holders(evidence[BY_STEMS], answers)) & corpus.has_words
                ).any()
            ):
                evidence, none = _evidence(_indexes(_part(corpus, rest), models), query, form), holds[rest]
                yield Example(evidence, form, False, none, none, weight * _KEYLESS_WEIGHT, True, group)


def _indexes(corpus: Corpus, models: Path | None) -> list[Index]:
    return [Index(corpus, kind(corpus.vectors, models)) for kind in (Space, _ByStems)]


def _evidence(indexes: list[Index], query: Corpus, form: Form) -> tuple[Evidence, Evidence]:
    allowed = indexes[BY_MEANING].corpus.has_words
    return (
        gather(indexes[BY_MEANING], query, form, allowed),
        gather(indexes[BY_STEMS], query, form._replace(kinds=frozenset()), allowed),
    )


def _key_word_holders(evidence: Evidence, answers: Flags) -> Flags:
    """The key word is the rarest of the query's that an answer holds."""
    key = (evidence.matches[answers].max(axis=0) * evidence.weights).argmax()
    holders: Flags = evidence.matches[:, key] == 1
    return holders


def _part(corpus: Corpus, kept: Flags) -> Corpus:
    """These sentences alone, under their titles and headings."""
    spans: list[list[tuple[int, int]]] = [[] for _ in corpus.documents]
    for sentence in np.flatnonzero(kept).tolist():
        spans[corpus.spans.document[sentence]].append(corpus.span(sentence))
    documents = [replace(each, spans=tuple(own)) for each, own in zip(corpus.documents, spans, strict=True)]
    return Corpus.build(documents, corpus.language.code)


def train(sets: Sequence[Sequence[Question]], models: Path | None = None) -> Trained:
    examples = [example for questions in sets if questions for example in examples_of(questions, models)]
    answered = [example for example in examples if example.answers.any()]
    if len({example.group for example in answered}) < _FOLDS or len(answered) < _LEAST_ANSWERED:
        raise InputError(f"training takes {_LEAST_ANSWERED} answered questions, on {_FOLDS} or more inputs")
    ranks = []
    for fold in range(_FOLDS):
        model = {
            "answer": _fit_answers([each for each in answered if each.group % _FOLDS != fold], BY_MEANING)[
                None
            ]
        }
        tested = (each for each in answered if each.group % _FOLDS == fold)
        ranks += [int(each.answers[_ranked(model, BY_MEANING, each)[0]].argmax()) for each in tested]
    figures = {f"answer in the top {top}": float(np.mean(np.array(ranks) < top)) for top in _PICKS}
    return Trained(fit(examples), f"{len(answered):,} questions", figures)


def fit(examples: Sequence[Example]) -> Arrays:
    answered, rows = [each for each in examples if each.answers.any()], (BY_MEANING, BY_STEMS)
    model = {"answer": np.array([_fit_answers(answered, row) for row in rows])}
    model["breadth"] = _fit_breadth([each for each in examples if not each.is_stray])
    return model | {"confidence": np.array([_fit_confidence(model, row, examples) for row in rows])}


def _fit_answers(examples: Sequence[Example], row: int) -> Doubles:
    """Maximize log Σ_{answers} softmax.

    No weight may be negative. Where distractors were retrieved by their words, matching would count against.
    """
    x = np.vstack([np.column_stack([*each.evidence[row].of_sentences.values()]) for each in examples])
    right, sizes = (
        np.concatenate([each.answers for each in examples]),
        np.array([len(e.answers) for e in examples]),
    )
    starts, weights = pointers(sizes)[:-1], np.array([each.weight for each in examples])
    weights /= weights.sum()
    by_sentence = np.repeat(weights / sizes, sizes)
    spread = np.sqrt(by_sentence @ (x - by_sentence @ x) ** 2) + 1e-6
    x = x / spread

    def loss(guess: Doubles) -> tuple[float, Doubles]:
        logits = x @ guess
        odds = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts) + 1e-100
        slopes = odds * (np.repeat(weights / every, sizes) - right * np.repeat(weights / good, sizes))
        return weights @ np.log(every / good) + _PENALTY * guess @ guess, slopes @ x + 2 * _PENALTY * guess

    fitted = minimize(loss, np.zeros(len(spread)), jac=True, bounds=[(0, None)] * len(spread)).x
    return np.asarray(fitted / spread)


def _fit_breadth(examples: Sequence[Example]) -> Doubles:
    rows, labels = (
        [list(each.form.features.values()) for each in examples],
        [each.is_topic for each in examples],
    )
    # A bare subject, as in "water supply", is a topic, though no set has one.
    bare = [0.0] * (len(rows[0]) - 1) + [1.0]
    weights = [each.weight for each in examples]
    return _logistic([*rows, bare], [*labels, True], [*weights, 0.1 * sum(weights)])


def _fit_confidence(model: Arrays, row: int, examples: Sequence[Example]) -> Doubles:
    """On summaries that are the first few sentences by their chances."""
    rows, labels, weights = [], [], []
    for example in examples:
        ranked, chances = _ranked(model, row, example)
        for picks in (ranked[:count] for count in _PICKS):
            rows.append(confidence_features(model, example.form, example.evidence[row], chances[picks].sum()))
            labels.append(not example.is_stray if example.is_topic else bool(example.holds[picks].any()))
            weights.append(example.weight)
    return _logistic(rows, labels, weights)


def _ranked(model: Arrays, row: int, example: Example) -> tuple[Ints, Doubles]:
    chances = softmax(answer_logits(model, row, example.evidence[row]))
    return np.argsort(-chances).astype(np.int32), chances


def _logistic(rows: Sequence[Sequence[float]], labels: Sequence[bool], weights: Sequence[float]) -> Doubles:
    """The last feature is the constant."""
    x, shares = np.array(rows, float)[:, :-1], np.array(weights) / sum(weights)
    fitted = LogisticRegression(C=1000, max_iter=1000).fit(x, labels, shares)
    return np.append(fitted.coef_[0], fitted.intercept_)
