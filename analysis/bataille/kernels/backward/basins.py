"""The *basin* of a cycle of Beggar-my-neighbour is the set of all states that lead into it."""

from collections.abc import Iterable, Iterator

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.kernels.backward.levels import FIRST_SIZE, Level, Stored, new_level
from bataille.kernels.backward.undo_trick import undo_paid_trick
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.settings import settings_for

MAX_BASIN = 100_000


def nearest_in_basins(roots: Iterable[State], rules: Rules) -> Iterator[State]:
    """For each root that is on a cycle, yield the state of its basin with hand sizes nearest a deal's."""
    dealing = rules.dealing
    settings, cards = settings_for(rules, dealing), len(dealing.cards)
    rows, notes, _ = basin = new_level(MAX_BASIN, cards, np.min_scalar_type(max(dealing.cards)))
    for root in map(State.led_by_first_seat, roots):
        rows[:cards], notes[0] = root.cards, root.sizes[0]
        if (nearest := _walk_basin(settings, dealing.sizes[0], basin)) >= 0:
            order, size = tuple(rows[nearest * cards :][:cards].tolist()), int(notes[nearest] & FIRST_SIZE)
            yield State((order[:size], order[size:]))


@kernel
def _walk_basin(settings: Array, wanted: int, basin: Level) -> int:
    """List every state that leads to the basin's first one, breadth first.

    Return the state whose first hand is nearest to the `wanted` size, or -1 if the first is on no cycle.
    """
    rows, notes, cards = basin
    nearest, state, count, on_cycle = 0, 0, 1, False
    while state < count:
        size, alike = notes[state] & FIRST_SIZE, 0
        while state and size == notes[0] and alike < cards and rows[state * cards + alike] == rows[alike]:
            alike += 1
        if alike == cards:
            on_cycle = True  # The walk has come round to its root.
        else:
            count = undo_paid_trick(settings[0], Stored(rows, state * cards, notes[state]), basin, count)
        if abs(size - wanted) < abs((notes[nearest] & FIRST_SIZE) - wanted):
            nearest = state
        state += 1
    return nearest if on_cycle else -1
