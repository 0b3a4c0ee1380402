"""Set functions, and their weighted sums. Each equation stands here once, under its own name.

A matrix has one row an item. These functions trust their input; `comprehensum.objectives` checks a user's.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.errors import OptionError
from comprehensum_shared.kernels import greedy
from comprehensum_shared.kernels.sparse import NO_ROWS, Rows, stacked

Matrix = Floats | Rows

_NO_DENSE = np.zeros((0, 0), np.float32)


class Term(NamedTuple):
    kind: int
    matrix: Matrix
    levels: Doubles | float = 0.0
    factors: Doubles | float = 1.0
    weight: float = 1.0
    sampled: bool = False
    """Whether its columns are a sample that stands for more."""


class Objective:
    """A submodular function of a set of items. Add objectives with `+`, and scale them with `*`."""

    __array_ufunc__ = None  # so that a NumPy number times an objective is an objective

    def __init__(self, terms: Sequence[Term], modular: Doubles) -> None:
        self.terms, self.modular = tuple(terms), modular

    @cached_property
    def monotone(self) -> bool:
        """Whether no item can lower the value. A graph cut is taken not to be."""
        return all(term.kind != greedy.CUT for term in self.terms) and not self.modular.min(initial=0) < 0

    def __len__(self) -> int:
        return len(self.modular)

    def __add__(self, other: "Objective") -> "Objective":
        if not isinstance(other, Objective):
            return NotImplemented
        if len(other) != len(self):
            raise OptionError(f"cannot add objectives over {len(self)} and {len(other)} items")
        return Objective(self.terms + other.terms, self.modular + other.modular)

    def __radd__(self, other: int) -> "Objective":
        return self if other == 0 else NotImplemented  # for sum()

    def __mul__(self, weight: float) -> "Objective":
        if not 0 <= weight < np.inf:
            raise OptionError(f"an objective's weight must be finite and not negative, not {weight}")
        terms = [term._replace(weight=term.weight * weight) for term in self.terms]
        return Objective(terms, self.modular * weight)

    __rmul__ = __mul__

    def at(self, chosen: Ints) -> tuple[float, Doubles]:
        """The value of these items, and what each item alone would add to them."""
        terms, gains = self.packed, np.empty(len(self))
        return greedy.all_gains(terms, chosen, terms.columns[0].copy(), gains), gains

    @cached_property
    def packed(self) -> greedy.Terms:
        """The terms as the kernel takes them. A lone matrix, even one that terms share, is not copied."""
        dense: dict[int, Floats] = {}
        sparse: list[Rows] = []
        first_columns: dict[int, int] = {}
        layout, levels = [], 0
        for term in self.terms:
            matrix, width = term.matrix, shape(term.matrix)[1]
            if isinstance(matrix, Rows):
                layout.append((term.kind, len(sparse) * len(self), 0, levels, width))
                sparse.append(matrix)
            else:
                first = first_columns.setdefault(
                    id(matrix), sum(earlier.shape[1] for earlier in dense.values())
                )
                dense[id(matrix)] = matrix
                layout.append((term.kind, greedy.DENSE, first, levels, width))
            levels += width
        columns = np.empty((2, levels))
        for term, (*_, first, width) in zip(self.terms, layout, strict=True):
            columns[0, first : first + width], columns[1, first : first + width] = term.levels, term.factors
        matrices = list(dense.values()) or [_NO_DENSE]
        return greedy.Terms(
            np.array(layout, np.int64).reshape(-1, 5),
            np.array([term.weight for term in self.terms], np.float64),
            matrices[0] if len(matrices) == 1 else np.hstack(matrices),
            stacked(sparse or [NO_ROWS]),
            columns,
            self.modular,
        )


def shape(matrix: Matrix) -> tuple[int, int]:
    return (matrix.height, matrix.width) if isinstance(matrix, Rows) else (matrix.shape[0], matrix.shape[1])


def _of(term: Term) -> Objective:
    return Objective([term], np.zeros(shape(term.matrix)[0]))


def coverage(similarity: Matrix, caps: Doubles) -> Objective:
    """L1(S) = Σ_i min(Σ_{j∈S} w_ji, cap_i)"""
    return _of(Term(greedy.SATURATED, similarity, levels=caps))


def diversity(clusters: Ints, rewards: Doubles) -> Objective:
    """R1(S) = Σ_k sqrt(Σ_{j∈S∩P_k} r_j)"""
    bounds = np.arange(len(clusters) + 1, dtype=np.int64)
    members = Rows(bounds, clusters, rewards.astype(np.float32), int(clusters.max(initial=0)) + 1)
    return feature_coverage(members, greedy.SQRT)


def facility_location(similarity: Matrix) -> Objective:
    """F(S) = Σ_i max_{j∈S} w_ji"""
    return _of(Term(greedy.BEST, similarity))


def set_cover(chances: Matrix, weights: Doubles | float) -> Objective:
    """F(S) = Σ_c weight_c · (1 − Π_{j∈S} (1 − p_jc)). With p of 0 or 1, the weight of what is covered."""
    return _of(Term(greedy.COVER, chances, levels=weights))


def feature_coverage(features: Matrix, concave: int, weights: Doubles | float = 1.0) -> Objective:
    """F(S) = Σ_c weight_c · g(Σ_{j∈S} x_jc), where g is SQRT or LOG."""
    return _of(Term(concave, features, factors=weights))


def graph_cut(pairs: Matrix, reach: Doubles, loops: Doubles, redundancy: float) -> Objective:
    """F(S) = Σ_{j∈S} reach_j − redundancy · Σ_{i,j∈S} w_ij, with w_jj in `loops`.

    `pairs` is w if dense, and w + wᵀ if sparse.
    """
    return Objective([Term(greedy.CUT, pairs, weight=redundancy)], reach - redundancy * loops)


def modular(values: Doubles) -> Objective:
    """F(S) = Σ_{j∈S} value_j"""
    return Objective([], values)
