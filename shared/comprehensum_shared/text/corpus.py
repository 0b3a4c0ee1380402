"""The input as flat arrays. Text is tokenized once, here, and every later stage reads ids."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from comprehensum_shared.arrays import Flags, Floats, Ints, Offsets, pointers, scattered
from comprehensum_shared.kernels.intern import intern, pair_keys, places_in
from comprehensum_shared.kernels.sparse import Rows, Runs
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.languages import Language, choose_language
from comprehensum_shared.text.sentences import Spans, split
from comprehensum_shared.text.terms import Terms, count_terms
from comprehensum_shared.text.tokens import Sizes, tokenize
from comprehensum_shared.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Corpus:
    """Sentences are numbered through the whole input, in reading order."""

    documents: Sequence[Document]
    language: Language
    spans: Spans
    tokens: Runs
    """Each sentence's forms, punctuation included."""
    vocabulary: Vocabulary
    sizes: Sizes
    notes: tuple[str, ...]

    @classmethod
    def build(cls, documents: Sequence[Document], language: str | None = None) -> Self:
        chosen = choose_language(documents, language)
        spans, notes = split(documents, chosen)
        tokens, spellings, sizes = tokenize(documents, spans)
        vocabulary = Vocabulary.build(spellings, tokens.ids, chosen)
        return cls(documents, chosen, spans, tokens, vocabulary, sizes, tuple(notes))

    def of_copies(self, documents: Sequence[Document]) -> Self:
        """For documents with the same text, whose other fields may differ."""
        other = copy(self)
        vars(other)["documents"] = documents
        return other

    def __len__(self) -> int:
        return len(self.spans.start)

    @cached_property
    def numbers(self) -> Ints:
        return np.arange(len(self), dtype=np.int32)

    @cached_property
    def document_bounds(self) -> Offsets:
        """Document d holds the sentences from `document_bounds[d]` to `document_bounds[d + 1]`."""
        return pointers(self.document_sizes)

    @cached_property
    def document_sizes(self) -> Offsets:
        return np.bincount(self.spans.document, minlength=len(self.documents))

    @cached_property
    def position(self) -> Ints:
        """Each sentence's index in its document."""
        return (self.numbers - self.document_bounds[self.spans.document]).astype(np.int32)

    @cached_property
    def terms(self) -> Terms:
        return count_terms(self.tokens, self.vocabulary)

    @cached_property
    def has_words(self) -> Flags:
        """False for a blank, or a line of bare punctuation."""
        return self.terms.counts.sizes > 0

    @cached_property
    def twins(self) -> Ints:
        """A number that sentences of equal terms share. Terms show no signs, as in -5, but lengths do."""
        counts = self.terms.counts
        signatures = counts.dot(scattered(counts.width)) + self.sizes.bytes
        return intern(signatures.view(np.uint64))[0]

    @cached_property
    def term_holders(self) -> Ints:
        """How many sentences hold each term."""
        return self.terms.counts.column_counts()

    @cached_property
    def idf(self) -> Floats:
        """ln((1 + N) / (1 + sentences with the term)) + 1"""
        idf: Floats = np.log((1 + len(self)) / (1 + self.term_holders.astype(np.float32))) + 1
        return idf

    @cached_property
    def vectors(self) -> Rows:
        """Each sentence's tf-idf vector without stop terms, of length 1."""
        return self.terms.counts.scaled(self.idf * ~self.terms.is_stop, unit=True)

    def term_ids_in(self, other: Self) -> Ints:
        """Each term's id in the other corpus, or -1."""
        terms, theirs = self.terms, other.terms
        ids = np.full(len(terms.left), -1, np.int32)
        ids[: terms.stems] = self.vocabulary.stems_in(other.vocabulary)
        left, right = ids[terms.left], ids[terms.right]
        possible = terms.stems + np.flatnonzero(((left >= 0) & (right >= 0))[terms.stems :])
        bigrams = pair_keys(np.column_stack([theirs.left, theirs.right])[theirs.stems :])
        found = places_in(bigrams, pair_keys(np.column_stack([left[possible], right[possible]])))
        ids[possible] = np.where(found >= 0, theirs.stems + found, -1)
        return ids

    def ends_with(self, marks: Iterable[str]) -> Flags:
        """For each sentence, whether its last token is one of these."""
        return self.vocabulary.forms_among(frozenset(marks)).take(self._last_forms)

    @cached_property
    def _last_forms(self) -> Ints:
        return self.tokens.ids.take(self.tokens.bounds[1:] - 1)

    def span(self, sentence: int) -> tuple[int, int]:
        return self.spans.start.item(sentence), self.spans.end.item(sentence)

    def token_span(self, sentence: int, start: int, stop: int) -> tuple[int, int]:
        """Where these of a sentence's tokens stand in its document's text."""
        find, forms = self.documents[self.spans.document[sentence]].text.find, self.vocabulary.forms
        first = end = self.spans.start.item(sentence)
        for at, form in enumerate(map(forms.__getitem__, self.tokens.of(sentence)[:stop].tolist())):
            end = find(form, end) + len(form)
            first = end - len(form) if at == start else first
        return first, end

    def text(self, sentence: int) -> str:
        """The sentence with its whitespace collapsed."""
        return self.documents[self.spans.document.item(sentence)].collapsed(*self.span(sentence))
