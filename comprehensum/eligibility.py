"""Which sentences are worth picking."""

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.text.characters import ENDINGS
from comprehensum_shared.text.corpus import Corpus

_FRAGMENT_WORDS = 5
_TITLE_WORDS = 15


def is_substantial(corpus: Corpus) -> Flags:
    """Not a fragment, and not a title, byline or label. The bar is set by the input's own sentences."""
    words = corpus.sizes.words
    typical = np.partition(words, len(words) // 2)[len(words) // 2]
    long_enough = words >= min(_FRAGMENT_WORDS, 0.6 * typical)
    last_forms = corpus.tokens.ids[corpus.tokens.bounds[1:] - 1]
    finished = np.array([form in ENDINGS for form in corpus.vocabulary.forms])[last_forms]
    # Among reviews and notes a missing full stop means nothing.
    titled = ~finished & (words < _TITLE_WORDS) & (finished.mean() > 0.7)
    substantial: Flags = long_enough & ~titled & (np.diff(corpus.vectors.bounds) > 0)
    return substantial
