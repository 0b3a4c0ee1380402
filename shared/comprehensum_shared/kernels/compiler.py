"""Numba's compiler, less the work that a kernel does not need. It shortens the first run.

All of it rests on private parts of Numba. None of it changes how the caller's own functions are compiled.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from types import BuiltinFunctionType
from typing import Any

from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import IRLegalization, NativeLowering
from numba.core.types.containers import BaseTuple
from numba.core.typing.context import BaseContext
from numba.core.untyped_passes import DeadBranchPrune, InlineClosureLikes


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Optimized once. Numba's two rounds before that one serve to prune reference counts."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if function.name.startswith("_ZN") and not function.is_declaration:
                function.add_function_attribute("noinline")  # or its wrapper would hold a second copy

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _StepLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A step is inlined, so it is only simplified, and gets no machine code of its own."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Lower(Lower):  # type: ignore[misc]
    """Reaches an array's item in a few instructions. Numba writes dozens, for LLVM to cut to the same few."""

    def lower_getitem(self, wanted: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        if (address := self._address(array, index)) is None:
            return super().lower_getitem(wanted, expression, array, index, signature)
        dtype = self.typeof(array.name).dtype
        item = self.context.unpack_value(self.builder, dtype, address)
        return self.context.cast(self.builder, item, dtype, wanted)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        if (address := self._address(array, index)) is None:
            return super().lower_setitem(array, index, value, signature)
        dtype = self.typeof(array.name).dtype
        return self.context.pack_value(self.builder, dtype, self._cast_var(value, dtype), address)

    def _address(self, array: Any, index: Any) -> Any:
        """None unless the array is contiguous, and has an integer for each axis."""
        kind, index_kind = self.typeof(array.name), self.typeof(index.name)
        is_tuple = isinstance(index_kind, BaseTuple)
        axes = list(index_kind) if is_tuple else [index_kind]
        is_plain = type(kind) is types.Array and kind.layout == "C" and kind.aligned
        is_item = is_plain and kind.ndim == len(axes) > 0 and all(isinstance(a, types.Integer) for a in axes)
        if not is_item or self.context.enable_boundscheck:
            return None
        builder, model = self.builder, self.context.data_model_manager[kind]
        fields, given, offset = self.loadvar(array.name), self.loadvar(index.name), None
        for axis, integer in enumerate(axes):
            at = builder.extract_value(given, axis) if is_tuple else given
            at = self.context.cast(builder, at, integer, types.intp)
            size = builder.extract_value(fields, [model.get_field_position("shape"), axis])
            if integer.signed:
                at = builder.select(builder.icmp_signed("<", at, at.type(0)), builder.add(at, size), at)
            offset = at if offset is None else builder.add(builder.mul(offset, size), at)
        return builder.gep(model.get(builder, fields, "data"), [offset])


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):  # type: ignore[misc]
    _name = "comprehensum_lowering"
    lowering_class = _Lower


_CALLS: dict[Any, tuple[Any, Any]] = {}
"""The signature and the implementation of each builtin, for each list of types that it was called with."""


@contextmanager
def _quick_typing() -> Iterator[None]:
    """Numba tries every template of an operator at each use, and writes an error for each that fails.

    Its compiler's lock is held meanwhile, so no other thread sees the change.
    """
    functions: Any = types.Function
    type_of_call, type_of_value = functions.get_call_type, BaseContext.resolve_value_type

    def remembered(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
        if (call := (function, tuple(arguments), tuple(dict(keywords).items()))) not in _CALLS:
            signature = type_of_call(function, context, arguments, keywords)
            _CALLS[call] = signature, function._impl_keys[signature.args]
        signature, implementation = _CALLS[call]
        function._impl_keys[signature.args] = implementation
        return signature

    def looked_up(context: Any, value: Any) -> Any:
        known = context._lookup_global(value) if isinstance(value, BuiltinFunctionType) else None
        return type_of_value(context, value) if known is None else known

    functions.get_call_type, BaseContext.resolve_value_type = remembered, looked_up
    try:
        yield
    finally:
        functions.get_call_type, BaseContext.resolve_value_type = type_of_call, type_of_value


class KernelCompiler(Compiler):  # type: ignore[misc]
    _library: Any = _KernelLibrary

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if stage is NativeLowering else stage, name)
            for stage, name in pipeline.passes
            if stage is not IRLegalization  # It marks where references are dropped, and kernels count none.
        ]
        # For the branches of an argument that is None. Numba drops them only along with its rewrites.
        pipeline.add_pass_after(DeadBranchPrune, InlineClosureLikes)
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = self._library(state.targetctx.codegen(), function.__qualname__)
        state.library.enable_object_caching()
        collecting = gc.isenabled()
        gc.disable()  # Walking Numba's many objects again and again would take a tenth of the time.
        try:
            with _quick_typing():
                return super().compile_extra(function)
        finally:
            if collecting:
                gc.enable()


class StepCompiler(KernelCompiler):
    _library = _StepLibrary

    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.flags.no_compile = True
        # Numba files a function under its entry point, which must be a builtin of its own.
        result = super().compile_extra(function)._replace(entry_point=[].copy)
        state.targetctx.insert_user_function(result.entry_point, result.fndesc, [state.library])
        return result
