"""Near copies: sentences with nearly the same content words, that differ in no figure or negation."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.greedy import CopyIndex, find_copies
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.text.corpus import Corpus


def index_copies(corpus: Corpus, pool: Ints) -> CopyIndex:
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
    figures = rows.dot(marks).round(7)  # so that the order of the sum does not show
    room = np.zeros((2, len(pool)), np.int32)
    return CopyIndex(Runs(*rows[:2]), Runs(*rows.transposed()[:2]), corpus.negated[pool], figures, *room)


def copies_of(index: CopyIndex, place: int) -> Ints:
    """The places in the pool of this one's near copies, itself included."""
    return index.found[: find_copies(index, int(place))].copy()
