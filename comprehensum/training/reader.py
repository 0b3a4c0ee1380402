"""Fit what a reader minds to marked sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from comprehensum.inputs import as_corpus
from comprehensum.readers.datasets.marks import Mark, Marked, checksum
from comprehensum.training.named import Input
from comprehensum.training.validation import FOLDS, Trained
from comprehensum_shared.arrays import Doubles, Flags, Floats
from comprehensum_shared.editing.editor import Editor
from comprehensum_shared.errors import InputError
from comprehensum_shared.signals.reader.excerpt import Excerpt
from comprehensum_shared.signals.reader.features import describe
from comprehensum_shared.signals.reader.given import Given, Standing
from comprehensum_shared.signals.reader.model import MODEL, Flaws
from comprehensum_shared.signals.reader.repeats import pairs
from comprehensum_shared.signals.table import Signals

_NEAR_MISS = 0.35  # of a flaw
_LETTERS = dict(zip(Flaws._fields, ("N", "R", "T", "AJ"), strict=True))
_LOOSENESS, _LOOSENESS_OF_PAIRS = 0.15, 3


class Examples(NamedTuple):
    features: Floats
    """A row for each example."""
    labels: Doubles
    is_loose: Flags
    """Those not read in a summary were judged by another standard, so they get a bias of their own."""
    kinds: Flags
    """A row of `Source.kinds` for each."""


def train(inputs: Iterable[Input], models: Path | None = None) -> Trained:
    by_model, count = defaultdict[str, list[tuple[int, Examples]]](list), 0
    for documents, readings in inputs:
        found = list(_examples(Signals(as_corpus(documents, None), models), readings))
        for name, examples in found:
            by_model[name].append((count % FOLDS, examples))
        count += bool(found)
    if count < FOLDS:
        raise InputError(f"training takes {FOLDS} or more inputs whose marks match, not {count}")
    weights, figures = {}, {}
    for name, parts in by_model.items():
        every = Examples(*map(np.concatenate, zip(*(examples for _, examples in parts), strict=True)))
        folds = np.concatenate([np.full(len(examples.labels), fold) for fold, examples in parts])
        if min(len(set(folds[side])) for side in (every.labels == 0, every.labels == 1)) < 2:
            raise InputError(f"too few inputs have marks both for and against {name!r}")
        weights[name], held_out = _fit(name, every, folds >= 0), np.zeros(len(folds))
        for fold in range(FOLDS):
            own = folds == fold
            fitted = every.kinds[own] @ _fit(name, every, ~own)
            held_out[own] = (every.features[own] * fitted[:, :-1]).sum(axis=1) + fitted[:, -1]
        # Summaries are the harder test, except of openings: theirs were chosen to be good.
        alike = every.is_loose == (name == "opens" or every.is_loose[every.labels == 1].all())
        _, of_papers, of_long = every.kinds.T & alike
        others = alike & ~of_papers & ~of_long
        for kind, judged in (("", others), (" in papers", of_papers), (" in long documents", of_long)):
            if len(set(truth := every.labels[judged] == 1)) > 1:
                figures[f"{name}{kind}, AUC"] = float(roc_auc_score(truth, held_out[judged]))
    arrays = {name: weights[name] for name in ("opens", "repeats")} | {"aside": weights["aside anywhere"]}
    arrays["flaws"] = np.stack([weights[name] for name in Flaws._fields], axis=1)
    arrays["contributes"] = (
        weights["contributes"] if "contributes" in weights else MODEL.load()["contributes"]
    )
    sentences = sum(len(examples.labels) for _, examples in by_model["aside"])
    return Trained(arrays, f"{sentences:,} sentences of {count:,} inputs", figures)


def _fit(name: str, every: Examples, used: Flags) -> Floats:
    """A near miss counts partly each way."""
    common = np.column_stack([every.features, np.ones(len(used)), every.is_loose * 3])[used]
    x, y = np.hstack([common * kind[used, None] for kind in every.kinds.T]), every.labels[used]
    shares, sides = np.append(1 - y, y), np.repeat([0, 1], len(y))
    model = LogisticRegression(
        C=_LOOSENESS_OF_PAIRS if name == "repeats" else _LOOSENESS, solver="newton-cholesky"
    )
    model.fit(np.vstack([x, x])[shares > 0], sides[shares > 0], shares[shares > 0])
    weights: Floats = model.coef_.reshape(every.kinds.shape[1], -1)[:, :-1].astype(np.float32)
    weights[0, -1] += model.intercept_[0]
    return weights


def _examples(signals: Signals, readings: list[Marked]) -> Iterator[tuple[str, Examples]]:
    """A summary is passed over if the input lacks any of its sentences; a list, if it lacks the first."""
    corpus = signals.corpus
    numbers = {checksum(corpus.text(at)): at for at in corpus.numbers[corpus.has_words][::-1].tolist()}
    editors = {edits: Editor(signals.discourse, inserts=edits, omits=edits) for edits in (False, True)}
    for _, _, marks, is_summary, is_of_roles in readings:
        found = {at: numbers[mark.checksum] for at, mark in enumerate(marks) if mark.checksum in numbers}
        if 0 in found and (len(found) == len(marks) or not is_summary):
            place_of = {sentence: at for at, sentence in reversed(found.items())}
            if is_of_roles:
                yield from _of_roles(signals, place_of, marks)
            else:
                yield from _of_one_reading(signals, editors[is_summary], place_of, marks, is_summary)


def _of_roles(
    signals: Signals, place_of: dict[int, int], marks: list[Mark]
) -> Iterator[tuple[str, Examples]]:
    features = describe(Excerpt(signals.for_reader, np.array(sorted(place_of), np.int32)))[1]
    for name, letter in (("opens", "O"), ("contributes", "C")):
        labels = [_share(marks[place_of[sentence]], letter) for sentence in sorted(place_of)]
        yield name, _labelled(signals, features, labels, is_loose=True)


def _labelled(signals: Signals, features: Floats, labels: Sequence[float], *, is_loose: bool) -> Examples:
    kinds = np.tile(signals.for_reader.kinds, (len(labels), 1))
    return Examples(features.T, np.array(labels), np.full(len(labels), is_loose), kinds)


def _of_one_reading(
    signals: Signals, editor: Editor, place_of: dict[int, int], marks: list[Mark], is_summary: bool
) -> Iterator[tuple[str, Examples]]:
    sentences = np.array(sorted(place_of), np.int32)
    places = np.array([place_of[sentence] for sentence in sentences.tolist()], np.int32)
    own, order = [marks[place] for place in places], np.argsort(places).astype(np.int32)
    ranks, said = (places, order) if is_summary else (np.sign(places), order[:1])
    revisions = []
    for sentence, rank in zip(sentences.tolist(), ranks, strict=True):
        before = sentences[said[ranks[said] < rank]].tolist()
        named = {name for each in before for name in editor.introduces(each)}
        revisions.append(editor.revise(sentence, named, before[-1] if before else None))
    excerpt = Excerpt(signals.for_reader, sentences)
    features, every = describe(excerpt)[1], np.arange(len(sentences), dtype=np.int32)
    found, given = pairs(excerpt, every), Given(excerpt).features(every, Standing(ranks, said, revisions))

    def examples(rows: Floats, labels: Sequence[float], used: Flags | slice = slice(None)) -> Examples:
        every = _labelled(signals, rows, labels, is_loose=not is_summary)
        return Examples._make(column[used] for column in every)

    for name, letters in _LETTERS.items():
        yield name, examples(np.vstack([features, given]), [_share(mark, letters) for mark in own])
    yield "aside anywhere", examples(features, [_share(mark, "AJ") for mark in own])
    yield "opens", examples(features, [_share(mark, "O") for mark in own], (places == 0) | (not is_summary))
    restates = [
        (_share(own[later], "P") if is_summary else 1) * (places[earlier] in own[later].restates)
        for later, earlier in zip(found.later, found.earlier, strict=True)
    ]
    was_read = (places[found.later] > places[found.earlier]) | (not is_summary)
    yield "repeats", examples(found.features, restates, was_read)


def _share(mark: Mark, letters: str) -> float:
    return max(
        1.0 if each in mark.letters else _NEAR_MISS * (each.lower() in mark.letters) for each in letters
    )
