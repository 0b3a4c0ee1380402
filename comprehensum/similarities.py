"""A user's similarity or vectors, and the graph of nearest neighbours that suits a number of picks."""

import math
from typing import Any

from comprehensum import neighbours
from comprehensum.matrices import AS_VECTORS, Checked, as_matrix, as_similarity
from comprehensum_shared.arrays import Doubles
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.optimize.objectives import Matrix

_MOST_CELLS = 250_000_000
_NEIGHBOURS, _PICKS_IN_REACH, _FEWEST_CLOSE = 50, 5, 4
_ASYMMETRY = 1e-4
_LEAST_EDGES = 20_000_000


class Similarity:
    def __init__(self, similarity: Any, vectors: Any) -> None:
        _check_one(similarity, vectors)
        self.whole: Checked | None = None
        """Every entry, unless there are too many vectors."""
        self._last: tuple[int, Rows] | None = None
        if vectors is None:
            self.whole = as_similarity(similarity)
            return
        units = _units(vectors)
        if units.shape[0] ** 2 <= _MOST_CELLS:
            self.whole = as_matrix(neighbours.cosines(units), "vectors")
        else:
            self._units = units

    def __len__(self) -> int:
        return int((self._units if self.whole is None else self.whole.matrix).shape[0])

    def wide_graph(self, picks: int) -> Rows:
        """With enough neighbours that nearly every target has a pick among them."""
        return self._graph(max(_NEIGHBOURS, math.ceil(_PICKS_IN_REACH * len(self) / picks)))

    def close_graph(self, picks: int, *, square: bool = False) -> Rows:
        """With half the neighbours that a pick stands for. Over more, sums favour the middle of the data."""
        count = max(_FEWEST_CLOSE, math.ceil(len(self) / (2 * picks)))
        if square and self.whole is None and self._most_targets(count) < len(self):
            least = math.ceil(len(self) / (2 * (self._most_targets(1) // len(self))))
            raise InputError(
                f"a graph cut of {len(self):,} vectors needs {least:,} picks; for fewer, use FacilityLocation"
            )
        return self._graph(count)

    def _graph(self, count: int) -> Rows:
        count = min(count, len(self))
        if self.whole is not None:
            return neighbours.thinned(self.whole.matrix, count)
        if (last := self._last) is None or last[0] != count:
            last = self._last = count, neighbours.graph(self._units, count, self._most_targets(count))
        return last[1]

    def _most_targets(self, count: int) -> int:
        return max(_LEAST_EDGES, _NEIGHBOURS * len(self)) // count


def inner_products(similarity: Any, vectors: Any) -> tuple[Matrix, Doubles]:
    """A symmetric matrix, or unit vectors that stand for one; and its diagonal."""
    _check_one(similarity, vectors)
    if vectors is not None:
        units = _units(vectors)
        return units, neighbours.squares(units)
    matrix, (by_column, by_row, diagonal, _) = as_matrix(similarity, "the similarity", signed=True)
    check_square(matrix, "a log determinant")
    # The sums are at hand, and few matrices that are not symmetric have the same ones both ways.
    if (
        diagonal.min() < 0
        or abs(by_column - by_row).max() > _ASYMMETRY * diagonal.max() * len(diagonal) ** 0.5
    ):
        raise InputError(
            f"a log determinant needs a symmetric, positive semi-definite similarity; {AS_VECTORS}"
        )
    return matrix, diagonal


def check_square(matrix: Matrix, user: str) -> None:
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"{user} needs every pair of items, and the similarity is not square; {AS_VECTORS}")


def _check_one(similarity: Any, vectors: Any) -> None:
    if (similarity is None) == (vectors is None):
        raise OptionError("give either a similarity or vectors")


def _units(vectors: Any) -> Matrix:
    return neighbours.units(as_matrix(vectors, "vectors", signed=True).matrix)
