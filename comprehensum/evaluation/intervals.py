"""Percentile bootstrap over clusters. It is seeded, so the same scores give the same interval."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from comprehensum_shared.errors import InputError

CONFIDENCE = 0.95
RESAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over clusters, and its 95% interval."""

    mean: float
    low: float
    high: float


def bootstrap(values: Sequence[float], *, seed: int = 0) -> Estimate:
    if not len(values):
        raise InputError("there are no scores to average")
    scores = np.sort(np.asarray(values, np.float64))  # so that the order of the clusters does not matter
    random, count = np.random.default_rng(seed), len(scores)
    rows = max(1, min(RESAMPLES, (1 << 20) // count))  # a block of resamples at a time bounds the memory
    means = [
        scores[random.integers(count, size=(min(rows, RESAMPLES - done), count))].mean(axis=1)
        for done in range(0, RESAMPLES, rows)
    ]
    low, high = np.quantile(np.concatenate(means), [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Estimate(float(scores.mean()), float(low), float(high))


def paired_bootstrap(first: Sequence[float], second: Sequence[float], *, seed: int = 0) -> Estimate:
    """`first` minus `second`, which score the same clusters in the same order."""
    if len(first) != len(second):
        raise InputError(f"cannot pair {len(first)} scores with {len(second)}")
    return bootstrap([one - other for one, other in zip(first, second, strict=True)], seed=seed)
