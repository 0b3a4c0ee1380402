"""Put chosen sentences in an order that reads well."""

from bisect import bisect_left
from itertools import accumulate, groupby

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.editing.editor import Editor
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus

_MOST_TO_CHAIN = 1000
_EARLINESS = 0.15  # against a cosine


def reading_order(signals: Signals, sentences: Ints) -> list[int]:
    """Each document's picks stay together and in its order, so context comes before what needs it.

    The opening passage is self-contained, early in its source and central. Each next one is the closest in
    subject to the last, with a lean toward the order of the input. Under a query, the most relevant leads.
    """
    corpus, picks = signals.corpus, np.sort(sentences)
    passages = [list(run) for _, run in groupby(picks.tolist(), corpus.spans.document.item)]
    if len(passages) < 2 or len(picks) > _MOST_TO_CHAIN:
        return list(picks.tolist())
    starts = np.array(list(accumulate(map(len, passages[:-1]), initial=0)))
    if signals.bearing is not None and not signals.bearing.breadth:
        likeliest = np.argsort(-np.maximum.reduceat(signals.bearing.odds[picks], starts), kind="stable")
        return [sentence for passage in likeliest for sentence in passages[passage]]
    cosines = signals.space.similarity(picks, picks)
    np.fill_diagonal(cosines, 0)
    closeness = np.maximum.reduceat(cosines[:, starts], starts)  # a passage, to each passage's first sentence
    firsts = picks[starts]
    earliness = 1.5 / (1 + corpus.position[firsts]) + np.linspace(0.5, 0, len(starts))
    alone = 1.0 if signals.independence is None else signals.independence[firsts]
    centrality = cosines[starts].sum(axis=1)
    opens = alone * (0.5 + earliness + centrality / max(centrality.max(), 1e-9))
    if signals.relevance is not None:
        opens = np.maximum.reduceat(signals.relevance[picks], starts)
    order = [int(opens.argmax())]
    while len(order) < len(starts):
        closeness[:, order[-1]] = -np.inf
        order.append(int(np.argmax(closeness[order[-1]] + _EARLINESS * earliness)))
    return [sentence for passage in order for sentence in passages[passage]]


def in_time_order(corpus: Corpus, sentences: Ints) -> list[int]:
    """Sources by date, and each in its own order."""
    return sorted(
        sentences.tolist(), key=lambda each: (_when(corpus, corpus.spans.document.item(each)), each)
    )


def _when(corpus: Corpus, document: int) -> str:
    """A key that puts the undated last."""
    return str(corpus.documents[document].date or "later")


def story_ranks(corpus: Corpus, sentences: Ints, opener: int, *, by_source: bool = False) -> Ints:
    """Where each would stand in a story: the opener, then the sources by date, the undated last.

    Of one date, the opener's comes first, and the rest keep the order of the input. `opener` is a place.
    Sources that are read `by_source` tell no one story, so the opener's is heard out first.
    """
    owners = corpus.spans.document.take(sentences)
    dates = {number: _when(corpus, number) for number in set(owners.tolist())}
    by_date, ordered = np.empty(len(corpus.documents), np.int32), sorted(dates.values())
    by_date[list(dates)] = [bisect_left(ordered, date) for date in dates.values()]
    is_other, follows = owners != owners[opener], np.arange(len(owners)) != opener
    order = np.lexsort((is_other, by_date[owners], is_other & by_source, follows))
    return np.argsort(order).astype(np.int32)


def introductions_first(corpus: Corpus, editor: Editor, ordered: list[int]) -> list[int]:
    """A passage that names someone in full goes before one of its date that has only the short form."""
    if len(ordered) > _MOST_TO_CHAIN or not any(editor.names(each, "short") for each in ordered):
        return ordered
    passages = [
        (corpus.documents[number].date, list(run))
        for number, run in groupby(ordered, corpus.spans.document.item)
    ]
    in_full = [{name for sentence in run for name in editor.names(sentence, "full")} for _, run in passages]
    order, waiting, named = [0], list(range(1, len(passages))), set(in_full[0])
    while waiting:
        date, run = passages[first := waiting[0]]
        lacking = (
            {name for sentence in run for name in editor.names(sentence, "short")} - named - in_full[first]
        )
        chosen = next((at for at in waiting if passages[at][0] == date and lacking & in_full[at]), first)
        waiting.remove(chosen)
        order.append(chosen)
        named |= in_full[chosen]
    return [sentence for at in order for sentence in passages[at][1]]
