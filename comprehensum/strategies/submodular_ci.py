"""Equation 4 of the Comprehensum paper, and its three terms. `scaling.py` gives them their numbers."""

from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.greedy import SATURATED, SQRT
from comprehensum_shared.kernels.sparse import one_hot
from comprehensum_shared.optimize.objectives import Objective, Term


def equation_4(l1: Objective, r1: Objective, ci: Objective, lambda_1: float, lambda_2: float) -> Objective:
    """F(S) = L1(S) + λ1·R1(S) + λ2·CI(S)"""
    return l1 + lambda_1 * r1 + lambda_2 * ci


def coverage(w: Floats, caps: Doubles) -> Objective:
    """L1(S) = Σ_i min(Σ_{j∈S} w_ij, cap_i), where cap_i = α·Σ_k w_ik. Equation 5."""
    return Objective(Term(SATURATED, w, levels=caps))


def diversity(clusters: Ints, rewards: Doubles) -> Objective:
    """R1(S) = Σ_k sqrt(Σ_{j∈S∩P_k} reward_j), where reward_j = Σ_i w_ij / N. Equation 6."""
    return Objective(Term(SQRT, one_hot(clusters, rewards)))


def independence(probabilities: Floats | Doubles) -> Objective:
    """CI(S) = Σ_{s∈S} CI(s). Equation 7."""
    return Objective(modular=probabilities.astype(float))
