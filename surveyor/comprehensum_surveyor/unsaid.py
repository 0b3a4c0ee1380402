"""What a summary has yet to say. A subtopic's most central sentences are often paraphrases of each other."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.text.corpus import Corpus

_CHARS_A_PICK = 100  # added to every length, or the shortest sentences would always win
_FLOOR = 1e-3  # once all is said, centrality still decides


class Unsaid:
    """A term weighs ln(sentences that hold it) until it is said, so one that only one holds adds nothing."""

    def __init__(self, corpus: Corpus, pool: Ints) -> None:
        self._rows = corpus.terms.counts.take(pool)
        self._weights = np.log(corpus.terms.counts.column_counts(), dtype=np.float64)
        lengths = corpus.sizes.chars[pool] + _CHARS_A_PICK
        held = self._rows._replace(values=np.ones_like(self._rows.values)).dot(self._weights) + _FLOOR
        self._scales = lengths * np.max(held / lengths)

    def density(self, at: int) -> float:
        """The weight of a pooled sentence's unsaid terms for its length, from 0 to 1."""
        weight = self._weights[self._rows.columns[self._rows.row(at)]].sum() + _FLOOR
        return float(weight / self._scales[at])

    def say(self, at: int) -> None:
        self._weights[self._rows.columns[self._rows.row(at)]] = 0
