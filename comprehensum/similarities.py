"""A user's similarity or vectors, and the graph of nearest neighbours that suits a number of picks."""

import math
from typing import Any

from comprehensum import neighbours
from comprehensum.matrices import AS_VECTORS, Checked, as_matrix, as_similarity
from comprehensum_shared.errors import InputError, OptionError
from comprehensum_shared.kernels.sparse import Rows

_MOST_CELLS = 250_000_000
_NEIGHBOURS, _PICKS_IN_REACH, _FEWEST_CLOSE = 50, 5, 4
_LEAST_EDGES = 20_000_000


class Similarity:
    def __init__(self, similarity: Any, vectors: Any) -> None:
        if (similarity is None) == (vectors is None):
            raise OptionError("give either a similarity or vectors")
        self.whole: Checked | None = None
        """Every entry, unless there are too many vectors."""
        self._last: tuple[int, Rows] | None = None
        if vectors is None:
            self.whole = as_similarity(similarity)
            return
        units = neighbours.units(as_matrix(vectors, "vectors", signed=True).matrix)
        if units.shape[0] ** 2 <= _MOST_CELLS:
            self.whole = as_matrix(neighbours.cosines(units), "vectors")
        else:
            self._units = units

    def __len__(self) -> int:
        return int((self._units if self.whole is None else self.whole.matrix).shape[0])

    def check_square(self, user: str) -> None:
        if self.whole is not None and self.whole.matrix.shape[1] != len(self):
            raise InputError(
                f"{user} needs every pair of items, and the similarity is not square; {AS_VECTORS}"
            )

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
