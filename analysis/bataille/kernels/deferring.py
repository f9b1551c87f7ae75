"""Compiling a function that only kernels call as far as LLVM's input, and no further.

numba optimises each function and turns it into machine code, and does both again, with all that it calls,
inside every caller. Leaving that to the kernel at the top halves the time of a first run.
"""

from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler

_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


class _DeferredLibrary(_Library):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        # numba stores a pointer in each function's environment variable, so those alone must exist.
        variables = [str(each) for each in self._final_module.global_variables if "NumbaEnv" in each.name]
        self._codegen._add_module(binding.parse_assembly("\n".join(variables)))
        self._finalized = True


class DeferringCompiler(_Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _DeferredLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
