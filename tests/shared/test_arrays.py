import numpy as np
import pytest

from comprehensum_shared.arrays import union


@pytest.mark.parametrize("parts", [([], []), ([4], []), ([7, 2, 2], [0, 7, 9])])
def test_union_is_ascending_and_distinct(parts):
    found = union(*(np.array(part, np.int32) for part in parts))
    assert found.tolist() == sorted({*parts[0], *parts[1]})
    assert found.dtype == np.int32
