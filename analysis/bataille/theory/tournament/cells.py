"""One cell of the table: a strategy in seat 1 against a strategy in seat 2."""

from typing import cast

from bataille.errors import BatailleError
from bataille.games.choices import Pickup
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import CHOOSING_PLAYERS
from bataille.kernels.compiling import Array
from bataille.kernels.deals import LANES, Deals
from bataille.kernels.play.batch import deals_per_batch, play_batch
from bataille.referee.ruling import Limits
from bataille.theory.counts import outcomes_at
from bataille.theory.players.compiled import duel_outcomes, is_compiled
from bataille.theory.players.duel import Duel
from bataille.theory.tournament.strategies import Entrant, pairing
from bataille.words.language import message

Cell = Rules | Duel

_SAME_AS_TABLE = Pickup.WINNER_FIRST, Pickup.LOSER_FIRST
"""For seat 1 and for seat 2 of two. Cells that differ only by that are equal, and are played once."""


def cell_of(rules: Rules, first: Entrant, second: Entrant) -> Cell:
    if isinstance(first, str) and isinstance(second, str):
        if CHOOSING_PLAYERS.applies(rules):
            same = zip((first, second), _SAME_AS_TABLE, strict=True)
            first, second = (twin if name == Pickup.TABLE else name for name, twin in same)
        return pairing(rules, first, second)
    paired = pairing(rules, *(each if isinstance(each, str) else Pickup.RANDOM for each in (first, second)))
    if option := CHOOSING_PLAYERS.obstacle(paired):
        raise BatailleError(message("tournament.not_understood", option=option))
    return Duel(
        cast(WarRules, paired), (first if callable(first) else None, second if callable(second) else None)
    )


def batch_size(cells: list[Cell]) -> int:
    if duels := [cell for cell in cells if isinstance(cell, Duel)]:
        return deals_per_batch(duels[0].rules) if all(map(is_compiled, duels)) else LANES
    return max(map(deals_per_batch, cast(list[Rules], cells)))


def cell_outcomes(cell: Cell, deals: Deals, limits: Limits) -> Array:
    """Under a limit, the count is the outcome."""
    if isinstance(cell, Duel):
        return duel_outcomes(cell, deals, limits)
    if not limits.turns:
        return play_batch(cell, deals, limits.max_turns, lead_ins=False, period=False).outcome
    # A limit past the budget can be reached only by skipping whole laps of a cycle.
    played = play_batch(
        cell, deals, min(limits.turns, limits.max_turns), period=limits.turns > limits.max_turns
    )
    return outcomes_at(limits, cell, deals, played)[1]
