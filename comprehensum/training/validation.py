"""Cross-validation: folds, and the figures that training reports."""

from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.models import Arrays
from comprehensum_shared.text.corpus import Corpus

FOLDS = 5


class Trained(NamedTuple):
    arrays: Arrays
    tested_on: str
    figures: dict[str, float]


def folds(corpus: Corpus) -> Ints:
    """Each sentence's fold. Documents stay whole, unless there are too few of them."""
    documents = np.cumsum(corpus.position == 0) - 1
    fold = documents % FOLDS if documents[-1] + 1 >= FOLDS else np.arange(len(corpus)) * FOLDS // len(corpus)
    return fold.astype(np.int32)


def precision_and_recall(predicted: set[Any], actual: set[Any]) -> tuple[float, float]:
    right = len(predicted & actual)
    return right / max(len(predicted), 1), right / max(len(actual), 1)
