"""Objectives for `comprehensum.select`. Add them with `+`, and scale them with `*`.

A matrix has one row an item, and may be dense or any of SciPy's sparse types. In a similarity, entry
(j, i) says how well item j stands for target i; the targets are usually the items themselves. In its place,
`vectors` (embeddings, say) give their cosines, with negative ones as 0.
"""

from functools import partial
from typing import Any, Literal

import numpy as np

from comprehensum.matrices import as_matrix, as_numbers
from comprehensum.neighbours import both_ways
from comprehensum.similarities import Similarity
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.greedy import BEST, COVER, CUT, LOG, SATURATED, SQRT
from comprehensum_shared.kernels.sparse import Rows, one_hot
from comprehensum_shared.optimize.objectives import Objective as Objective
from comprehensum_shared.optimize.objectives import Pending, Term


class SaturatedCoverage(Objective):
    """F(S) = Σ_i min(Σ_{j∈S} w_ji, alpha · Σ_k w_ki)

    Without an `alpha`, w keeps only each target's nearest items, and alpha is the share of items picked.
    """

    def __init__(self, similarity: Any = None, alpha: float | None = None, *, vectors: Any = None) -> None:
        w = Similarity(similarity, vectors)
        alpha = None if alpha is None else _weight(alpha, "alpha")
        if alpha is None or w.whole is None:
            super().__init__(modular=np.zeros(len(w)), pending=(Pending(partial(_coverage, w, alpha)),))
        else:
            super().__init__(Term(SATURATED, w.whole.matrix, alpha * w.whole.column_sums))


class FacilityLocation(Objective):
    """F(S) = Σ_i max_{j∈S} w_ji"""

    def __init__(self, similarity: Any = None, *, vectors: Any = None) -> None:
        w = Similarity(similarity, vectors)
        if w.whole is None:
            super().__init__(modular=np.zeros(len(w)), pending=(Pending(partial(_facilities, w)),))
        else:
            super().__init__(Term(BEST, w.whole.matrix))


class GraphCut(Objective):
    """F(S) = Σ_{j∈S} Σ_i w_ij − redundancy · Σ_{i,j∈S} w_ij. Selection stops before a negative gain.

    Without a `redundancy`, w joins only near neighbours, and redundancy is as high as still fills the budget.
    """

    def __init__(
        self, similarity: Any = None, redundancy: float | None = None, *, vectors: Any = None
    ) -> None:
        w = Similarity(similarity, vectors)
        weight = None if redundancy is None else _weight(redundancy, "redundancy")
        w.check_square("a graph cut")
        if weight is None or w.whole is None:
            super().__init__(modular=np.zeros(len(w)), pending=(Pending(partial(_cut, w, weight)),))
            return
        matrix, sums = w.whole
        if isinstance(matrix, Rows):  # the kernel cannot read a sparse column, so it is given w + wᵀ
            matrix, loops = both_ways(matrix)
        else:
            loops = matrix.diagonal().astype(np.float64)
        super().__init__(Term(CUT, matrix, weight=weight), modular=sums - weight * loops)


class ClusterDiversity(Objective):
    """F(S) = Σ_k sqrt(Σ_{j∈S, labels_j = k} rewards_j). Rewards default to 1."""

    def __init__(self, labels: Any, rewards: Any = None) -> None:
        labels = np.asarray(labels)
        labels = labels.astype(str) if labels.dtype == object else labels  # as a data frame holds strings
        if labels.ndim != 1 or labels.dtype.kind not in "biuUS":
            labels = as_numbers(labels, "labels", signed=True)
        clusters = np.unique(labels, return_inverse=True)[1].astype(np.int32)
        rewards = np.ones(len(labels)) if rewards is None else as_numbers(rewards, "rewards", len(labels))
        super().__init__(Term(SQRT, one_hot(clusters, rewards)))


class SetCover(Objective):
    """The total weight of the columns that S covers: F(S) = Σ_c weights_c · (1 − Π_{j∈S} (1 − covers_jc)).

    An entry of `covers` is 0, 1, or a probability.
    """

    def __init__(self, covers: Any, weights: Any = None) -> None:
        matrix, sums = as_matrix(covers, "covers")
        if (matrix.values if isinstance(matrix, Rows) else matrix).max(initial=0) > 1:
            raise InputError("covers must lie from 0 to 1; for counts, pass `covers > 0`")
        weights = 1.0 if weights is None else as_numbers(weights, "weights", len(sums))
        super().__init__(Term(COVER, matrix, levels=weights))


class FeatureCoverage(Objective):
    """F(S) = Σ_c weights_c · g(Σ_{j∈S} features_jc), where g(x) is sqrt(x) or log(1 + x)."""

    def __init__(self, features: Any, concave: Literal["sqrt", "log"] = "sqrt", weights: Any = None) -> None:
        kinds = {"sqrt": SQRT, "log": LOG}
        if concave not in kinds:
            raise OptionError(f"concave must be sqrt or log, not {concave!r}")
        matrix, sums = as_matrix(features, "features")
        weights = 1.0 if weights is None else as_numbers(weights, "weights", len(sums))
        super().__init__(Term(kinds[concave], matrix, factors=weights))


class Modular(Objective):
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
    pairs = both_ways(w.close_graph(picks, square=True))[0]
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
