"""Set functions as weighted sums of terms. `comprehensum.objectives` makes them from a user's input."""

from collections.abc import Callable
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
    """One row an item. `kernels.greedy` gives the kinds, and what levels and factors mean to each."""

    kind: int
    matrix: Matrix
    levels: Doubles | float = 0.0
    factors: Doubles | float = 1.0
    weight: float = 1.0
    on_graph: bool = False
    """Whether it holds only the nearest neighbours of a fuller similarity."""


class Pending(NamedTuple):
    """A part of an objective that can be made only once the number of picks is known."""

    make: Callable[[int], "Objective"]
    weight: float = 1.0


class Objective:
    """A submodular function of a set of items. Add objectives with `+`, and scale them with `*`."""

    __array_ufunc__ = None  # so that a NumPy number times an objective is an objective

    def __init__(
        self, *terms: Term, modular: Doubles | None = None, pending: tuple[Pending, ...] = ()
    ) -> None:
        self.terms, self.pending = terms, pending
        self._suited: tuple[int, Objective] | None = None
        self.modular = np.zeros(terms[0].matrix.shape[0]) if modular is None else modular

    @cached_property
    def monotone(self) -> bool:
        """Whether no item can lower the value. A graph cut is taken not to be."""
        return all(term.kind != greedy.CUT for term in self.terms) and not self.modular.min(initial=0) < 0

    @cached_property
    def path(self) -> str:
        return "graph" if any(term.on_graph for term in self.terms) else "exact"

    def __len__(self) -> int:
        return len(self.modular)

    def __add__(self, other: "Objective") -> "Objective":
        if not isinstance(other, Objective):
            return NotImplemented
        if len(other) != len(self):
            raise OptionError(f"cannot add objectives over {len(self)} and {len(other)} items")
        modular, pending = self.modular + other.modular, self.pending + other.pending
        return Objective(*self.terms, *other.terms, modular=modular, pending=pending)

    def __radd__(self, other: int) -> "Objective":
        return self if other == 0 else NotImplemented  # for sum()

    def __mul__(self, weight: float) -> "Objective":
        if not 0 <= weight < np.inf:
            raise OptionError(f"an objective's weight must be finite and not negative, not {weight}")
        terms = [term._replace(weight=term.weight * weight) for term in self.terms]
        pending = tuple(Pending(make, own * weight) for make, own in self.pending)
        return Objective(*terms, modular=self.modular * weight, pending=pending)

    __rmul__ = __mul__

    def suited(self, picks: int) -> "Objective":
        """With its pending parts made for this many picks."""
        if (last := self._suited) is None or last[0] != picks:
            parts = (weight * make(picks) for make, weight in self.pending)
            last = self._suited = picks, sum(parts, Objective(*self.terms, modular=self.modular))
        return last[1]

    def among(self, items: Ints, shares: Doubles | None = None) -> "Objective":
        """Over these items alone, each with a share of its entries. Not for a cut."""
        shares = np.ones(len(items)) if shares is None else shares

        def part(matrix: Matrix) -> Matrix:
            if isinstance(matrix, Rows):
                return matrix.take(items).weighted(shares)
            return matrix[items] * shares.astype(np.float32)[:, None]

        terms = (term._replace(matrix=part(term.matrix)) for term in self.terms)
        return Objective(*terms, modular=self.modular[items] * shares)

    def at(self, chosen: Ints) -> tuple[float, Doubles]:
        """The value of these items, and what each item alone would add to them."""
        terms, gains = self.packed, np.empty(len(self))
        return greedy.all_gains(terms, chosen, terms.columns[0].copy(), gains), gains

    @cached_property
    def packed(self) -> greedy.Packed:
        """The terms as the kernel takes them. A lone matrix, even one that terms share, is not copied."""
        dense: dict[int, Floats] = {}
        sparse: list[Rows] = []
        first_columns: dict[int, int] = {}
        layout, levels = [], 0
        for term in self.terms:
            matrix, width = term.matrix, term.matrix.shape[1]
            if isinstance(matrix, Rows):
                layout.append((term.kind, len(sparse) * len(self), 0, levels, width))
                sparse.append(matrix)
            else:
                first = first_columns.setdefault(id(matrix), sum(each.shape[1] for each in dense.values()))
                dense[id(matrix)] = matrix
                layout.append((term.kind, greedy.DENSE, first, levels, width))
            levels += width
        columns = np.empty((2, levels))
        for term, (*_, first, width) in zip(self.terms, layout, strict=True):
            columns[0, first : first + width], columns[1, first : first + width] = term.levels, term.factors
        matrices = list(dense.values()) or [_NO_DENSE]
        return greedy.Packed(
            np.array(layout, np.int64).reshape(-1, 5),
            np.array([term.weight for term in self.terms], np.float64),
            matrices[0] if len(matrices) == 1 else np.hstack(matrices),
            stacked(sparse or [NO_ROWS]),
            columns,
            self.modular,
        )
