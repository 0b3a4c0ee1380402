"""Near copies: sentences with nearly the same content words, that differ in no figure or negation."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.greedy import Prints, find_copies
from comprehensum_shared.text.corpus import Corpus


class Copies:
    """The near copies among a pool of sentences."""

    def __init__(self, corpus: Corpus, pool: Ints) -> None:
        terms = corpus.terms
        counts = terms.counts.take(pool)
        is_stem = np.zeros(counts.width, np.float32)
        is_stem[: terms.stems] = 1
        stems = counts.scaled(is_stem)._replace(width=terms.stems)
        is_content = ~corpus.vocabulary.is_stop
        # A sentence of stop words alone is told by those.
        has_content = stems.dot(is_content.astype(np.float64)) > 0
        telling = is_content[stems.columns] == np.repeat(has_content, np.diff(stems.bounds))
        rows = stems._replace(values=telling.astype(np.float32)).scaled(is_stem)
        marks = corpus.vocabulary.is_figure * np.sqrt(np.arange(terms.stems) + np.pi)
        # Rounded, so that the order of the sum does not show.
        self.prints = Prints(rows, rows.transposed(), corpus.negated[pool], rows.dot(marks).round(7))
        self._overlap, self._found = np.zeros((2, len(pool)), np.int32)

    def of(self, position: int) -> Ints:
        """The positions in the pool of this one's near copies, itself included."""
        return self._found[: find_copies(self.prints, int(position), self._overlap, self._found)].copy()
