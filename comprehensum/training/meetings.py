"""Fit the model of meetings to marked sentences. A sentence with no mark states nothing that is wanted."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from comprehensum.inputs import as_corpus
from comprehensum.readers.datasets.marks import checksum
from comprehensum.training.named import Input
from comprehensum.training.validation import FOLDS, Trained
from comprehensum_shared.arrays import Doubles
from comprehensum_shared.errors import InputError
from comprehensum_shared.models import Arrays
from comprehensum_shared.signals.meetings.features import describe
from comprehensum_shared.signals.meetings.model import FEATURES, Chances
from comprehensum_shared.signals.table import Signals

_LETTERS = dict(zip(Chances._fields, "DARKO", strict=True))
_NEAR_MISS, _LOOSENESS, _PAIR_SCALE = 0.45, 0.2, 0.7
_SHORT_MEETING, _MOST_WEIGHT = 50, 2.0  # in sentences
_WELL_MARKED, _LEAST_WEIGHT = 0.06, 0.3  # the share of its sentences with a mark


class Examples(NamedTuple):
    """Of one meeting."""

    features: sparse.csr_array
    labels: Doubles
    """A row for each letter."""
    weight: float


def train(inputs: Iterable[Input], models: Path | None = None) -> Trained:
    meetings = [found for each in inputs if (found := examples(each, models)).labels.any()]
    if len(meetings) < FOLDS:
        raise InputError(f"training takes {FOLDS} or more meetings whose marks match, not {len(meetings)}")
    arrays, labels, scores = fit(meetings), [], []
    for fold in range(FOLDS):
        fitted = fit([each for at, each in enumerate(meetings) if at % FOLDS != fold])
        weights = np.hstack([fitted["features"], fitted["pairs"] / _PAIR_SCALE])
        labels += [each.labels for each in meetings[fold::FOLDS]]
        scores += [(each.features @ weights.T + fitted["biases"]).T for each in meetings[fold::FOLDS]]
    figures = {
        f"{name}, average precision": float(average_precision_score(marked > 0, scored))
        for name, marked, scored in zip(_LETTERS, np.hstack(labels), np.hstack(scores), strict=True)
    }
    return Trained(arrays, f"{np.hstack(labels).shape[1]:,} sentences of {len(meetings)} meetings", figures)


def examples(marked: Input, models: Path | None = None) -> Examples:
    """A short meeting weighs more, so that its style counts. One with few marks probably lacks some."""
    meeting = Signals(corpus := as_corpus(marked[0], None), models).meeting
    letters = {mark.checksum: mark.letters for reading in marked[1] for mark in reading.marks}
    own = [letters.get(checksum(corpus.text(at)), "") for at in range(len(corpus))]
    labels = np.array(
        [[max(key in each, _NEAR_MISS * (key.lower() in each)) for each in own] for key in _LETTERS.values()]
    )
    bounds, columns, values, width = meeting.talk.pairs
    pairs = sparse.csr_array((values * _PAIR_SCALE, columns, bounds), (len(own), width))
    features = sparse.hstack([sparse.csr_array(describe(meeting.talk, meeting.acts)[1].T), pairs], "csr")
    weight = np.clip(_SHORT_MEETING / len(own), 1, _MOST_WEIGHT)
    return Examples(features, labels, weight * np.clip(labels.any(0).mean() / _WELL_MARKED, _LEAST_WEIGHT, 1))


def fit(meetings: Sequence[Examples]) -> Arrays:
    """A near miss counts partly for, and partly against."""
    features = sparse.vstack([each.features for each in meetings], "csr")
    weights = np.concatenate([np.full(each.labels.shape[1], each.weight) for each in meetings])
    fitted = []
    for name, labels in zip(_LETTERS, np.hstack([each.labels for each in meetings]), strict=True):
        if not labels.any():
            raise InputError(f"too few meetings have a mark for {name!r}")
        shares, sides = np.append(1 - labels, labels) * np.tile(weights, 2), np.repeat([0, 1], len(labels))
        used = np.flatnonzero(shares)
        rows = features[used % len(labels)]
        rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
        model = LogisticRegression(C=_LOOSENESS, solver="liblinear", intercept_scaling=10, tol=1e-3)
        model.fit(rows, sides[used], shares[used])
        fitted.append(np.append(model.coef_[0], model.intercept_))
    every = np.array(fitted)
    return {
        "features": every[:, :FEATURES],
        "pairs": every[:, FEATURES:-1] * _PAIR_SCALE,
        "biases": every[:, -1],
    }
