"""Keep compiled code between runs, in a file for each kernel that is named by a hash of its sources.

numba's own cache misses a change to a function that is called from another file, and fails for good on a
truncated file. Here a file that cannot be read or written only costs compiling again.
"""

import ast
import hashlib
import os
import pickle
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from itertools import count
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import Any

import numba
from numba.core import bytecode, caching, compiler, serialize
from platformdirs import user_cache_path

from bataille.saving import replacing

_SOURCE_ROOT = Path(__file__).parents[2]
# numba numbers the functions that it compiles, from 1 in every process. Two functions cached by different
# processes could then get the same symbol, so each process starts from a random number.
vars(bytecode)["FunctionIdentity"]._unique_ids = count(secrets.randbits(48))
_SEAL_BYTES = hashlib.sha256().digest_size
_may_compile = ContextVar("may_compile", default=True)


class NotCompiledError(Exception):
    """A kernel that is not in the cache was called where `compiling_if` forbids compiling."""


@contextmanager
def compiling_if(allowed: bool) -> Iterator[None]:
    """An inner block cannot allow what an outer one forbids."""
    token = _may_compile.set(allowed and _may_compile.get())
    try:
        yield
    finally:
        _may_compile.reset(token)


@contextmanager
def compiling_meanwhile(job: Callable[[], object]) -> Iterator[None]:
    """If the job's kernels are not in the cache, have another process put them there during the block.

    Threads cannot, as numba compiles one function at a time. If that process fails, only time is lost.
    """
    with ExitStack() as stack:
        try:
            with compiling_if(False):
                job()
        except NotCompiledError:
            run = f"import pickle; pickle.loads({pickle.dumps(job)!r})()"
            with suppress(OSError):
                stack.enter_context(Popen([sys.executable, "-Pc", run], stdout=DEVNULL, stderr=DEVNULL))
        yield


class KernelCache(caching.NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        with suppress(OSError):
            stored = self._path(sig, target_context).read_bytes()
            seal, code = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
            if hashlib.sha256(code).digest() == seal:
                return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))  # type: ignore[no-untyped-call]
        if not _may_compile.get():
            raise NotCompiledError
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        # Code that holds addresses from this process would crash another.
        if cres.library.has_dynamic_globals:
            return
        path, code = self._path(sig, cres.target_context), serialize.dumps(cres._reduce())  # type: ignore[no-untyped-call]
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(hashlib.sha256(code).digest() + code)

    def _path(self, signature: Any, context: Any) -> Path:
        function = self._function
        constants = [cell.cell_contents for cell in function.__closure__ or ()]
        target = numba.__version__, sys.implementation.cache_tag, context.codegen().magic_tuple()
        key = repr((source_digest(function.__module__), signature, constants, target))
        folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("bataille")
        name = f"{function.__module__}.{function.__name__}"
        return Path(folder, f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}")


def source_digest(module: str) -> str:
    """Hash the module's source with that of every module of ours that it imports, however indirectly."""
    modules = [module]
    for found in modules:
        modules += [imported for imported in _imports(found) if imported not in modules]
    return hashlib.sha256(b"".join(map(_source, modules))).hexdigest()


@cache
def _source(module: str) -> bytes:
    """Empty for a name that has no file, such as that of a package or a function."""
    path = _SOURCE_ROOT.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_bytes() if path.is_file() else b""


@cache
def _imports(module: str) -> list[str]:
    names = {
        name
        for node in ast.parse(_source(module)).body
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("bataille")
        for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    }
    return sorted(filter(_source, names))
