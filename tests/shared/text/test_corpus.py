import itertools
import random
import re

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from comprehensum import Document
from comprehensum_shared.kernels import sparse
from comprehensum_shared.text import tokens
from comprehensum_shared.text.corpus import Corpus


def corpus_of(*sentences):
    return Corpus.build([Document.from_sentences("d", sentences)], "en")


@pytest.mark.parametrize("block", [40, 1 << 20])
def test_tokens_and_sizes_match_a_regular_expression(block, monkeypatch):
    monkeypatch.setattr(tokens, "_BLOCK_CHARACTERS", block)
    chance = random.Random(0)
    texts = ["".join(chance.choices("abZ9é€ж😀,-' \n\t\u00a0", k=chance.randrange(30))) for _ in range(200)]
    corpus = corpus_of(*texts)
    for number, text in enumerate(texts):
        ids = corpus.tokens.ids[corpus.tokens.bounds[number] : corpus.tokens.bounds[number + 1]]
        assert [corpus.vocabulary.forms[form] for form in ids] == re.findall(r"\w+|\S", text)
        collapsed = " ".join(text.split())
        assert [size[number] for size in corpus.sizes] == [
            len(text.split()),
            len(collapsed),
            len(collapsed.encode()),
        ]


@pytest.mark.parametrize("block", [7, 1 << 15])
def test_tf_idf_cosines_match_scikit_learn(block, monkeypatch):
    monkeypatch.setattr("comprehensum_shared.text.terms.BLOCK_ROWS", block)
    chance = random.Random(1)
    stems = {"rivers": "river", "River": "river", "flooding": "flood", "floods": "flood", "B12": "b12"}
    stems |= {"town": "town", "the": "the", "of": "of", "40": "40"}
    texts = [" ".join(chance.choices(list(stems), k=chance.randint(1, 12))) + "." for _ in range(60)]

    def terms(text):
        words = [stems[word] for word in text[:-1].split()]
        grams = [*zip(words), *itertools.pairwise(words)]
        return [" ".join(gram) for gram in grams if not set(gram) <= {"the", "of"}]

    expected = TfidfVectorizer(analyzer=terms).fit_transform(texts)
    vectors = corpus_of(*texts).vectors
    np.testing.assert_allclose(
        sparse.similarity(vectors, vectors), (expected @ expected.T).toarray(), atol=1e-6
    )


def test_a_stem_that_looks_like_a_stop_word_still_counts():
    assert np.diff(corpus_of("Willing.", "Will.").vectors.bounds).tolist() == [1, 0]
