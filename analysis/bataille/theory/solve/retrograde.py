"""Best play in War for two with open hands, where one seat or both choose their pickups."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bataille.cards.state import Hand, State
from bataille.games.game import under
from bataille.theory.solve.won_tables import Link, WonTableGraph


class Win(NamedTuple):
    """`seat` can force a win within `turns`."""

    seat: int
    turns: int


class BestPickup(NamedTuple):
    taker: int
    order: Hand
    after: State


class BestPlay:
    """Retrograde analysis: outcomes spread backwards from the ends of the game, nearest first.

    A taker wins if some order wins, and loses if every order loses. Whatever is never settled is a draw.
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
