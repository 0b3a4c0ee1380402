"""Continuous LexRank (Erkan and Radev, 2004), without the matrix of similarities.

p = (1 − d) + d·W·D⁻¹·p, where W holds the cosines between different sentences and D their row sums.
W·v is X·(Xᵀ·v) less its diagonal, so a step is linear in the text and exact at any size.
"""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Rows

DAMPING = 0.85
_TOLERANCE = 1e-4  # of the total score, moved in one step
_MOST_STEPS = 60  # DAMPING to this power is under the tolerance
_NO_DEGREE = 1e-9


def lexrank(vectors: Rows) -> Doubles:
    """Each row's centrality, with a mean of 1."""
    count = vectors.height
    scores = np.empty(count)
    _iterate(vectors, np.empty(vectors.width), np.empty((3, count)), scores)
    return scores


@subkernel
def _spread(vectors: Rows, sent: Doubles, totals: Doubles, received: Doubles) -> None:
    """received = W·sent."""
    bounds, columns, values, _ = vectors
    for column in range(len(totals)):
        totals[column] = 0
    for row in range(len(sent)):
        for entry in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            totals[np.uint32(columns[entry])] += sent[row] * values[entry]
    for row in range(len(sent)):
        total = 0.0
        for entry in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            total += values[entry] * (totals[np.uint32(columns[entry])] - sent[row] * values[entry])
        received[row] = total


@kernel
def _iterate(vectors: Rows, totals: Doubles, scratch: Doubles, scores: Doubles) -> None:
    count = len(scores)
    degrees, sent, received = scratch[0], scratch[1], scratch[2]
    for row in range(count):
        sent[row] = scores[row] = 1.0
    _spread(vectors, sent, totals, degrees)
    for _ in range(_MOST_STEPS):
        stranded = moved = 0.0
        for row in range(count):
            if degrees[row] > _NO_DEGREE:
                sent[row] = scores[row] / degrees[row]
            else:  # from a sentence like no other, the walker can only jump
                sent[row] = 0.0
                stranded += scores[row] / count
        _spread(vectors, sent, totals, received)
        for row in range(count):
            score = 1 - DAMPING + DAMPING * (stranded + received[row])
            moved += abs(score - scores[row])
            scores[row] = score
        if moved <= _TOLERANCE * count:
            break
