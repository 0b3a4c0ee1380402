"""All that matching needs of an input, whatever the query. It serves every question on that input."""

from functools import cached_property
from typing import Any

import numpy as np

from comprehensum_shared.arrays import Flags, Floats, Ints
from comprehensum_shared.kernels.matching import lengths
from comprehensum_shared.signals.space import Space
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document


class Words:
    """The forms of a text, with their vectors."""

    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self.vectors = corpus, space.word_vectors(corpus)
        self.lengths = np.maximum(lengths(self.vectors), 1e-6)
        self.is_content = corpus.vocabulary.forms_of(~corpus.vocabulary.is_stop)


class Index:
    """A sentence's label is its title and heading, which often hold the words that it leaves unsaid."""

    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self.space, self.words = corpus, space, Words(corpus, space)
        texts, self.label_of = _labels(corpus)
        self.labels = Words(Corpus.build([Document.from_sentences("", texts)], corpus.language.code), space)
        """One "sentence" for each distinct label. The first is blank."""
        self.opens: Flags = corpus.position == 0
        """Whether each sentence opens a section."""
        self.opens[1:] |= self.label_of[1:] != self.label_of[:-1]
        paragraph = corpus.spans.paragraph
        self.passages: Ints = np.searchsorted(paragraph, np.arange(paragraph[-1] + 1)).astype(np.int32)
        """Where each paragraph starts."""
        self.encoded: tuple[Any, dict[str, Floats]] = None, {}
        """The last encoder, and what it gave."""

    @cached_property
    def is_name(self) -> Flags:
        """Forms that have a capital even inside a sentence."""
        (bounds, ids), forms = self.corpus.tokens, self.corpus.vocabulary.forms
        openers = ids[bounds[:-1][self.corpus.has_words]]
        inside = np.bincount(ids, minlength=len(forms)) > np.bincount(openers, minlength=len(forms))
        found: Flags = np.strings.isupper(np.array(forms, "U1")) & inside & self.words.is_content
        return found


def _labels(corpus: Corpus) -> tuple[list[str], Ints]:
    ids, bounds = {"": 0}, corpus.document_bounds
    titles = np.array([ids.setdefault(each.title or "", len(ids)) for each in corpus.documents], np.int32)
    label_of = titles[corpus.spans.document]
    for number, document in enumerate(corpus.documents):
        if document.headings:
            starts = [heading.start for heading in document.headings]
            both = (dict.fromkeys(filter(None, (document.title, document.heading_at(at)))) for at in starts)
            own = np.array([titles[number], *(ids.setdefault(": ".join(parts), len(ids)) for parts in both)])
            sentences = slice(bounds[number], bounds[number + 1])
            label_of[sentences] = own[np.searchsorted(starts, corpus.spans.start[sentences], side="right")]
    # A title may hold half of a surrogate pair, which cannot be stemmed.
    return [label.encode(errors="replace").decode() for label in ids], label_of
