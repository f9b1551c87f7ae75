"""From rules to the game that plays them."""

from collections.abc import Callable
from typing import Any

from bataille.cards.chance import Chance, Stream, derive
from bataille.errors import BatailleError
from bataille.games.backwards import ReversibleBeggar, ReversibleWar
from bataille.games.corse import Corse
from bataille.games.game import Game, ReversibleGame
from bataille.games.rules import Rules
from bataille.games.shortcuts import PLAYING_BACKWARDS
from bataille.games.variant import Variant
from bataille.games.war import War
from bataille.words.language import message

_FORWARDS: dict[str, Callable[[Any, Chance], Game]] = {
    "war": War,
    "corse": Corse,
    "variant": Variant,
    "table": Variant,
}
_BOTH_WAYS: dict[str, Callable[[Any, Chance], ReversibleGame]] = {
    "war": ReversibleWar,
    "corse": ReversibleBeggar,
}


def game_for(rules: Rules, seed: int | None = None) -> Game:
    """A fresh game. The seed matters only if the rules are random."""
    return _FORWARDS[rules.family](rules, Chance(derive(seed or 0, Stream.PLAY)))


def reversible_game_for(rules: Rules) -> ReversibleGame:
    if option := PLAYING_BACKWARDS.obstacle(rules):
        raise BatailleError(message("options.not_backwards", option=option))
    return _BOTH_WAYS[rules.family](rules, Chance(0))
