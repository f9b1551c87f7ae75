"""The graph of one game and, if asked, of its basin: all the states that lead into it."""

import json
import logging
from collections.abc import Callable, Iterator
from itertools import islice

from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.games.game import ReversibleGame, turns_from
from bataille.games.setup import game_for, reversible_game_for
from bataille.graphs.survey import GraphBuilder, StateGraph, StatesFound, room_for, too_large
from bataille.notation.reading import read_deal
from bataille.referee.ruling import Limits, Ruling, Verdict
from bataille.words.language import message

_SLOW_BASIN = 10_000
"""Past this many states a basin may take minutes more, so suggest `--depth`."""


def game_graph(
    case: Case,
    *,
    basin: bool = False,
    depth: int | None = None,
    progress: StatesFound | None = None,
    judge: Callable[[Case], Ruling] = Case.ruling,
) -> StateGraph:
    """Node "n" is the state after n turns. The basin's nodes follow, nearest first."""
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
            logging.getLogger("bataille").info(
                message("graph.slow_basin", states=len(builder), depth=turns_back)
            )
    return any(_leading_into(builder, game, layer))


def _leading_into(builder: GraphBuilder, game: ReversibleGame, layer: range) -> Iterator[tuple[State, int]]:
    """Yield (state, node) for each new state that is one turn before a node of the layer."""
    for node in layer:
        # A draw has no state to play backwards from.
        if spelling := builder.spelling(node):
            for before in game.predecessors(read_deal(spelling, builder.rules)):
                if not builder.knows(before):
                    yield before, node
