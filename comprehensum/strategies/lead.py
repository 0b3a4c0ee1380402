"""The baseline that news makes hard to beat."""

import numpy as np

from comprehensum_shared.picking import by_score
from comprehensum_shared.task import Picks, Task


def lead(task: Task) -> Picks:
    """The input's first sentences that fit, in their own order."""
    earliness = np.arange(len(task.corpus), 0, -1, dtype=np.float64)
    return Picks([sorted(by_score(task, earliness).paragraphs[0])])
