"""Contextual independence: the chance that a sentence is understood alone, and what follows from it."""

from pathlib import Path

import numpy as np

from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.discourse.independence_features import cue_features, evidence, paper_features
from comprehensum_shared.discourse.linear import weight_table
from comprehensum_shared.discourse.model import BLOCK, Discourse
from comprehensum_shared.kernels.crf import marginals
from comprehensum_shared.kernels.threads import in_blocks
from comprehensum_shared.models import Arrays, ModelFile
from comprehensum_shared.text.corpus import Corpus

MODEL = ModelFile(
    Path(__file__).with_name("independence.npz"),
    version=1,
    layout={
        "paper": (np.bool_, ()),
        "features": (np.int32, ("features",)),
        "weights": (np.float32, ("features",)),
        "evidence": (np.float32, ()),
        "transitions": (np.float32, (2, 2)),
    },
)


class Crf:
    """Each weight is what its feature adds to "independent", less what it adds to "dependent"."""

    def __init__(self, arrays: Arrays) -> None:
        self._features = paper_features if arrays["paper"] else cue_features
        self._weights = weight_table(arrays["features"], arrays["weights"])
        self._evidence, self._transitions = float(arrays["evidence"]), arrays["transitions"]

    def probabilities(self, discourse: Discourse) -> Floats:
        def score(start: int, stop: int) -> Floats:
            scores: Floats = self._weights.take(self._features(discourse, start, stop)).sum(axis=0)
            return scores

        scores = self._evidence * evidence(discourse.pointing)
        scores += np.concatenate(in_blocks(score, len(scores), BLOCK))
        return marginals(scores, self._transitions, discourse.corpus.position)


def independence(discourse: Discourse) -> Floats | None:
    """CI(s), each sentence's probability of standing alone. None outside English."""
    if discourse.corpus.language.code != "en":
        return None
    if not len(discourse.corpus.tokens.ids):
        return np.ones(len(discourse.corpus), np.float32)
    return MODEL.load_as(Crf, discourse.models).probabilities(discourse)


def units(corpus: Corpus, probabilities: Floats) -> Ints:
    """The sentence that opens each sentence's LDU: an independent one, and the dependent ones after it."""
    return np.maximum.accumulate(corpus.numbers * ((probabilities >= 0.5) | (corpus.position == 0)))


def comprehensibility(probabilities: Floats | None) -> float | None:
    """Compreh(S) = CI(S) / |S|"""
    return None if probabilities is None else round(float(probabilities.mean(dtype=np.float64)), 4)
