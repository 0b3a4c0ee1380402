import numpy as np
import pytest
import scipy.sparse

from comprehensum_shared.kernels import sparse
from comprehensum_shared.kernels.intern import intern
from comprehensum_shared.kernels.sparse import spread
from naive import optimize as naive


def random_rows(seed, height, width=30):
    matrix = scipy.sparse.random_array((height, width), density=0.2, format="csr", rng=seed, dtype=np.float32)
    return sparse.Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data, width)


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
    monkeypatch.setattr(sparse, "BLOCK_ROWS", 16)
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


def test_a_sample_is_spread_and_does_not_follow_a_period():
    sample = spread(10_000, 1000)
    assert (sample // 10 == np.arange(1000)).all()
    assert np.bincount(sample % 10).min() > 60


@pytest.mark.parametrize("seed", range(5))
def test_runs_match_lists(seed):
    rng = np.random.default_rng(seed)
    lists = [rng.integers(0, 9, rng.integers(4)).tolist() for _ in range(20)]
    ids, values = np.array(sum(lists, []), np.int32), rng.random(9)  # noqa: RUF017
    runs = sparse.Runs(np.cumsum([0, *map(len, lists)]), ids)
    assert [runs.take(ids).of(n).tolist() for n in range(len(ids))] == [lists[n] for n in ids]
    assert [runs.only(ids > 4).of(n).tolist() for n in range(20)] == [
        [i for i in run if i > 4] for run in lists
    ]
    assert runs.sums(values) == pytest.approx([values[run].sum() for run in lists])
    assert runs.holders(np.arange(len(ids))).tolist() == [n for n, run in enumerate(lists) for _ in run]


def test_products_by_row_are_the_diagonal_of_all_products():
    rows, others = random_rows(1, 20), random_rows(2, 20)
    expected = (naive.dense(rows) * naive.dense(others)).sum(axis=1)
    np.testing.assert_allclose(sparse.similarity_by_row(rows, others), expected, rtol=1e-5)
