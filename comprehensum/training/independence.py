"""Fit the independence CRF with sklearn-crfsuite, and export its weights as plain numbers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_recall_fscore_support
from sklearn_crfsuite import CRF

from comprehensum.readers.datasets.labelled import Labelled
from comprehensum.training.discourse import fingerprints
from comprehensum.training.validation import FOLDS, Trained, folds
from comprehensum_shared.arrays import Flags, Floats, Ints
from comprehensum_shared.discourse import weights
from comprehensum_shared.discourse.independence_features import cue_features, evidence, paper_features
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.errors import InputError
from comprehensum_shared.models import Arrays
from comprehensum_shared.text.corpus import Corpus

Item = dict[str, float]
"""A sentence's features, as crfsuite takes them."""

_LABELS = ("dependent", "independent")
_EVIDENCE = "evidence"
_PENALTY = 5.0


def figures(probabilities: Floats, independent: Flags) -> dict[str, float]:
    predicted = probabilities >= 0.5
    precision, recall, f, _ = precision_recall_fscore_support(
        independent, predicted, average="binary", zero_division=0
    )
    return {"precision": precision, "recall": recall, "F": f, "accuracy": np.mean(predicted == independent)}


def train(labelled: Sequence[Labelled], *, paper: bool = False, models: Path | None = None) -> Trained:
    independent = np.array([label for item in labelled for label in item.independent], np.bool_)
    if min(independent.sum(), (~independent).sum()) < FOLDS:
        raise InputError(f"training needs at least {FOLDS} independent and {FOLDS} dependent sentences")
    corpus = Corpus.build([item.document for item in labelled], "en")
    items, fold = crf_items(Discourse(corpus, models), paper), folds(corpus)
    held_out = np.zeros(len(corpus), np.float32)
    for held in range(FOLDS):
        crf = fit(items, independent, chains(corpus, fold != held))
        for chain in chains(corpus, fold == held):
            predicted = crf.predict_marginals_single([items[s] for s in chain])
            held_out[chain] = [chances.get(_LABELS[1], 0) for chances in predicted]
    crf = fit(items, independent, chains(corpus, fold >= 0))
    tested_on = f'{len(corpus):,} sentences, for the label "independent"'
    return Trained(export(crf, paper), tested_on, figures(held_out, independent))


def crf_items(discourse: Discourse, paper: bool) -> list[Item]:
    features = (paper_features if paper else cue_features)(discourse, 0, len(discourse.corpus))
    items: list[Item] = [{} for _ in features.T]
    for item, row in zip(items, features.T.tolist(), strict=True):
        for name in map(str, row):
            item[name] = item.get(name, 0) + 1
    if not paper:
        for item, value in zip(items, evidence(_unbiased_pointing(discourse)).tolist(), strict=True):
            item[_EVIDENCE] = value
    return items


def chains(corpus: Corpus, used: Flags) -> list[Ints]:
    """Runs of neighbouring sentences that are used, within one document each."""
    sentences = np.flatnonzero(used).astype(np.int32)
    breaks = (np.diff(sentences) > 1) | (corpus.position[sentences[1:]] == 0)
    return np.split(sentences, np.flatnonzero(breaks) + 1)


def fit(items: list[Item], independent: Flags, runs: list[Ints]) -> CRF:
    # crfsuite would drop a feature whose values sum to less than `min_freq`, and evidence may be negative.
    crf = CRF(c2=_PENALTY, min_freq=-np.inf, all_possible_states=True, all_possible_transitions=True)
    return crf.fit(
        [[items[s] for s in run] for run in runs],
        [[_LABELS[label] for label in independent[run].tolist()] for run in runs],
    )


def export(crf: CRF, paper: bool) -> Arrays:
    leaning: dict[str, float] = {}
    for (name, label), weight in crf.state_features_.items():
        leaning[name] = leaning.get(name, 0) + (weight if label == _LABELS[1] else -weight)
    return {
        "paper": np.array(paper),
        "evidence": np.array(leaning.pop(_EVIDENCE, 0), np.float32),
        "features": np.array(list(map(int, leaning)), np.int32),
        "weights": np.array(list(leaning.values()), np.float32),
        "transitions": np.array(
            [[crf.transition_features_.get((a, b), 0) for b in _LABELS] for a in _LABELS], np.float32
        ),
    }


def _unbiased_pointing(discourse: Discourse) -> Floats:
    """The discourse model is too sure of the sentences that it was fitted on, which would mislead the CRF and
    flatter its figures. For those, take what the model said while they were held out."""
    stored = weights.MODEL.load(discourse.models)
    held_out = dict(zip(stored["fingerprints"].tolist(), stored["held_out"].tolist(), strict=True))
    marks = fingerprints(discourse.corpus).tolist()
    return np.array(list(map(held_out.get, marks, discourse.pointing.tolist())), np.float32)
