"""Word vectors, summed into sentences and compared with a query. No sentence's vector is kept."""

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Flags, Floats, Ints
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Runs

_CARRIED = np.float32(0.55)  # of the sentences before, for each step back


def summed(runs: Runs, table: NDArray[np.int8] | Floats, scales: Floats) -> Floats:
    """For each run, Σ scales[id] · table[id]."""
    sums = np.zeros((len(runs.bounds) - 1, table.shape[1]), np.float32)
    _sum(runs, table, scales, sums)
    return sums


def best_of(runs: Runs, by_id: Floats) -> Floats:
    """For each run and column, the greatest of its ids' rows, or 0."""
    best = np.zeros((len(runs.bounds) - 1, by_id.shape[1]), np.float32)
    _best(runs, by_id, best)
    return best


def cosines(tokens: Runs, words: Floats, query: Floats, owners: Ints, aims: Floats, opens: Flags) -> Floats:
    """Three rows: each sentence to `query`; to its owner's aim; and with those before it, to `query`.

    The query and the aims have length 1. A sentence that `opens` a section has none before it.
    """
    found = np.zeros((3, len(owners)), np.float32)
    _cosines(tokens, words, query, owners, aims, opens, np.zeros((2, len(query)), np.float32), found)
    return found


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(lengths(vectors), 1e-12)[..., None], np.float32)


def lengths(vectors: Floats) -> Floats:
    norms: Floats = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return norms


@kernel
def _sum(runs: Runs, table: NDArray[np.int8] | Floats, scales: Floats, sums: Floats) -> None:
    for number in range(len(sums)):
        out = sums[number]
        for entry in range(runs.bounds[number], runs.bounds[number + 1]):
            row, scale = table[runs.ids[entry]], scales[runs.ids[entry]]
            for at in range(len(out)):
                out[at] += scale * row[at]


@kernel
def _best(runs: Runs, by_id: Floats, best: Floats) -> None:
    for number in range(len(best)):
        for entry in range(runs.bounds[number], runs.bounds[number + 1]):
            for column in range(best.shape[1]):
                best[number, column] = max(best[number, column], by_id[runs.ids[entry], column])


@subkernel
def _cosine(vector: Floats, direction: Floats) -> float:
    product, square = np.float32(0), np.float32(1e-20)
    for at in range(len(vector)):
        product += vector[at] * direction[at]
        square += vector[at] * vector[at]
    return float(product / square**0.5)


@kernel
def _cosines(
    tokens: Runs,
    words: Floats,
    query: Floats,
    owners: Ints,
    aims: Floats,
    opens: Flags,
    sums: Floats,
    out: Floats,
) -> None:
    own, carried = sums[0], sums[1]
    for sentence in range(len(owners)):
        for at in range(len(own)):
            own[at] = 0
        for entry in range(tokens.bounds[sentence], tokens.bounds[sentence + 1]):
            row = words[tokens.ids[entry]]
            for at in range(len(own)):
                own[at] += row[at]
        share = np.float32(0) if opens[sentence] else _CARRIED
        for at in range(len(own)):
            carried[at] = share * carried[at] + own[at]
        out[0, sentence] = _cosine(own, query)
        out[1, sentence] = _cosine(own, aims[owners[sentence]])
        out[2, sentence] = _cosine(carried, query)
