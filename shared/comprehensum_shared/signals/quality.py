"""Which sentences are junk: lines without words, fragments, titles and filler."""

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags, Floats
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import ENDINGS

WORDLESS, FRAGMENT, SOUND = range(3)

_FRAGMENT_WORDS, _TITLE_WORDS = 5, 15
_FILLER_WORDS, _FILLER_SUBJECTS = 0.5, 0.8  # as shares of the median sentence's


def grades(corpus: Corpus) -> Bytes:
    """A title, byline or label counts as a fragment. The bar is set by the input's own sentences."""
    words = corpus.sizes.words
    typical = np.partition(words, len(words) // 2)[len(words) // 2]
    long_enough = words >= min(_FRAGMENT_WORDS, 0.6 * typical)
    finished = corpus.ends_with(ENDINGS)
    # Among reviews and notes a missing full stop means nothing.
    titled = ~finished & (words < _TITLE_WORDS) & (finished.mean() > 0.7)
    sound = long_enough & ~titled & (np.diff(corpus.vectors.bounds) > 0)
    return np.where(sound, np.uint8(SOUND), corpus.has_words * np.uint8(FRAGMENT))


def is_filler(corpus: Corpus, worth: Floats, peers: Flags) -> Flags:
    """Short sentences that name no subject. "No reason was given" fits any gap, and says nothing alone."""
    terms, words = corpus.terms, corpus.sizes.words
    is_subject = ~(terms.is_stop[terms.left] | terms.is_stop[terms.right])
    named = terms.counts.dot((worth * is_subject).astype(np.float64))
    return (words < _FILLER_WORDS * np.median(words)) & (named < _FILLER_SUBJECTS * np.median(named[peers]))
