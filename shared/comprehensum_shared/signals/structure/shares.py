"""How far each sentence speaks for each part of its document."""

import numpy as np

from comprehensum_shared.arrays import Doubles, Ints, pointers
from comprehensum_shared.kernels.intern import intern, pair_keys
from comprehensum_shared.kernels.sparse import Rows, nearest
from comprehensum_shared.signals.structure.layout import Layout, Part
from comprehensum_shared.text.corpus import Corpus

_RETOLD = 0.5  # the cosine at which one sentence retells another in full
_OPENING = 15  # the prominence that goes by before a sentence counts half as a document's opening
_MOST_RETELLERS = 1000  # with more, own summaries alone can fill any summary


def shares(corpus: Corpus, layout: Layout, prominence: Doubles, parts: list[Part]) -> Rows:
    """Sentences by parts, with 1 for each part's best: the most prominent and typical."""
    merit = prominence**2 * _typicality(corpus, layout.passage)
    firsts, stops = np.array([part[:2] for part in parts], np.int32).reshape(-1, 2).T
    bounds = pointers(lengths := stops - firsts)
    members = (np.arange(bounds[-1]) + np.repeat(firsts - bounds[:-1], lengths)).astype(np.int32)
    merits = merit[members]
    # A document is spoken for by what says its subject, which is the first thing of note in it.
    is_document = np.repeat([part.is_document for part in parts], lengths).astype(np.bool_)
    before, starts = np.cumsum(prominence) - prominence, np.repeat(firsts, lengths)
    merits /= 1 + is_document * ((before[members] - before[starts]) / _OPENING) ** 2
    merits /= np.repeat(np.maximum.reduceat(merits, bounds[:-1]), lengths)
    own = Rows(bounds, members, merits.astype(np.float32), len(corpus)).transposed()

    # A sentence of the document's own summary also speaks for the sections whose words it retells.
    summary, body = (corpus.numbers[(merit > 0) & (layout.in_summary == flag)] for flag in (True, False))
    if not (0 < len(summary) <= _MOST_RETELLERS and len(body)):
        return own
    closest, cosines = nearest(corpus.vectors.take(summary), corpus.vectors.take(body))
    theirs, ours = own.take(body[closest]), own.take(summary)
    retellers = np.repeat(summary, theirs.sizes)
    strengths = np.minimum(cosines / _RETOLD, 1) * np.maximum.reduceat(ours.values, ours.bounds[:-1])
    strengths *= corpus.spans.document[summary] == corpus.spans.document[body[closest]]
    is_new = (retellers < firsts[theirs.columns]) | (retellers >= stops[theirs.columns])
    rows = np.append(np.repeat(corpus.numbers, own.sizes), retellers[is_new])
    columns = np.append(own.columns, theirs.columns[is_new])
    values = np.append(own.values, np.repeat(strengths, theirs.sizes)[is_new]).astype(np.float32)
    order = np.argsort(rows, kind="stable")
    return Rows(pointers(np.bincount(rows, minlength=len(corpus))), columns[order], values[order], own.width)


def _typicality(corpus: Corpus, passage: Ints) -> Doubles:
    """The sum of its cosines to the others of its passage, against their mean."""
    vectors = corpus.vectors
    owners = np.repeat(corpus.numbers, vectors.sizes)
    cells = intern(pair_keys(np.column_stack([passage[owners], vectors.columns])))[0]
    others = np.bincount(cells, vectors.values)[cells] - vectors.values
    sums = np.bincount(owners, others * vectors.values, len(corpus)) + 0.1
    typicality: Doubles = sums * np.bincount(passage)[passage] / np.bincount(passage, sums)[passage]
    return typicality
