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
from bataille.games.choices import Pickup
from bataille.games.game import under
from bataille.games.rules import WarRules
from bataille.games.war import War, fixed_order


class WonTable(NamedTuple):
    taker: int | None
    """None in a draw."""
    hands: tuple[Hand, ...] = ()
    table: Hand = ()
    """In the order of the taker's pickup, or rising if any will do. Empty at the end of a game."""
    any_order: bool = False
    """Whether chance or a choice puts the table in order."""

    @property
    def orders(self) -> list[Hand]:
        """The distinct ways for the table to go under. A shuffle makes each as likely as any other."""
        return _every_order(self.table) if self.any_order else [self.table] if self.table else []


class Link(NamedTuple):
    """Where a turn leads. If both seats are free, only the mirror image that seat 1 takes is kept."""

    node: int
    mirrored: bool


@cache
def _every_order(table: Hand) -> list[Hand]:
    return [tuple(order) for order in multiset_permutations(table)]


class WonTableGraph:
    """Every won table that some deals can lead to. Won tables are known by their place in `nodes`.

    Where the rules' pickup is `random`, every order is followed. So it also stands for a seat that chooses.
    """

    def __init__(self, rules: WarRules, deals: Iterable[State]) -> None:
        self._war = War(rules, Chance(0))
        # With more players seats cannot be swapped: an abandoned table goes to the lowest.
        self._folds = rules.seats == 2 and rules.pickups_used == {Pickup.RANDOM}
        self._numbers: dict[WonTable, int] = {}
        self._known: dict[State, Link] = {}
        self.nodes: list[WonTable] = []
        self.openings = Counter(map(self.link_from, deals))
        """How many of the deals start with each link."""
        # The list of won tables grows while it is read, until nothing new is found.
        self.links = [tuple(map(self.link_from, self._pickups(node))) for node in self.nodes]
        """For each won table, the link that follows each of its `orders`."""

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
        if mirrored := self._folds and taker == 1:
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
