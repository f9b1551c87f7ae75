"""The basin of a Beggar-my-neighbour cycle: every state that leads into it."""

from collections.abc import Iterable, Iterator

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.kernels.backward.levels import FIRST_SIZE, new_level
from bataille.kernels.backward.undo_trick import undo_paid_trick
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.settings import settings_for

MAX_BASIN = 100_000


def nearest_in_basins(anchors: Iterable[State], rules: Rules) -> Iterator[State]:
    """For each state that is on a cycle, the state of its basin whose hands are nearest to the dealt sizes.

    A state is known to be on a cycle when the walk backwards comes round to it. The others give nothing.
    """
    dealing = rules.dealing
    settings, cards = settings_for(rules, dealing), len(dealing.cards)
    rows, notes = new_level(MAX_BASIN, cards, np.min_scalar_type(max(dealing.cards)))
    for anchor in map(State.led_by_first_seat, anchors):
        rows[:cards], notes[0] = anchor.cards, anchor.sizes[0]
        if (nearest := _walk(settings, cards, dealing.sizes[0], rows, notes)) >= 0:
            order, size = tuple(rows[nearest * cards :][:cards].tolist()), int(notes[nearest] & FIRST_SIZE)
            yield State((order[:size], order[size:]))


@kernel
def _walk(settings: Array, cards: int, wanted: int, rows: Array, notes: Array) -> int:
    """Breadth first, with the whole basin in one level. Returns the nearest state's number, or -1."""
    nearest, state, count, on_cycle = 0, 0, 1, False
    while state < count:
        size, alike = notes[state] & FIRST_SIZE, 0
        while state and size == notes[0] and alike < cards and rows[state * cards + alike] == rows[alike]:
            alike += 1
        if alike == cards:
            on_cycle = True
        else:
            count = undo_paid_trick(settings[0], cards, rows, state * cards, notes[state], rows, notes, count)
        if abs(size - wanted) < abs((notes[nearest] & FIRST_SIZE) - wanted):
            nearest = state
        state += 1
    return nearest if on_cycle else -1
