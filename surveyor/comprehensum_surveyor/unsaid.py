"""What a summary has yet to say."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.text.corpus import Corpus

_CHARS_A_PICK = 20  # added to every length, or the shortest sentences would always win
_FLOOR = 1e-3  # where nothing is shared, centrality still decides


class Unsaid:
    """A term weighs ln(sentences that hold it) until it is said. Sentences are places in the pool."""

    def __init__(self, corpus: Corpus, pool: Ints) -> None:
        self._rows = corpus.terms.counts.take(pool)
        self._weights = np.log(corpus.term_holders, dtype=np.float64)
        self._lengths: list[int] = (corpus.sizes.chars[pool] + _CHARS_A_PICK).tolist()
        held = self._rows._replace(values=np.ones_like(self._rows.values)).dot(self._weights) + _FLOOR
        self._most = float(np.max(held / self._lengths))

    def density(self, sentences: list[int]) -> float:
        """The weight of these sentences' terms for their length, from 0 to 1."""
        weight = sum(float(self._weights[self._terms(at)].sum()) + _FLOOR for at in sentences)
        return weight / sum(self._lengths[at] for at in sentences) / self._most

    def say(self, sentence: int) -> None:
        self._weights[self._terms(sentence)] = 0

    def _terms(self, sentence: int) -> Ints:
        return self._rows.columns[self._rows.row(sentence)]
