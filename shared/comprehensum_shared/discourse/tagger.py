"""A greedy linear tagger: each form is scored once, and a token adds its neighbours' scores to its own."""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Bytes, Ints
from comprehensum_shared.discourse.words import SHAPES, SPELLING_BITS, WordTraits, spellings_of
from comprehensum_shared.kernels.jit import kernel


class Tag(IntEnum):
    """Parts of speech, with nouns divided by the pronouns that can stand for them."""

    EDGE = 0
    THING = auto()
    THINGS = auto()
    PERSON = auto()
    PEOPLE = auto()
    NAME = auto()
    PERSON_NAME = auto()
    ADJECTIVE = auto()
    NUMBER = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    INFINITIVE = auto()
    VERB = auto()
    AUXILIARY = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    SUBORDINATOR = auto()
    CONJUNCTION = auto()
    DETERMINER = auto()
    PRONOUN = auto()
    RELATIVE = auto()
    POSSESSIVE = auto()
    PUNCTUATION = auto()
    OTHER = auto()


TAGS = len(Tag)
HISTORIES = TAGS * SHAPES + TAGS
"""The last tag with this token's shape, then the tag before that."""

Weights = NDArray[np.int8]
Scores = NDArray[np.int16]


class Tagger:
    def __init__(self, spellings: Ints, weights: Weights, history: Weights) -> None:
        """Row i of `weights` is what `spellings[i]` says of the token before, its own, and the one after."""
        self._rows = np.zeros(1 << SPELLING_BITS, np.int32)
        self._rows[spellings % len(self._rows)] = np.arange(1, len(spellings) + 1)
        self._weights = np.concatenate([np.zeros((1, 3 * TAGS), np.int8), weights])
        self._history = history

    def score(self, spellings: Ints) -> Scores:
        scores = np.empty((len(spellings), 3 * TAGS), np.int16)
        _score(self._rows.take(spellings), self._weights, scores)
        return scores

    def score_forms(self, forms: list[str], lowered: list[str]) -> Scores:
        return self.score(spellings_of(forms, lowered))

    def tag(self, forms: Ints, words: WordTraits, scores: Scores) -> Bytes:
        """Tag a run of forms that has an edge before and after each sentence."""
        tags = np.zeros(len(forms), np.uint8)
        _tag(forms, words.shape, scores, self._history, tags)
        return tags


@kernel
def _score(rows: Ints, weights: Weights, scores: Scores) -> None:
    for form in range(len(rows)):
        word, one, two = weights[rows[form, 0]], weights[rows[form, 1]], weights[rows[form, 2]]
        three, four, shape = weights[rows[form, 3]], weights[rows[form, 4]], weights[rows[form, 5]]
        total = scores[form]
        for k in range(len(total)):
            total[k] = word[k] + one[k] + two[k] + three[k] + four[k] + shape[k]


@kernel
def _tag(forms: Ints, shape: Bytes, scores: Scores, history: Weights, tags: Bytes) -> None:
    last = second_last = 0
    for at in range(1, len(forms) - 1):
        before, form, after = forms[at - 1], forms[at], forms[at + 1]
        if form == len(shape) - 1:
            last = second_last = 0
            continue
        near, far, best = last * SHAPES + shape[form], TAGS * SHAPES + second_last, np.int32(-(1 << 30))
        for tag in range(TAGS):
            score = scores[after, tag] + scores[form, TAGS + tag] + scores[before, 2 * TAGS + tag]
            # With the tag in the low bits, a plain maximum finds the best one, and that vectorizes.
            best = max(best, np.int32((score + history[near, tag] + history[far, tag]) * 32 + tag))
        second_last, last = last, int(best & 31)
        tags[at] = last
