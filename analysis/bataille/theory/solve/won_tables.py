"""A small game of War as a graph. Its nodes are the moments when a table is won, but not yet picked up.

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


class WonTable(NamedTuple):
    taker: int | None
    """None in a draw."""
    hands: tuple[Hand, ...] = ()
    table: Hand = ()
    """In rising order. Empty at the end of a game, where no order matters."""


class Link(NamedTuple):
    """Where a turn leads. Of a node and its mirror image, only the one that seat 1 takes is kept."""

    node: int
    mirrored: bool


@cache
def orders_of(table: Hand) -> list[Hand]:
    """The distinct orders of a table. A shuffle makes each as likely as any other."""
    return [tuple(order) for order in multiset_permutations(table)] if table else []


class WonTableGraph:
    """Every won table that some deals can lead to. Won tables are known by their place in `nodes`."""

    def __init__(self, rules: WarRules, deals: Iterable[State]) -> None:
        self._war = War(rules, Chance(0))
        self._numbers: dict[WonTable, int] = {}
        self._known: dict[State, Link] = {}
        self.nodes: list[WonTable] = []
        self.openings = Counter(map(self.link_from, deals))
        """How many of the deals start with each link."""
        # The list of won tables grows while it is read, until nothing new is found.
        self.links = [tuple(map(self.link_from, self._pickups(node))) for node in self.nodes]
        """For each won table, the link that follows each of `orders_of` its table."""

    def link_from(self, state: State) -> Link:
        if (link := self._known.get(state)) is None:
            node, mirrored = self._contest(state)
            number = self._numbers.setdefault(node, len(self.nodes))
            if number == len(self.nodes):
                self.nodes.append(node)
            link = self._known[state] = Link(number, mirrored)
        return link

    def _contest(self, state: State) -> tuple[WonTable, bool]:
        contest = self._war.contest(state)
        taker, hands = contest.taker, contest.hands
        # With more players seats cannot be swapped: an abandoned table goes to the lowest.
        if mirrored := len(hands) == 2 and taker == 1:
            taker, hands = 0, hands[::-1]
        if taker is None or not any(hands[:taker] + hands[taker + 1 :]):
            return WonTable(taker), mirrored
        table = sorted(card for row in contest.rows for card in row.values())
        return WonTable(taker, hands, tuple(table)), mirrored

    @staticmethod
    def _pickups(node: WonTable) -> Iterator[State]:
        if node.taker is not None:
            for order in orders_of(node.table):
                yield State(under(node.hands, node.taker, order))
