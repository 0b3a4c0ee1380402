import numpy as np
import pytest

from comprehensum_shared.kernels.lexrank import DAMPING, lexrank
from comprehensum_shared.kernels.network import linking_terms, neighbours, strongest
from naive import lexrank as naive


def random_vectors(seed, most=40):
    chance = np.random.default_rng(seed)
    shape = chance.integers(1, most), chance.integers(1, 60)
    dense = chance.random(shape) * (chance.random(shape) < chance.choice([0.02, 0.1, 0.5]))
    return dense / np.maximum(np.linalg.norm(dense, axis=1, keepdims=True), 1e-9)


@pytest.mark.parametrize("seed", range(25))
def test_lexrank_is_the_stationary_distribution(seed):
    dense = random_vectors(seed)
    (shared,) = linking_terms(naive.as_rows(dense), [np.arange(len(dense), dtype=np.int32)])
    np.testing.assert_allclose(lexrank(shared), naive.lexrank(dense, DAMPING), atol=5e-3)


def test_the_hub_of_a_star_is_most_central():
    dense = np.vstack([np.eye(4), np.full(4, 0.5)])
    assert np.argmax(lexrank(naive.as_rows(dense))) == 4


@pytest.mark.parametrize("seed", range(10))
def test_linking_terms_keep_each_groups_network(seed):
    dense = random_vectors(seed)
    groups = [np.arange(start, len(dense), 2, dtype=np.int32) for start in (0, 1, 0)]
    for group, rows in zip(groups, linking_terms(naive.as_rows(dense), groups), strict=True):
        assert rows.width == np.count_nonzero(np.count_nonzero(dense[group], axis=0) > 1)
        np.testing.assert_allclose(
            naive.network(naive.as_dense(rows)), naive.network(dense[group]), atol=1e-6
        )


@pytest.mark.parametrize("seed", range(10))
def test_neighbours_are_the_strongest_edges(seed):
    dense = random_vectors(seed, most=600)
    weights = np.pad(naive.network(dense), ((0, 0), (0, 5)))
    others, found = neighbours(naive.as_rows(dense), 5)
    np.testing.assert_allclose(found, -np.sort(-weights)[:, :5], atol=1e-5)
    np.testing.assert_allclose(strongest((dense @ dense.T).astype(np.float32), 5)[1], found, atol=1e-5)
    np.testing.assert_allclose(np.take_along_axis(weights, others, 1)[found > 0], found[found > 0], atol=1e-5)
