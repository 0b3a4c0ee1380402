"""The lexical network: sentences, joined by the terms that they share."""

from collections.abc import Iterable, Iterator

import numpy as np

from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.kernels.jit import kernel
from comprehensum_shared.kernels.sparse import Rows, empty_rows, similarity

_BLOCK_ROWS = 256


def linking_terms(vectors: Rows, groups: Iterable[Ints]) -> Iterator[Rows]:
    """Each group's rows, with only the terms that two of them hold, renumbered.

    Products between different rows are unchanged, and no later step pays for the whole vocabulary.
    """
    marks = np.zeros(vectors.width, np.int32)
    for members in groups:
        size = int((vectors.bounds[members + 1] - vectors.bounds[members]).sum())
        out = empty_rows(np.zeros(len(members) + 1, np.int64), size, 0)
        yield out.trimmed(_keep_shared(vectors, members, marks, out))


def neighbours(vectors: Rows, count: int) -> tuple[Ints, Floats]:
    """Each row's `count` most similar other rows, best first, and the products. Unused places hold 0."""
    others = np.zeros((vectors.height, count), np.int32)
    weights = np.zeros((vectors.height, count), np.float32)
    for start in range(0, vectors.height, _BLOCK_ROWS):
        block = np.arange(start, min(start + _BLOCK_ROWS, vectors.height), dtype=np.int32)
        _keep_strongest(similarity(vectors.take(block), vectors), start, others, weights)
    return others, weights


def strongest(products: Floats, count: int) -> tuple[Ints, Floats]:
    """The same, from the products of all pairs."""
    others, weights = np.zeros((len(products), count), np.int32), np.zeros((len(products), count), np.float32)
    _keep_strongest(products, 0, others, weights)
    return others, weights


@kernel
def _keep_shared(vectors: Rows, members: Ints, marks: Ints, out: Rows) -> int:
    """A term's mark is minus its holders until it is numbered, then its number plus 1, and 0 at the end."""
    bounds, columns, values, _ = vectors
    for row in members:
        for entry in range(bounds[row], bounds[row + 1]):
            marks[columns[entry]] -= 1
    size = width = 0
    for place in range(len(members)):
        for entry in range(bounds[members[place]], bounds[members[place] + 1]):
            term = columns[entry]
            if marks[term] < -1:
                width += 1
                marks[term] = width
            if marks[term] > 0:
                out.columns[size], out.values[size] = marks[term] - 1, values[entry]
                size += 1
        out.bounds[place + 1] = size
    for row in members:
        for entry in range(bounds[row], bounds[row + 1]):
            marks[columns[entry]] = 0
    return width


@kernel
def _keep_strongest(products: Floats, start: int, others: Ints, weights: Floats) -> None:
    last = weights.shape[1] - 1
    for line in range(products.shape[0]):
        row = start + line
        for other in range(products.shape[1]):
            product = products[line, other]
            if product > weights[row, last] and other != row:
                place = last
                while place > 0 and product > weights[row, place - 1]:
                    others[row, place], weights[row, place] = others[row, place - 1], weights[row, place - 1]
                    place -= 1
                others[row, place], weights[row, place] = other, product
