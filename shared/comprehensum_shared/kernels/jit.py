"""The one way that a kernel is compiled."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils, event
from numba.core.caching import FunctionCache
from numba.core.codegen import ll as llvm
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

from comprehensum_shared.kernels.compiler import KernelCompiler, StepCompiler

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
    "no_rewrites": True,  # they serve whole-array expressions
}
_cacheable = True


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL, and cache on disk where a folder is writable."""
    global _cacheable
    compiled = numba.njit(pipeline_class=KernelCompiler, **_OPTIONS)(function)
    try:
        compiled._cache = _ForgivingCache(function)  # where cache=True puts Numba's own
    except RuntimeError:
        _cacheable = False
    return cast(Function, compiled)


def subkernel(function: Function) -> Function:
    """A step that only kernels call. It must live in their file: the cache sees no edit elsewhere."""
    options = {"no_cpython_wrapper": True, "forceinline": True, "pipeline_class": StepCompiler}
    step = numba.njit(**options, **_OPTIONS)(function)
    # Or it would be compiled again for each constant that it is given. Inlining folds those anyway.
    typed = step.get_call_template
    step.get_call_template = lambda args, keywords: typed(tuple(map(unliteral, args)), keywords)
    return cast(Function, step)


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, place: Any) -> Any:
    """In a kernel, `prefetch(array, place)` starts to bring that entry into the cache, and does not wait."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        reading, kept, data = map(cgutils.int32_t, (0, 2, 1))
        given = [builder.bitcast(address, cgutils.voidptr_t), reading, kept, data]
        kind = cgutils.ir.FunctionType(cgutils.ir.VoidType(), [each.type for each in given])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), given)
        return context.get_dummy_value()

    return numba.void(array, place), lower


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A power cut can leave a cache file empty, and a full disk cannot take one. Either costs a compile."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self._enabled and self._cache_file.load(self._index_key(signature, context.codegen()))
            return self._rebuild(context, *stored) if stored else None
        except Exception:  # A damaged pickle can raise anything.
            try:
                self.flush()  # Saving reads the index again.
            except OSError:
                self.disable()
            return None

    def _rebuild(self, context: Any, library: Any, description: Any, *rest: Any) -> Any:
        """Numba would first import its whole compiler, and then parse bitcode that only a compile needs."""
        name, kind, (machine_code, bitcode) = library
        context.codegen()._engine._defined_symbols.add(description.llvm_cpython_wrapper_name)
        nothing = llvm.parse_assembly("").as_bitcode()
        compiled = self._impl.rebuild(context, ((name, kind, (machine_code, nothing)), description, *rest))
        compiled.library._get_module_for_linking = partial(llvm.parse_bitcode, bitcode)
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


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
