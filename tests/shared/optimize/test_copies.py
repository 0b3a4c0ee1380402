import numpy as np

from comprehensum import Document
from comprehensum_shared.optimize.copies import copies_of, index_copies
from comprehensum_shared.text.corpus import Corpus


def corpus_of(*sentences):
    return Corpus.build([Document.from_sentences("d", sentences)], "en")


def test_near_copies():
    corpus = corpus_of(
        "The library roof leaked on Sunday after the heavy storm.",
        "THE LIBRARY'S ROOF LEAKED SUNDAY AFTER HEAVY STORMS!",
        "The library roof did not leak on Sunday after the heavy storm.",
        "The library opens on Sunday.",
        "So it is.",
        "So it is.",
        "And that was all.",
    )
    copies = index_copies(corpus, np.arange(7, dtype=np.int32))
    assert [sorted(copies_of(copies, n)) for n in range(7)] == [[0, 1], [0, 1], [2], [3], [4, 5], [4, 5], [6]]
