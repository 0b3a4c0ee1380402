"""Fit relevance to questions with their answers, and to topics."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from comprehensum.readers.datasets.questions import Question
from comprehensum.training.asking import Example, examples_of
from comprehensum.training.closer_look import Contests, fit_network
from comprehensum.training.validation import Trained
from comprehensum_shared.arrays import Doubles, Floats
from comprehensum_shared.errors import InputError
from comprehensum_shared.models import Arrays
from comprehensum_shared.signals.questions.model import (
    BY_MEANING,
    BY_STEMS,
    Judgement,
    confidence_features,
    first_look,
    judge,
)

_FOLDS, _LEAST_ANSWERED = 4, 20
_PENALTY = 0.01
_PICKS = (1, 3, 6)


def train(sets: Sequence[Sequence[Question]], models: Path | None = None) -> Trained:
    examples = [
        example._replace(group=example.group * len(sets) + number)  # each set counts its groups from 0
        for number, questions in enumerate(sets)
        if questions
        for example in examples_of(questions, models)
    ]
    answered = [example for example in examples if example.answers.any() and not example.is_topic]
    fold_of = {group: at % _FOLDS for at, group in enumerate(dict.fromkeys(each.group for each in answered))}
    if len(fold_of) < _FOLDS or len(answered) < _LEAST_ANSWERED:
        raise InputError(f"training takes {_LEAST_ANSWERED} answered questions, on {_FOLDS} or more inputs")
    ranks = []
    for fold in range(_FOLDS):
        model = fit([each for each in examples if fold_of.get(each.group) != fold], [BY_MEANING])
        for each in (each for each in answered if fold_of[each.group] == fold):
            ranks.append(each.answers[np.argsort(-_judged(model, BY_MEANING, each).logits)].argmax())
    figures = {f"answer in the top {top}": float(np.mean(np.array(ranks) < top)) for top in _PICKS}
    return Trained(fit(examples), f"{len(answered):,} questions", figures)


def fit(examples: Sequence[Example], rows: Sequence[int] = (BY_MEANING, BY_STEMS)) -> Arrays:
    answered = [each for each in examples if each.answers.any() and not each.is_topic]
    model = {"answer": np.array([_fit_first_look(answered, row) for row in rows])}
    model["breadth"] = _fit_breadth([each for each in examples if not each.is_stray])
    networks = [fit_network(model, row, examples) for row in rows]
    model |= {name: np.array([each[name] for each in networks]) for name in networks[0]}
    return model | {"confidence": np.array([_fit_confidence(model, row, examples) for row in rows])}


def _fit_first_look(examples: Sequence[Example], row: int) -> Floats:
    """No weight is negative: where distractors were retrieved by their words, a match would count against."""
    x, answers = (
        np.vstack([each.evidence[row].features for each in examples]).T,
        [e.answers for e in examples],
    )
    sizes, weights = list(map(len, answers)), np.array([each.weight for each in examples])
    contests = Contests(sizes, np.concatenate(answers), weights / weights.sum())
    by_sentence = (contests.weights / sizes).repeat(sizes)
    spread = np.sqrt((x - (x @ by_sentence)[:, None]) ** 2 @ by_sentence) + 1e-6
    scaled = x / spread[:, None]

    def loss(guess: Doubles) -> tuple[float, Doubles]:
        value, slopes = contests.loss(guess @ scaled)
        return value + _PENALTY * float(guess @ guess), scaled @ slopes + 2 * _PENALTY * guess

    fitted = minimize(loss, np.zeros(len(spread)), jac=True, bounds=[(0, None)] * len(spread)).x
    return np.asarray(fitted / spread, np.float32)


def _fit_breadth(examples: Sequence[Example]) -> Doubles:
    rows = [list(each.evidence[BY_MEANING].form.features.values()) for each in examples]
    labels = [each.is_topic for each in examples]
    # A bare subject, as in "water supply", is a topic, even if no set has one.
    bare = [0.0] * (len(rows[0]) - 1) + [1.0]
    weights = [each.weight for each in examples]
    return _logistic([*rows, bare], [*labels, True], [*weights, 0.1 * sum(weights)])


def _fit_confidence(model: Arrays, row: int, examples: Sequence[Example]) -> Doubles:
    """On summaries that are the first few sentences by their chances."""
    rows, labels, weights = [], [], []
    for example in examples:
        logits, welcome = _judged(model, row, example)
        ranked, chances = np.argsort(-logits), softmax(logits)
        for picks in (ranked[:count] for count in _PICKS):
            held = chances[picks].sum(), welcome[picks].max()
            rows.append(confidence_features(model, example.evidence[row], *held))
            labels.append(not example.is_stray if example.is_topic else bool(example.holds[picks].any()))
            weights.append(example.weight)
    return _logistic(rows, labels, weights)


def _judged(model: Arrays, row: int, example: Example) -> Judgement:
    return judge(model, row, example.evidence[row], first_look(model, row, example.evidence[row]))


def _logistic(rows: Sequence[Sequence[float]], labels: Sequence[bool], weights: Sequence[float]) -> Doubles:
    """The last feature is the constant."""
    x, shares = np.array(rows, float)[:, :-1], np.array(weights) / sum(weights)
    fitted = LogisticRegression(C=1000, max_iter=1000).fit(x, labels, shares)
    return np.append(fitted.coef_[0], fitted.intercept_)
