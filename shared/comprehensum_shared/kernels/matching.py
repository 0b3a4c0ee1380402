"""Word vectors, summed into sentences and compared with a query. No sentence's vector is kept.

Beside a query, a word's vector is cut to the root of its length. At full length the rare words drown those
that say what is asked about them, such as "who", "left" and "because".
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Flags, Floats, Ints, Keys, Offsets
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Runs

_CARRIED = 0.55  # of the sentences before, for each step back
_OF_A_NAME = 0.4  # in a query's meaning: a name finds the passage, and the other words the sentence
_MOST_IN_PHRASES = 62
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
    asking: Floats
    """And of its stop words, such as "how many"."""
    in_order: Keys
    """Its first words."""


class Likeness(NamedTuple):
    """A text beside a query."""

    of_forms: Floats
    """By subjects: 1 for the same stem, or else a content word's cosine, which stays below 1."""
    unasked: Flags
    """The forms that are no subject."""
    telling: Floats
    """The length of each form's vector."""
    weight: Floats
    """Of each form's vector, in a sentence's."""
    places: Offsets
    """A bit for each place in the query that has its stem."""
    is_found: Flags
    """The subjects whose stem the text has."""


class Cosines(NamedTuple):
    """Of each sentence to a query."""

    own: Floats
    with_those_before: Floats
    of_passage: Floats
    """Of its paragraph."""
    lengths: Floats
    """Of its vector."""
    usual: Floats
    """The direction of the whole text."""


def summed(runs: Runs, table: NDArray[np.int8] | Floats, scales: Floats) -> Floats:
    """For each run, Σ scales[id] · table[id]."""
    sums = np.zeros((len(runs.bounds) - 1, table.shape[1]), np.float32)
    _sum(runs, table, scales, sums)
    return sums


def aims_of(query: Words, subjects: Ints, is_name: Flags) -> Aims:
    rows, keys = (
        np.zeros((len(subjects) + 2, query.vectors.shape[1]), np.float32),
        query.keys.take(query.tokens.ids),
    )
    telling, in_order = np.empty(len(subjects), np.float32), keys[keys.nonzero()][:_MOST_IN_PHRASES]
    _aim(
        query,
        subjects,
        is_name,
        aims := Aims(rows[2:], query.keys.take(subjects), telling, rows[0], rows[1], in_order),
    )
    return aims


def likeness(words: Words, aims: Aims) -> Likeness:
    shape = forms, subjects = len(words.keys), len(aims.keys)
    found = Likeness(
        of_forms=np.zeros(shape, np.float32),
        unasked=np.empty(forms, np.bool_),
        telling=np.empty(forms, np.float32),
        weight=np.empty(forms, np.float32),
        places=np.empty(forms, np.int64),
        is_found=np.zeros(subjects, np.bool_),
    )
    _liken(words, aims, found)
    return found


def cosines(words: Words, weight: Floats, query: Floats, paragraph: Ints, opens: Flags) -> Cosines:
    """A sentence that `opens` a section has none before it."""
    rows, sums = np.empty((4, len(opens)), np.float32), np.zeros((4, len(query)), np.float32)
    _cosines(
        words,
        weight,
        query,
        paragraph,
        opens,
        sums,
        found := Cosines(rows[0], rows[1], rows[2], rows[3], sums[3]),
    )
    return found


def toward(words: Words, weight: Floats, aims: Aims, shares: Floats) -> Floats:
    """How far each sentence's vector goes in the direction of this sum of the subjects' vectors."""
    found, by_form = np.zeros(len(words.tokens.bounds) - 1, np.float32), np.empty(len(words.keys), np.float32)
    _toward(words, weight, aims, shares, np.zeros(len(aims.whole), np.float32), by_form, found)
    return found


def meanings(words: Words, own: Likeness, aims: Aims, usual: Floats, chosen: Ints, logits: Doubles) -> Floats:
    """Five cosines for each of these sentences, of which the first has the greatest logit.

    It to the `usual` direction; what is left of it to what is left of the query, and to the others by their
    odds; and its unasked words to the query, and to the words that ask.
    """
    found, sums = np.empty((len(chosen), 5), np.float32), np.zeros((len(chosen) + 3, len(usual)), np.float32)
    _meanings(words, own, aims, usual, chosen, logits, sums, found)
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
def _aim(query: Words, subjects: Ints, is_name: Flags, aims: Aims) -> None:
    for at in range(len(subjects)):
        aims.telling[at] = _length(query.vectors[subjects[at]])
        _add(aims.directions[at], 1 / aims.telling[at], query.vectors[subjects[at]])
    for form in query.tokens.ids:
        vector = query.vectors[form]
        weight = (query.keys[form] > 0) / math.sqrt(_length(vector))
        _add(aims.whole, weight * (_OF_A_NAME if is_name[form] else 1.0), vector)
        _add(aims.asking, weight * (not query.is_content[form]), vector)
    _to_unit(aims.whole)
    _to_unit(aims.asking)


@kernel
def _liken(words: Words, aims: Aims, out: Likeness) -> None:
    for form in range(len(words.keys)):
        vector, key, places = words.vectors[form], words.keys[form], 0
        for place in range(len(aims.in_order)):
            places |= (key == aims.in_order[place]) << place
        length = _length(vector)
        out.unasked[form], out.telling[form], out.places[form] = True, length, places
        out.weight[form], scale = (key > 0) / math.sqrt(length), _ALMOST / length
        for aim in range(len(aims.keys)):
            if key == aims.keys[aim]:
                out.of_forms[form, aim], out.unasked[form], out.is_found[aim] = 1, False, True
            elif words.is_content[form]:
                out.of_forms[form, aim] = scale * _product(vector, aims.directions[aim])


@kernel
def _cosines(
    words: Words, weight: Floats, query: Floats, paragraph: Ints, opens: Flags, sums: Floats, out: Cosines
) -> None:
    own, carried, passage, first = sums[0], sums[1], sums[2], 0
    for sentence in range(len(opens)):
        _scale(own, 0)
        for entry in range(words.tokens.bounds[sentence], words.tokens.bounds[sentence + 1]):
            form = words.tokens.ids[entry]
            _add(own, weight[form], words.vectors[form])
        _scale(carried, 0 if opens[sentence] else _CARRIED)
        _add(carried, 1, own)
        _add(passage, 1, own)
        out.lengths[sentence] = _length(own)
        out.own[sentence] = _product(own, query) / out.lengths[sentence]
        out.with_those_before[sentence] = _product(carried, query) / _length(carried)
        if sentence + 1 == len(opens) or paragraph[sentence + 1] != paragraph[sentence]:
            cosine = _product(passage, query) / _length(passage)
            for each in range(first, sentence + 1):
                out.of_passage[each] = cosine
            _add(out.usual, 1, passage)
            _scale(passage, 0)
            first = sentence + 1
    _to_unit(out.usual)


@kernel
def _toward(
    words: Words, weight: Floats, aims: Aims, shares: Floats, direction: Floats, by_form: Floats, out: Floats
) -> None:
    for aim in range(len(shares)):
        _add(direction, shares[aim] * aims.telling[aim], aims.directions[aim])
    _to_unit(direction)
    for form in range(len(by_form)):
        by_form[form] = weight[form] * _product(words.vectors[form], direction)
    for sentence in range(len(out)):
        for entry in range(words.tokens.bounds[sentence], words.tokens.bounds[sentence + 1]):
            out[sentence] += by_form[words.tokens.ids[entry]]


@kernel
def _meanings(
    words: Words,
    own: Likeness,
    aims: Aims,
    usual: Floats,
    chosen: Ints,
    logits: Doubles,
    sums: Floats,
    out: Floats,
) -> None:
    rest, asked, others = sums[-1], sums[-2], sums[-3]
    _add(asked, 1, aims.whole)
    _add(asked, -_product(aims.whole, usual), usual)
    _to_unit(asked)
    for place in range(len(chosen)):
        its = sums[place]
        _scale(rest, 0)
        for entry in range(words.tokens.bounds[chosen[place]], words.tokens.bounds[chosen[place] + 1]):
            form = words.tokens.ids[entry]
            _add(rest if own.unasked[form] else its, own.weight[form], words.vectors[form])
        _add(its, 1, rest)
        _to_unit(its)
        _to_unit(rest)
        out[place, 0] = _product(its, usual)
        _add(its, -out[place, 0], usual)
        _to_unit(its)
        _add(others, math.exp(logits[chosen[place]] - logits[chosen[0]]), its)
        out[place, 1] = _product(its, asked)
        out[place, 3], out[place, 4] = _product(rest, aims.whole), _product(rest, aims.asking)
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
