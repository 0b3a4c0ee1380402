"""Objectives for `comprehensum.select`. Add them with `+`, and scale them with `*`.

A matrix has one row an item, and may be dense or any of SciPy's sparse types. In a similarity, entry
(j, i) says how well item j stands for target i; the targets are usually the items themselves. In its place,
`vectors` (embeddings, say) give their cosines, with negative ones as 0. Past 15,811 vectors, only nearest
neighbours count.
"""

from functools import partial
from typing import Any, Literal

import numpy as np

from comprehensum.matrices import as_labels, as_matrix, as_numbers, narrowed
from comprehensum.neighbours import both_ways
from comprehensum.similarities import Similarity, check_square, inner_products
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.greedy import BEST, COVER, CUT, CUT_BACK, LOG, SATURATED, SQRT
from comprehensum_shared.kernels.sparse import Rows, one_hot
from comprehensum_shared.optimize.objectives import Objective as Objective
from comprehensum_shared.optimize.objectives import Pending, Term, Volume

_ROUNDING, _LEAST_RIDGE = 1 + 5e-7, 1e-4


class _Ready(Objective):
    """Works out at once what `select` would at its first call."""

    def __init__(self, *terms: Term, **parts: Any) -> None:
        super().__init__(*terms, **parts)
        _ = self.profile


class SaturatedCoverage(_Ready):
    """F(S) = Σ_i min(Σ_{j∈S} w_ji, alpha · Σ_k w_ki)

    Without an `alpha`, w keeps only each target's nearest items, and alpha is the share of items picked.
    """

    def __init__(self, similarity: Any = None, alpha: float | None = None, *, vectors: Any = None) -> None:
        w = Similarity(similarity, vectors)
        alpha = None if alpha is None else _weight(alpha, "alpha")
        if alpha is None or w.whole is None:
            super().__init__(modular=np.zeros(len(w)), pending=(Pending(partial(_coverage, w, alpha)),))
        else:
            matrix, sums = w.whole
            caps, ceilings = alpha * sums.by_column, sums.by_row
            if len(caps) == len(ceilings):  # an item's entry for itself is far over the cap
                ceilings = ceilings * _ROUNDING - np.maximum(sums.diagonal - caps, 0)
            super().__init__(Term(SATURATED, narrowed(matrix), caps, ceilings=ceilings))


class FacilityLocation(_Ready):
    """F(S) = Σ_i max_{j∈S} w_ji"""

    def __init__(self, similarity: Any = None, *, vectors: Any = None) -> None:
        w = Similarity(similarity, vectors)
        if w.whole is None:
            super().__init__(modular=np.zeros(len(w)), pending=(Pending(partial(_facilities, w)),))
        else:
            super().__init__(Term(BEST, narrowed(w.whole.matrix), ceilings=w.whole.sums.by_row))


class GraphCut(_Ready):
    """F(S) = Σ_{j∈S} Σ_i w_ij − redundancy · Σ_{i,j∈S} w_ij. Selection stops before a negative gain.

    Without a `redundancy`, w joins only near neighbours, and redundancy is as high as still fills the budget.
    """

    def __init__(
        self, similarity: Any = None, redundancy: float | None = None, *, vectors: Any = None
    ) -> None:
        w = Similarity(similarity, vectors)
        weight = None if redundancy is None else _weight(redundancy, "redundancy")
        if w.whole is not None:
            check_square(w.whole.matrix, "a graph cut")
        if weight is None or w.whole is None:
            super().__init__(modular=np.zeros(len(w)), pending=(Pending(partial(_cut, w, weight)),))
            return
        matrix, sums = w.whole
        both = Term(CUT, matrix, weight=weight), Term(CUT_BACK, matrix, weight=weight)
        super().__init__(*both, modular=sums.by_column - weight * sums.diagonal)


class ClusterDiversity(_Ready):
    """F(S) = Σ_k sqrt(Σ_{j∈S, labels_j = k} rewards_j). Rewards default to 1."""

    def __init__(self, labels: Any, rewards: Any = None) -> None:
        clusters = as_labels(labels, "labels")[1]
        rewards = np.ones(len(clusters)) if rewards is None else as_numbers(rewards, "rewards", len(clusters))
        rows = one_hot(clusters, rewards)
        super().__init__(Term(SQRT, rows, ceilings=np.sqrt(rows.values, dtype=np.float64)))


class SetCover(_Ready):
    """The total weight of the columns that S covers: F(S) = Σ_c weights_c · (1 − Π_{j∈S} (1 − covers_jc)).

    An entry of `covers` is 0, 1, or a probability.
    """

    def __init__(self, covers: Any, weights: Any = None) -> None:
        matrix, sums = as_matrix(covers, "covers")
        if (matrix.values if isinstance(matrix, Rows) else matrix).max(initial=0) > 1:
            raise InputError("covers must lie from 0 to 1; for counts, pass `covers > 0`")
        if weights is None:
            super().__init__(Term(COVER, matrix, levels=1.0, ceilings=sums.by_row))
        else:
            super().__init__(Term(COVER, matrix, levels=as_numbers(weights, "weights", matrix.shape[1])))


class FeatureCoverage(_Ready):
    """F(S) = Σ_c weights_c · g(Σ_{j∈S} features_jc), where g(x) is sqrt(x) or log(1 + x)."""

    def __init__(self, features: Any, concave: Literal["sqrt", "log"] = "sqrt", weights: Any = None) -> None:
        kinds = {"sqrt": SQRT, "log": LOG}
        if concave not in kinds:
            raise OptionError(f"concave must be sqrt or log, not {concave!r}")
        matrix = as_matrix(features, "features").matrix
        width = matrix.shape[1]
        weights = np.ones(width) if weights is None else as_numbers(weights, "weights", width)
        ceilings = None
        if isinstance(matrix, Rows):  # all at once, g is quicker than row by row
            alone = (np.sqrt if concave == "sqrt" else np.log1p)(matrix.values)
            ceilings = matrix._replace(values=alone).dot(weights * _ROUNDING)
        super().__init__(Term(kinds[concave], matrix, factors=weights, ceilings=ceilings))


class LogDeterminant(_Ready):
    """F(S) = log det(I + w_S / ridge), the volume that the picks span. A smaller ridge asks for more variety.

    w is positive semi-definite, and its entries may be negative. So may the cosines of `vectors`, here.
    """

    def __init__(self, similarity: Any = None, ridge: float = 1.0, *, vectors: Any = None) -> None:
        if not _LEAST_RIDGE <= ridge < np.inf:
            raise OptionError(f"ridge must be finite and at least {_LEAST_RIDGE:g}, not {ridge}")
        matrix, squares = inner_products(similarity, vectors)
        volume = Volume.of(matrix, squares, float(ridge), of_vectors=vectors is not None)
        super().__init__(modular=np.zeros(len(squares)), volumes=(volume,))


class Modular(_Ready):
    """F(S) = Σ_{j∈S} values_j. A negative value is a penalty."""

    def __init__(self, values: Any) -> None:
        super().__init__(modular=as_numbers(values, "values", signed=True))


def _facilities(w: Similarity, picks: int) -> Objective:
    return Objective(Term(BEST, w.wide_graph(picks), on_graph=True))


def _coverage(w: Similarity, alpha: float | None, picks: int) -> Objective:
    graph = w.close_graph(picks) if alpha is None else w.wide_graph(picks)
    caps = (picks / len(w) if alpha is None else alpha) * graph.column_sums()
    return Objective(Term(SATURATED, graph, caps, on_graph=True))


def _cut(w: Similarity, redundancy: float | None, picks: int) -> Objective:
    """Over (g + gᵀ) / 2, for the graph g."""
    pairs = both_ways(w.close_graph(picks, square=True))
    degrees = pairs.column_sums() / 2
    if redundancy is None:
        # Were every gain negative, 2·redundancy·Σ_{j∈S} degree_j would pass the sum of the other degrees.
        highest = np.sort(degrees)[-picks:].sum()
        redundancy = max(0.5, float((degrees.sum() - highest) / (2 * highest))) if highest else 0.5
    return Objective(Term(CUT, pairs, weight=redundancy, on_graph=True), modular=degrees)


def _weight(value: float, name: str) -> float:
    if not 0 <= value < np.inf:
        raise OptionError(f"{name} must be finite and not negative, not {value}")
    return float(value)
