"""A summary gives a state graph in figures. Seats count from 1 in it."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from bataille.formats.results import FORMAT
from bataille.formats.written_rules import read_rules, write_rules
from bataille.games.rules import Rules
from bataille.graphs.survey import DRAWN, StateGraph


@dataclass(frozen=True)
class Basin:
    """A basin is a cycle together with all the states that lead into it."""

    state: str
    """The cycle is identified by this one of its states."""
    period: int
    states: int
    deals: int
    lead_in: int
    """No state of the basin takes more turns than this to reach the cycle."""


@dataclass(frozen=True)
class GraphSummary:
    rules: Rules
    seed: int | None
    cut: bool
    """This is True if `depth` or `max_turns` left states out of the graph."""
    states: int
    edges: int
    equal: int
    """In this many states, all the hands are the same size."""
    components: int
    deals: int
    wins: tuple[int, ...]
    """This counts the deals won by each seat, starting with seat 1."""
    draws: int
    endless: int
    cycles: tuple[Basin, ...]
    """Each cycle is listed with the states that lead into it, the cycle with the most states first."""
    longest_path: int
    """This is the most turns that can be played without meeting a state twice."""
    longest_from: str
    """The longest path of the graph starts from this state."""
    name: str | None = None
    names: tuple[str, ...] = ()
    """The players' names, like the deal's name, are in the JSON only if the deal has them."""

    def to_json(self) -> dict[str, Any]:
        lists = {"wins": list(self.wins), "cycles": list(map(asdict, self.cycles))}
        fields = vars(self) | {"rules": write_rules(self.rules), "names": list(self.names)} | lists
        return {"format": FORMAT} | {
            key: value for key, value in fields.items() if value or key not in ("name", "names")
        }


def summarise(graph: StateGraph) -> GraphSummary:
    from bataille.graphs.components import components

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
