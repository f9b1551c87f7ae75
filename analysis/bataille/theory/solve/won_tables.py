"""A small game of War as a graph, whose nodes are the moments when a table is won but not yet picked up.

Only then does chance or a choice come in, and many states share one such node.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from sympy.utilities.iterables import multiset_permutations

from bataille.cards.chance import Chance
from bataille.cards.state import Hand, State
from bataille.games.choices import Pickup
from bataille.games.game import under
from bataille.games.rules import WarRules
from bataille.games.war import War, fixed_order


class WonTable(NamedTuple):
    taker: int | None
    """None in a draw."""
    hands: tuple[Hand, ...] = ()
    table: Hand = ()
    """The won cards: sorted if `any_order`, else in the pickup's order. Empty once the game is over."""
    any_order: bool = False
    """Whether a shuffle or the taker decides their order."""

    @property
    def orders(self) -> list[Hand]:
        """The distinct orders in which the won cards can go under. A shuffle makes them equally likely."""
        return _every_order(self.table) if self.any_order else [self.table] if self.table else []


class Link(NamedTuple):
    """The node that a turn leads to.

    If neither seat has a fixed pickup, a table won by seat 2 is stored with the seats swapped (`mirrored`),
    which halves the graph.
    """

    node: int
    mirrored: bool


@cache
def _every_order(table: Hand) -> list[Hand]:
    return [tuple(order) for order in multiset_permutations(table)]


class WonTableGraph:
    """Every won table that the deals can lead to, numbered by its index in `nodes`.

    Under the pickup `random` every order is followed, so the graph also serves a seat that chooses.
    """

    def __init__(self, rules: WarRules, deals: Iterable[State]) -> None:
        self._war = War(rules, Chance(0))
        # Only two seats can be swapped: with more, a war that nobody can finish goes to the lowest seat.
        self._symmetric = rules.seats == 2 and rules.pickups_used == {Pickup.RANDOM}
        self._numbers: dict[WonTable, int] = {}
        self._known: dict[State, Link] = {}
        self.nodes: list[WonTable] = []
        self.openings = Counter(map(self.link_from, deals))
        """How many deals begin with each first turn."""
        # `nodes` grows during this loop, until nothing new is found.
        self.links = [tuple(map(self.link_from, self._pickups(node))) for node in self.nodes]
        """`links[node][i]` is the turn that follows the node's i-th order."""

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
        if mirrored := self._symmetric and taker == 1:
            taker, hands = 0, hands[::-1]
        if taker is None or not any(hands[:taker] + hands[taker + 1 :]):
            return WonTable(taker), mirrored
        rules = self._war.rules
        if (pickup := rules.pickup_for(taker, len(contest.rows))) is Pickup.RANDOM:
            table = sorted(card for row in contest.rows for card in row.values())
        else:
            table = fixed_order(contest.rows, pickup, taker, len(hands), rules.strengths.__getitem__)
        return WonTable(taker, hands, tuple(table), pickup is Pickup.RANDOM), mirrored

    @staticmethod
    def _pickups(node: WonTable) -> Iterator[State]:
        if node.taker is not None:
            for order in node.orders:
                yield State(under(node.hands, node.taker, order))
