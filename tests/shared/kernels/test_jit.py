"""Kernels rest on a private option of Numba's. These show whether a new version still honours it."""

import numba
import numpy as np
import pytest

from comprehensum_shared.kernels.jit import _OPTIONS


def test_a_kernel_counts_no_references():
    def first_of_either(one, other, flag):
        return (one if flag else other)[1:][0]

    def counts_references(**options):
        compiled = numba.njit(**options)(first_of_either)
        assert compiled(np.arange(3), np.zeros(3, int), True) == 1
        return "NRT_" in compiled.inspect_llvm(compiled.signatures[0])

    assert counts_references()
    assert not counts_references(**_OPTIONS)


def test_a_kernel_that_allocates_does_not_compile():
    with pytest.raises(Exception, match="NRT"):
        numba.njit(**_OPTIONS)(lambda values: (values + 1)[0])(np.zeros(3))
