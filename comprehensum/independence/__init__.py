"""Contextual independence: the chance that a sentence is understood alone, and the units that follow."""

import numpy as np

from comprehensum.independence.model import MODEL, Chain
from comprehensum_shared.arrays import Floats, Ints
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.text.corpus import Corpus


def independence(discourse: Discourse) -> Floats | None:
    """Each sentence's probability of standing alone. None outside English."""
    if discourse.corpus.language.code != "en":
        return None
    if not len(discourse.corpus.tokens.ids):
        return np.ones(len(discourse.corpus), np.float32)
    return MODEL.load_as(Chain, discourse.models).probabilities(discourse)


def units(corpus: Corpus, probabilities: Floats) -> Ints:
    """The sentence that opens each sentence's LDU: an independent one, and the dependent ones after it."""
    opens = (probabilities >= 0.5) | (corpus.position == 0)
    return np.maximum.accumulate(np.arange(len(corpus), dtype=np.int32) * opens)
