"""A game's graph of states, and its summary."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Unpack

from bataille.amounts import whole_number
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.graph.export import graph_path, write_graph
from bataille.commands.terminal import json_or_text, respond
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, read_rules, write_rules
from bataille.formats.results import FORMAT, Shown
from bataille.games.rules import Rules
from bataille.graphs.states import DRAWN, StateGraph, components, deck_graph, game_graph
from bataille.playing.deals import ruling_on
from bataille.runs.progress import Progress
from bataille.saving import keeping
from bataille.telling.result import deck_lines, rule_lines
from bataille.words.language import Language, language, message
from bataille.words.notices import log_warnings

_MOST_CYCLES = 10


@dataclass(frozen=True)
class Basin:
    """A cycle, with all the states that lead into it."""

    state: str
    """One state of the cycle."""
    period: int
    states: int
    deals: int
    lead_in: int
    """The most turns that any of its states takes to reach the cycle."""


@dataclass(frozen=True)
class GraphSummary(Shown):
    rules: Rules
    seed: int | None
    cut: bool
    """Whether `depth` or `max_turns` left states out."""
    states: int
    edges: int
    equal: int
    """States in which all hands are the same size."""
    components: int
    deals: int
    wins: tuple[int, ...]
    """Deals won by each seat."""
    draws: int
    endless: int
    cycles: tuple[Basin, ...]
    """Sorted by their number of states, largest first."""
    longest_path: int
    """The most turns that can be played without repeating a state."""
    longest_from: str
    name: str | None = None
    names: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        lists = {"wins": list(self.wins), "cycles": list(map(asdict, self.cycles))}
        fields = vars(self) | {"rules": write_rules(self.rules), "names": list(self.names)} | lists
        return {"format": FORMAT} | {
            key: value for key, value in fields.items() if value or key not in ("name", "names")
        }

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        if self.name:
            yield self.name
        yield words.say("graph.size", states=self.states, edges=self.edges, equal=self.equal)
        yield from self._one_game(words) if self.deals == 1 else self._whole_deck(words)
        # The longest path of a single game would only repeat its length, so it is left out.
        if self.longest_path < self.states - 1:
            yield words.say("graph.longest", n=self.longest_path, state=words.cards(self.longest_from))
        if self.cut:
            yield words.say("graph.was_cut")
        if self.seed is not None:
            yield words.say("graph.chance" if self.rules.random else "graph.seed", seed=str(self.seed))
        was_dealt = self.deals > 1 or (self.seed is not None and not self.rules.random)
        yield from (deck_lines if was_dealt else rule_lines)(self.rules, lang)

    def _one_game(self, words: Language) -> Iterator[str]:
        if self.cycles:
            yield words.say("graph.is_endless", n=self.cycles[0].period)
        elif any(self.wins) and self.names:
            yield words.say("graph.is_won_by", who=words.players(0, self.names)[self.wins.index(1)])
        elif any(self.wins):
            yield words.say("graph.is_won", n=self.wins.index(1) + 1)
        else:
            yield words.say("graph.is_drawn" if self.draws else "graph.is_undecided")

    def _whole_deck(self, words: Language) -> Iterator[str]:
        wins = [words.say("graph.won_by", n=won, seat=seat) for seat, won in enumerate(self.wins, start=1)]
        yield words.say(
            "graph.fates", n=self.deals, wins=", ".join(wins), draws=self.draws, endless=self.endless
        )
        yield words.say("graph.parts", n=self.components, cycles=len(self.cycles))
        for cycle in self.cycles[:_MOST_CYCLES]:
            yield words.say("graph.basin", **vars(cycle) | {"state": words.cards(cycle.state)})
        if len(self.cycles) > _MOST_CYCLES:
            yield words.say("graph.more", n=len(self.cycles) - _MOST_CYCLES)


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
    # Read the graph's attributes from its first node, since some file formats keep only that copy.
    about = graph.nodes["0"]
    rules = read_rules(json.loads(about["rules"]))
    won: Counter[int | None] = Counter()
    cycles, paths = [], []
    for part in components(graph):
        nodes, core, lead_in = part.nodes, graph.nodes[part.layers[0][0]], len(part.layers) - 1
        deals = sum(int(node) < about["deals"] for node in nodes)
        if part.period:
            cycles.append(Basin(core["state"], part.period, len(nodes), deals, lead_in))
        else:
            won[core.get("winner")] += deals
        paths.append((lead_in + max(part.period - 1, 0), part.layers[-1][0]))
    longest, start = max(paths, key=lambda path: path[0])
    return GraphSummary(
        rules=rules,
        seed=about.get("seed"),
        cut=about["cut"],
        states=len(graph),
        edges=graph.number_of_edges(),
        equal=sum(node["equal"] for node in graph.nodes.values()),
        components=len(paths),
        deals=about["deals"],
        wins=tuple(won[seat + 1] for seat in range(rules.seats)),
        draws=won[DRAWN],
        endless=sum(cycle.deals for cycle in cycles),
        cycles=tuple(sorted(cycles, key=lambda cycle: -cycle.states)),
        longest_path=longest,
        longest_from=graph.nodes[start]["state"],
        name=about.get("title"),
        names=tuple(json.loads(about.get("names", "[]"))),
    )


@command(
    state_graph,
    out=Help("FILE", "Write the graph (.graphml, .gexf, .dot, .json) or draw it (.svg, .png, .pdf)."),
    basin="Add every state that leads into the game.",
    depth=Help("N", "Stop --basin this many turns back."),
    all_deals="Take every deal of a small --deck, not one.",
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Sum up, export or draw a game as a graph: a node for each state, an edge for each turn.

    With no deal, a shuffled deck is dealt.
    """
    show = json_or_text(json, GraphSummary._lines, lang)
    respond(state_graph, asked, lambda graph: show(graph_summary(graph)))
