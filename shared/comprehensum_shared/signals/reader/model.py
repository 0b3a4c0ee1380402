"""Logistic models, fitted to a reader's marks."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, pointers
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.models import ModelFile
from comprehensum_shared.signals.reader import repeats
from comprehensum_shared.signals.reader.excerpt import Excerpt, Source
from comprehensum_shared.signals.reader.features import describe
from comprehensum_shared.signals.reader.given import Given, Standing
from comprehensum_shared.signals.reader.papers import PAPER_FEATURES

FEATURES, GIVEN_FEATURES, PAIR_FEATURES = 104 + PAPER_FEATURES, 37, 14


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
        "aside": (np.float32, (2, FEATURES + 1)),
        "opens": (np.float32, (2, FEATURES + 1)),
        "contributes": (np.float32, (2, FEATURES + 1)),
        "flaws": (np.float32, (2, len(Flaws._fields), FEATURES + GIVEN_FEATURES + 1)),
        "repeats": (np.float32, (2, PAIR_FEATURES + 1)),
    },
)
"""For other input and then for papers: a weight for each feature, in their order, and then the bias."""

_MOST_COMPARED, _SLIGHT = 1500, 0.02


class Reader:
    """Chances, for each of some sentences that have words, in ascending order."""

    def __init__(self, source: Source, sentences: Ints, features: Floats | None = None) -> None:
        self._source, self.sentences, self._excerpt = source, sentences, Excerpt(source, sentences)
        self._features = describe(self._excerpt)[1] if features is None else features
        kind = int(source.papers is not None)
        self._weights = {name: both[kind] for name, both in MODEL.load(source.space.models).items()}

    def among(self, sentences: Ints) -> "Reader":
        """For some of its sentences."""
        return Reader(self._source, sentences, self._features[:, self.sentences.searchsorted(sentences)])

    @cached_property
    def aside(self) -> Doubles:
        """That, wherever it stands, it is trivia, a byline, a stray quotation or boilerplate."""
        return _chances(self._weights["aside"], self._features)

    @property
    def opens(self) -> Doubles:
        """That, alone, it says what the story or topic is."""
        return _chances(self._weights["opens"], self._features)

    @cached_property
    def contributes(self) -> Doubles:
        """That, alone, it says what its paper adds."""
        return _chances(self._weights["contributes"], self._features)

    def flaws(self, standing: Standing) -> Flaws:
        given = np.array(list(self._given.features(standing).values()), np.float32)
        return Flaws(*_chances(self._weights["flaws"], np.concatenate([self._features, given])))

    def repeats(self, ranks: Ints) -> Rows:
        """Sentences by sentences, both ways round: that the later in this order restates the earlier."""
        later, earlier, chances, mirrored = self._pairs
        chances = np.where(ranks[later] > ranks[earlier], chances, mirrored)
        kept = chances > _SLIGHT
        bounds = pointers(np.bincount(later[kept], minlength=len(ranks)))
        return Rows(bounds, earlier[kept], chances[kept].astype(np.float32), len(ranks))

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints, Doubles, Doubles]:
        """Of very many, only the most telling are compared, which is where repeats gather."""
        places = np.sort(np.argsort(self.aside, kind="stable")[:_MOST_COMPARED]).astype(np.int32)
        are_all = len(places) == len(self.sentences)
        later, earlier, _, features = repeats.pairs(
            self._excerpt if are_all else Excerpt(self._source, self.sentences[places])
        )
        chances = _chances(self._weights["repeats"], features)
        return places[later], places[earlier], chances, chances[np.lexsort((later, earlier))]

    @cached_property
    def _given(self) -> Given:
        return Given(self._excerpt)


def _chances(weights: Floats, features: Floats) -> Doubles:
    logits = np.einsum("...i,ij", weights[..., :-1], features).astype(np.float64) + weights[..., -1:]
    chances: Doubles = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances
