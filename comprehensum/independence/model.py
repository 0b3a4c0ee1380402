"""The independence model's file, and its weights made ready for use."""

from pathlib import Path

import numpy as np

from comprehensum.independence.crf import marginals
from comprehensum.independence.features import evidence, feature_set
from comprehensum_shared.arrays import Floats
from comprehensum_shared.discourse.linear import weight_table
from comprehensum_shared.discourse.model import BLOCK, Discourse
from comprehensum_shared.kernels.threads import in_blocks
from comprehensum_shared.models import Arrays, ModelFile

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


class Chain:
    """Each weight is what its feature adds to "independent", less what it adds to "dependent"."""

    def __init__(self, arrays: Arrays) -> None:
        self._features = feature_set(bool(arrays["paper"]))
        self._weights = weight_table(arrays["features"], arrays["weights"])
        self._evidence, self._transitions = float(arrays["evidence"]), arrays["transitions"]

    def probabilities(self, discourse: Discourse) -> Floats:
        def score(start: int, stop: int) -> Floats:
            scores: Floats = self._weights.take(self._features(discourse, start, stop)).sum(axis=0)
            return scores

        scores = self._evidence * evidence(discourse.pointing)
        scores += np.concatenate(in_blocks(score, len(scores), BLOCK))
        return marginals(scores, self._transitions, discourse.corpus.position)
