import pytest

from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.term_names import term_names


def names(*sentences):
    """Those of the first sentence, with pairs tried before words."""
    corpus = Corpus.build([Document.from_sentences("a", sentences)], "en")
    terms, is_stop = corpus.terms, corpus.vocabulary.is_stop
    held = sorted(terms.counts.columns[terms.counts.row(0)].tolist(), reverse=True)
    ranked = [(term, 0) for term in held if not (is_stop[terms.left[term]] or is_stop[terms.right[term]])]
    return set(term_names(corpus, ranked, 20))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The 38,000 cars of 2003 and the 2nd.", {"cars"}),
        ("The ice (Okoro et al. 2003; Varga and Lund, 1998a) of Holt (2001).", {"ice"}),
        (
            "A state-of-the-art dam for COVID-19 in the U.S. and so on.",
            {"state-of-the-art dam", "COVID-19", "U.S."},
        ),
        ("It was Mira O'Neil's, but it didn't sink, e.g. here.", {"Mira O'Neil", "sink"}),
        ("The Upper Marl Bridge fell.", {"Upper Marl Bridge", "fell"}),
        ("The gravel barge, ferry and tug.", {"gravel barge", "ferry", "tug"}),
    ],
)
def test_terms_are_whole_words_and_phrases(sentence, expected):
    assert names(sentence, sentence) == expected


def test_words_that_meet_once_are_no_phrase():
    assert names("The gravel barge sank.", "A gravel barge.") == {"gravel barge", "sank"}
