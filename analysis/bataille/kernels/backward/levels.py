"""A level of a walk backwards: all the states that lie the same number of turns before its anchor.

A state is a *row* of card codes, the first hand and then the second, each from its top card on. Its *note*
is one integer. In the Corse family the first hand is the leader's.

    rows    | K 4 7 9 J | 4 7 9 J K | ...        notes   | cards laid since | flags | first hand's size |

Rows are copied a vector at a time, which overruns them. So they are written in order, each over the
overrun of the last, and the buffer has room to spare.
"""

import numpy as np

from bataille.kernels.compiling import Array, inline
from bataille.kernels.vectors import load, store

_CHUNK = 64
FIRST_SIZE, YOUNG, SECOND_SEAT_LEADS = 2**10 - 1, 2**10, 2**11
"""The masks of a note. Only War has young states, and the leader is noted only where the seats differ."""
LAID_SHIFT = 12
"""The shift of the cards laid."""


def new_level(states: int, cards: int, code: np.dtype[np.generic]) -> tuple[Array, Array]:
    """Rows and notes for that many states."""
    return np.zeros((states + 4) * cards + 2 * _CHUNK, code), np.zeros(states, np.int64)


@inline
def copy_cards(source: Array, start: int, target: Array, to: int, count: int) -> None:
    store(target, to, load(source, start, _CHUNK))
    step = _CHUNK
    while step < count:
        store(target, to + step, load(source, start + step, _CHUNK))
        step += _CHUNK


@inline
def card_at(rows: Array, place: int) -> int:
    # An unsigned place spares the test for a negative index.
    return int(np.int64(rows[np.uint64(place)]))
