"""How kernels are compiled."""

import gc
import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import extending
from numba.core import event
from numpy.typing import NDArray

from bataille.kernels.cache import KernelCache
from bataille.kernels.deferring import DeferringCompiler
from bataille.words.language import message

Array = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, and without numba's runtime no call pays to count references to its arrays.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": DeferringCompiler}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, so ordinary threads use every core."""
    compiled: Any = numba.njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only kernels call. It is cached as part of each of them."""
    return cast(F, numba.njit(**_INNER)(function))


def inline(function: F) -> F:
    """The same, for a small function that must melt into its caller's loop."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def by_family(war: F, corse: Callable[..., Any]) -> F:
    """One name for two compiled functions that take the settings first. Only the one in use is compiled."""

    def either(*arguments: Any) -> Any:
        raise TypeError("this exists only inside a kernel")

    def choose(*arguments: Any) -> Callable[..., Any]:
        chosen = war if "is_war" in arguments[0].fields else corse
        return lambda *arguments: chosen(*arguments)

    options: Any = _INNER | {"forceinline": True}
    extending.overload(either, jit_options=options, strict=False)(choose)
    return cast(F, either)


class _Compilation(event.Listener):
    """Tells of the first one, and holds the garbage collector back: numba's many objects keep it busy."""

    announced = False
    _outermost: Any = None

    def on_start(self, event: Any) -> None:
        if not event.data["dispatcher"].py_func.__module__.startswith(__package__):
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
