"""Playing one cell of a tournament's table: a strategy in seat 1 against one in seat 2."""

from typing import cast

import numpy as np

from bataille.errors import BatailleError
from bataille.games.choices import Pickup
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import CHOOSING_PLAYERS
from bataille.kernels.compiling import Array
from bataille.kernels.deals import LANES, Deals
from bataille.kernels.play.batch import deals_per_batch, play_batch
from bataille.kernels.players import ACES, FIXED, MEMORY, UNFORESEEN, Senses, play_duels
from bataille.kernels.settings import codes_for
from bataille.referee.ruling import Limits
from bataille.runs.executors import abandoned
from bataille.theory.counts import outcomes_at
from bataille.theory.players.duel import Duel
from bataille.theory.players.memory import aces, card_sense, memory, puts_own_card_first
from bataille.theory.tournament.strategies import Entrant, pairing
from bataille.words.language import message

Cell = Rules | Duel

_SAME_AS_TABLE = Pickup.WINNER_FIRST, Pickup.LOSER_FIRST
"""What the pickup `table` amounts to in seat 1, and in seat 2. Cells that are then equal are played once."""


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
    """A game that reaches `--turns` goes to the larger hand."""
    if isinstance(cell, Duel):
        return duel_outcomes(cell, deals, limits)
    if not limits.turns:
        return play_batch(cell, deals, limits.max_turns, lead_ins=False, period=False).outcome
    # If `--turns` is beyond the budget, only a game whose period is known can be followed that far.
    played = play_batch(
        cell, deals, min(limits.turns, limits.max_turns), period=limits.turns > limits.max_turns
    )
    return outcomes_at(limits, cell, deals, played)[1]


_COMPILED: dict[int, int] = {id(None): FIXED, id(memory): MEMORY, id(aces): ACES}
"""The players that have kernels. Keyed by `id`, since a user's strategy may not be hashable."""


def is_compiled(duel: Duel) -> bool:
    return all(id(each) in _COMPILED for each in duel.strategies)


def duel_outcomes(duel: Duel, deals: Deals, limits: Limits) -> Array:
    if is_compiled(duel):
        sense = _senses(duel.rules, [_COMPILED[id(each)] for each in duel.strategies])
        return play_duels(duel.rules, sense, duel.has_chance, deals, limits)
    games = range(deals.count)
    return np.array([not abandoned() and duel.outcome(deals.state(n), deals.seed(n), limits) for n in games])


def _senses(rules: WarRules, players: list[int]) -> Senses:
    sense, by_rank = card_sense(rules), codes_for(rules, rules.dealing)
    unseen = max(by_rank.values()) + 1
    codes: dict[int | None, int] = dict([*by_rank.items(), (None, unseen)])
    worth, beats = np.zeros(unseen + 1, np.int64), np.zeros((unseen + 1, unseen + 1), np.int64)
    worth[list(codes.values())] = [sense.worth[card] for card in codes]
    for (card, met), chance in sense.beats.items():
        beats[codes[card], codes[met]] = chance
    habits = (puts_own_card_first(rules, seat) for seat in (0, 1))
    own_first = np.array([UNFORESEEN if habit is None else int(habit) for habit in habits])
    # Room for the opponent's hand, plus the two cards that they may win at each turn of ours.
    coming = np.empty(2 * len(rules.dealing.cards), np.int64)
    return Senses(worth, beats, unseen, np.array(players), own_first, coming)
