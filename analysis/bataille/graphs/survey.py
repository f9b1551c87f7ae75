"""Collecting the states of a graph.

This takes about a third of networkx's memory, so a graph that is too large is refused before it is built.
"""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from bataille.cards.state import State
from bataille.errors import BatailleError
from bataille.formats.written_rules import write_rules
from bataille.games.game import Contest
from bataille.games.rules import Rules
from bataille.notation.spelling import write_deal
from bataille.referee.hashing import state_hash
from bataille.words.language import message

if TYPE_CHECKING:
    import networkx as nx

StateGraph: TypeAlias = "nx.DiGraph[str]"
StatesFound = Callable[[int], None]
"""Called now and then with the number of states so far."""

MAX_STATES = 1_000_000
MAX_CARDS_HELD = 104 * MAX_STATES
"""Summed over all states, so a game of more than two decks gets fewer states."""
DRAWN = 0
"""The winner of a draw, and the taker of a turn that nobody takes: GraphML has no null."""
_STATES_BETWEEN_REPORTS = 100


def room_for(cards: int) -> int:
    """The most states that a graph may have, with this many cards in each."""
    return min(MAX_STATES, MAX_CARDS_HELD // cards)


def too_large(size: str, cards: int, way_forward: str) -> BatailleError:
    key = "graph.limit" if room_for(cards) == MAX_STATES else "graph.limit_for_cards"
    return BatailleError(message(key, size=size, most=room_for(cards), cards=cards, way_forward=way_forward))


class _Node(NamedTuple):
    state: str
    hash: str
    equal: bool
    winner: int | None


class _Edge(NamedTuple):
    before: int
    after: int
    taker: int
    cards: int
    wars: int


class GraphBuilder:
    """Nodes are numbered from 0, in the order in which they are added."""

    def __init__(self, rules: Rules, progress: StatesFound | None = None) -> None:
        self.rules = rules
        self._progress = progress
        self._nodes: list[_Node] = []
        self._edges: list[_Edge] = []
        self._numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def spelling(self, node: int) -> str:
        return self._nodes[node].state

    def knows(self, state: State) -> bool:
        return write_deal(state, self.rules) in self._numbers

    def add(self, state: State | None) -> int:
        """The node of a state, or of the draw (None), added if new. With chance, every visit is new."""
        spelling = "" if state is None else write_deal(state, self.rules)
        if spelling in self._numbers and not self.rules.random:
            return self._numbers[spelling]
        self._numbers[spelling] = node = len(self)
        if state is None:
            self._nodes.append(_Node("", "", False, DRAWN))
        else:
            winner = state.holders[0] + 1 if state.over else None
            self._nodes.append(_Node(spelling, state_hash(state), len(set(state.sizes)) == 1, winner))
        if self._progress and node % _STATES_BETWEEN_REPORTS == 0:
            self._progress(node)
        return node

    def join(self, before: int, contest: Contest, after: int) -> None:
        taker = DRAWN if contest.taker is None else contest.taker + 1
        self._edges.append(_Edge(before, after, taker, contest.cards, contest.wars))

    def graph(self, *, deals: int, cut: bool, **known: object) -> StateGraph:
        """Move everything into a networkx graph, leaving this empty. `known` adds graph attributes."""
        import networkx as nx

        about = {"rules": json.dumps(write_rules(self.rules), ensure_ascii=False), "deals": deals, "cut": cut}
        graph: StateGraph = nx.DiGraph()
        graph.graph.update(about | {name: value for name, value in known.items() if value is not None})
        # Nodes are named by text, since numbers do not come back unchanged from all four file formats.
        names = list(map(str, range(len(self))))
        self._numbers.clear()
        for name, node in zip(names, self._nodes, strict=True):
            graph.add_node(name, state=node.state, hash=node.hash, equal=node.equal)
            if node.winner is not None:
                graph.nodes[name]["winner"] = node.winner
        self._nodes.clear()
        for edge in self._edges:
            graph.add_edge(
                names[edge.before], names[edge.after], taker=edge.taker, cards=edge.cards, wars=edge.wars
            )
        self._edges.clear()
        # GEXF and DOT drop a graph's own attributes, so the first node carries a copy of them.
        graph.nodes[names[0]].update(graph.graph)
        return graph
