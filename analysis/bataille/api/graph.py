"""These functions build a game's graph of states, and sum it up."""

import os
from collections.abc import Callable, Sequence
from typing import Unpack

from bataille.amounts import whole_number
from bataille.api.notices import log_warnings
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.explore.check.single import ruling_on
from bataille.formats.options import dealt_rules
from bataille.games.rules import Rules
from bataille.graphs.one_game import game_graph
from bataille.graphs.summary import GraphSummary, summarise
from bataille.graphs.survey import StateGraph
from bataille.graphs.whole_deck import deck_graph
from bataille.reports.graph_files import graph_path, write_graph
from bataille.runs.progress import Progress
from bataille.saving import keeping
from bataille.words.language import language, message


def state_graph(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    basin: bool = False,
    depth: int | None = None,
    all_deals: bool = False,
    names: str | Sequence[str] | None = None,
    seed: int | None = None,
    max_turns: int | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> StateGraph:
    """Build a game as a `networkx.DiGraph`, with a node for each state and an edge for each turn.

    With no deal, one is dealt from `seed`. `basin` adds every state that leads into the game, at most `depth`
    turns back. `all_deals` takes every deal of the deck instead of one. `out` also writes the graph, in the
    format that its extension names, and `lang` is the language of a picture.
    """
    lang = language(lang).code
    request = Request(rules, options, {"max_turns": max_turns}, seed, names, takes_variants=True)
    if depth is not None:
        depth = whole_number("--depth", depth, 0)
        if not basin:
            raise BatailleError(message("graph.depth_alone"))
    path = None if out is None else graph_path(out)

    def found(states: int) -> None:
        if progress:
            progress(Progress(done=None, note=message("graph.states", n=states)))

    if all_deals:
        if basin or any(given is not None for given in (deal, names, seed, max_turns)):
            raise BatailleError(message("graph.all_alone"))
        graph = deck_graph(dealt_rules(request.own_rules), found)
    else:
        case = request.case(deal)
        log_warnings(case.warnings)
        graph = game_graph(case, basin=basin, depth=depth, progress=found, judge=ruling_on)
    if path:
        with keeping(graph):
            write_graph(graph, path, lang)
    return graph


def graph_summary(graph: StateGraph) -> GraphSummary:
    """Find the cycles, basins and longest path of a graph that `state_graph` gave."""
    return summarise(graph)
