"""From a user's arrays to checked ones of the types that kernels take."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Floats
from comprehensum_shared.errors import InputError
from comprehensum_shared.kernels.dense import column_sums
from comprehensum_shared.kernels.sparse import Rows, similarity, spread
from comprehensum_shared.optimize.objectives import Matrix

MOST_VECTORS = 250_000
_MOST_CELLS = 250_000_000
_LEAST_TARGETS = 2_000


class Checked(NamedTuple):
    matrix: Matrix
    column_sums: Doubles


def as_numbers(values: Any, name: str, size: int | None = None, *, signed: bool = False) -> Doubles:
    """A flat list of finite numbers."""
    numbers = _array(values, name, np.float64)
    if numbers.ndim != 1 or size not in (None, len(numbers)):
        wanted = "be a flat list" if size is None else f"have {size} entries"
        raise InputError(f"{name} must {wanted}, not the shape {numbers.shape}")
    _check(numbers, name, signed)
    return numbers


def as_matrix(values: Any, name: str, *, signed: bool = False) -> Checked:
    """A dense matrix, or any of SciPy's sparse ones, with finite entries. A float32 array is not copied."""
    sparse = values.tocsr() if hasattr(values, "tocsr") else None
    dense = _array(values if sparse is None else sparse.data, name, np.float32)
    size = dense.shape if sparse is None else sparse.shape
    if len(size) != 2 or 0 in size or max(size) >= 2**31:
        raise InputError(f"{name} must be a matrix with one row an item, not of the shape {size}")
    if sparse is None:
        sums, sound = column_sums(dense)
        if not sound:
            _check(dense, name, signed)
        return Checked(dense, sums)
    if not sparse.has_canonical_format:
        sparse = sparse.copy()
        sparse.sum_duplicates()
        return as_matrix(sparse, name, signed=signed)
    _check(dense, name, signed)
    rows = as_rows(sparse, dense)
    return Checked(rows, rows.column_sums())


def as_rows(csr: Any, values: Floats) -> Rows:
    columns = np.ascontiguousarray(csr.indices, np.int32)
    return Rows(csr.indptr.astype(np.int64), columns, values, int(csr.shape[1]))


def cosines(vectors: Any) -> Floats:
    """Cosines between the rows, with negative ones as 0. Many rows are compared with a sample of them."""
    matrix = as_matrix(vectors, "vectors", signed=True).matrix
    count, width = matrix.shape
    if count > MOST_VECTORS:
        raise InputError(
            f"{count:,} vectors are over the limit of {MOST_VECTORS:,}; pass a sparse similarity"
        )
    targets = spread(count, max(_MOST_CELLS // count, _LEAST_TARGETS))
    if isinstance(matrix, Rows):
        rows = matrix.scaled(np.ones(width, np.float32), unit=True)
        products = similarity(rows, rows.take(targets))
    else:
        lengths = np.linalg.norm(matrix.astype(np.float64), axis=1, keepdims=True)
        units = (matrix / np.where(lengths > 0, lengths, 1)).astype(np.float32)
        products = units @ units[targets].T
    return np.maximum(products, 0, out=products)


def _array(values: Any, name: str, dtype: type[np.floating[Any]]) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must have rows of one length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must hold real numbers, not {array.dtype}")
    if array.dtype == dtype and array.flags.c_contiguous:
        return array
    with np.errstate(over="ignore"):  # what overflows is refused as infinite
        return np.ascontiguousarray(array, dtype)


def _check(numbers: NDArray[Any], name: str, signed: bool) -> None:
    lowest, highest = numbers.min(initial=0), numbers.max(initial=0)
    if np.isnan(lowest):
        raise InputError(f"there is a NaN in {name}")
    if np.isinf(lowest) or np.isinf(highest):
        raise InputError(f"there is an infinite or oversized number in {name}")
    if lowest < 0 and not signed:
        raise InputError(f"there is a negative number, {lowest:g}, in {name}")
