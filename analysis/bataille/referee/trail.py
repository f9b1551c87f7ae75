"""The states that a game has been through, in bounded memory."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from bataille.cards.state import State
from bataille.games.game import Game, turns_from

Hasher = Callable[[State], Hashable]


class Moment(NamedTuple):
    """A state, and the turns and cards played to reach it."""

    turns: int
    cards: int
    state: State


class Trail:
    """Keeps every `stride`-th moment under its hash, and doubles the stride when it is full.

    So a cycle is noticed less than `stride` turns after its first repeat, and the moment that comes
    back has been away for exactly the least period.
    """

    def __init__(self, hasher: Hasher, capacity: int) -> None:
        self.stride = 1
        self._hasher = hasher
        self._capacity = capacity
        self._kept: list[tuple[Hashable, Moment]] = []
        self._by_hash: dict[Hashable, list[Moment]] = {}

    def visit(self, moment: Moment) -> Moment | None:
        """Record the game's next moment. Returns an earlier one with the same state, if one was kept."""
        digest = self._hasher(moment.state)
        for earlier in self._by_hash.get(digest, ()):
            # Hashes can collide: only equal states prove a cycle.
            if earlier.state == moment.state:
                return earlier
        if moment.turns % self.stride == 0:
            self._keep(digest, moment)
            if len(self._kept) > self._capacity:
                self._thin()
        return None

    def at_or_before(self, turns: int) -> Moment:
        return self._kept[min(turns // self.stride, len(self._kept) - 1)][1]

    def _keep(self, digest: Hashable, moment: Moment) -> None:
        self._kept.append((digest, moment))
        self._by_hash.setdefault(digest, []).append(moment)

    def _thin(self) -> None:
        survivors, self._kept, self._by_hash = self._kept[::2], [], {}
        self.stride *= 2
        for digest, moment in survivors:
            self._keep(digest, moment)


def moments(game: Game, start: Moment) -> Iterator[Moment]:
    yield start
    turns, cards, _ = start
    for contest, after in turns_from(game, start.state):
        turns, cards = turns + 1, cards + contest.cards
        if after is not None:
            yield Moment(turns, cards, after)
