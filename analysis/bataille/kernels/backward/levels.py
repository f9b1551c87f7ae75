"""A walk backwards starts from a root state. A *level* is all the states so many turns before the root.

A state is a *row* of card codes, the first hand and then the second, each from its top card on. Its *note*
is one integer. In the Corse family the first hand is the leader's.

    rows    | K 4 7 9 J | 4 7 9 J K | ...        notes   | cards laid since | flags | first hand's size |

Rows are copied a vector at a time, which overruns them. So they are written in order, each over the
overrun of the last, and the buffer has room to spare.
"""

from typing import NamedTuple

import numpy as np

from bataille.kernels.compiling import Array, inline
from bataille.kernels.vectors import load, store

_CHUNK = 64
FIRST_SIZE, EARLY, SECOND_SEAT_LEADS = 2**10 - 1, 2**10, 2**11
"""Masks for a note: the first hand's size, whether the state is early (see `undo_war`), and who leads."""
LAID_SHIFT = 12
"""The note's remaining bits count the cards laid between the state and the root."""


class Level(NamedTuple):
    rows: Array
    notes: Array
    cards: int


class Stored(NamedTuple):
    """One state of a level. Its cards begin at `rows[start]`."""

    rows: Array
    start: int
    note: int


def new_level(states: int, cards: int, code: np.dtype[np.generic]) -> Level:
    return Level(np.zeros((states + 4) * cards + 2 * _CHUNK, code), np.zeros(states, np.int64), cards)


@inline
def copy_cards(source: Array, start: int, target: Array, to: int, count: int) -> None:
    store(target, to, load(source, start, _CHUNK))
    step = _CHUNK
    while step < count:
        store(target, to + step, load(source, start + step, _CHUNK))
        step += _CHUNK


@inline
def card_at(rows: Array, place: int) -> int:
    # numba would test a signed index for being negative.
    return int(np.int64(rows[np.uint64(place)]))
