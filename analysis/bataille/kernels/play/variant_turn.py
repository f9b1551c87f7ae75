"""A variant's turn: the user's function, compiled against the twin of `games.table.Table`.

The general kernel calls it through an address in the settings. So that kernel is compiled and cached once for
all variants, while a user's function is compiled once in each process and never reaches the disk.

The compiled table only notices a mistake. The referee then plays the deal again, and says what is wrong.
"""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import numba
from numba import extending, types
from numba.core.compiler_lock import global_compiler_lock

from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.games.snapshot import snapshot
from bataille.games.table import MOST_LAID
from bataille.games.variant import TableRules
from bataille.kernels.compiling import INLINE, inline
from bataille.kernels.table import NOBODY, Record, held, new_tables, put_under, take_top
from bataille.words.language import message
from bataille.words.notices import logger

_MOST_CALLS = 100 * MOST_LAID
"""Compiled code is deaf to Ctrl-C, so a turn that asks the table more often is left to the referee."""
_OPTIONS: dict[str, Any] = {"boundscheck": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_numba: Any = extending
_Type: Any = types.Type


class TurnFailedError(BatailleError):
    """The compiled function made a mistake, or raised an error of its own."""

    def __init__(self, *_: object) -> None:
        super().__init__(message("library.fails_compiled"))


class _TableType(_Type):  # type: ignore[misc]
    """The address of a table's record. Its fields are hidden, so that a user's function cannot spoil them."""


_TABLE, _RECORD = _TableType("Table"), numba.from_dtype(new_tables(0).dtype)
_numba.register_model(_TableType)(_numba.models.OpaqueModel)


@_numba.intrinsic  # type: ignore[untyped-decorator]
def _record(_: Any, table: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(_RECORD))

    return _RECORD(table), code


@_numba.intrinsic  # type: ignore[untyped-decorator]
def _fails(_: Any, address: Any, record: Any) -> Any:
    """Call the compiled function at that address, and tell whether it raised."""

    def code(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind = context.call_conv.get_function_type(types.none, [_TABLE])
        function = builder.inttoptr(values[0], kind.as_pointer())
        table = builder.bitcast(values[1], context.get_value_type(_TABLE))
        return context.call_conv.call_function(builder, function, types.none, [_TABLE], [table])[0].is_error

    return types.boolean(address, record), code


@inline
def variant_turn(rules: Record, table: Record) -> tuple[int, int]:
    """Return `NOBODY` for a draw, or else 0, and the cards laid."""
    table.seats, table.size, table.laid, table.calls, table.drawn = rules.seats, 0, 0, 0, 0
    if _fails(rules.function, table) or not table.laid:
        raise TurnFailedError
    return NOBODY if table.drawn else 0, table.laid


@inline
def _checked(table: Record, value: Any, least: int, most: int) -> int:
    table.calls += 1
    if not least <= value <= most or table.calls > _MOST_CALLS:
        raise IndexError
    return int(value)


@inline
def _seat(table: Record, seat: int) -> int:
    return _checked(table, numba.int64(seat), 1, table.seats) - 1


@inline
def _place(table: Record, i: int) -> int:
    place = _checked(table, numba.int64(i), -table.size, table.size - 1)
    return place + table.size if place < 0 else place


def _method(function: Callable[..., Any]) -> None:
    """Give the compiled table this method. As in Python, it takes only whole numbers."""

    @wraps(function)
    def choose(_: Any, /, *given: Any, **named: Any) -> Any:
        whole = all(isinstance(kind, types.Integer | types.Boolean) for kind in (*given, *named.values()))
        return function if whole else None

    _numba.overload_method(_TableType, function.__name__, jit_options=INLINE, strict=False)(choose)


def _attribute(name: str, read: Callable[[Any], Any]) -> None:
    _numba.overload_attribute(_TableType, name, jit_options=INLINE)(lambda self: read)


_attribute("players", lambda self: _record(self).seats)
_attribute("leader", lambda self: _record(self).leader + 1)
_attribute("size", lambda self: _record(self).size)


@_numba.lower_setattr_generic(_TableType)  # type: ignore[untyped-decorator]
def _set_leader(context: Any, builder: Any, signature: Any, values: Any, name: str) -> Any:
    def lead(self: Any, seat: int) -> None:
        _record(self).leader = _seat(_record(self), seat)

    if name != "leader" or not isinstance(signature.args[1], types.Integer | types.Boolean):
        raise numba.TypingError(name)
    return context.compile_internal(builder, lead, types.none(*signature.args), values)


@_method
def holds(self: Any, seat: int) -> int:
    return held(_record(self), _seat(_record(self), seat))


@_method
def after(self: Any, seat: int) -> int:
    table = _record(self)
    other = _seat(table, seat)
    for _ in range(table.seats - 1):
        other = other + 1 if other + 1 < table.seats else 0
        if held(table, other):
            return other + 1
    return 0


@_method
def lay(self: Any, seat: int) -> int:
    table = _record(self)
    own = _seat(table, seat)
    if not held(table, own) or table.laid == MOST_LAID:
        raise IndexError
    rank = table.pile[table.size] = take_top(table, own)
    table.size, table.laid = table.size + 1, table.laid + 1
    return rank


@_method
def card(self: Any, i: int) -> Any:
    return numba.int64(_record(self).pile[_place(_record(self), i)])


@_method
def swap(self: Any, i: int, j: int) -> None:
    pile, one, other = _record(self).pile, _place(_record(self), i), _place(_record(self), j)
    pile[one], pile[other] = pile[other], pile[one]


@_method
def reverse(self: Any) -> None:
    for place in range(self.size // 2):
        self.swap(place, -1 - place)


@_method
def sort(self: Any) -> None:
    pile = _record(self).pile
    for laid in range(1, self.size):
        place, rank = laid, pile[laid]
        while place and pile[place - 1] < rank:
            pile[place], place = pile[place - 1], place - 1
        pile[place] = rank


@_method
def take(self: Any, seat: int) -> None:
    table = _record(self)
    own = _seat(table, seat)
    for place in range(table.size):
        put_under(table, own, table.pile[place])
    table.size = 0


@_method
def give(self: Any, i: int, seat: int) -> None:
    table = _record(self)
    place = _place(table, i)
    put_under(table, _seat(table, seat), table.pile[place])
    table.size -= 1
    for later in range(place, table.size):
        table.pile[later] = table.pile[later + 1]


@_method
def draw(self: Any) -> None:
    _record(self).drawn = 1


class Compiled(NamedTuple):
    address: int = 0
    obstacle: str | None = None
    """Why numba cannot compile the function."""
    code: object = None
    """Kept so that the address stays valid."""


_BY_DIGEST: dict[str, Compiled] = {}


def compiled(rules: TableRules) -> Compiled:
    if rules.digest not in _BY_DIGEST:
        with global_compiler_lock:
            _BY_DIGEST[rules.digest] = _BY_DIGEST.get(rules.digest) or _compile(rules)
    return _BY_DIGEST[rules.digest]


def has_kernel(rules: Rules) -> bool:
    return GENERAL_KERNEL.applies(rules) and not (isinstance(rules, TableRules) and compiled(rules).obstacle)


def _compile(rules: TableRules) -> Compiled:
    if rules.function is None:
        raise BatailleError(message("library.variant_from_json", name=repr(rules.name)))
    files: set[str] = set()

    def jitted(function: Any) -> Any:
        files.add(function.__code__.co_filename)
        return numba.njit(function, **_OPTIONS)

    play = snapshot(rules.function, jitted)

    def without_answer(table: Any) -> None:
        play(table)

    try:
        code: Any = numba.njit((_TABLE,), **_OPTIONS)(without_answer).overloads[_TABLE,]
    except Exception as error:  # What numba cannot read raises all sorts of errors.
        where = _line_of(error, files, rules.function)
        obstacle = message("kernels.not_compiled", name=repr(rules.name), where=where)
        logger.warning(message("kernels.slow_path", cause=obstacle))
        return Compiled(obstacle=obstacle)
    return Compiled(code.library.get_pointer_to_function(code.fndesc.llvm_func_name), code=code)


def _line_of(error: Exception, files: set[str], function: Any) -> str:
    """The first of the user's lines that the error names. Its paths may be relative."""
    for found, line in re.findall(r'([^/\\"\s]+)(?:", line | \()(\d+)', str(error)):
        if file := next((file for file in files if re.split(r"[/\\\s]", file)[-1] == found), None):
            return message("kernels.line", file=file, line=line)
    if code := getattr(function, "__code__", None):
        return message("kernels.function", file=code.co_filename, line=str(code.co_firstlineno))
    return message("kernels.no_function", kind=type(function).__name__)
