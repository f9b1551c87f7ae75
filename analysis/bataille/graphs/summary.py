"""A state graph in figures. Seats count from 1."""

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
    """A cycle, with all the states that lead into it."""

    state: str
    """One state of the cycle."""
    period: int
    states: int
    deals: int
    lead_in: int
    """The most turns that any of its states takes to reach the cycle."""


@dataclass(frozen=True)
class GraphSummary:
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
    """The largest basin first."""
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
