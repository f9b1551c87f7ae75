"""This kernel plays each game up to a turn of its own, and tells how it ended and how many wars it had."""

from collections.abc import Sequence

import numpy as np

from bataille.games.rules import Rules
from bataille.kernels.compiling import Array, by_family, inline, kernel
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, Deals
from bataille.kernels.play.corse.turn import corse_turn
from bataille.kernels.play.war.turn import pick_up, war_contest
from bataille.kernels.table import (
    NOBODY,
    Batch,
    Record,
    batch_of,
    copy_state,
    deal,
    holders,
    new_tables,
    same_state,
)
from bataille.kernels.vectors import lowest_bit

OUTCOME, TURNS, CARDS, FEWEST_WARS, MOST_WARS = COLUMNS = range(5)


def endings(rules: Rules, deals: Deals, last_turns: Sequence[int]) -> list[list[int]]:
    """Give a row of the `COLUMNS` for each game. One that goes on after its last turn is `UNDECIDED`.

    The rules must have no chance, since a game is `ENDLESS` once a state comes back.
    """
    rows = np.zeros((deals.count, len(COLUMNS)), np.int64)
    _play_all(batch_of(rules, deals), np.array(last_turns, np.int64), rows, new_tables(2))
    found: list[list[int]] = rows.tolist()
    return found


@kernel
def _play_all(batch: Batch, last_turns: Array, rows: Array, tables: Array) -> None:
    rules, table, saved = batch.settings[0], tables[0], tables[1]
    for index in range(len(rows)):
        deal(table, batch, index)
        rows[index, OUTCOME] = UNDECIDED
        for turn in range(1, last_turns[index] + 1):
            # Brent's method saves the state each time the turns have doubled, and waits for it to come back.
            if not turn & (turn - 1):
                copy_state(table, saved, rules.seats)
            taker, laid, fewest_wars, most_wars = _turn(rules, table)
            rows[index, TURNS] = turn
            rows[index, CARDS] += laid
            rows[index, FEWEST_WARS] += fewest_wars
            rows[index, MOST_WARS] += most_wars
            left = holders(table, rules.seats)
            if taker == NOBODY or not left & (left - 1):
                rows[index, OUTCOME] = DRAW if taker == NOBODY or not left else lowest_bit(left) + 1
                break
            if same_state(table, saved, rules.seats):
                rows[index, OUTCOME] = ENDLESS
                break


@inline
def _war_turn(rules: Record, table: Record) -> tuple[int, int, int, int]:
    """Play a turn. Return its taker, its cards, and the fewest and the most wars that its rows allow."""
    before = holders(table, rules.seats)
    taker, laid, rows = war_contest(table, rules)
    wars = (rows - 1 + rules.down) // (rules.down + 1)
    # Once a hand is empty, a war may have had a single row, and the last war none.
    most_wars = wars if holders(table, rules.seats) == before else rows
    if taker != NOBODY:
        pick_up(table, rules, taker, laid, rows)
    return taker, laid, wars, most_wars


@inline
def _corse_turn(rules: Record, table: Record) -> tuple[int, int, int, int]:
    taker, laid = corse_turn(rules, table)
    return taker, laid, 0, 0


_turn = by_family(_war_turn, _corse_turn)
