"""Put chosen sentences in an order that reads well."""

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.signals.table import Signals

_MOST_TO_CHAIN = 1000
_EARLINESS = 0.15  # against a cosine


def reading_order(signals: Signals, sentences: Ints) -> list[int]:
    """Each document's picks stay together and in its order, so context comes before what needs it.

    The opening passage is self-contained, early in its source and central. Each next one is the closest in
    subject to the last, with a lean toward the order of the input. A question's likeliest answer leads.
    """
    corpus, picks = signals.corpus, np.sort(sentences)
    starts = np.flatnonzero(np.diff(corpus.spans.document[picks], prepend=-1))
    if len(starts) < 2 or len(picks) > _MOST_TO_CHAIN:
        return list(picks.tolist())
    passages = np.split(picks, starts[1:])
    if signals.bearing is not None and not signals.bearing.breadth:
        likeliest = np.argsort(-np.maximum.reduceat(signals.bearing.odds[picks], starts), kind="stable")
        return [sentence for passage in likeliest for sentence in passages[passage].tolist()]
    cosines = signals.space.similarity(picks, picks)
    np.fill_diagonal(cosines, 0)
    closeness = np.maximum.reduceat(cosines[:, starts], starts)  # a passage, to each passage's first sentence
    firsts = picks[starts]
    earliness = 1.5 / (1 + corpus.position[firsts]) + np.linspace(0.5, 0, len(starts))
    alone = 1.0 if signals.independence is None else signals.independence[firsts]
    centrality = cosines[starts].sum(axis=1)
    order = [int(np.argmax(alone * (0.5 + earliness + centrality / max(centrality.max(), 1e-9))))]
    while len(order) < len(starts):
        closeness[:, order[-1]] = -np.inf
        order.append(int(np.argmax(closeness[order[-1]] + _EARLINESS * earliness)))
    return [sentence for passage in order for sentence in passages[passage].tolist()]
