"""Duels by the batch: in the kernel if both players are built in, and by the plain rules if not."""

import numpy as np

from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array
from bataille.kernels.deals import Deals
from bataille.kernels.players.choices import ACES, FIXED, MEMORY, UNFORESEEN, Senses
from bataille.kernels.players.duel import play_duels
from bataille.kernels.settings import codes_for
from bataille.referee.ruling import Limits
from bataille.runs.executors import abandoned
from bataille.theory.players.duel import Duel
from bataille.theory.players.memory import aces, card_sense, memory, puts_own_card_first

_COMPILED: dict[int, int] = {id(None): FIXED, id(memory): MEMORY, id(aces): ACES}
"""By identity, since a user's strategy may not be hashable."""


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
    # The other's hand, and two cards for each row that the player's own hand lasts.
    coming = np.empty(2 * len(rules.dealing.cards), np.int64)
    return Senses(worth, beats, unseen, np.array(players), own_first, coming)
