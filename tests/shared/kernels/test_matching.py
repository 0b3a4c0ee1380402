import numpy as np
import pytest

from comprehensum_shared.arrays import pointers
from comprehensum_shared.kernels.matching import beside_their_sums, summed
from comprehensum_shared.kernels.sparse import Runs
from naive import matching


@pytest.mark.parametrize("seed", range(5))
def test_kernels_equal_their_naive_twins(seed):
    chance = np.random.default_rng(seed)
    lists = [chance.integers(20, size=chance.integers(6), dtype=np.int32) for _ in range(30)]
    runs = Runs(pointers(np.array([len(ids) for ids in lists])), np.concatenate(lists))
    words, scales = chance.normal(size=(20, 7)).astype(np.float32), chance.random(20, np.float32)
    table = (words * 20).astype(np.int8)
    assert np.allclose(summed(runs, table, scales), [scales[ids] @ table[ids] for ids in lists], atol=1e-4)
    given = words, chance.integers(20, size=12, dtype=np.int32), chance.random((2, 12), np.float32)
    assert np.allclose(beside_their_sums(*given), matching.beside_their_sums(*given), atol=1e-5)
