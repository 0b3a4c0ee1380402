"""Copies, which are never both taken, and near repeats, which cost.

A copy has the same wording. A near repeat has nearly the same content words, and may say the opposite.
"""

import numpy as np

from comprehensum_shared.arrays import Ints, pointers, scattered
from comprehensum_shared.kernels.greedy import CopyIndex
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.sparse import Rows, Runs, tally
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.wording import wording


def index_copies(corpus: Corpus, pool: Ints) -> CopyIndex:
    terms, counts = corpus.terms, corpus.terms.counts.take(pool)
    counted = np.arange(counts.width) < terms.stems
    if len(corpus.documents) == 1:  # One writer's two figures are two facts, so their bigrams count too.
        counted |= corpus.vocabulary.is_figure.take(terms.left) | corpus.vocabulary.is_figure.take(
            terms.right
        )
    is_counted = counted.take(counts.columns)
    is_content = is_counted & ~terms.is_stop.take(counts.columns)
    # A sentence of stop words alone is told by those.
    has_none = np.diff(pointers(is_content).take(counts.bounds)) == 0
    bounds, held = Runs(*counts[:2]).only(is_content | is_counted & has_none.repeat(counts.sizes))
    ids, firsts = intern(held.astype(np.uint64))  # the input's terms are many more than the pool's
    holders = Rows(bounds, ids, np.ones(len(ids), np.float32), len(firsts)).transposed()
    holders = holders.take(holders.sizes.argsort(kind="stable").astype(np.int32))
    rows = holders.transposed()
    return CopyIndex(Runs(*rows[:2]), Runs(*holders[:2]), _wordings(corpus, pool, rows))


def _wordings(corpus: Corpus, pool: Ints, stems: Rows) -> Ints:
    """For each place, the first with its wording. Only sentences with the same stems are read."""
    signatures = stems.dot(scattered(stems.width))
    groups, firsts = intern(signatures.view(np.uint64))
    places = np.arange(len(pool), dtype=np.int32)
    alike = np.flatnonzero(tally(groups, len(firsts))[groups] > 1)
    by_text, documents = dict[int, dict[str, int]](), corpus.documents
    spans = (column.take(pool.take(alike)).tolist() for column in corpus.spans[:3])
    for place, group, owner, start, end in zip(alike.tolist(), groups[alike].tolist(), *spans, strict=True):
        places[place] = by_text.setdefault(group, {}).setdefault(documents[owner].text[start:end], place)
    for texts in by_text.values():
        if len(texts) > 1:  # Most copies are exact.
            by_wording = dict[tuple[str, ...], int]()
            for place in texts.values():
                places[place] = by_wording.setdefault(wording(corpus, pool[place]), place)
    return places[places]
