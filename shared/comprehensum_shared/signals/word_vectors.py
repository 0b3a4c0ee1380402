"""Meaning, for English: a vector for each word piece. Those of words and texts are their sums."""

import unicodedata
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from comprehensum_shared.arrays import Floats, pointers
from comprehensum_shared.kernels.matching import summed
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.models import Arrays, ModelFile

MODEL = ModelFile(
    Path(__file__).with_name("vectors.npz"),
    version=1,
    layout={
        "spellings": (np.uint8, ("bytes",)),
        "table": (np.int8, ("pieces", "dimensions")),
        "scales": (np.float32, ("pieces",)),
    },
)
INNER = "##"
"""Marks a piece that continues a word."""

_LONGEST_PIECE, _LONGEST_WORD = 18, 40


class Pieces:
    """WordPiece: a word is cut from the left, at the longest piece each time."""

    def __init__(self, spellings: Sequence[str]) -> None:
        self._ids = dict(zip(spellings, range(len(spellings)), strict=True))

    def of(self, words: Sequence[str]) -> Runs:
        """The words are in lower case."""
        cuts = list(map(self._cut, words))
        sizes = np.fromiter(map(len, cuts), np.int32, len(cuts))
        return Runs(pointers(sizes), np.fromiter(chain.from_iterable(cuts), np.int32))

    def is_whole(self, word: str) -> bool:
        return word in self._ids

    def _cut(self, word: str) -> tuple[int, ...]:
        if not word.isascii():
            word = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
        found, rest, mark = [], word[:_LONGEST_WORD], ""
        while rest:
            for size in range(min(len(rest), _LONGEST_PIECE), 0, -1):
                if (piece := self._ids.get(mark + rest[:size])) is not None:
                    found.append(piece)
                    break
            rest, mark = rest[size:], INNER
        return tuple(found)


class WordVectors:
    def __init__(self, arrays: Arrays) -> None:
        self._table, self._scales = np.ascontiguousarray(arrays["table"]), arrays["scales"]
        spellings = arrays["spellings"].tobytes().decode(errors="replace").split("\n")
        self.pieces = Pieces(spellings[: len(self._table)])

    def of(self, words: Sequence[str]) -> Floats:
        """A vector is longer the more its word tells."""
        return summed(self.pieces.of(words), self._table, self._scales)
