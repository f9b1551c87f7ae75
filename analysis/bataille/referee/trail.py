"""The states that a game has been through, in bounded memory."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bataille.cards.state import State
from bataille.games.game import Game, turns_from


class Moment(NamedTuple):
    """A state, and the turns and cards played to reach it."""

    turns: int
    cards: int
    state: State


class Trail:
    """Keeps every `stride`-th moment under its state, and doubles the stride when it is full.

    So a cycle is noticed less than `stride` turns after its first repeat, and the moment that comes
    back has been away for exactly the least period.
    """

    def __init__(self, capacity: int) -> None:
        self.stride = 1
        self._capacity = capacity
        self._kept: dict[State, Moment] = {}

    def visit(self, moment: Moment) -> Moment | None:
        """Record the game's next moment. Returns an earlier one with the same state, if one was kept."""
        if moment.turns % self.stride:
            return self._kept.get(moment.state)
        if (earlier := self._kept.setdefault(moment.state, moment)) is not moment:
            return earlier
        if len(self._kept) > self._capacity:
            self._kept = dict(islice(self._kept.items(), 0, None, 2))
            self.stride *= 2
        return None

    def at_or_before(self, turns: int) -> Moment:
        return next(islice(self._kept.values(), min(turns // self.stride, len(self._kept) - 1), None))


def moments(game: Game, start: Moment) -> Iterator[Moment]:
    yield start
    turns, cards, _ = start
    for contest, after in turns_from(game, start.state):
        turns, cards = turns + 1, cards + contest.cards
        if after is not None:
            yield Moment(turns, cards, after)
