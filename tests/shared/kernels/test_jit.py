"""Kernels rest on private parts of Numba. These show whether a new version still has them."""

import errno
import gc
import subprocess
import sys

import numba
import numpy as np
import pytest
from numba.core.caching import IndexDataCacheFile

from comprehensum_shared.kernels.jit import _OPTIONS, kernel, prefetch, subkernel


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


def test_a_kernel_drops_the_branches_of_none_and_may_prefetch():
    def first(values, fallback):
        if values is not None:
            prefetch(values, 0)
            return values[0]
        return fallback

    assert [kernel(first)(values, 7) for values in (None, np.array([3]))] == [7, 3]
    assert gc.isenabled()


@subkernel
def added(one, other):
    return one + other


def test_a_step_is_compiled_once_for_all_its_constants():
    assert numba.njit(**_OPTIONS)(lambda number: added(number, 1) * added(number, 2))(3) == 20
    assert len(added.signatures) == 1


def doubled(number):
    return added(number, number)


def compiles():
    """Whether a new run would have to compile."""
    fresh = kernel(doubled)
    assert fresh(21) == 42
    return not fresh.stats.cache_hits


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert [compiles(), compiles()] == [True, False]
    return tmp_path


def test_a_cached_kernel_is_linked_into_a_new_one(cache):
    loaded = kernel(doubled)
    caller = numba.njit(**_OPTIONS)(lambda number: loaded(number) + 1)
    assert caller(21) == 43 and loaded.stats.cache_hits
    lines = caller.inspect_llvm(caller.signatures[0]).splitlines()
    assert not [line for line in lines if line.startswith("declare") and "doubled" in line]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["emptied", "truncated", "zeroed"],
)
def test_a_damaged_cache_file_costs_one_compile(cache, suffix, damage):
    (file,) = cache.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(b"")])
def test_a_kernel_runs_on_a_full_disk(cache, monkeypatch, suffix, damage):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    damage(*cache.rglob(f"*.{suffix}"))
    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", refuse)
    assert [compiles(), compiles()] == [True, True]


def test_a_summary_from_cached_kernels_imports_none_of_the_compiler_s_libraries():
    script = (
        "import sys, comprehensum; print(comprehensum.summarize(sys.argv[1:], words=9).text);"
        "print({'numba.np.arraymath', 'scipy.linalg'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "Frost hit 12 orchards on Monday. Ann Rusk said it was late."]
    first, cached = (subprocess.run(command, capture_output=True, check=True, text=True) for _ in range(2))
    assert cached.stdout.splitlines() == [first.stdout.splitlines()[0], "set()"]
