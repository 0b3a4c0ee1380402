"""How closely the text around each sentence keeps to the subject."""

import numpy as np

from comprehensum_shared.arrays import Doubles
from comprehensum_shared.text.corpus import Corpus

_REACH = 2  # sentences on each side


def focus(corpus: Corpus) -> Doubles:
    """The mean centrality of a sentence and its neighbours, against its document's.

    A digression may name the subject once, but the sentences beside it do not.
    """
    vectors, document, window = corpus.vectors, corpus.spans.document, np.ones(2 * _REACH + 1)
    centrality = np.maximum(vectors.dot(vectors.column_sums()) - 1, 1e-3)  # less its cosine to itself
    centrality *= corpus.document_sizes[document] / np.bincount(document, centrality)[document]
    found: Doubles = np.convolve(np.pad(centrality, _REACH, "reflect"), window / len(window), "valid")
    return found
