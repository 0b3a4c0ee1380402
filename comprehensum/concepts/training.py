"""Fit concept weights to clusters that have reference summaries."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from comprehensum.concepts.features import Concepts, describe
from comprehensum.concepts.model import chances
from comprehensum.evaluation.dangling import read_labelled
from comprehensum.focus import focused
from comprehensum.focus.terms import beside, shared_terms
from comprehensum.inputs import as_task
from comprehensum.readers.clusters import Cluster, read_clusters
from comprehensum.readers.records import located, read_lines
from comprehensum.settings import Length
from comprehensum_shared.arrays import Doubles
from comprehensum_shared.document import Document
from comprehensum_shared.errors import InputError
from comprehensum_shared.models import Arrays
from comprehensum_shared.task import Task

FOLDS = 4
_NETWORKS, _UNITS, _EPOCHS, _LEAST_STEPS, _BATCH = 4, 12, 25, 1500, 512
_PILE_WEIGHT = 0.2
_ABSENT_KEPT = 0.05  # for each mention: most concepts are in no reference, and a sample of those will do


class Example(NamedTuple):
    concepts: Concepts
    shares: Doubles
    """For each concept, the share of the references that hold it."""
    weight: float
    fold: int


def read_referenced(path: Path) -> list[Cluster]:
    """The clusters, or the labelled documents, that have references."""
    first = None if path.is_dir() else next(read_lines(path), None)
    with located(f"{path}, {first.place}" if first else str(path)):
        labelled = first is not None and "sentences" in first.record()
    clusters = (item.cluster for item in read_labelled(path)) if labelled else read_clusters(path)
    referenced = [cluster for cluster in clusters if any(map(str.strip, cluster.references))]
    if len(referenced) < FOLDS:
        raise InputError(
            f"{path}: training takes {FOLDS} or more clusters with references, not {len(referenced)}"
        )
    return referenced


def fold_of(number: int, count: int) -> int:
    """Neighbouring clusters may share documents, so they share a fold."""
    return number * FOLDS // count


def examples_of(clusters: Sequence[Cluster], models: Path | None = None) -> Iterator[Example]:
    """A set of clusters weighs the same in all, whatever its size."""
    for number, cluster in enumerate(clusters):
        words = float(np.mean([len(reference.split()) for reference in cluster.references]))
        with located(f"cluster {cluster.id}"):
            tasks = list(_variants(cluster, models))
        total = len(clusters) * sum(weight for _, weight in tasks)
        for task, weight in tasks:
            concepts = describe(task, words)
            held = [shared_terms(task.corpus, beside(task.corpus, text)) for text in cluster.references]
            yield Example(
                concepts,
                np.mean(held, axis=0)[concepts.terms],
                weight / total,
                fold_of(number, len(clusters)),
            )


def _variants(cluster: Cluster, models: Path | None) -> Iterator[tuple[Task, float]]:
    """The cluster as it is, and as a pile of one-line documents, which is how reviews come."""
    length = Length(100, "words")
    task = as_task(cluster.documents, length, None, models)
    if cluster.query is not None:
        with suppress(InputError):  # nothing in the input bears on it
            yield focused(task, cluster.query, None), 1
        return
    yield task, 1
    lines = [Document.from_sentences("", [task.corpus.text(number)]) for number in range(len(task.corpus))]
    yield as_task(lines, length, task.corpus.language.code, models), _PILE_WEIGHT


def fit(examples: Sequence[Example], networks: int = _NETWORKS) -> Arrays:
    """Several small networks, joined into one that gives the mean of their logits."""
    chance, rows, labels, weights = np.random.default_rng(0), [], [], []
    for concepts, shares, weight, _ in examples:
        kept = np.where(shares > 0, 1, np.minimum(_ABSENT_KEPT * concepts.mentions, 1)) * concepts.presence
        drawn = chance.random(len(kept)) < kept
        for label, part in enumerate((1 - shares, shares)):
            used = drawn & (part > 0)
            rows.append(concepts.features[:, used].T)
            labels.append(np.full(used.sum(), label))
            # The network learns the chance for a concept that is in the sample.
            weights.append((weight * part * (1 if label else concepts.presence) / kept)[used])
    x, y, w = np.vstack(rows), np.concatenate(labels), np.concatenate(weights)
    if len(set(y.tolist())) < 2:
        raise InputError("the references must hold some of the documents' words, and not all")
    mean, spread = x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    epochs = max(_EPOCHS, _LEAST_STEPS // (1 + len(x) // _BATCH))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
        fitted = [
            MLPClassifier(
                (_UNITS,), alpha=0.1, batch_size=min(_BATCH, len(x)), learning_rate_init=3e-3,
                max_iter=epochs, random_state=seed,
            ).fit((x - mean) / spread, y, sample_weight=w / w.mean())
            for seed in range(networks)
        ]  # fmt: skip
    hidden = np.hstack([network.coefs_[0] for network in fitted]).T / spread
    arrays = {
        "lowest": x.min(axis=0),
        "highest": x.max(axis=0),
        "hidden": hidden,
        "hidden_bias": np.hstack([network.intercepts_[0] for network in fitted]) - hidden @ mean,
        "output": np.concatenate([network.coefs_[1][:, 0] for network in fitted]) / networks,
        "output_bias": np.mean([network.intercepts_[1][0] for network in fitted]),
    }
    return {name: np.asarray(array, np.float32) for name, array in arrays.items()}


def explained(examples: Sequence[Example]) -> float:
    """The cross-validated share of the log loss removed, against knowing each cluster's mean chance."""
    losses = np.zeros(2)
    for fold in range(FOLDS):
        model = fit([example for example in examples if example.fold != fold], networks=1)
        for concepts, shares, weight, _ in (example for example in examples if example.fold == fold):
            guesses = np.clip([chances(concepts, model), np.full(len(shares), shares.mean())], 1e-6, 1 - 1e-6)
            losses -= weight * (shares * np.log(guesses) + (1 - shares) * np.log1p(-guesses)).sum(axis=1)
    return float(1 - losses[0] / losses[1])
