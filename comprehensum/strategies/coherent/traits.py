"""The traits of a sentence that its concepts inherit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.sparse import tally
from comprehensum_shared.signals.table import Signals

_IN_PERSON = frozenset({"i", "we", "you", "my", "our"})
_QUOTES = frozenset('"“”`«»„')


def sentence_traits(signals: Signals, scope: Ints) -> tuple[list[str], Floats]:
    """One row a sentence, after a column of ones. A concept gets the mean over the sentences that hold it."""
    corpus, position, relevance = signals.corpus, signals.corpus.position, signals.relevance
    is_quote = corpus.vocabulary.forms_among(_QUOTES)
    quoted = np.zeros(len(corpus), np.bool_)
    quoted[corpus.tokens.holders(np.flatnonzero(is_quote.take(corpus.tokens.ids)))] = True
    columns = {
        "sentences": 1,
        "opening": position == 0,
        "early": _relative(1 / (1 + position), scope),
        "near_top": np.exp(-position / 6),
        "quoted": quoted,
        "independence": 0.7
        if signals.independence is None
        else signals.independence,  # its mean, with no model
        "centrality": _relative(signals.space.reach(tally(scope, len(corpus)).astype(np.float64)), scope),
        "length": np.log1p(corpus.sizes.words),
        "relevance": 0 if relevance is None else relevance,
        "on_query": 1 if relevance is None else _relative(relevance**3, scope),
        **_content_traits(signals, scope),
    }
    traits = np.empty((len(corpus), len(columns)), np.float32)
    for number, column in enumerate(columns.values()):
        traits[:, number] = column
    return list(columns)[1:], traits


def _content_traits(signals: Signals, scope: Ints) -> dict[str, NDArray[Any]]:
    corpus, terms, meaning = signals.corpus, signals.corpus.terms, signals.meaning
    vocabulary, words = corpus.vocabulary, corpus.sizes.words + 5.0
    padded = np.zeros(len(terms.left))  # a bigram counts for nothing

    def by_stem(values: NDArray[Any]) -> Doubles:
        padded[: terms.stems] = values
        return terms.counts.dot(padded)

    others = np.log(corpus.term_holders) * ~terms.is_stop
    common, told = by_stem(others[: terms.stems]), by_stem(meaning.telling) + 1e-9
    by_document = np.bincount(corpus.spans.document, common) / np.maximum(
        np.bincount(corpus.spans.document, words), 1
    )
    dates = np.array([str(each.date or "") for each in corpus.documents])
    ordered = np.sort(dates)
    lateness = (ordered.searchsorted(dates) + ordered.searchsorted(dates, "right")) / 2 / len(dates)
    return {
        "common_words": _relative(common / words, scope),
        "common_phrases": _relative((terms.counts.dot(others) - common) / words, scope),
        "meaning_of_the_input": _relative(
            np.maximum(by_stem(meaning.telling * meaning.to_input) / told, 0), scope
        ),
        "meaning_of_the_openings": _relative(
            np.maximum(by_stem(meaning.telling * meaning.to_openings) / told, 0), scope
        ),
        "telling_words": _relative(told / words, scope),
        "has_a_figure": by_stem(vocabulary.is_figure) > 0,
        "speaks_in_person": by_stem(vocabulary.stems_among(_IN_PERSON)) > 0,
        "typical_document": _relative(by_document[corpus.spans.document], scope),
        "copies": np.log(np.bincount(corpus.twins)[corpus.twins]),
        "late_document": lateness[corpus.spans.document],
    }


def _relative(values: Doubles, scope: Ints) -> Doubles:
    return values / max(float(values.take(scope).sum()) / len(scope), 1e-30)
