"""Tools for playing many games side by side, each in one *lane* of every row of values.

    held    26 31  7 44 ...      a row has one fact about every game
    seat     0  1  1  0 ...
    lane     0  1  2  3 ...      and a lane has every fact about one game

One vector operation moves all the games on, so a step has no branch that depends on a game. When a game ends,
the next deal takes its lane.
"""

import platform
from typing import Any

import numpy as np
from llvmlite import binding
from numba import types
from numba.core.registry import cpu_target

from bataille.cards.card import JOKER
from bataille.cards.state import Hand
from bataille.kernels.compiling import Array, inline
from bataille.kernels.vectors import Vector, intrinsic, load, store


def _instructions_to_add(lanes: int) -> int:
    kind = f"<{lanes} x i8>"
    adding = f"define {kind} @add({kind} %a, {kind} %b) {{ %sum = add {kind} %a, %b  ret {kind} %sum }}"
    library: Any = cpu_target.target_context.codegen()
    return len(library._tm.emit_assembly(binding.parse_assembly(adding)).splitlines())


_IS_ARM = platform.machine().lower().startswith(("arm", "aarch"))
GAMES = 16 if _IS_ARM else 64 if _instructions_to_add(64) <= _instructions_to_add(32) else 32
"""Games played side by side: one for each byte of a vector register. Vectors that span two registers would be
slow, as LLVM takes their masks apart bit by bit. Only x86's 16-byte registers do better in pairs.
"""
ALL_LANES = -1 if GAMES == 64 else 2**GAMES - 1
"""Sets of lanes are bit masks."""
unsigned: Any = np.uint64
"""For indexes in hot loops: numba tests a signed index for being negative, which takes time."""
signed: Any = np.int64
_CACHE_LINE = 64


def fits_bytes(cards: Hand) -> bool:
    """Whether each rank can be kept as its low byte (232 for a joker), leaving 201 to 231 free as markers."""
    return all(rank <= 200 or rank == JOKER for rank in cards)


def rows_of(kind: type, *names: str, shape: tuple[int, ...] = ()) -> list[Any]:
    """Declare record fields that hold a value for each game."""
    return [(name, kind, (*shape, GAMES)) for name in names]


def new_lanes(record: np.dtype[Any]) -> Array:
    """Allocate an array of one such record. It starts on a cache line, so that no row straddles two."""
    memory = np.zeros(record.itemsize + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][: record.itemsize].view(record)


@intrinsic
def bits_of(typing: Any, rows: Any) -> Any:
    """The width in bits of an array's values, as a compile-time constant."""
    bits = types.IntegerLiteral(rows.dtype.bitwidth)
    return bits(rows), lambda context, *_: context.get_constant(types.int64, bits.literal_value)


@inline
def get(row: Array) -> Vector:
    return load(row, 0, GAMES)


@inline
def put(row: Array, vector: Vector) -> None:
    store(row, 0, vector)
