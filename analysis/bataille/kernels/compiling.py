"""The decorators that compile a function with numba, set up to keep compiling short."""

import gc
import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding, ir
from numba import extending, types
from numba.core import codegen, compiler, event
from numpy.typing import NDArray

from bataille.kernels.cache import KernelCache
from bataille.words.language import message

Array = NDArray[Any]
Arrays = tuple[Array, ...]
F = TypeVar("F", bound=Callable[..., Any])
_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


class _KernelLibrary(_Library):  # type: ignore[misc]
    def add_ir_module(self, module: Any) -> None:
        """Tell LLVM not to unroll or vectorise loops of unknown length, which doubles the code to compile.

        Most such loops here are short, and the ones that matter are written with vectors already.
        """
        hints = ["llvm.loop.unroll.runtime.disable"], ["llvm.loop.isvectorized", ir.IntType(32)(1)]
        for function in module.functions:
            earlier_blocks = set()
            for block in function.blocks:
                earlier_blocks.add(block)
                if earlier_blocks.intersection(block.terminator.operands):
                    loop = ir.MDValue(module, [], name=str(len(module.metadata)))
                    loop.operands = loop, *map(module.add_metadata, hints)
                    block.terminator.set_metadata("llvm.loop", loop)
        super().add_ir_module(module)


class _DeferredLibrary(_KernelLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        # When numba loads a function it writes to the function's `NumbaEnv` variable, so those variables must
        # exist even though no machine code is made.
        variables = [str(each) for each in self._final_module.global_variables if "NumbaEnv" in each.name]
        self._codegen._add_module(binding.parse_assembly("\n".join(variables)))
        self._finalized = True


class _KernelCompiler(_Compiler):  # type: ignore[misc]
    """Saves time by working out the types of each kind of call only once."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        context, known = self.state.typingctx, dict[object, Any]()
        resolve = context.resolve_function_type

        def resolve_once(callee: Any, arguments: Any, keywords: Any) -> Any:
            if isinstance(callee, types.Dispatcher):
                # numba would otherwise compile a helper once more for each constant that it is called with.
                arguments = tuple(map(types.unliteral, arguments))
            if keywords or isinstance(callee, str):
                return resolve(callee, arguments, keywords)
            if (call := (callee, *arguments)) not in known:
                known[call] = resolve(callee, arguments, keywords)
            return known[call]

        context.resolve_function_type = resolve_once
        try:
            return super().compile_extra(function)
        finally:
            context.resolve_function_type = resolve


class _DeferringCompiler(_Compiler):  # type: ignore[misc]
    """Translates a kernel's helper to LLVM's intermediate code, and stops there.

    numba optimises each function and turns it into machine code, and does both again, with all that it calls,
    inside every caller. Leaving that to the kernel at the top halves the time of a first run.
    """

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _DeferredLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


# Kernels never allocate memory, so numba's reference counting, which slows every call, is turned off.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": _DeferringCompiler}
INLINE: dict[str, Any] = _INNER | {"forceinline": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, so ordinary threads use every core."""
    compiled: Any = numba.njit(pipeline_class=_KernelCompiler, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only kernels call. It is cached as part of each of them."""
    return cast(F, numba.njit(**_INNER)(function))


def inline(function: F) -> F:
    """Compile a small function that only kernels call, and have its body copied into each caller."""
    return cast(F, numba.njit(**INLINE)(function))


def by_field(name: str, present: F, absent: Callable[..., Any]) -> F:
    """Make a function that is `present` if its first argument, a record, has that field, or else `absent`.

    The choice is made while compiling, so the other version is never compiled.
    """

    def either(*arguments: Any) -> Any:
        raise TypeError("this exists only inside a kernel")

    def choose(*arguments: Any) -> Callable[..., Any]:
        chosen = present if name in arguments[0].fields else absent
        return lambda *arguments: chosen(*arguments)

    options: Any = INLINE
    extending.overload(either, jit_options=options, strict=False)(choose)
    return cast(F, either)


def by_family(war: F, corse: Callable[..., Any]) -> F:
    """Make a function that is `war` or `corse`, according to the settings passed as its first argument."""
    return by_field("is_war", war, corse)


class _Compilation(event.Listener):
    """Says once that kernels are compiling, and pauses the garbage collector, which numba keeps busy."""

    announced = False
    _outermost: Any = None

    def on_start(self, event: Any) -> None:
        if not isinstance(event.data["dispatcher"]._cache, KernelCache):
            return
        if not self.announced:
            self.announced = True
            logging.getLogger("bataille").info(message("kernels.compiling"))
        if gc.isenabled():
            gc.disable()
            self._outermost = event.data

    def on_end(self, event: Any) -> None:
        if event.data is self._outermost:
            gc.enable()


event.register("numba:compile", _Compilation())  # type: ignore[no-untyped-call]
