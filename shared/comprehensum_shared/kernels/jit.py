"""The one way that a kernel is compiled."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    # Sums may be reordered, so that they vectorize. NaN and infinity keep their meaning.
    "fastmath": {"reassoc", "nsz"},
    # Without reference counts, passing arrays between kernels is free and compiling is quicker.
    # The price: a kernel cannot allocate or return an array, so its wrapper does.
    "_nrt": False,
    "no_cfunc_wrapper": True,
}
_cacheable = True


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache on disk where a folder is writable."""
    global _cacheable
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        _cacheable = False
        return cast(Function, numba.njit(**_OPTIONS)(function))


def subkernel(function: Function) -> Function:
    """A step that only kernels call. It must live in their file: the cache sees no edit elsewhere."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the pause of a first run, once."""

    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("comprehensum"):
            self.given = True
            later = (
                "later runs reuse them"
                if _cacheable
                else "set NUMBA_CACHE_DIR to a writable folder to keep them"
            )
            logging.getLogger("comprehensum").warning(f"Compiling kernels for this machine; {later}.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
