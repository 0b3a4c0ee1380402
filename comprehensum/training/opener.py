"""Fit which sentence opens a survey of papers. One with no mark does not say what their topic is."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from comprehensum.inputs import as_corpus
from comprehensum.readers.datasets.marks import checksum
from comprehensum.training.named import Input
from comprehensum.training.validation import FOLDS, Trained
from comprehensum_shared.arrays import Doubles
from comprehensum_shared.errors import InputError
from comprehensum_shared.models import Arrays
from comprehensum_shared.signals.table import Signals
from comprehensum_surveyor.opener import features

_WORTH = {"D": 1.0, "O": 0.6, "o": 0.15}  # it defines the topic; it names it; a near miss


class Examples(NamedTuple):
    """Of one set of papers."""

    features: Doubles
    """A row for each sentence."""
    labels: Doubles


def train(inputs: Iterable[Input], models: Path | None = None) -> Trained:
    sets = [found for each in inputs if (found := examples(each, models)) and found.labels.any()]
    if len(sets) < FOLDS:
        raise InputError(f"training takes {FOLDS} or more sets of papers whose marks match, not {len(sets)}")
    chosen = []
    for fold in range(FOLDS):
        weights = fit([each for at, each in enumerate(sets) if at % FOLDS != fold])["weights"]
        chosen += [each.labels[np.argmax(each.features @ weights)] for each in sets[fold::FOLDS]]
    best = [each.labels.max() for each in sets]
    figures = {
        name: float(np.mean(np.array(labels) >= _WORTH["O"]))
        for name, labels in (("the first choice states the topic", chosen), ("some sentence does", best))
    }
    return Trained(fit(sets), f"{len(sets):,} sets of papers", figures)


def examples(marked: Input, models: Path | None = None) -> Examples | None:
    """None unless the documents are papers."""
    signals = Signals(corpus := as_corpus(marked[0], None), models)
    if signals.papers is None:
        return None
    letters = {mark.checksum: mark.letters for reading in marked[1] for mark in reading.marks}
    sentences = corpus.numbers[corpus.has_words]
    own = (letters.get(checksum(corpus.text(at)), "") for at in sentences.tolist())
    labels = [max(worth * (letter in each) for letter, worth in _WORTH.items()) for each in own]
    rows = features(signals, signals.papers, signals.reader(sentences))
    return Examples(np.array(list(rows.values())).T, np.array(labels))


def fit(sets: Sequence[Examples]) -> Arrays:
    """A mark that is worth less than 1 counts partly for, and partly against."""
    rows, labels = map(np.concatenate, zip(*sets, strict=True))
    model = LogisticRegression(solver="newton-cholesky")
    model.fit(np.vstack([rows, rows]), np.repeat([0, 1], len(labels)), np.append(1 - labels, labels))
    return {"weights": model.coef_[0], "bias": model.intercept_[0]}
