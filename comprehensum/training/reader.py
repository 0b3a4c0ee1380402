"""Fit what a reader minds to marked sentences."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from comprehensum.inputs import as_corpus
from comprehensum.readers import read
from comprehensum.readers.datasets.marks import Mark, checksum, read_marks
from comprehensum.training.concepts import read_any_clusters
from comprehensum.training.validation import FOLDS, Trained
from comprehensum_shared.arrays import Flags, Floats
from comprehensum_shared.errors import InputError
from comprehensum_shared.signals.reader.features import describe
from comprehensum_shared.signals.reader.given import Given
from comprehensum_shared.signals.reader.model import MODEL
from comprehensum_shared.signals.reader.repeats import pairs
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.document import Document

Input = tuple[Sequence[Document], list[Mark]]

_LOOSENESS = {"aside": 0.3, "opens": 0.3, "dangles": 0.3, "repeats": 3}


class Example(NamedTuple):
    features: Floats
    labels: Flags


def marked_inputs(path: Path, clusters: Path, files: Path) -> Iterator[Input]:
    @cache
    def by_id(name: str) -> dict[str, Sequence[Document]]:
        return {cluster.id: cluster.documents for cluster in read_any_clusters(clusters / f"{name}.jsonl")}

    for source, id, marks in read_marks(path):
        if source and id not in by_id(source):
            raise InputError(f"{path}: {source}.jsonl has no cluster {id!r}")
        yield by_id(source)[id] if source else read(files / id), marks


def train(inputs: Iterable[Input], models: Path | None = None) -> Trained:
    found = (_examples(Signals(as_corpus(documents, None), models), marks) for documents, marks in inputs)
    examples = [each for each in found if each]
    if len(examples) < FOLDS:
        raise InputError(f"training takes {FOLDS} or more inputs whose marks match, not {len(examples)}")
    arrays, figures = {}, {}
    for name in MODEL.layout:
        x, y = (np.concatenate([each[name][part] for each in examples], axis=-1) for part in range(2))
        groups = np.repeat(np.arange(len(examples)), [len(each[name].labels) for each in examples])
        if min(len(set(groups[y == label])) for label in (False, True)) <= len(examples) // FOLDS + 1:
            raise InputError(f"too few inputs have marks both for and against {name!r}")
        model = LogisticRegression(C=_LOOSENESS[name], max_iter=1000)
        held_out = cross_val_predict(
            model, x.T, y, groups=groups, cv=GroupKFold(FOLDS), method="predict_proba"
        )
        figures[f"{name}, AUC"] = float(roc_auc_score(y, held_out[:, 1]))
        arrays[name] = np.append(model.fit(x.T, y).coef_[0], model.intercept_)
    sentences = sum(len(each["aside"].labels) for each in examples)
    return Trained(arrays, f"{sentences:,} sentences of {len(examples):,} inputs", figures)


def _examples(signals: Signals, marks: list[Mark]) -> dict[str, Example]:
    """None, unless the input has the first sentence. Any other that it lacks is passed over."""
    corpus = signals.corpus
    numbers = {checksum(corpus.text(at)): at for at in corpus.numbers[corpus.has_words][::-1].tolist()}
    if not marks or marks[0].checksum not in numbers:
        return {}
    place_of = {
        numbers[m.checksum]: at for at, m in reversed(list(enumerate(marks))) if m.checksum in numbers
    }
    sentences = np.array(sorted(place_of), np.int32)
    places = [place_of[sentence] for sentence in sentences.tolist()]
    own, ranks = [marks[place] for place in places], np.sign(places, dtype=np.int32)
    features, found = describe(signals.for_reader, sentences)[1], pairs(corpus, signals.space, sentences)
    given = Given(signals.discourse, sentences).features(ranks, sentences[ranks == 0], ranks[ranks == 0])
    restates = [places[b] in own[a].restates for a, b in zip(found.later, found.earlier, strict=True)]
    return {
        "aside": Example(features, np.array([mark.worth < 2 for mark in own])),
        "opens": Example(features, np.array(["o" in mark.letters for mark in own])),
        "dangles": Example(np.vstack([features, given]), np.array(["r" in mark.letters for mark in own])),
        "repeats": Example(found.features, np.array(restates, np.bool_)),
    }
