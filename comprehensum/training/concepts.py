"""Fit concept weights to clusters that have reference summaries."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from comprehensum.inputs import as_documents, as_task
from comprehensum.options import Length
from comprehensum.readers.datasets.clusters import Cluster, as_cluster, cluster_lines
from comprehensum.readers.datasets.labelled import as_labelled
from comprehensum.readers.fields import Record
from comprehensum.readers.json_lines import parse_lines
from comprehensum.strategies.coherent.features import Concepts, measure_concepts
from comprehensum.strategies.coherent.model import PLACES, chances, small_word_columns
from comprehensum.training.validation import Trained
from comprehensum_shared.arrays import Doubles
from comprehensum_shared.errors import InputError, located
from comprehensum_shared.models import Arrays
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.english import STOP_WORDS

FOLDS = 4
_NETWORKS, _UNITS, _EPOCHS, _LEAST_STEPS, _BATCH = 4, 12, 25, 1500, 512
_PILE_WEIGHT = 0.2
_HABIT_DAMPING, _HABIT_STEPS = 2, np.array([[1], [0.7], [0.7]])  # both words of a bigram take a step
_ABSENT_KEPT = 0.05  # for each mention: most concepts are in no reference, and a sample of those will do


class Example(NamedTuple):
    concepts: Concepts
    shares: Doubles
    """For each concept, the share of the references that hold it."""
    weight: float
    fold: int


def read_any_clusters(path: Path) -> Iterator[Cluster]:
    """A labelled document counts as a cluster of one."""

    def parse(record: Record) -> Cluster:
        return as_labelled(record, links=False).cluster if "sentences" in record else as_cluster(record)

    return parse_lines(path, parse, cluster_lines(path))


def read_referenced(path: Path) -> list[Cluster]:
    referenced = [cluster for cluster in read_any_clusters(path) if any(map(str.strip, cluster.references))]
    if len(referenced) < FOLDS:
        raise InputError(
            f"{path}: training takes {FOLDS} or more clusters with references, not {len(referenced)}"
        )
    return referenced


def fold_of(number: int, count: int) -> int:
    """Neighbouring clusters may share documents, so they share a fold."""
    return number * FOLDS // count


def train(sets: Sequence[Sequence[Cluster]], models: Path | None = None) -> Trained:
    examples = [example for clusters in sets for example in examples_of(clusters, models)]
    figures = {"log loss explained": explained(examples)}
    return Trained(fit(examples), f"{sum(map(len, sets)):,} clusters", figures)


def examples_of(clusters: Sequence[Cluster], models: Path | None = None) -> Iterator[Example]:
    """A set of clusters weighs the same in all, whatever its size."""
    for number, cluster in enumerate(clusters):
        words = float(np.mean([len(reference.split()) for reference in cluster.references]))
        with located(f"cluster {cluster.id}"):
            variants = list(_variants(cluster, models))
        total, fold = len(clusters) * sum(weight for _, weight in variants), fold_of(number, len(clusters))
        for signals, weight in variants:
            corpus, concepts = signals.corpus, measure_concepts(signals, words)
            references = (
                Corpus.build(as_documents(text), corpus.language.code) for text in cluster.references
            )
            shares = np.mean([corpus.term_ids_in(reference) >= 0 for reference in references], axis=0)
            yield Example(concepts, shares[concepts.terms], weight / total, fold)


def _variants(cluster: Cluster, models: Path | None) -> Iterator[tuple[Signals, float]]:
    """The cluster as it is, and as a pile of one-line documents, which is how reviews come."""
    signals = as_task(cluster.documents, Length(100, "words"), None, models, cluster.query).signals
    with suppress(InputError):  # nothing in the input bears on its query
        if signals.bearing is None or signals.bearing.breadth:  # A narrow question weighs no concepts.
            yield signals, 1
    if cluster.query is None:
        lines = [
            Document.from_sentences("", [signals.corpus.text(number)])
            for number in range(len(signals.corpus))
        ]
        yield Signals(Corpus.build(lines, signals.corpus.language.code), models), _PILE_WEIGHT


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
    network = {name: np.asarray(array, np.float32) for name, array in arrays.items()}
    return _with_habits(network, examples)


def _with_habits(network: Arrays, examples: Sequence[Example]) -> Arrays:
    """Each small word's bias is a damped Newton step on what the network gets wrong."""
    words = sorted(STOP_WORDS)
    slopes, curvatures, habits = np.zeros((3, len(PLACES), 1 + len(words)), np.float32)
    model = {**network, "small_words": np.frombuffer(" ".join(words).encode(), np.uint8), "habits": habits}
    mean_weight = np.mean([example.weight for example in examples])
    for concepts, shares, weight, _ in examples:
        guesses = chances(concepts, model)
        for place, columns in enumerate(small_word_columns(concepts, model)):
            for sums, terms in ((slopes, shares - guesses), (curvatures, guesses * (1 - guesses))):
                sums[place] += weight / mean_weight * np.bincount(columns, terms, 1 + len(words))
    habits[:, 1:] = (slopes / (curvatures + _HABIT_DAMPING) * _HABIT_STEPS)[:, 1:].clip(-2, 2)
    return model


def explained(examples: Sequence[Example]) -> float:
    """The cross-validated share of the log loss removed, against knowing each cluster's mean chance."""
    losses = np.zeros(2)
    for fold in range(FOLDS):
        model = fit([example for example in examples if example.fold != fold], networks=1)
        for concepts, shares, weight, _ in (example for example in examples if example.fold == fold):
            guesses = np.clip([chances(concepts, model), np.full(len(shares), shares.mean())], 1e-6, 1 - 1e-6)
            losses -= weight * (shares * np.log(guesses) + (1 - shares) * np.log1p(-guesses)).sum(axis=1)
    return float(1 - losses[0] / losses[1])
