"""Logistic models, fitted to a reader's marks."""

from copy import copy
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, logistic, pointers
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.models import ModelFile
from comprehensum_shared.signals.reader.excerpt import Excerpt, Source
from comprehensum_shared.signals.reader.features import describe
from comprehensum_shared.signals.reader.given import Given, Standing
from comprehensum_shared.signals.reader.long_documents import LONG_FEATURES
from comprehensum_shared.signals.reader.papers import PAPER_FEATURES
from comprehensum_shared.signals.reader.repeats import pairs

FEATURES, GIVEN_FEATURES, PAIR_FEATURES = 104 + PAPER_FEATURES + LONG_FEATURES, 37, 15


class Flaws(NamedTuple):
    """The chance of each, where a sentence stands."""

    name: Doubles
    reference: Doubles
    time: Doubles
    aside: Doubles

    @property
    def none(self) -> Doubles:
        return (1 - self.name) * (1 - self.reference) * (1 - self.time) * (1 - self.aside)


MODEL = ModelFile(
    Path(__file__).with_name("reader.npz"),
    version=1,
    layout={
        "aside": (np.float32, (3, FEATURES + 1)),
        "opens": (np.float32, (3, FEATURES + 1)),
        "contributes": (np.float32, (3, FEATURES + 1)),
        "flaws": (np.float32, (3, len(Flaws._fields), FEATURES + GIVEN_FEATURES + 1)),
        "repeats": (np.float32, (3, PAIR_FEATURES + 1)),
    },
)
"""A row for each of `Source.kinds`: a weight for each feature, in their order, and then the bias."""

_MOST_COMPARED, _SLIGHT = 1500, 0.02


class Reader:
    """Chances, for each of some sentences that have words, in ascending order."""

    def __init__(self, source: Source, sentences: Ints) -> None:
        self.sentences, self._excerpt = sentences, Excerpt(source, sentences)
        self._given, self._places = Given(self._excerpt), np.arange(len(sentences), dtype=np.int32)
        self._weights = weights = {
            name: rows[source.kinds].sum(axis=0) for name, rows in MODEL.load(source.space.models).items()
        }
        alone = np.array([weights["aside"], weights["opens"], weights["contributes"]])
        of_flaws = np.concatenate([weights["flaws"][:, :FEATURES], weights["flaws"][:, -1:]], axis=1)
        self._logits = _logits(np.concatenate([alone, of_flaws]), describe(self._excerpt)[1])
        self._pairs: tuple[Ints, Ints, Doubles, Doubles] | None = None

    def among(self, sentences: Ints) -> Self:
        """For some of its sentences."""
        some, places = copy(self), self.sentences.searchsorted(sentences)
        some.sentences, some._places, some._pairs = sentences, self._places.take(places), None
        some._logits = self._logits.take(places, axis=1)
        return some

    @property
    def aside(self) -> Doubles:
        """That, wherever it stands, it is trivia, a byline, a stray quotation or boilerplate."""
        return logistic(self._logits[0])

    @property
    def opens(self) -> Doubles:
        """That, alone, it says what the story or topic is."""
        return logistic(self._logits[1])

    @property
    def contributes(self) -> Doubles:
        """That, alone, it says what its paper adds."""
        return logistic(self._logits[2])

    def flaws(self, standing: Standing) -> Flaws:
        given, weights = self._given.features(self._places, standing), self._weights["flaws"][:, FEATURES:-1]
        return Flaws(*logistic(self._logits[3:] + np.einsum("ki,ij->kj", weights, given)))

    def repeats(self, ranks: Ints) -> Rows:
        """Sentences by sentences, both ways round: that the later in this order restates the earlier."""
        later, earlier, chances, mirrored = self._pairs = self._pairs or self._compared()
        chances = np.where(ranks[later] > ranks[earlier], chances, mirrored)
        kept = chances > _SLIGHT
        bounds = pointers(np.bincount(later[kept], minlength=len(ranks)))
        return Rows(bounds, earlier[kept], chances[kept].astype(np.float32), len(ranks))

    def _compared(self) -> tuple[Ints, Ints, Doubles, Doubles]:
        """Of very many, only the most telling are compared, which is where repeats gather."""
        some = np.sort(self._logits[0].argsort(kind="stable")[:_MOST_COMPARED]).astype(np.int32)
        later, earlier, mirrors, features = pairs(self._excerpt, self._places[some])
        chances = logistic(_logits(self._weights["repeats"], features))
        return some[later], some[earlier], chances, chances[mirrors]


def _logits(weights: Floats, features: Floats) -> Doubles:
    logits: Doubles = np.einsum("...i,ij", weights[..., :-1], features).astype(np.float64) + weights[..., -1:]
    return logits
