"""Fit the network that looks closer at a query's finalists.

The loss is −log Σ_{answers} softmax(first logit + gain), plus the log loss of who is welcome.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from comprehensum.training.asking import Example
from comprehensum_shared.arrays import Doubles, Flags, Floats, logistic, pointers
from comprehensum_shared.kernels.finalists import FINALISTS
from comprehensum_shared.models import Arrays
from comprehensum_shared.signals.questions.finalists import describe, likeliest
from comprehensum_shared.signals.questions.model import breadth, first_look

_UNITS, _STEPS, _PENALTY = 24, 120, 0.016
_OF_WELCOME, _UNMARKED = 0.3, 0.1


class Contests(NamedTuple):
    """The sentences of many queries, end to end."""

    sizes: list[int]
    answers: Flags
    weights: Doubles
    """Of each query."""

    def loss(self, logits: Doubles) -> tuple[float, Doubles]:
        """−log Σ_{answers} softmax, and its slope for each logit."""
        sizes, starts, weights = self.sizes, pointers(np.array(self.sizes))[:-1], self.weights
        odds = np.exp(logits - np.maximum.reduceat(logits, starts).repeat(sizes))
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * self.answers, starts) + 1e-100
        slopes = odds * ((weights / every).repeat(sizes) - self.answers * (weights / good).repeat(sizes))
        return float(weights @ np.log(every / good)), slopes


def fit_network(model: Arrays, row: int, examples: Sequence[Example]) -> Arrays:
    rows, first, answers, welcome = [], [], [], []
    for example in examples:
        finalists = likeliest(logits := first_look(model, row, evidence := example.evidence[row]), FINALISTS)
        rows.append(describe(evidence, logits, finalists, breadth(model, evidence.form)))
        first.append(logits[finalists])
        answers.append(example.answers[finalists])
        welcome.append((example.holds if example.welcome is None else example.welcome)[finalists])
    sizes, weights = list(map(len, first)), np.array([each.weight for each in examples])
    asked = weights @ [not each.is_stray for each in examples]
    contests = Contests(sizes, np.concatenate(answers), weights * list(map(np.any, answers)) / asked)
    # A phrase finds few of the sentences that are welcome, and a topic without marks tells of none.
    weights *= [
        1 if each.welcome is not None else _UNMARKED * (each.is_stray or not each.is_topic)
        for each in examples
    ]
    shares = (_OF_WELCOME * weights / weights.sum()).repeat(sizes)
    x = np.vstack(rows).T[:-1].copy()
    mean, spread = x.mean(axis=1), np.where(np.ptp(x, axis=1) > 1e-6, x.std(axis=1), np.inf)
    x = np.vstack([(x - mean[:, None]) / spread[:, None], np.ones(x.shape[1], np.float32)])
    hidden, output, direct = _fit(x, np.concatenate(first), contests, np.concatenate(welcome), shares)
    for layer in (hidden, direct):
        layer[:, :-1] /= spread
        layer[:, -1] -= layer[:, :-1] @ mean
    return {"hidden": hidden, "output": output, "direct": direct}


def _fit(x: Floats, first: Doubles, contests: Contests, welcome: Flags, shares: Doubles) -> list[Floats]:
    def layers(guess: Doubles) -> list[Floats]:
        parts = np.split(guess.astype(np.float32), [_UNITS * len(x), _UNITS * (len(x) + 2)])
        return [part.reshape(height, -1) for part, height in zip(parts, (_UNITS, 2, 2), strict=True)]

    penalties = np.full(_UNITS * len(x) + 2 * _UNITS + 2 * len(x), _PENALTY)  # hidden, output, direct
    penalties[-1] = 0  # how seldom a sentence is welcome

    def loss(guess: Doubles) -> tuple[float, Doubles]:
        hidden, output, direct = layers(guess)
        units = np.maximum(hidden @ x, 0)
        gains, logits = output @ units + direct @ x
        value, of_gains = contests.loss(first + gains)
        value += shares @ (np.logaddexp(0, logits) - welcome * logits) + penalties @ guess**2
        back = np.array([of_gains, shares * (logistic(logits) - welcome)], np.float32)
        slopes = (output.T @ back * (units > 0)) @ x.T, back @ units.T, back @ x.T
        return value, np.concatenate(slopes, axis=None) + 2 * penalties * guess

    start = np.random.default_rng(0).normal(0, 0.1, len(penalties))
    return layers(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x)
