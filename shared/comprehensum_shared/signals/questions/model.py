"""Which sentence answers, which others bear on the query, how broad it is, and how sure we are.

A linear model ranks every sentence. A small network then looks closer at the likeliest.
"""

import math
from collections.abc import Iterable
from operator import mul
from pathlib import Path
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, logistic
from comprehensum_shared.kernels.evidence import CAUSE, OF_INPUT, OF_SENTENCE
from comprehensum_shared.kernels.finalists import FINALISTS, OF_FINALIST
from comprehensum_shared.models import Arrays, ModelFile
from comprehensum_shared.signals.questions.evidence import Evidence
from comprehensum_shared.signals.questions.finalists import describe, likeliest
from comprehensum_shared.signals.questions.form import Form

BY_MEANING, BY_STEMS = range(2)
"""The rows of each array but `breadth`. Stored models rely on the order of the features."""

_OF_SENTENCE, _OF_INPUT = len(OF_SENTENCE.names or ()), len(OF_INPUT.names or ())
_WIDTH = _OF_SENTENCE + len(OF_FINALIST.names or ()) + _OF_INPUT + 4

MODEL = ModelFile(
    Path(__file__).with_name("relevance.npz"),
    version=2,
    layout={
        "answer": (np.float32, (2, _OF_SENTENCE)),
        "hidden": (np.float32, (2, "units", _WIDTH)),
        "output": (np.float32, (2, 2, "units")),
        "direct": (np.float32, (2, 2, _WIDTH)),
        "breadth": (np.float64, (6,)),
        "confidence": (np.float64, (2, _OF_INPUT + 7)),
    },
)
"""The last column of `hidden` and `direct` is a bias."""


class Judgement(NamedTuple):
    logits: Doubles
    """Their softmax is each sentence's chance of being the answer."""
    welcome: Doubles
    """The chance that whoever asked is glad to read it. It is 0 for all but the finalists."""


def first_look(model: Arrays, row: int, evidence: Evidence) -> Doubles:
    logits: Doubles = np.vecdot(evidence.features, model["answer"][row]).astype(np.float64)
    return logits


def judge(model: Arrays, row: int, evidence: Evidence, logits: Doubles, count: int = FINALISTS) -> Judgement:
    """From the logits of the first look."""
    finalists, welcome = likeliest(logits, count), np.zeros(len(logits))
    features = describe(evidence, logits, finalists, breadth(model, evidence.form)).T
    hidden, output, direct = model["hidden"][row], model["output"][row], model["direct"][row]
    gains, welcomes = output @ np.maximum(hidden @ features, 0) + direct @ features
    logits, welcome[finalists] = logits.copy(), logistic(welcomes)
    logits[finalists] += gains - gains[gains.argmin()]  # so no other sentence passes a finalist
    return Judgement(logits, welcome)


def breadth(model: Arrays, form: Form) -> float:
    """The chance that the query names a topic to cover, and not a fact to find."""
    return _chance(model["breadth"], form.features.values())


def confidence_features(model: Arrays, evidence: Evidence, share: float, welcome: float) -> list[float]:
    """`share` is the chance that a summary has the input's best answer. A topic has no one answer to miss.

    `welcome` is that of its most welcome sentence.
    """
    broad = breadth(model, evidence.form)
    held = broad + (1 - broad) * share
    wants = evidence.form.features["wants_a_kind"], evidence.form.kinds & CAUSE > 0
    logs = math.log(held + 1e-3), math.log(welcome + 1e-2)
    return [*evidence.of_input.tolist(), min(evidence.best.tolist()), *logs, broad, *wants, 1.0]


def confidence(
    model: Arrays, row: int, evidence: Evidence, welcome: Doubles, share: float, chosen: list[int]
) -> float:
    features = confidence_features(model, evidence, share, max(map(welcome.item, chosen)))
    return _chance(model["confidence"][row], features)


def _chance(weights: Doubles, features: Iterable[float]) -> float:
    """For so few numbers NumPy is slower."""
    return 0.5 + 0.5 * math.tanh(sum(map(mul, weights.tolist(), features)) / 2)
