"""A user's function with its helpers and constants: a copy that stays as it is, and a digest.

Both go by the bytecode, since a function that was typed at a prompt has no source file.
"""

import dis
import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

_LIBRARIES = sys.stdlib_module_names | {"bataille", "numba", "numpy"}
"""Their functions and classes are known by name, and never looked into."""


def snapshot(play: Callable[..., object], wrap: Callable[[Any], Any] = lambda copy: copy) -> Any:
    """Copy the function and its helpers, with the values that their names have now, and `wrap` each copy.

    Lists, dictionaries and other objects are shared. A function that assigns to an outer name is left alone,
    and a recursive call is to the unwrapped copy. numba compiles none of these.
    """
    copies: dict[object, Any] = {}

    def copied(value: Any, names: tuple[str, ...] = ()) -> Any:
        if isinstance(value, ModuleType):
            if (value, names) not in copies:
                module = copies[value, names] = ModuleType(f"<{value.__name__}>")
                vars(module).update({name: copied(each, names) for name, each in _attributes(value, names)})
            return copies[value, names]
        if _is_array(value):
            return value.copy()
        if type(value) is tuple:
            return tuple(copied(each, names) for each in value)
        value = _without_numba(value)
        if not isinstance(value, FunctionType) or _is_library(value) or _assigns(value.__code__):
            return value
        if value not in copies:
            code, cells = value.__code__, tuple(CellType() for _ in value.__closure__ or ())
            scope, names = {"__name__": value.__module__, "__builtins__": __builtins__}, _names(code)
            copy = copies[value] = FunctionType(code, scope, None, copied(value.__defaults__), cells)
            copy.__kwdefaults__ = value.__kwdefaults__
            scope.update({name: copied(each, names) for name, each in _globals(value)})
            for place, each in _closure(value):
                cells[place].cell_contents = copied(each, names)
            copies[value] = wrap(copy)
        return copies[value]

    return copied(play)


def digest_of(play: Callable[..., object]) -> str:
    """It is the same in every process of one version of Python, whatever the comments and the file's name."""
    return hashlib.sha256(_described(play, (), ()).encode()).hexdigest()[:24]


def _described(value: Any, names: tuple[str, ...], within: tuple[int, ...]) -> str:
    """`names` are those that the code reads, and `within` the ids of the objects that lead to this one."""
    if value is None or type(value) in (bool, int, float, str, bytes):
        return repr(value)
    if id(value := _without_numba(value)) in within:
        return f"up {within.index(id(value))}"
    parts: Any = None
    if isinstance(value, FunctionType | type) and _is_library(value):
        parts = value.__module__, value.__qualname__, getattr(value, "__wrapped__", None)
    elif isinstance(value, FunctionType):
        names = _names(value.__code__)
        parts = value.__code__, value.__defaults__, value.__kwdefaults__, *_globals(value), *_closure(value)
    elif isinstance(value, CodeType):
        steps = [(step.opname, step.argval) for step in _steps(value)]
        parts = value.co_varnames, value.co_freevars, value.co_exceptiontable, *steps
    elif isinstance(value, ModuleType):
        parts = _attributes(value, names)
    elif isinstance(value, type):
        parts = value.__bases__, *vars(value).items()
    elif isinstance(value, property) or hasattr(value, "__wrapped__"):
        parts = [value.fget if isinstance(value, property) else value.__wrapped__]
    elif type(value) in (tuple, list, set, frozenset):
        parts = value
    else:
        # Any other object is what pickle would save of it. An open file, say, is only its type.
        with suppress(TypeError):
            parts = [list(part) if isinstance(part, Iterator) else part for part in value.__reduce_ex__(4)]
    told = [_described(part, names, (*within, id(value))) for part in parts or ()]
    return f"{type(value).__name__}({','.join(sorted(told) if isinstance(value, set | frozenset) else told)})"


@lru_cache(maxsize=256)
def _steps(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def _all_steps(code: CodeType) -> Iterator[dis.Instruction]:
    """With those of the functions and comprehensions inside it."""
    for step in _steps(code):
        yield from _all_steps(step.argval) if isinstance(step.argval, CodeType) else [step]


def _names(code: CodeType) -> tuple[str, ...]:
    """The globals and attributes that it names."""
    return tuple(sorted({step.argval for step in _all_steps(code) if step.opcode in dis.hasname}))


def _assigns(code: CodeType) -> bool:
    return any(
        step.opname == "STORE_GLOBAL" or (step.opname == "STORE_DEREF" and step.argval in code.co_freevars)
        for step in _all_steps(code)
    )


def _globals(function: FunctionType) -> list[tuple[str, Any]]:
    read = {step.argval for step in _all_steps(function.__code__) if step.opname == "LOAD_GLOBAL"}
    return [(name, function.__globals__[name]) for name in sorted(read) if name in function.__globals__]


def _closure(function: FunctionType) -> Iterator[tuple[int, Any]]:
    for place, cell in enumerate(function.__closure__ or ()):
        with suppress(ValueError):  # The variable has no value yet.
            yield place, cell.cell_contents


def _attributes(module: ModuleType, names: tuple[str, ...]) -> list[tuple[str, Any]]:
    return [(name, getattr(module, name)) for name in names if hasattr(module, name)]


def _is_library(value: FunctionType | type) -> bool:
    return str(value.__module__).partition(".")[0] in _LIBRARIES


def _is_array(value: object) -> bool:
    return type(value).__name__ == "ndarray"


def _without_numba(value: Any) -> Any:
    """A helper that the user has compiled counts as its Python function, which may be given a `Table`."""
    return value.py_func if type(value).__name__ == "CPUDispatcher" else value
