"""From a user's arrays to checked ones of the types that kernels take."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from comprehensum_shared.arrays import Doubles, Ints
from comprehensum_shared.errors import InputError
from comprehensum_shared.kernels.greedy import MANY_ENTRIES, NOTHING
from comprehensum_shared.kernels.sparse import Rows, spread
from comprehensum_shared.kernels.sums import Sums, add_up
from comprehensum_shared.optimize.objectives import Matrix

AS_VECTORS = "if these are embeddings or features, pass them as vectors="
_ROWS_TO_TELL = 16


class Checked(NamedTuple):
    matrix: Matrix
    sums: Sums


def as_numbers(values: Any, name: str, size: int | None = None, *, signed: bool = False) -> Doubles:
    """A flat list of finite numbers."""
    numbers = _array(values, name, np.float64)
    if numbers.ndim != 1 or size not in (None, len(numbers)):
        wanted = "be a flat list" if size is None else f"have {size} entries"
        raise InputError(f"{name} must {wanted}, not the shape {numbers.shape}")
    _check(numbers, name, signed)
    return numbers


def as_labels(values: Any, name: str, size: int | None = None) -> tuple[list[Any], Ints]:
    """The distinct labels, and each item's place among them."""
    try:
        labels = originals = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must be a flat list") from None
    labels = labels.astype(str) if labels.dtype == object else labels  # as a data frame holds strings
    # Strings have only their shape to check.
    as_numbers(np.zeros(labels.shape) if labels.dtype.kind in "US" else labels, name, size, signed=True)
    _, firsts, places = np.unique(labels, return_index=True, return_inverse=True)
    return originals[firsts].tolist(), places.astype(np.int32)


def as_indexes(values: Iterable[int], name: str, size: int) -> Ints:
    """Each once, in the order given."""
    if type(values) is tuple and not values:
        return NOTHING
    try:
        listed = values.tolist() if isinstance(values, np.ndarray) else list(values)
    except TypeError:
        raise InputError(f"{name} must be a list of indexes, not {values!r}") from None
    for index in listed:
        if not isinstance(index, (int, np.integer)) or isinstance(index, bool) or not 0 <= index < size:
            raise InputError(f"{name} must hold indexes from 0 to {size - 1}, not {index!r}")
    return np.array(list(dict.fromkeys(listed)), np.int32) if listed else NOTHING


def as_matrix(values: Any, name: str, *, signed: bool = False, advice: str = "") -> Checked:
    """A dense matrix, or any of SciPy's sparse ones, with finite entries. A float32 array is not copied."""
    sparse = hasattr(values, "tocsr")
    matrix = values if sparse else _array(values, name, np.float32)
    if len(matrix.shape) != 2 or 0 in matrix.shape or max(matrix.shape) >= 2**31:
        raise InputError(f"{name} must be a matrix with one row an item, not of the shape {matrix.shape}")
    entries = matrix
    if sparse:
        csr = _as_csr(matrix, name)
        columns, entries = np.ascontiguousarray(csr.indices, np.int32), _array(csr.data, name, np.float32)
        matrix = Rows(csr.indptr.astype(np.int64), columns, entries, int(csr.shape[1]))
    sums = add_up(matrix)
    if not sums.sound:
        _check(entries, name, signed, advice)
    return Checked(matrix, sums)


def as_similarity(values: Any) -> Checked:
    """A matrix that is not negative, and shows no sign of holding embeddings."""
    checked = as_matrix(values, "the similarity", advice=f"; {AS_VECTORS}")
    matrix = checked.matrix
    height, width = matrix.shape
    if height != width and _has_unit_rows(matrix):
        raise InputError(f"the similarity is {height:,} by {width:,} with rows of length 1; {AS_VECTORS}")
    return checked


def narrowed(matrix: Matrix) -> Matrix:
    """With column numbers of 16 bits, where they fit and the matrix is large enough to wait on memory."""
    if isinstance(matrix, Rows) and matrix.width <= 1 << 16 and len(matrix.columns) > MANY_ENTRIES:
        return matrix._replace(columns=cast(Ints, matrix.columns.astype(np.uint16)))
    return matrix


def _has_unit_rows(matrix: Matrix) -> bool:
    """Rows with one entry or none tell nothing: a lone 1 can say which target an item belongs to."""
    rows = (
        matrix.values[matrix.row(row)] if isinstance(matrix, Rows) else matrix[row]
        for row in spread(matrix.shape[0], _ROWS_TO_TELL)
    )
    lengths = [math.hypot(*row[row > 0].tolist()) for row in rows if np.count_nonzero(row) > 1]
    return len(lengths) > 2 and all(abs(length - 1) < 1e-3 for length in lengths)


def _as_csr(sparse: Any, name: str) -> Any:
    """With each entry once. Neither SciPy's conversions nor our kernels check an index before they use it."""
    try:
        _check_structure(sparse)
        csr = sparse.tocsr()
        if sparse.format == "lil":  # its indexes are lists until now
            _check_structure(csr)
    except (ValueError, OverflowError) as error:
        raise InputError(f"the sparse matrix given as {name} is broken: {error}") from None
    if not csr.has_canonical_format:
        csr = csr.copy()
        csr.sum_duplicates()
    return csr


def _check_structure(sparse: Any) -> None:
    """SciPy's own `check_format` changes the matrix, and lets some broken pointers pass."""
    sizes = dict(zip(("row", "column"), sparse.shape, strict=True))
    if sparse.format in ("csr", "csc", "bsr"):
        outer, inner = ("column", "row") if sparse.format == "csc" else ("row", "column")
        height, width = getattr(sparse, "blocksize", (1, 1))
        _check_indexes(sparse.indices, inner, sizes[inner] // width, len(sparse.data))
        bounds, length, entries = sparse.indptr, sizes[outer] // height + 1, len(sparse.data)
        if bounds.shape != (length,) or bounds[0] or bounds[-1] > entries or (bounds[1:] < bounds[:-1]).any():
            raise ValueError(f"indptr must be {length} numbers that rise from 0 to at most {entries}")
    elif sparse.format == "coo":
        for indexes, (axis, size) in zip(sparse.coords, sizes.items(), strict=True):
            _check_indexes(indexes, axis, size, len(sparse.data))
    elif sparse.format == "lil":
        if len(sparse.rows) != sizes["row"] or [*map(len, sparse.rows)] != [*map(len, sparse.data)]:
            raise ValueError("each row must have as many indexes as values")
    elif sparse.format == "dia":  # Any offset is valid, and the constructor checks the rest.
        type(sparse)((sparse.data, sparse.offsets), shape=sparse.shape)


def _check_indexes(indexes: NDArray[Any], axis: str, size: int, entries: int) -> None:
    if indexes.shape != (entries,) or indexes.dtype.kind not in "iu":
        raise ValueError(f"each of its {entries} values must have one whole number for a {axis} index")
    # Read without its sign, a negative number is huge, so one pass finds both faults.
    unsigned = indexes.view(np.uint32) if indexes.dtype == np.int32 else indexes.astype(np.uint64)
    if unsigned.max(initial=0) >= size:
        raise ValueError(f"the {axis} index {indexes[unsigned.argmax()]} is not from 0 to {size - 1}")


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


def _check(numbers: NDArray[Any], name: str, signed: bool, advice: str = "") -> None:
    lowest, highest = numbers.min(initial=0), numbers.max(initial=0)
    if np.isnan(lowest):
        raise InputError(f"there is a NaN in {name}")
    if np.isinf(lowest) or np.isinf(highest):
        raise InputError(f"there is an infinite or oversized number in {name}")
    if lowest < 0 and not signed:
        raise InputError(f"there is a negative number, {lowest:g}, in {name}{advice}")
