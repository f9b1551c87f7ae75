"""The basin of a Beggar-my-neighbour cycle: every state that leads into it."""

from collections.abc import Iterable, Iterator

import numpy as np

from bataille.cards.state import State
from bataille.kernels.backward.undo import CHUNK, SIZE, undo_trick
from bataille.kernels.compiling import Array, kernel

MAX_BASIN = 100_000


def nearest_in_basins(anchors: Iterable[State], cards: int, wanted: int) -> Iterator[State]:
    """For each state that is on a cycle, the state of its basin whose leader holds nearest to `wanted` cards.

    A state is known to be on a cycle when the walk backwards comes round to it. The others give nothing.
    """
    rows, notes = np.zeros((MAX_BASIN + 1) * cards + 2 * CHUNK, np.uint8), np.zeros(MAX_BASIN, np.int64)
    for anchor in map(State.led_by_first_seat, anchors):
        rows[:cards], notes[0] = anchor.cards, anchor.sizes[0]
        if (nearest := _walk(cards, wanted, rows, notes)) >= 0:
            order, size = tuple(rows[nearest * cards :][:cards].tolist()), int(notes[nearest] & SIZE)
            yield State((order[:size], order[size:]))


@kernel
def _walk(cards: int, wanted: int, rows: Array, notes: Array) -> int:
    nearest, state, count, on_cycle = 0, 0, 1, False
    while state < count:
        size, alike = notes[state] & SIZE, 0
        while state and size == notes[0] and alike < cards and rows[state * cards + alike] == rows[alike]:
            alike += 1
        if alike == cards:
            on_cycle = True
        else:
            count = undo_trick(cards, rows, state * cards, notes[state], rows, notes, count)
        if abs(size - wanted) < abs((notes[nearest] & SIZE) - wanted):
            nearest = state
        state += 1
    return nearest if on_cycle else -1
