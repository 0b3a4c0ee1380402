"""Word vectors, summed into sentences and compared with a query. No sentence's vector is kept."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, Keys
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Runs

_CARRIED = 0.55  # of the sentences before, for each step back
_ALMOST = np.float32(0.99)


class Words(NamedTuple):
    """A text's sentences, and what is known of each of its forms."""

    tokens: Runs
    vectors: Floats
    keys: Keys
    is_content: Flags


class Aims(NamedTuple):
    """A query's subjects. All directions have length 1, or else 0."""

    directions: Floats
    keys: Keys
    telling: Floats
    """The length of each one's vector."""
    whole: Floats
    """The direction of all the query's words."""


class Likeness(NamedTuple):
    """A text beside a query."""

    of_forms: Floats
    """By subjects: 1 for the same stem, or else a content word's cosine, which stays below 1."""
    unasked: Flags
    """The forms that are no subject."""
    telling: Floats
    """The length of each form's vector."""
    is_found: Flags
    """The subjects whose stem the text has."""


def summed(runs: Runs, table: NDArray[np.int8] | Floats, scales: Floats) -> Floats:
    """For each run, Σ scales[id] · table[id]."""
    sums = np.zeros((len(runs.bounds) - 1, table.shape[1]), np.float32)
    _sum(runs, table, scales, sums)
    return sums


def aims_of(query: Words, subjects: Ints) -> Aims:
    directions = np.zeros((len(subjects) + 1, query.vectors.shape[1]), np.float32)
    aims = Aims(directions[1:], query.keys.take(subjects), np.empty(len(subjects), np.float32), directions[0])
    _aim(query, subjects, aims)
    return aims


def likeness(words: Words, aims: Aims) -> Likeness:
    shape = forms, subjects = len(words.keys), len(aims.keys)
    of_forms, telling = np.zeros(shape, np.float32), np.empty(forms, np.float32)
    _liken(words, aims, found := Likeness(of_forms, np.empty(forms, bool), telling, np.zeros(subjects, bool)))
    return found


def cosines(words: Words, query: Floats, opens: Flags) -> tuple[Floats, Floats]:
    """Three rows: each sentence to `query`; the same with those before it; and its vector's length.

    And the direction of the whole text. A sentence that `opens` a section has none before it.
    """
    found, sums = np.empty((3, len(opens)), np.float32), np.zeros((3, len(query)), np.float32)
    _cosines(words, query, opens, sums, found)
    return found, sums[2]


def toward(words: Words, aims: Aims, weights: Floats) -> Floats:
    """How far each sentence's vector goes in the direction of this sum of the subjects' vectors."""
    found, by_form = np.zeros(len(words.tokens.bounds) - 1, np.float32), np.empty(len(words.keys), np.float32)
    _toward(words, aims, weights, np.zeros(len(aims.whole), np.float32), by_form, found)
    return found


def meanings(
    words: Words, unasked: Flags, query: Floats, usual: Floats, chosen: Ints, logits: Doubles
) -> Floats:
    """Four cosines for each of these sentences, of which the first has the greatest logit.

    It to the `usual` direction; what is left of it to what is left of the query, and to the others by their
    odds; and its `unasked` words to the query.
    """
    found, sums = np.empty((len(chosen), 4), np.float32), np.zeros((len(chosen) + 3, len(query)), np.float32)
    _meanings(words, unasked, query, usual, chosen, logits, sums, found)
    return found


def beside_their_sums(vectors: Floats, rows: Ints, weights: Floats) -> Floats:
    """The lengths of these rows' vectors, and then their cosines to each weighted sum of them."""
    found = np.empty((1 + len(weights), len(rows)), np.float32)
    _compare(vectors, rows, weights, np.zeros((len(weights), vectors.shape[1]), np.float32), found)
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


@subkernel
def _product(one: Floats, other: Floats) -> np.float32:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total


@subkernel
def _add(total: Floats, weight: float | np.floating, vector: Floats) -> None:
    times = np.float32(weight)
    for at in range(len(total)):
        total[at] += times * vector[at]


@subkernel
def _scale(vector: Floats, factor: float) -> None:
    times = np.float32(factor)
    for at in range(len(vector)):
        vector[at] *= times


@subkernel
def _length(vector: Floats) -> float:
    return max(math.sqrt(_product(vector, vector)), 1e-6)


@subkernel
def _to_unit(vector: Floats) -> None:
    _scale(vector, 1 / _length(vector))


@kernel
def _aim(query: Words, subjects: Ints, aims: Aims) -> None:
    for at in range(len(subjects)):
        aims.telling[at] = _length(query.vectors[subjects[at]])
        _add(aims.directions[at], 1 / aims.telling[at], query.vectors[subjects[at]])
    for form in query.tokens.ids:
        _add(aims.whole, 1, query.vectors[form])
    _to_unit(aims.whole)


@kernel
def _liken(words: Words, aims: Aims, out: Likeness) -> None:
    for form in range(len(words.keys)):
        vector = words.vectors[form]
        out.unasked[form], out.telling[form] = True, _length(vector)
        scale = _ALMOST / out.telling[form]
        for aim in range(len(aims.keys)):
            if words.keys[form] == aims.keys[aim]:
                out.of_forms[form, aim], out.unasked[form], out.is_found[aim] = 1, False, True
            elif words.is_content[form]:
                out.of_forms[form, aim] = scale * _product(vector, aims.directions[aim])


@kernel
def _cosines(words: Words, query: Floats, opens: Flags, sums: Floats, out: Floats) -> None:
    own, carried, whole = sums[0], sums[1], sums[2]
    for sentence in range(len(opens)):
        _scale(own, 0)
        for entry in range(words.tokens.bounds[sentence], words.tokens.bounds[sentence + 1]):
            _add(own, 1, words.vectors[words.tokens.ids[entry]])
        _scale(carried, 0 if opens[sentence] else _CARRIED)
        _add(carried, 1, own)
        _add(whole, 1, own)
        out[2, sentence] = _length(own)
        out[0, sentence] = _product(own, query) / out[2, sentence]
        out[1, sentence] = _product(carried, query) / _length(carried)
    _to_unit(whole)


@kernel
def _toward(
    words: Words, aims: Aims, weights: Floats, direction: Floats, by_form: Floats, out: Floats
) -> None:
    for aim in range(len(weights)):
        _add(direction, weights[aim] * aims.telling[aim], aims.directions[aim])
    _to_unit(direction)
    for form in range(len(by_form)):
        by_form[form] = _product(words.vectors[form], direction)
    for sentence in range(len(out)):
        for entry in range(words.tokens.bounds[sentence], words.tokens.bounds[sentence + 1]):
            out[sentence] += by_form[words.tokens.ids[entry]]


@kernel
def _meanings(
    words: Words,
    unasked: Flags,
    query: Floats,
    usual: Floats,
    chosen: Ints,
    logits: Doubles,
    sums: Floats,
    out: Floats,
) -> None:
    rest, asked, others = sums[-1], sums[-2], sums[-3]
    _add(asked, 1, query)
    _add(asked, -_product(query, usual), usual)
    _to_unit(asked)
    for place in range(len(chosen)):
        own = sums[place]
        _scale(rest, 0)
        for entry in range(words.tokens.bounds[chosen[place]], words.tokens.bounds[chosen[place] + 1]):
            form = words.tokens.ids[entry]
            _add(rest if unasked[form] else own, 1, words.vectors[form])
        _add(own, 1, rest)
        _to_unit(own)
        out[place, 0] = _product(own, usual)
        _add(own, -out[place, 0], usual)
        _to_unit(own)
        _add(others, math.exp(logits[chosen[place]] - logits[chosen[0]]), own)
        out[place, 1], out[place, 3] = _product(own, asked), _product(rest, query) / _length(rest)
    _to_unit(others)
    for place in range(len(chosen)):
        out[place, 2] = _product(sums[place], others)


@kernel
def _compare(vectors: Floats, rows: Ints, weights: Floats, sums: Floats, out: Floats) -> None:
    for place in range(len(rows)):
        vector = vectors[rows[place]]
        out[0, place] = math.sqrt(_product(vector, vector))
        for kind in range(len(sums)):
            _add(sums[kind], weights[kind, place], vector)
    for kind in range(len(sums)):
        length = math.sqrt(_product(sums[kind], sums[kind]))
        for place in range(len(rows)):
            out[1 + kind, place] = _product(vectors[rows[place]], sums[kind]) / (
                length * out[0, place] + 1e-18
            )
