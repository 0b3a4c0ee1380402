"""Fit the tagger, and the table that finds subjects and objects."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from comprehensum_shared.arrays import Bytes, Flags, Ints
from comprehensum_shared.discourse.linear import Column
from comprehensum_shared.discourse.phrases import SETTINGS, Role
from comprehensum_shared.discourse.tagger import HISTORIES, TAGS, Weights
from comprehensum_shared.discourse.words import SHAPES, SPELLINGS, WordTraits

_RARE = 2
"""A spelling met fewer times is left out, so that the endings learn to tag unknown words."""


def indicator_matrix(columns: Column, width: int) -> csr_matrix:
    """A row for each row of `columns`, with a 1 in every column that it lists."""
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    matrix = csr_matrix((np.ones(columns.size), columns.ravel(), starts), (len(columns), width))
    matrix.sum_duplicates()
    return matrix


def fit_tagger(forms: Ints, words: WordTraits, tags: Bytes, used: Flags) -> tuple[Ints, Weights, Weights]:
    """The arguments of `Tagger`, learned from the tokens that are `used`."""
    at = np.flatnonzero(used & (forms != words.edge))
    met, counts = np.unique(words.spellings[forms[at]], return_counts=True)
    spellings = np.union1d(met[counts >= _RARE], words.spellings[words.edge])
    count = len(spellings)
    rows = np.where(np.isin(words.spellings, spellings), np.searchsorted(spellings, words.spellings), count)
    # Of a neighbour, only the word, its last two letters and its shape count.
    seen_from_aside = rows[:, [0, 2, SPELLINGS - 1]]
    last = tags[at - 1].astype(np.int32)
    second_last = np.where(last > 0, tags[at - 2], 0).astype(np.int32)
    history = 3 * (count + 1)
    columns = np.column_stack(
        [
            seen_from_aside[forms[at + 1]] * 3,
            rows[forms[at]] * 3 + 1,
            seen_from_aside[forms[at - 1]] * 3 + 2,
            history + last * SHAPES + words.shape[forms[at]],
            history + TAGS * SHAPES + second_last,
        ]
    )
    matrix = indicator_matrix(columns, history + HISTORIES)
    matrix.data[(matrix.indices >= 3 * count) & (matrix.indices < history)] = 0
    matrix.eliminate_zeros()
    model = LinearSVC(C=0.1, fit_intercept=False, dual=True, tol=0.1, random_state=0).fit(matrix, tags[at])
    weights = np.zeros((history + HISTORIES, TAGS))
    weights[:, model.classes_] = model.coef_.T
    weights *= 127 / np.abs(weights).max()
    weights[history:, np.setdiff1d(np.arange(TAGS), model.classes_)] = -127
    small = weights.round().astype(np.int8)
    return spellings, small[: 3 * count].reshape(count, 3 * TAGS), small[history:]


def fit_roles(settings: Ints, roles: Bytes) -> Bytes:
    """The commonest role in each setting."""
    counts = np.zeros((SETTINGS + 1, len(Role)), np.int32)
    np.add.at(counts, (settings[settings >= 0], roles[settings >= 0]), 1)
    commonest: Bytes = counts.argmax(axis=1).astype(np.uint8)
    return commonest
