"""Name each subtopic."""

import numpy as np

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.corpus import Corpus
from comprehensum_surveyor.cues import Cues
from comprehensum_surveyor.subtopics import term_sums, tokens_of

_KEY_TERMS = 5
_PAIR = 1.5  # a pair never outweighs its own words, yet names a subject better
# The names in "Lee et al.", "Lee (2004)" and "(Ng and Lee, 2004)", and then "et" and "al".
_CITED = r"n (?= e a | (?:& n)? (?:\( Y \) | , Y [);])) | e (?= a) | a (?<= e a)"


def key_terms(corpus: Corpus, sentences: Ints, labels: Ints) -> list[tuple[str, ...]]:
    """For each subtopic, terms that weigh much in it and little elsewhere, with no word twice."""
    terms, sums = corpus.terms, term_sums(corpus, sentences, labels)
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
    vocabulary, tokens = corpus.vocabulary, tokens_of(corpus, sentences)
    is_idle = np.array(
        [form[0].isdigit() or (len(form) == 1 and form.isascii()) for form in vocabulary.forms]
    )
    is_idle[tokens.ids[Cues(corpus, tokens).tokens(_CITED)]] = True
    telling = ~vocabulary.is_stop
    telling[vocabulary.stem_of[is_idle & (vocabulary.stem_of >= 0)]] = False
    return telling
