"""The input as strings of kinds of words, and what can be counted in them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Ints, pointers
from comprehensum_shared.kernels.matching import lengths
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.signals.meetings.voices import Voices
from comprehensum_shared.signals.meetings.wording import FILLER, KIND, KINDS, among, kinds_of
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus

_USUAL_WORDS = 15
_CLAUSE_ENDS = frozenset({",", "then", "…"})
_MOOT = "will would should can decide decided adopt refuse go task"
_AFTER_A_PRONOUN = frozenset({"know", "mean"})


class Talk:
    """`sentences`, `kinds`, `before`, `forms` and `is_subject` go by token, less fillers and labels."""

    def __init__(self, corpus: Corpus, space: Space, voices: Voices | None) -> None:
        self.corpus, self.space, self.size = corpus, space, len(corpus)
        self.speaker = corpus.spans.document if voices is None else voices.speaker
        vocabulary, (bounds, forms) = corpus.vocabulary, corpus.tokens
        by_form = kinds_of(vocabulary)
        for form in np.flatnonzero(by_form == KIND["name"]).tolist():
            if voices is not None and vocabulary.lowered[form] in voices.names:
                by_form[form] = KIND["person"]
        kinds, sentences = by_form.take(forms), corpus.numbers.repeat(np.diff(bounds))
        starts = bounds[:-1] if voices is None else bounds[:-1] + voices.label_sizes
        places = np.arange(len(forms)) - starts.take(sentences)
        kinds[(places == 0) & (kinds == KIND["name"])] = KIND["other"]
        kept = (kinds != FILLER) & (places >= 0)
        is_aside = vocabulary.forms_among(_AFTER_A_PRONOUN).take(forms[1:])  # "you know", "I mean"
        kept[:-1] &= ~(is_aside & ((kinds == KIND["you"]) | (kinds == KIND["i"]))[:-1])
        supposed = _supposed(kinds, (places == 0) | vocabulary.forms_among(_CLAUSE_ENDS).take(forms))
        kinds[supposed & among(_MOOT).take(kinds, mode="clip") & kept] = KIND["supposed"]
        self.sentences, self.kinds, self.forms = sentences[kept], kinds[kept].astype(np.int32), forms[kept]
        self.before = np.where(np.diff(self.sentences, prepend=-1), KIND["opening"], np.roll(self.kinds, 1))
        self.is_subject = among("other name figure").take(self.kinds) & vocabulary.is_content[self.forms]
        cells = self.kinds.astype(np.int64) * self.size + self.sentences
        self.counts = (
            np.bincount(cells, minlength=len(KINDS) * self.size).astype(np.int32).reshape(len(KINDS), -1)
        )
        self.words = self.counts.sum(axis=0)

    @cached_property
    def brevity(self) -> Doubles:
        """From 0 to 1. A long sentence has many kinds of words by chance, so each counts for less in it."""
        shares: Doubles = np.sqrt(_USUAL_WORDS / np.maximum(self.words, _USUAL_WORDS))
        return shares

    @cached_property
    def subjects(self) -> Doubles:
        """How many of its words say what it is about."""
        return self.total(self.is_subject)

    @cached_property
    def telling(self) -> Doubles:
        """By token: how much a subject says, by the length of its vector. Their mean is 1."""
        sizes = lengths(self.space.word_vectors(self.corpus))[self.forms] * self.is_subject
        return np.asarray(sizes * (self.subjects.sum() / max(float(sizes.sum()), 1e-9)), np.float64)

    @cached_property
    def holders(self) -> Ints:
        """By token: how many sentences hold its stem."""
        holders: Ints = self.corpus.term_holders[self.corpus.vocabulary.stem_of[self.forms]]
        return holders

    @cached_property
    def opens_in_lower_case(self) -> Flags:
        vocabulary, (bounds, forms) = self.corpus.vocabulary, self.corpus.tokens
        is_lower: Flags = vocabulary.entries.recall(_are_lower, (vocabulary.forms,))
        return is_lower[forms.take(bounds[:-1], mode="clip")]

    def has(self, kinds: str) -> Flags:
        return np.asarray(self.counts[among(kinds)].any(axis=0))

    def uses(self, words: frozenset[str]) -> Flags:
        """Whether it has one of these lower-case words, fillers included."""
        tokens, lowered = self.corpus.tokens, self.corpus.vocabulary.lowered
        return tokens.sums(np.fromiter(map(words.__contains__, lowered), np.bool_, len(lowered))) > 0

    def says(self, first: str, second: str) -> Flags:
        """Whether a word of one of the first kinds comes right before one of the second."""
        return self.pairs.dot(np.outer(among(first), among(second)).ravel().astype(float)) > 0

    def total(self, by_token: NDArray[Any]) -> Doubles:
        return np.bincount(self.sentences, by_token, self.size).astype(np.float64)

    @cached_property
    def pairs(self) -> Rows:
        """Sentences by the pairs of kinds that stand side by side in them."""
        return self._held(self.before * len(KINDS) + self.kinds, len(KINDS) ** 2).weighted(self.brevity)

    @cached_property
    def stems(self) -> Rows:
        """Sentences by the stems of their subjects."""
        vocabulary = self.corpus.vocabulary
        return self._held(vocabulary.stem_of[self.forms], len(vocabulary.stems), self.is_subject)

    def _held(self, columns: NDArray[Any], width: int, kept: Flags | slice = slice(None)) -> Rows:
        """1 where a sentence has a token of that column."""
        cells = np.sort((self.sentences.astype(np.int64) * width + columns)[kept])
        rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], width)
        bounds = pointers(np.bincount(rows, minlength=self.size))
        return Rows(bounds, columns.astype(np.int32), np.ones(len(rows), np.float32), width)

    def gaps(self, flags: Flags, *, ahead: bool) -> Doubles:
        """How many sentences away the nearest flagged one is in its document, or infinity."""
        marks, own, documents = np.flatnonzero(flags), self.corpus.numbers, self.corpus.spans.document
        if not len(marks):
            return np.full(self.size, np.inf)
        places = marks.searchsorted(own, "right") if ahead else marks.searchsorted(own) - 1
        nearest = marks.take(places, mode="clip")
        gaps = nearest - own if ahead else own - nearest
        return np.where((gaps > 0) & (documents[nearest] == documents), gaps, np.inf)


def _supposed(kinds: Bytes, ends_a_clause: Flags) -> Flags:
    """The tokens in a clause that opens with "if" or "whether": it settles nothing, whatever its verb."""
    places = np.arange(len(kinds))
    opened = np.maximum.accumulate(np.where(kinds == KIND["if"], places, -1))
    found: Flags = opened >= np.maximum.accumulate(np.where(ends_a_clause, places, 0))
    return found


def _are_lower(forms: list[str]) -> Flags:
    return np.fromiter(map(str.islower, forms), np.bool_, len(forms))
