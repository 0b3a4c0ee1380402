"""Name each subtopic."""

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.discourse.academic import PhraseFinder
from comprehensum_shared.signals.table import Signals
from comprehensum_shared.text.corpus import Corpus

_KEY_TERMS = 5
_PAIR = 1.5  # a pair never outweighs its own words, yet names a subject better
# The names in "Lee et al.", "Lee (2004)" and "(Ng and Lee, 2004)", and then "et" and "al".
_CITED = """NAME (?= ET AL | (?: AND NAME)? (?: OPEN YEAR CLOSE | COMMA YEAR (?: CLOSE | SEMICOLON)))
    | ET (?= AL) | AL (?<= ET AL)"""


def key_terms(signals: Signals, sentences: Ints, labels: Ints) -> list[tuple[str, ...]]:
    """For each subtopic, terms that weigh much in it and little elsewhere, with no word twice."""
    corpus, terms, sums = signals.corpus, signals.corpus.terms, signals.space.sums(sentences, labels)
    everywhere, telling = sums.column_sums(), _telling_stems(corpus, sentences)
    named = []
    for subtopic in range(sums.height):
        columns, weights = sums.columns[sums.row(subtopic)], sums.values[sums.row(subtopic)]
        left, right = terms.left[columns], terms.right[columns]
        scores = weights**2 / everywhere[columns] * np.where(left == right, 1, _PAIR)
        scores *= telling[left] & telling[right]
        own = sentences[labels == subtopic]
        rows = corpus.vectors.take(own)
        ranked = columns[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]
        names = []
        for term in terms.first_distinct(ranked, _KEY_TERMS):
            holder = np.searchsorted(rows.bounds, np.argmax(rows.columns == term), "right") - 1
            names.append(corpus.spell(term, own[holder]))
        named.append(tuple(names))
    return named


def _telling_stems(corpus: Corpus, sentences: Ints) -> Flags:
    """Not stop words, numbers, single letters or cited authors."""
    vocabulary, tokens = corpus.vocabulary, corpus.tokens.take(sentences)
    is_idle = np.array([f[0].isdigit() or (len(f) == 1 and f.isascii()) for f in vocabulary.forms])
    is_idle[tokens.ids[PhraseFinder(vocabulary, tokens).ends(_CITED)]] = True
    telling = ~vocabulary.is_stop
    telling[vocabulary.stem_of[is_idle & (vocabulary.stem_of >= 0)]] = False
    return telling
