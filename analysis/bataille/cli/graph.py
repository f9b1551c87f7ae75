from bataille.api.graph import graph_summary, state_graph
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import json_or_text, respond
from bataille.reports.text.graph import graph_answer


@command(
    state_graph,
    out=Help("FILE", "Write the graph (.graphml, .gexf, .dot, .json) or draw it (.svg, .png)."),
    basin="Add every state that leads into the game.",
    depth=Help("N", "Stop --basin this many turns back."),
    all_deals="Take every deal of a small --deck, not one.",
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Sum up, export or draw a game as a graph: a node for each state, an edge for each turn.

    With no deal, a shuffled deck is dealt.
    """
    show = json_or_text(json, graph_answer, lang)
    respond(state_graph, asked, lambda graph: show(graph_summary(graph)))
