"""What the word vectors say of each stem: how much it tells, and how near it lies to the input's subject."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Floats
from comprehensum_shared.kernels.matching import beside_their_sums
from comprehensum_shared.text.corpus import Corpus

_MOST_STEMS = 20_000


class Meaning(NamedTuple):
    """All are 0 outside English, and for the rarest stems of a large input."""

    telling: Floats
    """The length of its vector."""
    to_input: Floats
    """Its cosine to the sum of all the words."""
    to_openings: Floats
    """And to the sum of the documents' first sentences."""


def meaning(corpus: Corpus, word_vectors: Floats) -> Meaning:
    stems, stem_of = corpus.terms.stems, corpus.vocabulary.stem_of
    holders = corpus.term_holders[:stems]
    kept = np.argsort(-holders, kind="stable")[:_MOST_STEMS] if stems > _MOST_STEMS else np.arange(stems)
    first_forms = np.zeros(stems + 1, np.int32)
    first_forms[stem_of[::-1]] = np.arange(len(stem_of))[::-1]
    in_openings = corpus.terms.counts.take(corpus.numbers[corpus.position == 0]).column_counts()
    found, uses = np.zeros((3, stems), np.float32), np.array([holders[kept], in_openings[kept]], np.float32)
    found[:, kept] = beside_their_sums(word_vectors, first_forms[kept], uses)
    return Meaning(*found)
