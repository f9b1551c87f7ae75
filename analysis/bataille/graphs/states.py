"""The graph of a game or of a whole deck, and its components.

States are collected in lists first, in a third of networkx's memory, so that a huge graph is refused in time.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice
from math import comb
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from bataille.cards.deck import Dealing
from bataille.cards.state import State, state_hash
from bataille.cases.case import Case
from bataille.errors import BatailleError
from bataille.formats.options import write_rules
from bataille.games.game import Contest, ReversibleGame, turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for, reversible_game_for
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import Limits, Ruling, Verdict
from bataille.words.language import message
from bataille.words.notices import logger

if TYPE_CHECKING:
    import networkx as nx

StateGraph: TypeAlias = "nx.DiGraph[str]"
StatesFound = Callable[[int], None]
"""Called now and then with the number of states so far."""

MAX_STATES = 1_000_000
MAX_CARDS_HELD = 104 * MAX_STATES
"""The most cards in all the states together. A game of over 104 cards thus gets fewer than `MAX_STATES`."""
DRAWN = 0
"""Stands for "nobody" as a game's winner or a turn's taker, since GraphML has no null."""
_STATES_BETWEEN_REPORTS = 100
_SLOW_BASIN = 10_000
"""Past this many states, finding the rest of `--basin` may take minutes, so suggest `--depth`."""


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
        """The node of a state (None is the draw), added if new. Under rules with chance, it is always new."""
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
        """Move the nodes and edges into a networkx graph, emptying the builder. `known` adds attributes."""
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


def game_graph(
    case: Case,
    *,
    basin: bool = False,
    depth: int | None = None,
    progress: StatesFound | None = None,
    judge: Callable[[Case], Ruling] = Case.ruling,
) -> StateGraph:
    """One game's graph: node "n" is the state after n turns. `basin` adds the states that lead into it."""
    backwards = reversible_game_for(case.rules) if basin else None
    builder = GraphBuilder(case.rules, progress)
    cut = _add_game(builder, case, judge)
    if backwards:
        cut |= _add_basin(builder, backwards, depth, len(case.deal.cards))
    names = json.dumps(case.names, ensure_ascii=False) if case.names else None
    return builder.graph(deals=1, cut=cut, seed=case.seed, title=case.name, names=names)


def _add_game(builder: GraphBuilder, case: Case, judge: Callable[[Case], Ruling]) -> bool:
    """Returns whether `max_turns` cut the game short."""
    most = room_for(cards := len(case.deal.cards))
    budget = min(case.limits.max_turns, most)
    ruling = judge(case._replace(limits=Limits(max_turns=budget)))
    # A game can be proved endless long before its first repeat, which may lie far beyond the budget.
    turns, cut = min(ruling.turns, budget), ruling.verdict is Verdict.UNDECIDED or ruling.turns > budget
    # The last turn of a cycle leads to a state that is already there.
    if (turns if ruling.cycle and not cut else turns + 1) > most:
        raise too_large(message("graph.long_game", most=most), cards, message("graph.try_max_turns"))
    deal = case.deal.without_suits()
    node = builder.add(deal)
    for contest, after in islice(turns_from(game_for(case.rules, case.seed), deal), turns):
        before, node = node, builder.add(after)
        builder.join(before, contest, node)
    return cut


def _add_basin(builder: GraphBuilder, game: ReversibleGame, depth: int | None, cards: int) -> bool:
    """Work backwards from the game, a turn at a time. Returns whether `depth` left any state out."""
    layer, turns_back = range(len(builder)), 0
    while layer and turns_back != depth:
        for before, node in _leading_into(builder, game, layer):
            if len(builder) == room_for(cards):
                size = message("graph.deep_basin", depth=turns_back + 1)
                raise too_large(size, cards, message("graph.try_depth", depth=str(turns_back)))
            builder.join(builder.add(before), game.play_turn(before).contest, node)
        layer, turns_back = range(layer.stop, len(builder)), turns_back + 1
        if depth is None and layer.start <= _SLOW_BASIN < layer.stop:
            logger.info(message("graph.slow_basin", states=len(builder), depth=turns_back))
    return any(_leading_into(builder, game, layer))


def _leading_into(builder: GraphBuilder, game: ReversibleGame, layer: range) -> Iterator[tuple[State, int]]:
    """Yield (state, node) for each new state that is one turn before a node of the layer."""
    for node in layer:
        # A draw has no state to play backwards from.
        if spelling := builder.spelling(node):
            for before in game.predecessors(read_deal(spelling, builder.rules)):
                if not builder.knows(before):
                    yield before, node


def deck_graph(rules: Rules, progress: StatesFound | None = None) -> StateGraph:
    """The graph of every deal of the deck. The deals are its first nodes, in lexicographic order."""
    if rules.random:
        raise BatailleError(message("graph.all_by_chance"))
    dealing = rules.dealing
    in_play = sum(dealing.sizes)
    smaller = message("graph.try_deck", example="'J J Q 2 3 4'" if rules.demand_of else "4x2")
    if (positions := count_positions(rules)) > room_for(in_play):
        states = positions if positions < 10**12 else f"{Decimal(positions):.1e}"
        size = message("graph.large_deck", deck=rules.deck_in_use.name, states=states)
        raise too_large(size, in_play, smaller)
    # sympy is slow to load, so refuse a large deck first.
    from sympy.utilities.iterables import multiset_permutations

    builder, game = GraphBuilder(rules, progress), game_for(rules)
    deals = [dealing.deal(order) for order in multiset_permutations(list(map(int, dealing.cards)), in_play)]
    for deal in deals:
        builder.add(deal)
    for node, deal in enumerate(deals):
        for contest, after in turns_from(game, deal):
            first_new = len(builder)
            before, node = node, builder.add(after)
            builder.join(before, contest, node)
            if node < first_new:
                break
            # Discarded ties and users' variants reach states that `count_positions` does not count.
            if node >= room_for(in_play):
                size = message("graph.long_deck", deck=rules.deck_in_use.name, most=node)
                raise too_large(size, in_play, smaller)
    return builder.graph(deals=len(deals), cut=False)


def count_positions(rules: Rules) -> int:
    """The ways to share out the cards in play, plus one for the draw. Not all need be reachable."""
    cards, seats = sum(rules.dealing.sizes), rules.seats
    if rules.has_leader:
        # Any seat may lead, and the leader holds a card.
        return _count_deals(rules.dealing) * seats * comb(cards + seats - 2, seats - 1)
    return _count_deals(rules.dealing) * comb(cards + seats - 1, seats - 1) + 1


def _count_deals(dealing: Dealing) -> int:
    """Count the distinct deals. Unlike `Dealing.orders`, ignore the order of the cards set aside."""
    if not dealing.aside:
        return dealing.orders
    rows = Counter({0: 1})
    for copies in Counter(dealing.cards).values():
        shorter, rows = rows, Counter()
        for length, ways in shorter.items():
            for used in range(copies + 1):
                rows[length + used] += ways * comb(length + used, used)
    return rows[sum(dealing.sizes)]


class Component(NamedTuple):
    layers: list[list[str]]
    """Layer n holds the nodes that are n turns from the cycle or the end. A cycle is in playing order."""
    period: int
    """Turns in the cycle, or 0 if the games end."""

    @property
    def nodes(self) -> list[str]:
        return [node for layer in self.layers for node in layer]


def components(graph: StateGraph) -> Iterator[Component]:
    """The connected components, by lowest node. A cycle is listed from where that node's game enters it."""
    import networkx as nx

    backwards = graph.reverse(copy=False)
    for nodes in nx.weakly_connected_components(graph):
        path = path_from(graph, min(nodes, key=int))
        entry = next(graph.successors(path[-1]), None)
        cycle = [] if entry is None else path[path.index(entry) :]
        core = cycle or path[-1:]
        # networkx gives the first layer in an order of its own, which changes from run to run.
        _, *behind = (sorted(layer, key=int) for layer in nx.bfs_layers(backwards, core))
        yield Component([core, *behind], len(cycle))


def path_from(graph: StateGraph, start: str) -> list[str]:
    """The nodes that a game visits from `start`, up to its first repeat."""
    import networkx as nx

    return list(nx.dfs_preorder_nodes(graph, start))
