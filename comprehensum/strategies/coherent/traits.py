"""The traits of a sentence that its concepts inherit."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Floats, Ints
from comprehensum_shared.kernels.sparse import Rows
from comprehensum_shared.signals.table import Signals

_IN_PERSON = frozenset({"i", "we", "you", "my", "our"})
_QUOTES = frozenset('"“”`«»„')
_USUALLY_ALONE = 0.7  # the mean independence, for a language with no model


def sentence_traits(signals: Signals, scope: Ints, counts: Rows) -> tuple[list[str], Floats]:
    """A row for each of these sentences, whose terms are `counts`. Its first column holds ones.

    A concept gets the mean over the sentences that hold it.
    """
    corpus, position = signals.corpus, signals.corpus.position.take(scope)
    relevance = None if signals.relevance is None else signals.relevance.take(scope)
    vectors = corpus.vectors.take(scope)
    columns = {
        "sentences": 1,
        "opening": position == 0,
        "early": _relative(1 / (1 + position)),
        "near_top": np.exp(-position / 6),
        "quoted": corpus.tokens.sums(corpus.vocabulary.forms_among(_QUOTES)).take(scope) > 0,
        "independence": _USUALLY_ALONE if signals.independence is None else signals.independence.take(scope),
        "centrality": _relative(vectors.dot(vectors.column_sums())),
        "length": np.log1p(corpus.sizes.words.take(scope)),
        "relevance": 0 if relevance is None else relevance,
        "on_query": 1 if relevance is None else _relative(relevance**3),
        **_content_traits(signals, scope, counts),
    }
    traits = np.empty((len(scope), len(columns)), np.float32)
    for number, column in enumerate(columns.values()):
        traits[:, number] = column
    return list(columns)[1:], traits


def _content_traits(signals: Signals, scope: Ints, counts: Rows) -> dict[str, NDArray[Any]]:
    corpus, terms, meaning = signals.corpus, signals.corpus.terms, signals.meaning
    vocabulary, owners, words = corpus.vocabulary, corpus.spans.document, corpus.sizes.words + 5.0
    padded = np.zeros(len(terms.left))  # a bigram counts for nothing

    def by_stem(values: NDArray[Any], rows: Rows = counts) -> Doubles:
        padded[: terms.stems] = values
        return rows.dot(padded)

    others = np.log(corpus.term_holders) * ~terms.is_stop
    common, told = by_stem(others[: terms.stems], terms.counts), by_stem(meaning.telling) + 1e-9
    by_document = np.bincount(owners, common) / np.maximum(np.bincount(owners, words), 1)
    common, owners, words = common.take(scope), owners.take(scope), words.take(scope)
    dates = np.array([str(each.date or "") for each in corpus.documents])
    ordered = np.sort(dates)
    lateness = (ordered.searchsorted(dates) + ordered.searchsorted(dates, "right")) / 2 / len(dates)
    to_input, to_openings = (
        np.maximum(by_stem(meaning.telling * each) / told, 0)
        for each in (meaning.to_input, meaning.to_openings)
    )
    return {
        "common_words": _relative(common / words),
        "common_phrases": _relative((counts.dot(others) - common) / words),
        "meaning_of_the_input": _relative(to_input),
        "meaning_of_the_openings": _relative(to_openings),
        "telling_words": _relative(told / words),
        "has_a_figure": by_stem(vocabulary.is_figure) > 0,
        "speaks_in_person": by_stem(vocabulary.stems_among(_IN_PERSON)) > 0,
        "typical_document": _relative(by_document[owners]),
        "copies": np.log(np.bincount(corpus.twins)[corpus.twins.take(scope)]),
        "late_document": lateness[owners],
    }


def _relative(values: Doubles) -> Doubles:
    return values / max(float(values.sum()) / len(values), 1e-30)
