import numba
import numpy as np
import pytest
from numba.core import types
from numba.core.typing.context import BaseContext

from comprehensum_shared.kernels.compiler import KernelCompiler
from comprehensum_shared.kernels.jit import _OPTIONS, prefetch


def compiled(function, **options):
    return numba.njit(pipeline_class=KernelCompiler, **_OPTIONS, **options)(function)


def moved(table, row, column):
    table[row, column, 1] = table[-1, column, -2] + table[row][0][column]
    return table[row, column, 1]


@pytest.mark.parametrize("index", [np.int8(-2), np.uint8(1)])
@pytest.mark.parametrize(
    "shaped", [lambda table: table, lambda table: table.astype(np.float32).T, lambda table: table[:, ::2]]
)
def test_items_are_read_and_written_as_numpy_does(shaped, index):
    ours, theirs = (shaped(np.arange(60, dtype=np.int16).reshape(3, 4, 5)) for _ in range(2))
    assert compiled(moved)(ours, index, index) == moved(theirs, index, index)
    assert ours.tolist() == theirs.tolist()


def test_an_item_takes_the_type_of_its_array():
    def fill(flags, wholes):
        flags[200], wholes[np.uint8(200)] = 256, 2.75
        return flags[200]

    flags, wholes = np.zeros(300, bool), np.zeros(300, np.int32)
    assert compiled(fill)(flags, wholes) is True
    assert (flags.view(np.uint8)[200], wholes[200], flags.sum(), wholes.sum()) == (1, 2, 1, 2)


def test_bounds_are_checked_when_that_is_asked_for():
    with pytest.raises(IndexError):
        compiled(lambda values: values[3], boundscheck=True)(np.zeros(3))


def test_an_operator_is_remembered_for_each_list_of_types():
    lesser = compiled(lambda one, other: min(one, other) * other)
    assert [repr(lesser(*pair)) for pair in ((2, 3), (2.5, 3), (4, 3))] == ["6", "7.5", "9"]


def test_numba_is_left_as_it_was_even_by_an_error():
    before = types.Function.get_call_type, BaseContext.resolve_value_type
    with pytest.raises(numba.TypingError):
        compiled(lambda number: number[0])(1)
    assert (types.Function.get_call_type, BaseContext.resolve_value_type) == before


def test_an_intrinsic_compiles_the_first_time_that_it_meets_a_type():
    def fetched(values):
        prefetch(values, 1)
        return values[1]

    assert compiled(fetched)(np.arange(3, dtype=np.complex64)) == 1
