"""Find one text's terms in another."""

import numpy as np

from comprehensum.inputs import Texts, as_documents
from comprehensum_shared.arrays import Flags
from comprehensum_shared.kernels.intern import intern_pairs
from comprehensum_shared.text.corpus import Corpus


def beside(corpus: Corpus, texts: Texts) -> Corpus:
    """Other texts, read in the corpus's language."""
    return Corpus.build(as_documents(texts), corpus.language.code)


def shared_terms(corpus: Corpus, other: Corpus, among: Flags | None = None) -> Flags:
    """Which of the corpus's terms the other holds, or holds in these of its sentences."""
    terms, stems = corpus.terms, other.terms.stems
    own = np.array([corpus.vocabulary.stems.get(key, -1) for key in other.vocabulary.stems], np.int32)
    left, right = own[other.terms.left], own[other.terms.right]
    held = (left >= 0) & (right >= 0)
    if among is not None:
        held &= other.terms.counts.column_sums(among.astype(np.float64)) > 0
    shared = np.zeros(len(terms.left), np.bool_)
    shared[own[held[:stems]]] = True
    theirs = np.column_stack([left, right])[stems:][held[stems:]]
    possible = terms.stems + np.flatnonzero((shared[terms.left] & shared[terms.right])[terms.stems :])
    ours = np.column_stack([terms.left[possible], terms.right[possible]])
    ids = intern_pairs(np.vstack([theirs, ours]))[0]
    shared[possible] = ids[len(theirs) :] < len(theirs)
    return shared
