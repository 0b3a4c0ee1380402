"""A first look at sentences, before any is edited: which may open, and how the rest would follow."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.optimize.ordering import story_ranks
from comprehensum_shared.signals.reader.given import Standing
from comprehensum_shared.signals.reader.model import Reader
from comprehensum_shared.text.corpus import Corpus


def scout(corpus: Corpus, reader: Reader, opening_odds: Doubles, count: int) -> tuple[Ints, Doubles]:
    """The likeliest openers and the sentence after each; and each one's chance of no flaw after the best."""
    pool, openers = reader.sentences, (-opening_odds).argsort(kind="stable")[:count].astype(np.int32)
    clean = reader.flaws(Standing(story_ranks(corpus, pool, openers[0]), openers[:1])).none
    return np.concatenate([pool[openers], pool[openers] + 1]), clean
