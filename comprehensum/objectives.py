"""Objectives for `comprehensum.select`. Add them with `+`, and scale them with `*`.

A matrix has one row an item, and may be dense or any of SciPy's sparse types. In a similarity, entry
(j, i) says how well item j stands for target i; the targets are usually the items themselves. In its place,
`vectors` (embeddings, say) give their cosines, with negative ones as 0.
"""

from typing import Any, Literal

import numpy as np

from comprehensum.matrices import Checked, as_matrix, as_numbers, as_rows, cosines
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.greedy import BEST, COVER, CUT, LOG, SATURATED, SQRT
from comprehensum_shared.kernels.sparse import Rows, one_hot
from comprehensum_shared.optimize.objectives import Objective as Objective
from comprehensum_shared.optimize.objectives import Term


class SaturatedCoverage(Objective):
    """F(S) = Σ_i min(Σ_{j∈S} w_ji, alpha · Σ_k w_ki)"""

    def __init__(self, similarity: Any = None, alpha: float = 0.1, *, vectors: Any = None) -> None:
        matrix, sums = _similarity(similarity, vectors)
        super().__init__(_over_targets(Term(SATURATED, matrix, _weight(alpha, "alpha") * sums), vectors))


class FacilityLocation(Objective):
    """F(S) = Σ_i max_{j∈S} w_ji"""

    def __init__(self, similarity: Any = None, *, vectors: Any = None) -> None:
        super().__init__(_over_targets(Term(BEST, _similarity(similarity, vectors).matrix), vectors))


class GraphCut(Objective):
    """F(S) = Σ_{j∈S} Σ_i w_ij − redundancy · Σ_{i,j∈S} w_ij. Selection stops before a negative gain."""

    def __init__(self, similarity: Any = None, redundancy: float = 0.5, *, vectors: Any = None) -> None:
        matrix, sums = _similarity(similarity, vectors)
        if matrix.shape[0] != matrix.shape[1]:
            cause = "is not square" if vectors is None else "would be too large"
            raise InputError(f"a graph cut needs every pair of items, and the similarity {cause}")
        if isinstance(matrix, Rows):  # the kernel cannot read a sparse column, so it is given w + wᵀ
            w = similarity.tocsr().astype(np.float32, copy=False)
            loops, matrix = w.diagonal(), as_rows(pairs := w + w.T, pairs.data)
        else:
            loops = matrix.diagonal()
        weight = _weight(redundancy, "redundancy")
        super().__init__(Term(CUT, matrix, weight=weight), modular=sums - weight * loops.astype(np.float64))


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


def _similarity(similarity: Any, vectors: Any) -> Checked:
    if (similarity is None) == (vectors is None):
        raise OptionError("give either a similarity or vectors")
    return as_matrix(cosines(vectors) if similarity is None else similarity, "the similarity")


def _over_targets(term: Term, vectors: Any) -> Term:
    """Where vectors were compared with a sample of targets, each target stands for several."""
    items, targets = term.matrix.shape
    return term if vectors is None else term._replace(weight=items / targets, sampled=targets < items)


def _weight(value: float, name: str) -> float:
    if not 0 <= value < np.inf:
        raise OptionError(f"{name} must be finite and not negative, not {value}")
    return float(value)
