"""The baseline that news makes hard to beat."""

import numpy as np

from comprehensum_shared.optimize.candidates import first_that_fits
from comprehensum_shared.optimize.task import Picks, Task


def lead(task: Task) -> Picks:
    """The input's first sentences that fit, in their own order."""
    earliness = np.arange(len(task.corpus), 0, -1, dtype=np.float64)
    return Picks([sorted(first_that_fits(task, lambda among: among.by_score(earliness)).sentences)])
