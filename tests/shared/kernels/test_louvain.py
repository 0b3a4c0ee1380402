import numpy as np
import pytest
from scipy.sparse import csr_array

from comprehensum_shared.kernels.louvain import louvain
from naive import louvain as naive


@pytest.mark.parametrize("seed", range(8))
def test_the_kernel_equals_the_naive_method(seed):
    rng = np.random.default_rng(seed)
    weights = np.triu(rng.random((30, 30)) * (rng.random((30, 30)) < 0.15), 1)
    weights += weights.T
    assert louvain(csr_array(weights)).tolist() == naive.louvain(weights).tolist()


def test_cliques_in_a_ring_are_found_and_a_lone_node_stays_alone():
    cliques = np.r_[np.repeat(np.arange(4), 5), 4]
    weights = np.float32(cliques[:, None] == cliques) - np.eye(21, dtype=np.float32)
    for node in range(0, 20, 5):
        weights[node, node - 1 if node else 19] = weights[node - 1 if node else 19, node] = 1
    assert louvain(csr_array(weights)).tolist() == cliques.tolist()
