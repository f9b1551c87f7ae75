"""State graphs."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from bataille.amounts import whole_number
from bataille.api.notices import log_warnings
from bataille.deals.request import Deal, Request
from bataille.errors import BatailleError
from bataille.formats.options import RuleOptions, dealt_rules
from bataille.games.rules import Rules
from bataille.graphs.one_game import game_graph
from bataille.graphs.summary import GraphSummary, summarise
from bataille.graphs.survey import Room, StateGraph
from bataille.graphs.whole_deck import deck_graph
from bataille.runs.progress import Progress
from bataille.words.language import language


def state_graph(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    basin: bool = False,
    depth: int | None = None,
    all_deals: bool = False,
    seed: int | None = None,
    max_turns: int | None = None,
    out: str | os.PathLike[str] | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> StateGraph:
    """A game as a `networkx.DiGraph`, with a node for each state and an edge for each turn.

    With no deal, one is dealt from `seed`. `basin` adds every state that leads into the game, at most
    `depth` turns back. `all_deals` takes every deal of the deck instead of one. `out` also writes the
    graph, in the format that its extension names, and `lang` is the language of a picture.
    """
    from bataille.reports.graph_files import file_format

    lang = language(lang).code
    request = Request(rules, options, {"max_turns": max_turns}, seed)
    if depth is not None:
        whole_number("--depth", depth, 0)
        if not basin:
            raise BatailleError("--depth says how far back --basin goes, which is not given")
    file = None if out is None else file_format(Path(out), lang)
    room = file.room if file else Room()

    def found(states: int) -> None:
        if progress:
            progress(Progress(done=None, note=f"{states:,} states"))

    if all_deals:
        if basin or (deal, seed, max_turns) != (None, None, None):
            raise BatailleError(
                "--all takes every deal of --deck: drop the deal, --seed, --basin and --max-turns"
            )
        graph = deck_graph(dealt_rules(request.own_rules), room, found)
    else:
        case = request.case(deal)
        log_warnings(case.warnings)
        graph = game_graph(case, basin=basin, depth=depth, room=room, progress=found)
    if file and out:
        file.write(graph, Path(out))
    return graph


def graph_summary(graph: StateGraph) -> GraphSummary:
    """The cycles, basins and longest path of a graph that `state_graph` gave."""
    return summarise(graph)
