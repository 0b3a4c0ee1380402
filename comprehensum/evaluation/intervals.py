"""Percentile bootstrap over clusters. It is seeded, so the same scores give the same interval."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

RESAMPLES = 2000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over clusters, and its 95% interval."""

    mean: float
    low: float
    high: float


def bootstrap(values: Sequence[float]) -> Estimate:
    scores = np.sort(np.asarray(values, np.float64))  # so that the order of the clusters does not matter
    if len(scores) == 1:
        return Estimate(*[float(scores[0])] * 3)
    batch = 1 + (1 << 20) // len(scores)  # a block of resamples at a time bounds the memory
    found = stats.bootstrap([scores], np.mean, n_resamples=RESAMPLES, batch=batch, method="percentile", rng=0)
    return Estimate(float(scores.mean()), *map(float, found.confidence_interval))
