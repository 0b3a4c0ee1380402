"""Set functions as weighted sums of terms. `comprehensum.objectives` makes them from a user's input."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from comprehensum_shared.arrays import Doubles, Floats, Ints, Offsets
from comprehensum_shared.errors import OptionError
from comprehensum_shared.kernels import greedy
from comprehensum_shared.kernels.sparse import NO_ROWS, Rows, stacked

Matrix = Floats | Rows

_ROUNDING = 1 + 1e-10
_NO_DENSE, _NO_LAYOUT = np.zeros((0, 0), np.float32), np.zeros((0, 5), np.int64)


class Term(NamedTuple):
    """One row an item. `kernels.greedy` gives the kinds, and what levels and factors mean to each."""

    kind: int
    matrix: Matrix
    levels: Doubles | float | None = None
    """At the start; 0 by default."""
    factors: Doubles | float = 1.0
    weight: float = 1.0
    on_graph: bool = False
    """Whether it holds only the nearest neighbours of a fuller similarity."""
    ceilings: Doubles | None = None
    """No item gains more than this from it, before its weight."""


class Volume(NamedTuple):
    """weight · log det(I + K_S / ridge), for `select` only. K is the matrix, or its rows' products."""

    arrays: tuple[Floats, Offsets, Ints, Floats]
    """The matrix, as in `greedy.Factorization`."""
    width: int
    of_vectors: bool
    ridge: float
    items: Doubles
    """Residuals and gains at the start."""
    weight: float = 1.0

    @staticmethod
    def of(matrix: Matrix, diagonal: Doubles, ridge: float, of_vectors: bool) -> "Volume":
        parts = (_NO_DENSE, *matrix[:3]) if isinstance(matrix, Rows) else (matrix, *NO_ROWS[:3])
        # The kernel needs all volumes of one type, and to Numba a read-only array is another.
        arrays: Any = tuple(part if part.flags.writeable else part.copy() for part in parts)
        # Unit vectors tie at first, though rounding makes their lengths differ.
        gains = np.log1p((diagonal.round() if of_vectors else diagonal) / ridge)
        return Volume(arrays, matrix.shape[1], of_vectors, ridge, np.array([diagonal / ridge, gains]))


class Pending(NamedTuple):
    """A part of an objective that can be made only once the number of picks is known."""

    make: Callable[[int], "Objective"]
    weight: float = 1.0


class Profile(NamedTuple):
    """What `select` needs of an objective at each call, beside its terms."""

    modular: Doubles
    """With the first gains of its volumes."""
    ceilings: Doubles
    """No item gains more than this. Empty if a term does not say."""
    unit_costs: Doubles
    narrow_width: int
    """How many levels the kernel may screen items by in float32."""
    monotone: bool
    """Whether no item can lower the value. A cut is taken not to be, nor a given similarity's volume."""
    path: str


class Objective:
    """A submodular function of a set of items. Add objectives with `+`, and scale them with `*`."""

    __array_ufunc__ = None  # so that a NumPy number times an objective is an objective

    def __init__(
        self,
        *terms: Term,
        modular: Doubles | None = None,
        pending: tuple[Pending, ...] = (),
        volumes: tuple[Volume, ...] = (),
    ) -> None:
        self.terms, self.pending, self.volumes = terms, pending, volumes
        self._suited: tuple[int, Objective] | None = None
        self.modular = np.zeros(terms[0].matrix.shape[0]) if modular is None else modular

    @cached_property
    def profile(self) -> Profile:
        modular, monotone, path = self.modular, True, "exact"
        for volume in self.volumes:
            modular, monotone = modular + volume.weight * volume.items[1], monotone and volume.of_vectors
        ceilings = modular
        for term in self.terms:
            path = "graph" if term.on_graph else path
            if term.kind in (greedy.CUT, greedy.CUT_BACK):
                monotone = False
            elif term.ceilings is None or not len(ceilings):
                ceilings = ceilings[:0]
            else:
                ceilings = ceilings + term.weight * _ROUNDING * term.ceilings
        lone = len(self.terms) == 1 and self.terms[0].kind in (greedy.SATURATED, greedy.BEST)
        ones = np.empty(len(self.modular))
        ones.fill(1)  # quicker than np.ones, which counts for a small objective
        monotone = monotone and self.modular.min(initial=0) == 0
        width = self.packed.dense.shape[1]
        return Profile(modular, ceilings, ones, width if lone else 0, monotone, path)

    def __len__(self) -> int:
        return len(self.modular)

    def __add__(self, other: "Objective") -> "Objective":
        if not isinstance(other, Objective):
            return NotImplemented
        if len(other) != len(self):
            raise OptionError(f"cannot add objectives over {len(self)} and {len(other)} items")
        modular, pending = self.modular + other.modular, self.pending + other.pending
        return Objective(
            *self.terms, *other.terms, modular=modular, pending=pending, volumes=self.volumes + other.volumes
        )

    def __radd__(self, other: int) -> "Objective":
        return self if other == 0 else NotImplemented  # for sum()

    def __mul__(self, weight: float) -> "Objective":
        if not 0 <= weight < np.inf:
            raise OptionError(f"an objective's weight must be finite and not negative, not {weight}")
        terms = [term._replace(weight=term.weight * weight) for term in self.terms]
        pending = tuple(Pending(make, own * weight) for make, own in self.pending)
        volumes = tuple(volume._replace(weight=volume.weight * weight) for volume in self.volumes)
        return Objective(*terms, modular=self.modular * weight, pending=pending, volumes=volumes)

    __rmul__ = __mul__

    def suited(self, picks: int) -> "Objective":
        """With its pending parts made for this many picks."""
        if (last := self._suited) is None or last[0] != picks:
            parts = (weight * make(picks) for make, weight in self.pending)
            last = self._suited = (
                picks,
                sum(parts, Objective(*self.terms, modular=self.modular, volumes=self.volumes)),
            )
        return last[1]

    def among(self, items: Ints, shares: Doubles | None = None) -> "Objective":
        """Over these items alone, each with a share of its entries. Not for a cut."""
        shares = np.ones(len(items)) if shares is None else shares

        def part(matrix: Matrix) -> Matrix:
            if isinstance(matrix, Rows):
                return matrix.take(items).weighted(shares)
            return matrix[items] * shares.astype(np.float32)[:, None]

        terms = (term._replace(matrix=part(term.matrix), ceilings=None) for term in self.terms)
        return Objective(*terms, modular=self.modular[items] * shares)

    def at(self, chosen: Ints) -> tuple[float, Doubles]:
        """The value of these items, and what each item alone would add to them."""
        return self._at(chosen) if len(chosen) else (0.0, self.alone)

    @cached_property
    def alone(self) -> Doubles:
        """What each item is worth by itself."""
        return self._at(greedy.NOTHING)[1]

    def _at(self, chosen: Ints) -> tuple[float, Doubles]:
        terms, links = self.packed, (greedy.NO_NEEDS, greedy.NO_COPIES)
        # One step of greedy in which every item is free, so that nothing more need be compiled.
        rules, ledger = (np.zeros(len(self)), 0.0, 0.0, len(chosen) + 1), greedy.new_ledger(terms)
        value = greedy.greedy(terms[:], rules, ledger, chosen, greedy.NO_NEEDS, links, None, None)[2]
        return value, ledger[2][greedy.FIRST_GAIN].copy()

    @cached_property
    def packed(self) -> greedy.Packed:
        """The terms as the kernel takes them. A lone matrix, even one that terms share, is not copied."""
        dense, sparse, firsts = list[Floats](), list[Rows](), dict[int, tuple[int, int]]()
        layout, levels = [], 0
        for term in self.terms:
            if id(matrix := term.matrix) not in firsts:
                if isinstance(matrix, Rows):
                    firsts[id(matrix)] = len(sparse) * len(self), 0
                    sparse.append(matrix)
                else:
                    firsts[id(matrix)] = greedy.DENSE, sum([each.shape[1] for each in dense])
                    dense.append(matrix)
            layout.append((term.kind, *firsts[id(matrix)], levels, width := matrix.shape[1]))
            levels += width
        start = np.zeros((2, levels))
        for term, (kind, _, _, first, width) in zip(self.terms, layout, strict=True):
            if kind in (greedy.SQRT, greedy.LOG):
                start[1, first : first + width] = term.factors
            if term.levels is not None:
                start[0, first : first + width] = term.levels
        return greedy.Packed(
            np.array(layout, np.int64) if layout else _NO_LAYOUT,
            np.array([term.weight for term in self.terms], np.float64),
            np.hstack(dense) if len(dense) > 1 else dense[0] if dense else _NO_DENSE,
            *(stacked(sparse) if sparse else NO_ROWS)[:3],
            start,
            self.modular,
        )
