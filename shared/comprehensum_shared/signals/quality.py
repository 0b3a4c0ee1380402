"""Which sentences are junk: lines without words, fragments and titles."""

import numpy as np

from comprehensum_shared.arrays import Bytes
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.punctuation import ENDINGS

WORDLESS, FRAGMENT, SOUND = range(3)

_FRAGMENT_WORDS, _TITLE_WORDS = 5, 15


def grades(corpus: Corpus) -> Bytes:
    """A title, byline or label counts as a fragment. The bar is set by the input's own sentences."""
    words = corpus.sizes.words
    typical = np.partition(words, len(words) // 2)[len(words) // 2]
    long_enough = words >= min(_FRAGMENT_WORDS, 0.6 * typical)
    finished = corpus.ends_with(ENDINGS)
    # Among reviews and notes a missing full stop means nothing.
    titled = ~finished & (words < _TITLE_WORDS) & (finished.mean() > 0.7)
    sound = long_enough & ~titled & (corpus.vectors.sizes > 0)
    return np.where(sound, np.uint8(SOUND), corpus.has_words * np.uint8(FRAGMENT))
