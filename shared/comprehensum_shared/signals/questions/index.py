"""All that matching needs of an input, whatever the query. It serves every question on that input."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from comprehensum_shared.arrays import Bytes, Doubles, Flags, Floats, Ints, Keys, Offsets, pointers
from comprehensum_shared.kernels.matching import lengths, likeness, unit
from comprehensum_shared.kernels.sparse import tally
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document, Heading
from comprehensum_shared.text.english import MONTHS, NUMBER_WORDS, WEEKDAYS, word_set

CAPITAL, TIME, AMOUNT, CAUSE = 1, 2, 4, 8
"""The bits of a form's shape."""

_ALMOST = np.float32(0.99)
_DATES = frozenset({*MONTHS, *WEEKDAYS})
_CAUSES = word_set(
    """because cause causes caused due since reason reasons blame blamed result therefore thus avoid prevent
    ensure"""
)


class Words:
    """The forms of a text, with their vectors."""

    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self.vectors = corpus, space.word_vectors(corpus)
        self.lengths = np.maximum(lengths(self.vectors), 1e-6)

    def likeness(self, aims: Floats, keys: Keys) -> tuple[Floats, Flags]:
        """Forms by aims: their cosine, which stays below 1, or 1 for one stem. And the forms of no aim."""
        vocabulary = self.corpus.vocabulary
        scales = np.divide(vocabulary.is_content * _ALMOST, self.lengths, dtype=np.float32)
        return likeness(self.vectors, scales, vocabulary.keys, aims, keys)


class Labels(Words):
    """A sentence's label is its title and two nearest headings, which often hold words that it lacks.

    Each distinct label is one "sentence" here. The first is blank.
    """

    def __init__(self, labelled: Corpus, space: Space) -> None:
        texts, self.of_sentence = _labels(labelled)
        super().__init__(Corpus.build([Document.from_sentences("", texts)], labelled.language.code), space)
        self._weights = self.lengths * self.corpus.vocabulary.is_content.astype(np.float64)
        self._totals = np.maximum(self.corpus.tokens.sums(self._weights), 1e-30)

    def share_in(self, forms: Flags) -> Doubles:
        """For each sentence of the input, how much of its label is in these forms."""
        return (self.corpus.tokens.sums(self._weights * forms) / self._totals).take(self.of_sentence)


class Index:
    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self.space = corpus, space
        self.words, self.labels = Words(corpus, space), Labels(corpus, space)
        self.opens: Flags = corpus.position == 0
        """Whether each sentence opens a section."""
        self.opens[1:] |= self.labels.of_sentence[1:] != self.labels.of_sentence[:-1]
        self.section: Offsets = pointers(self.opens)[1:] - 1
        paragraph = corpus.spans.paragraph
        self.passages: Offsets = paragraph.searchsorted(np.arange(paragraph[-1] + 1, dtype=np.int32))
        """Where each paragraph starts."""
        self.encoded: tuple[Any, dict[str, Floats]] = None, {}
        """The last encoder, and what it gave."""

    @cached_property
    def shapes(self) -> Bytes:
        """Of each form."""
        vocabulary = self.corpus.vocabulary
        return vocabulary.entries.recall(_shapes, (vocabulary.forms,))

    @cached_property
    def is_name(self) -> Flags:
        """Forms that have a capital even inside a sentence."""
        (bounds, ids), count = self.corpus.tokens, len(self.shapes)
        inside = tally(ids, count) > tally(ids.take(bounds[:-1][self.corpus.has_words]), count)
        return (self.shapes & CAPITAL > 0) & inside & self.corpus.vocabulary.is_content

    @cached_property
    def gifts(self) -> Floats:
        """What each form can give an answer: how much it tells, a name, a figure and a cause."""
        gifts, lengths = np.empty((len(self.shapes), 4), np.float32), self.words.lengths
        gifts[:, 0] = lengths * self.corpus.vocabulary.is_content / lengths.mean()
        gifts.T[1:] = self.is_name, self.shapes & (TIME | AMOUNT), self.shapes & CAUSE
        return gifts

    @cached_property
    def subject(self) -> Floats:
        """What the whole input means."""
        uses = tally(self.corpus.tokens.ids, len(self.words.vectors)).astype(np.float32)
        return unit(np.einsum("i,ij", uses, self.words.vectors))

    @cached_property
    def rarity(self) -> Doubles:
        """Of each form that is a name, from 0 to 1."""
        idf = self.corpus.idf
        rarity: Doubles = idf.take(self.corpus.vocabulary.stem_of).astype(np.float64) / idf.max()
        return rarity * rarity * rarity * self.is_name


def _shapes(forms: list[str]) -> Bytes:
    def shape(form: str) -> int:
        if form[0].isdigit():
            return TIME if len(year := form.removesuffix("s")) == 4 and "1000" <= year < "2100" else AMOUNT
        kind = TIME * (form in _DATES) + AMOUNT * (form in NUMBER_WORDS) + CAUSE * (form.lower() in _CAUSES)
        return kind + CAPITAL * form[0].isupper()

    return np.fromiter(map(shape, forms), np.uint8, len(forms))


def _paths(document: Document) -> Iterator[list[str | None]]:
    """Each heading, after the one that it stands under."""
    above: list[Heading] = []
    for heading in document.headings:
        while above and above[-1].level >= heading.level:
            above.pop()
        above.append(heading)
        yield [document.heading_at(each.start) for each in above[-2:]]


def _labels(corpus: Corpus) -> tuple[list[str], Ints]:
    ids, bounds = {"": 0}, corpus.document_bounds
    titles = np.array([ids.setdefault(each.title or "", len(ids)) for each in corpus.documents], np.int32)
    label_of = titles[corpus.spans.document]
    for number, document in enumerate(corpus.documents):
        if document.headings:
            starts = [heading.start for heading in document.headings]
            both = (dict.fromkeys(filter(None, (document.title, *path))) for path in _paths(document))
            own = np.array([titles[number], *(ids.setdefault(": ".join(parts), len(ids)) for parts in both)])
            sentences = slice(bounds[number], bounds[number + 1])
            label_of[sentences] = own[np.searchsorted(starts, corpus.spans.start[sentences], side="right")]
    # A title may hold half of a surrogate pair, which cannot be stemmed.
    return [label.encode(errors="replace").decode() for label in ids], label_of
