"""All that matching needs of an input, whatever the query. It serves every question on that input."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Floats, Ints, pointers
from comprehensum_shared.kernels.evidence import (
    AMOUNT,
    ARTICLE,
    CAPITAL,
    CAUSE,
    DEFINITION,
    NAMING,
    TIME,
    Forms,
    Labels,
    Sentences,
    rarities,
)
from comprehensum_shared.kernels.intern import places_in
from comprehensum_shared.kernels.matching import Words
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document, Heading
from comprehensum_shared.text.english import MONTHS, NUMBER_WORDS, WEEKDAYS, word_set
from comprehensum_shared.text.languages import Language
from comprehensum_shared.text.punctuation import QUESTION_MARKS
from comprehensum_shared.text.sentences import Spans
from comprehensum_shared.text.tokens import tokenize
from comprehensum_shared.text.vocabulary import Vocabulary

_DATES = frozenset({*MONTHS, *WEEKDAYS})
_CUES = {
    CAUSE: word_set(
        """because cause causes caused due since reason reasons blame blamed result therefore thus avoid
        prevent ensure"""
    ),
    DEFINITION: word_set("is are was were means , ( :"),
    ARTICLE: word_set("a an the"),
    NAMING: word_set("called termed"),
}


class Index:
    """A sentence's label is its title and two nearest headings, which often hold words that it lacks."""

    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self.space, self.words = corpus, space, words_of(corpus, space)
        self.label_texts, label = _labels(corpus)
        """Each distinct one. The first is blank."""
        of_labels = _as_sentences(self.label_texts, corpus.language)
        self.label_words, vocabulary = words_of(of_labels, space), corpus.vocabulary
        label_stems = places_in(vocabulary.stems, self.label_words.keys)
        self.labels = Labels(of_labels.tokens, self.label_words.is_content, label_stems)
        self.opens: Flags = corpus.position == 0
        """Whether each sentence opens a section."""
        self.opens[1:] |= label[1:] != label[:-1]
        self.sentences = Sentences(
            tokens=corpus.tokens,
            paragraph=corpus.spans.paragraph,
            section=pointers(self.opens)[1:],
            position=corpus.position,
            words=corpus.sizes.words,
            is_question=corpus.ends_with(QUESTION_MARKS),
            label=label,
        )
        shapes = vocabulary.entries.recall(_shapes, (vocabulary.forms,))
        rarity = rarities(corpus.tokens, vocabulary.stem_of, shapes, vocabulary.is_content, corpus.idf)
        self.forms = Forms(vocabulary.stem_of, shapes, vocabulary.is_content, rarity)
        self.encoded: tuple[Any, dict[str, Floats]] = None, {}
        """The last encoder, and what it gave."""


def words_of(corpus: Corpus, space: Space) -> Words:
    vocabulary = corpus.vocabulary
    return Words(corpus.tokens, space.word_vectors(corpus), vocabulary.keys, vocabulary.is_content)


def _as_sentences(texts: list[str], language: Language) -> Corpus:
    """They need no splitting, which is half the work of `Corpus.build` on so little."""
    bounds = np.array([0, *accumulate(map(len, texts))], np.int32)
    documents, zeros = [Document("", "".join(texts))], np.zeros(len(texts), np.int32)
    tokens, spellings, sizes = tokenize(documents, spans := Spans(zeros, bounds[:-1], bounds[1:], zeros))
    return Corpus(
        documents, language, spans, tokens, Vocabulary.build(spellings, tokens.ids, language), sizes, ()
    )


def _shapes(forms: list[str]) -> Bytes:
    def shape(form: str) -> int:
        if form[0].isdigit():
            return TIME if len(year := form.removesuffix("s")) == 4 and "1000" <= year < "2100" else AMOUNT
        kind = TIME * (form in _DATES) + AMOUNT * (form in NUMBER_WORDS)
        kind += sum(bit for bit, words in _CUES.items() if form.lower() in words)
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
    ids = {"": 0}
    titles = np.array([ids.setdefault(each.title or "", len(ids)) for each in corpus.documents], np.int32)
    label_of = titles.take(corpus.spans.document)
    for number, document in enumerate(corpus.documents):
        if document.headings:
            starts = [heading.start for heading in document.headings]
            both = (dict.fromkeys(filter(None, (document.title, *path))) for path in _paths(document))
            own = np.array([titles[number], *(ids.setdefault(": ".join(parts), len(ids)) for parts in both)])
            sentences = slice(*corpus.document_bounds[number : number + 2])
            label_of[sentences] = own[np.searchsorted(starts, corpus.spans.start[sentences], side="right")]
    # A title may hold half of a surrogate pair, which cannot be stemmed.
    return [label.encode(errors="replace").decode() for label in ids], label_of
