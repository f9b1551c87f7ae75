"""A small game of War as a graph of hauls: tables that are won, but not yet picked up.

Those are the only moments at which chance or a choice comes in, and many states share one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from sympy.utilities.iterables import multiset_permutations

from bataille.cards.chance import Chance
from bataille.cards.state import Hand, State
from bataille.games.game import under
from bataille.games.rules import WarRules
from bataille.games.war import War


class Haul(NamedTuple):
    taker: int | None
    """None in a draw."""
    hands: tuple[Hand, ...] = ()
    table: Hand = ()
    """In rising order. Empty at the end of a game, where no order matters."""


class Step(NamedTuple):
    """Where a turn leads. Two players' mirrored hauls are folded into the one that seat 1 takes."""

    haul: int
    mirrored: bool


@cache
def orders_of(table: Hand) -> list[Hand]:
    """The distinct orders of a table. A shuffle makes each as likely as any other."""
    return [tuple(order) for order in multiset_permutations(table)] if table else []


class HaulGraph:
    """Every haul that some deals can lead to. Hauls are known by their place in `hauls`."""

    def __init__(self, rules: WarRules, deals: Iterable[State]) -> None:
        self._war = War(rules, Chance(0))
        self._numbers: dict[Haul, int] = {}
        self._known: dict[State, Step] = {}
        self.hauls: list[Haul] = []
        self.openings = Counter(map(self.step_from, deals))
        """How many of the deals start with each step."""
        # The list of hauls grows while it is read, until nothing new is found.
        self.steps = [tuple(map(self.step_from, self._pickups(haul))) for haul in self.hauls]
        """For each haul, the step that follows each of `orders_of` its table."""

    def step_from(self, state: State) -> Step:
        if (step := self._known.get(state)) is None:
            haul, mirrored = self._contest(state)
            number = self._numbers.setdefault(haul, len(self.hauls))
            if number == len(self.hauls):
                self.hauls.append(haul)
            step = self._known[state] = Step(number, mirrored)
        return step

    def _contest(self, state: State) -> tuple[Haul, bool]:
        contest = self._war.contest(state)
        taker, hands = contest.taker, contest.hands
        # With more players seats cannot be swapped: an abandoned table goes to the lowest.
        if mirrored := len(hands) == 2 and taker == 1:
            taker, hands = 0, hands[::-1]
        if taker is None or not any(hands[:taker] + hands[taker + 1 :]):
            return Haul(taker), mirrored
        table = sorted(card for row in contest.rows for card in row.values())
        return Haul(taker, hands, tuple(table)), mirrored

    @staticmethod
    def _pickups(haul: Haul) -> Iterator[State]:
        if haul.taker is not None:
            for order in orders_of(haul.table):
                yield State(under(haul.hands, haul.taker, order))
