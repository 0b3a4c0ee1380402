"""Word vectors, summed into sentences and compared with a query. No sentence's vector is kept."""

import math

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, Keys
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


def likeness(
    vectors: Floats, scales: Floats, keys: Keys, aims: Floats, aim_keys: Keys
) -> tuple[Floats, Flags]:
    """Vectors by aims: 1 for equal keys, or else the product times the scale. And which have no such 1."""
    found, unmatched = np.empty((len(keys), len(aims)), np.float32), np.empty(len(keys), np.bool_)
    _liken(vectors, scales, keys, aims, aim_keys, found, unmatched)
    return found, unmatched


def cosines(tokens: Runs, words: Floats, query: Floats, opens: Flags) -> Floats:
    """Three rows: each sentence to `query`; the same with those before it; and its vector's length.

    The query has length 1. A sentence that `opens` a section has none before it.
    """
    found = np.empty((3, len(opens)), np.float32)
    _cosines(tokens, words, query, opens, np.zeros((2, len(query)), np.float32), found)
    return found


def beside_their_sums(vectors: Floats, rows: Ints, weights: Floats) -> Floats:
    """The lengths of these rows' vectors, and then their cosines to each weighted sum of them."""
    found = np.empty((1 + len(weights), len(rows)), np.float32)
    _compare(vectors, rows, weights, np.zeros((len(weights), vectors.shape[1]), np.float32), found)
    return found


def nearby_best(values: Doubles, paragraph: Ints, opens: Flags, fading: float) -> Doubles:
    """For each sentence, the best value in its section, times `fading` for each paragraph on the way."""
    best = values.copy()
    _spread(best, paragraph, opens, fading)
    return best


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
        out = best[number]
        for entry in range(runs.bounds[number], runs.bounds[number + 1]):
            row = by_id[runs.ids[entry]]
            for at in range(len(out)):
                out[at] = row[at] if row[at] > out[at] else out[at]


@subkernel
def _product(one: Floats, other: Floats) -> np.float32:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total


@kernel
def _liken(
    vectors: Floats, scales: Floats, keys: Keys, aims: Floats, aim_keys: Keys, out: Floats, unmatched: Flags
) -> None:
    for row in range(len(keys)):
        unmatched[row] = True
        for aim in range(len(aims)):
            out[row, aim] = scales[row] * _product(vectors[row], aims[aim])
            if keys[row] == aim_keys[aim]:
                out[row, aim], unmatched[row] = 1, False


@kernel
def _cosines(tokens: Runs, words: Floats, query: Floats, opens: Flags, sums: Floats, out: Floats) -> None:
    own, carried = sums[0], sums[1]
    for sentence in range(len(opens)):
        for at in range(len(own)):
            own[at] = 0
        for entry in range(tokens.bounds[sentence], tokens.bounds[sentence + 1]):
            row = words[tokens.ids[entry]]
            for at in range(len(own)):
                own[at] += row[at]
        share = np.float32(0) if opens[sentence] else _CARRIED
        for at in range(len(own)):
            carried[at] = share * carried[at] + own[at]
        out[2, sentence] = math.sqrt(_product(own, own) + 1e-20)
        out[0, sentence] = _product(own, query) / out[2, sentence]
        out[1, sentence] = _product(carried, query) / math.sqrt(_product(carried, carried) + 1e-20)


@kernel
def _compare(vectors: Floats, rows: Ints, weights: Floats, sums: Floats, out: Floats) -> None:
    for place in range(len(rows)):
        vector = vectors[rows[place]]
        out[0, place] = math.sqrt(_product(vector, vector))
        for kind in range(len(sums)):
            total, weight = sums[kind], weights[kind, place]
            for at in range(len(total)):
                total[at] += weight * vector[at]
    for kind in range(len(sums)):
        length = math.sqrt(_product(sums[kind], sums[kind]))
        for place in range(len(rows)):
            out[1 + kind, place] = _product(vectors[rows[place]], sums[kind]) / (
                length * out[0, place] + 1e-18
            )


@kernel
def _spread(best: Doubles, paragraph: Ints, opens: Flags, fading: float) -> None:
    last = len(best) - 1
    for step in range(2 * last):  # down, then up
        source, target = (step, step + 1) if step < last else (2 * last - step, 2 * last - step - 1)
        passed = best[source] if paragraph[source] == paragraph[target] else best[source] * fading
        if passed > best[target] and not opens[target if step < last else source]:
            best[target] = passed
