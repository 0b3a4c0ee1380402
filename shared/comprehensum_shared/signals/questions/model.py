"""Three linear models: which sentence answers, how broad the query is, how sure we are."""

import math
from collections.abc import Iterable
from operator import mul
from pathlib import Path

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.models import Arrays, ModelFile
from comprehensum_shared.signals.questions.evidence import Evidence
from comprehensum_shared.signals.questions.form import Form

BY_MEANING, BY_STEMS = range(2)
"""The rows of `answer` and `confidence`. Stored models rely on the order of the features."""

MODEL = ModelFile(
    Path(__file__).with_name("relevance.npz"),
    version=1,
    layout={
        "answer": (np.float64, (2, 15)),
        "breadth": (np.float64, (5,)),
        "confidence": (np.float64, (2, 7)),
    },
)


def answer_logits(model: Arrays, row: int, evidence: Evidence) -> Doubles:
    """Their softmax is each sentence's chance of being the answer."""
    features = np.array(list(evidence.of_sentences.values()), np.float64)
    logits: Doubles = np.einsum("i,ij", model["answer"][row], features)
    return logits


def breadth(model: Arrays, form: Form) -> float:
    """The chance that the query names a topic to cover, and not a fact to find."""
    return _sigmoid(_dot(model["breadth"], form.features.values()))


def confidence_features(model: Arrays, form: Form, evidence: Evidence, share: float) -> list[float]:
    """`share` is the chance that a summary has the input's best answer. A topic has no one answer to miss."""
    broad = breadth(model, form)
    return [*evidence.of_input.values(), math.log(broad + (1 - broad) * share + 1e-3), 1.0]


def confidence(model: Arrays, row: int, form: Form, evidence: Evidence, share: float) -> float:
    return _sigmoid(_dot(model["confidence"][row], confidence_features(model, form, evidence, share)))


def _dot(weights: Doubles, features: Iterable[float]) -> float:
    """For so few numbers NumPy is slower."""
    return float(sum(map(mul, weights.tolist(), features)))


def _sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)
