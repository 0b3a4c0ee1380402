import itertools
import random
import re

import numpy as np
import pytest
import scipy.sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from comprehensum import Document
from comprehensum_shared.copies import Copies
from comprehensum_shared.kernels import sparse
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.kmeans import kmeans, spread
from comprehensum_shared.text import tokens
from comprehensum_shared.text.corpus import Corpus
from naive import optimize as naive


def corpus_of(*sentences):
    return Corpus.build([Document.from_sentences("d", sentences)], "en")


def random_rows(seed, height, width=30):
    matrix = scipy.sparse.random_array((height, width), density=0.2, format="csr", rng=seed, dtype=np.float32)
    return sparse.Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data, width)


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


def test_tf_idf_cosines_match_scikit_learn():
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


@pytest.mark.parametrize("block", [300, 1 << 19])
def test_intern_numbers_keys_by_first_appearance(block, monkeypatch):
    monkeypatch.setattr("comprehensum_shared.kernels.intern._BLOCK", block)
    keys, seen = np.random.default_rng(0).integers(0, 500, 2000).astype(np.uint64) << np.uint64(40), {}
    ids, first = intern(keys)
    assert ids.tolist() == [seen.setdefault(key, len(seen)) for key in keys.tolist()]
    assert keys[first].tolist() == list(seen)


@pytest.mark.parametrize("seed", range(5))
def test_sparse_operations_match_dense_ones(seed, monkeypatch):
    monkeypatch.setattr(sparse, "_BLOCK_CELLS", 50)
    monkeypatch.setattr(sparse, "_BLOCK_ROWS", 16)
    rows, others, rng = random_rows(seed, 40), random_rows(seed + 9, 7), np.random.default_rng(seed)
    x, y = naive.dense(rows), naive.dense(others)
    by_row, by_column, groups = (
        rng.random(40),
        rng.integers(0, 3, 30),
        rng.integers(0, 5, 40).astype(np.int32),
    )
    for found, expected in [
        (sparse.similarity(rows, others), x @ y.T),
        (sparse.nearest(rows, others)[0], (x @ y.T).argmax(axis=1)),
        (naive.dense(rows.transposed()), x.T),
        (naive.dense(rows.take(groups)), x[groups]),
        (naive.dense(rows.scaled(by_column.astype(np.float32))), x * by_column),
        (naive.dense(sparse.group_sums(rows, groups, 6)), np.eye(6)[groups].T @ x),
        (rows.dot(rows.column_sums(by_row)), x @ x.T @ by_row),
        (rows.column_counts(), (x > 0).sum(axis=0)),
    ]:
        np.testing.assert_allclose(found, expected, rtol=1e-5)


def test_kmeans_finds_planted_subjects():
    chance = random.Random(0)
    texts = [
        " ".join(f"s{subject}w{chance.randrange(12)}" for _ in range(8))
        for subject in range(4)
        for _ in range(30)
    ]
    labels = kmeans(corpus_of(*texts).vectors, np.arange(120, dtype=np.int32), 4)
    assert labels.tolist() == np.repeat(range(4), 30).tolist()


def test_a_sample_is_spread_and_does_not_follow_a_period():
    sample = spread(10_000, 1000)
    assert (sample // 10 == np.arange(1000)).all()
    assert np.bincount(sample % 10).min() > 60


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
    copies = Copies(corpus, np.arange(7, dtype=np.int32))
    assert [sorted(copies.of(n)) for n in range(7)] == [[0, 1], [0, 1], [2], [3], [4, 5], [4, 5], [6]]
