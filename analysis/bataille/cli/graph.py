"""This is the command `bataille graph`."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from bataille.api.graph import graph_summary, state_graph
from bataille.cases.options import DealOptions
from bataille.cli import options as shared
from bataille.cli.output import print_json, progress_bar
from bataille.cli.reading import Names, reads_deals
from bataille.graphs.survey import StateGraph
from bataille.reports.text.graph import graph_answer
from bataille.saving import showing_anyway


@reads_deals
def graph(
    deal: shared.DealArgument = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Write the graph (.graphml, .gexf, .dot, .json) or draw it (.svg, .png)."
        ),
    ] = None,
    basin: Annotated[bool, Option("--basin", help="Add every state that leads into the game.")] = False,
    depth: Annotated[int | None, Option(metavar="N", help="Stop --basin this many turns back.")] = None,
    all_deals: Annotated[bool, Option("--all", help="Take every deal of a small --deck, not one.")] = False,
    names: Names = None,
    seed: shared.Seed = None,
    max_turns: shared.MaxTurns = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    rules: shared.Preset = None,
    **options: Unpack[DealOptions],
) -> None:
    """Sum up, export or draw a game as a graph: a node for each state, an edge for each turn.

    With no deal, a shuffled deck is dealt.
    """

    def show(found: StateGraph) -> None:
        summary = graph_summary(found)
        if json:
            print_json(summary.to_json())
        else:
            print(graph_answer(summary, lang))

    with showing_anyway(show), progress_bar() as bar:
        found = state_graph(
            deal or None,
            rules,
            basin=basin,
            depth=depth,
            all_deals=all_deals,
            names=names,
            seed=seed,
            max_turns=max_turns,
            out=out,
            lang=lang,
            progress=bar,
            **options,
        )
    show(found)
