"""A small game of War forms a graph. Its nodes are the moments when a table is won but not picked up.

Those are the only moments at which chance or a choice comes in, and many states share one.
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
    """This seat has won the table. It is None if the game is drawn."""
    hands: tuple[Hand, ...] = ()
    table: Hand = ()
    """The won cards are in their pickup's order, or sorted if that is open. A finished game has none."""
    any_order: bool = False
    """This is set if a shuffle or the taker's choice decides the order of the won cards."""

    @property
    def orders(self) -> list[Hand]:
        """List the distinct orders in which the won cards can go under. A shuffle favours none."""
        return _every_order(self.table) if self.any_order else [self.table] if self.table else []


class Link(NamedTuple):
    """This is the node that a turn leads to.

    If neither seat has a fixed pickup, a table won by seat 2 is stored with the seats swapped, as `mirrored`
    then says. That halves the graph.
    """

    node: int
    mirrored: bool


@cache
def _every_order(table: Hand) -> list[Hand]:
    return [tuple(order) for order in multiset_permutations(table)]


class WonTableGraph:
    """This holds every won table that some deals can lead to. Each is known by its place in `nodes`.

    Where the rules' pickup is `random`, every order is followed, so the graph also serves a seat that
    chooses.
    """

    def __init__(self, rules: WarRules, deals: Iterable[State]) -> None:
        self._war = War(rules, Chance(0))
        # Seats can be swapped only with two players: with more, a table that all abandon goes to the lowest.
        self._symmetric = rules.seats == 2 and rules.pickups_used == {Pickup.RANDOM}
        self._numbers: dict[WonTable, int] = {}
        self._known: dict[State, Link] = {}
        self.nodes: list[WonTable] = []
        self.openings = Counter(map(self.link_from, deals))
        """For each possible first turn, this counts the deals that begin with it."""
        # The list of won tables grows while it is read, until nothing new is found.
        self.links = [tuple(map(self.link_from, self._pickups(node))) for node in self.nodes]
        """For each won table, this lists the turn that follows each order in which it can be picked up."""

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
