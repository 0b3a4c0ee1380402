"""Marginals of a linear-chain CRF with two labels: 0 for dependent, 1 for independent."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, clipped
from comprehensum_shared.kernels.jit import kernel


def marginals(scores: Floats, transitions: Floats, position: Ints) -> Floats:
    """P(label 1) for each item. A score favours 1 over 0, and a chain starts wherever `position` is 0."""
    odds = np.exp(clipped(scores, -50, 50), dtype=np.float64)
    probabilities = np.empty(len(odds), np.float32)
    _forward_backward(
        odds, np.exp(transitions, dtype=np.float64), position, np.empty_like(odds), probabilities
    )
    return probabilities


@kernel
def _forward_backward(odds: Doubles, moves: Doubles, position: Ints, forward: Doubles, out: Floats) -> None:
    """With two labels each message is one ratio, which cannot drift out of range on a long chain."""
    ratio = 1.0
    for at in range(len(odds)):
        entering = (moves[0, 1] + ratio * moves[1, 1]) / (moves[0, 0] + ratio * moves[1, 0])
        forward[at] = ratio = odds[at] * entering if position[at] else odds[at]
    backward = 1.0
    for at in range(len(odds) - 1, -1, -1):
        out[at] = 1 - 1 / (1 + forward[at] * backward)
        ratio = odds[at] * backward
        leaving = (moves[1, 0] + ratio * moves[1, 1]) / (moves[0, 0] + ratio * moves[0, 1])
        backward = leaving if position[at] else 1.0
