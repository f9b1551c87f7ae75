"""A small game of War as a graph, whose nodes are the moments when a table is won but not yet picked up.

Those are the only moments at which a shuffle or a choice matters, and there are fewer of them than states.
"""

from collections import Counter, deque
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
    """Whether the won cards may go under in any order, by a shuffle or by the taker's choice."""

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
        """For each link, how many of the deals lead there with their first turn."""
        # `nodes` grows during this loop, until nothing new is found.
        self.links = [tuple(map(self.link_from, self._pickups(node))) for node in self.nodes]
        """`links[n][i]` is where the next turn leads, if node n's table is picked up in its i-th order."""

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


class Win(NamedTuple):
    """`seat` can force a win within `turns` turns."""

    seat: int
    turns: int


class BestPickup(NamedTuple):
    taker: int
    order: Hand
    after: State


class BestPlay:
    """Retrograde analysis: outcomes spread backwards from the ends of the game, nearest first.

    A taker wins if some pickup order wins, and loses if every order loses. All other nodes are draws.
    """

    def __init__(self, graph: WonTableGraph) -> None:
        self._graph = graph
        earlier: list[list[Link]] = [[] for _ in graph.nodes]
        for node, links in enumerate(graph.links):
            for link in links:
                earlier[link.node].append(Link(node, link.mirrored))
        escapes = list(map(len, graph.links))
        self._wins = {
            number: Win(node.taker, 0)
            for number, node in enumerate(graph.nodes)
            if node.taker is not None and not node.table
        }
        waiting = deque(self._wins)
        while waiting:
            settled = waiting.popleft()
            seat, turns = self._wins[settled]
            for node, mirrored in earlier[settled]:
                escapes[node] -= 1
                taker_wins = seat ^ mirrored == graph.nodes[node].taker
                if node not in self._wins and (taker_wins or not escapes[node]):
                    self._wins[node] = Win(seat ^ mirrored, turns + 1)
                    waiting.append(node)

    def win_by(self, link: Link) -> Win | None:
        """Who can force a win after `link`, counting that turn too. None for a draw."""
        win = self._wins.get(link.node)
        return win and Win(win.seat ^ link.mirrored, win.turns + 1)

    def line(self, state: State) -> Iterator[BestPickup]:
        """Each turn's best pickup, up to the last turn or the first repeat."""
        seen = set()
        while state not in seen:
            seen.add(state)
            number, mirrored = self._graph.link_from(state)
            node = self._graph.nodes[number]
            if (taker := node.taker) is None or not node.table:
                return
            choices = zip(self._graph.links[number], node.orders, strict=True)
            _, order = max((self._worth(link, taker), order) for link, order in choices)
            hands = under(node.hands, taker, order)
            state = State(hands[::-1] if mirrored else hands)
            yield BestPickup(taker ^ mirrored, order, state)

    def _worth(self, link: Link, seat: int) -> tuple[int, int]:
        """A sort key for the chooser: a quick win is best, then a draw, then a slow loss."""
        if (win := self.win_by(link)) is None:
            return 0, 0
        return (1, -win.turns) if win.seat == seat else (-1, win.turns)
