"""Copies, which are never both taken, and near repeats, which cost.

A copy has the same wording. A near repeat has nearly the same content words, and may say the opposite.
"""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.kernels.greedy import CopyIndex
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.sparse import Rows, Runs, tally
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.wording import wording


def index_copies(corpus: Corpus, pool: Ints) -> CopyIndex:
    terms = corpus.terms
    counts = terms.counts.take(pool)
    is_stem = np.zeros(counts.width, np.float32)
    is_stem[: terms.stems] = 1
    if len(corpus.documents) == 1:  # One writer's two figures are two facts, so their bigrams count too.
        is_figure = corpus.vocabulary.is_figure
        is_stem[is_figure[terms.left] | is_figure[terms.right]] = 1
    stems = counts.scaled(is_stem)._replace(width=counts.width if len(corpus.documents) == 1 else terms.stems)
    is_content = ~terms.is_stop[: stems.width]
    # A sentence of stop words alone is told by those.
    has_content = stems.dot(is_content.astype(np.float64)) > 0
    telling = is_content[stems.columns] == np.repeat(has_content, np.diff(stems.bounds))
    holders = stems._replace(values=telling.astype(np.float32)).scaled(is_stem).transposed()
    holders = holders.take(np.argsort(np.diff(holders.bounds), kind="stable").astype(np.int32))
    rows = holders.transposed()
    return CopyIndex(Runs(*rows[:2]), Runs(*holders[:2]), _wordings(corpus, pool, rows))


def _wordings(corpus: Corpus, pool: Ints, stems: Rows) -> Ints:
    """For each place, the first with its wording. Only sentences with the same stems are read."""
    # Whole numbers sum exactly, in any order.
    signatures = stems.dot((np.sqrt(np.arange(stems.width) + np.pi) % 1 * 2**40).round())
    groups, firsts = intern(signatures.view(np.uint64))
    places = np.arange(len(pool), dtype=np.int32)
    alike = np.flatnonzero(tally(groups, len(firsts))[groups] > 1)
    by_text = dict[int, dict[str, int]]()
    for place, group, sentence in zip(
        alike.tolist(), groups[alike].tolist(), pool[alike].tolist(), strict=True
    ):
        places[place] = by_text.setdefault(group, {}).setdefault(corpus.text(sentence), place)
    for texts in by_text.values():
        if len(texts) > 1:  # Most copies are exact.
            by_wording = dict[tuple[str, ...], int]()
            for place in texts.values():
                places[place] = by_wording.setdefault(wording(corpus, pool[place]), place)
    return places[places]
