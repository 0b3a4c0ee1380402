"""Name each subtopic."""

from collections.abc import Iterator

import numpy as np

from comprehensum_shared.arrays import Ints
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.term_names import term_names

_KEY_TERMS = 5
_PAIR = 1.5  # a pair never outweighs its own words, yet names a subject better


def key_terms(signals: Signals, sentences: Ints, labels: Ints) -> list[tuple[str, ...]]:
    """For each subtopic, terms that weigh much in it and little elsewhere, with no word twice."""
    corpus, terms, sums = signals.corpus, signals.corpus.terms, signals.space.sums(sentences, labels)
    everywhere, telling = sums.column_sums(), ~(corpus.vocabulary.is_stop | corpus.vocabulary.is_figure)
    named = []
    for subtopic in range(sums.height):
        columns, weights = sums.columns[sums.row(subtopic)], sums.values[sums.row(subtopic)]
        left, right = terms.left[columns], terms.right[columns]
        scores = weights**2 / everywhere[columns] * np.where(left == right, 1, _PAIR)
        scores *= telling[left] & telling[right]
        ranked = columns[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]
        named.append(
            term_names(corpus, _with_holders(corpus, ranked, sentences[labels == subtopic]), _KEY_TERMS)
        )
    return named


def _with_holders(corpus: Corpus, terms: Ints, sentences: Ints) -> Iterator[tuple[int, int]]:
    """Each term, and the first of these sentences that holds it."""
    rows = corpus.vectors.take(sentences)
    for term in terms:
        yield term, sentences[rows.bounds.searchsorted((rows.columns == term).argmax(), "right") - 1]
