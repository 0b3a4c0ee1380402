"""Logistic models of what a sentence gives someone who missed the meeting."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, logistic
from comprehensum_shared.models import ModelFile
from comprehensum_shared.signals.meetings.acts import Acts
from comprehensum_shared.signals.meetings.features import describe
from comprehensum_shared.signals.meetings.talk import Talk
from comprehensum_shared.signals.meetings.wording import KINDS

FEATURES = 127


class Chances(NamedTuple):
    """For each sentence, that it states this."""

    decision: Doubles
    action: Doubles
    reason: Doubles
    news: Doubles
    """A result, a problem or a proposal that the meeting heard."""
    purpose: Doubles
    """What the meeting is for."""


MODEL = ModelFile(
    Path(__file__).with_name("meetings.npz"),
    version=1,
    layout={
        "features": (np.float32, (len(Chances._fields), FEATURES)),
        "pairs": (np.float32, (len(Chances._fields), len(KINDS) ** 2)),
        "biases": (np.float32, (len(Chances._fields),)),
    },
)


def chances(talk: Talk, acts: Acts) -> Chances:
    weights = MODEL.load(talk.space.models)
    logits = np.array([talk.pairs.dot(row.astype(np.float64)) for row in weights["pairs"]])
    logits += np.einsum("hf,fs", weights["features"], describe(talk, acts)[1]) + weights["biases"][:, None]
    return Chances(*logistic(logits) * talk.corpus.has_words)
