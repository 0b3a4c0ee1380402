import numpy as np
import pytest

from comprehensum_shared.arrays import pointers
from comprehensum_shared.kernels.matching import (
    beside_their_sums,
    best_of,
    cosines,
    likeness,
    nearby_best,
    summed,
    unit,
)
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
    assert np.array_equal(best_of(runs, words), [words[ids].max(axis=0, initial=0) for ids in lists])
    given = words, unit(words[5]), (opens := chance.random(30) < 0.2)
    assert np.allclose(cosines(runs, *given), matching.cosines(lists, *given), atol=1e-5)
    given = chance.random(30), (chance.random(30) < 0.5).cumsum(dtype=np.int32), opens, 0.8
    assert np.allclose(nearby_best(*given), matching.nearby_best(*given))
    keys = chance.integers(9, size=20, dtype=np.uint64)
    found, unmatched = likeness(*(given := (words, scales, keys, words[:3], keys[4:7])))
    assert np.allclose(found, matching.likeness(*given), atol=1e-5)
    assert unmatched.tolist() == [key not in keys[4:7] for key in keys]
    given = words, chance.integers(20, size=12, dtype=np.int32), chance.random((2, 12), np.float32)
    assert np.allclose(beside_their_sums(*given), matching.beside_their_sums(*given), atol=1e-5)
