"""Where the nodes of a state graph go. Play runs clockwise, and inwards."""

from collections import Counter
from itertools import accumulate
from math import pi, sqrt, tau
from typing import NamedTuple

from bataille.graphs.components import Component
from bataille.graphs.survey import StateGraph

CYCLE_RADIUS = 1.0
_MOST_COILS = 6


class Polar(NamedTuple):
    radius: float
    angle: float
    """Clockwise from the top. It grows past a full turn along a spiral."""


def lay_out(graph: StateGraph, part: Component, game: list[str]) -> dict[str, Polar]:
    """`game` lists the nodes of the one game that the graph is about, if there is one."""
    if len(game) == len(part.nodes):
        return _coiled_round_ring(game, part.period) if part.period else _coiled(game)
    if part.period:
        return _with_trees(graph, part.layers[0], tau)
    if len(game) > 2:
        # The gap keeps the end of the game apart from its deal.
        return _with_trees(graph, game, 0.95 * tau)
    return _with_trees(graph, part.layers[0], tau, radius=0)


def _coiled(game: list[str]) -> dict[str, Polar]:
    """A spiral from the outside in, with the states evenly spaced along it."""
    coils = min(max(sqrt(len(game)) / 4, 0.8), _MOST_COILS)
    inner = 0.6 / (1 + coils / 2)
    shares = [turn / max(len(game) - 1, 1) for turn in range(len(game))]
    radii = [sqrt(1 - share * (1 - inner**2)) for share in shares]
    return {
        node: Polar(CYCLE_RADIUS * radius, coils * tau * (1 - radius) / (1 - inner))
        for node, radius in zip(game, radii, strict=True)
    }


def _coiled_round_ring(game: list[str], period: int) -> dict[str, Polar]:
    """The lead-in winds onto the ring, at the ring's own spacing where there is room for that."""
    lead_in = len(game) - period
    places = {node: Polar(CYCLE_RADIUS, tau * turn / period) for turn, node in enumerate(game[lead_in:])}
    sweep = min(max(lead_in * min(tau / period, pi / 6), pi / 12), _MOST_COILS * tau)
    reach = 0.45 + 0.2 * sweep / tau
    for turn, node in enumerate(game[:lead_in]):
        to_go = 1 - turn / lead_in
        places[node] = Polar(CYCLE_RADIUS + reach * to_go**0.8, -sweep * to_go)
    return places


def _with_trees(
    graph: StateGraph, spine: list[str], sweep: float, radius: float = CYCLE_RADIUS
) -> dict[str, Polar]:
    """Put the `spine` nodes on a circle, and the tree that leads into each in a wedge outside it."""
    depth = dict.fromkeys(spine, 0)
    children: dict[str, list[str]] = {}
    outwards = list(spine)
    for node in outwards:
        children[node] = [before for before in graph.predecessors(node) if before not in depth]
        depth |= dict.fromkeys(children[node], depth[node] + 1)
        outwards += children[node]
    leaves: Counter[str] = Counter()
    for node in reversed(outwards):
        leaves[node] = sum(leaves[child] for child in children[node]) or 1

    wedges: dict[str, tuple[float, float]] = {}

    def share_out(start: float, width: float, nodes: list[str], weights: list[float]) -> None:
        scale = width / sum(weights)
        for node, weight, before in zip(nodes, weights, accumulate(weights, initial=0.0), strict=False):
            wedges[node] = start + before * scale, weight * scale

    # A third of the circle is shared evenly, so that bare stretches of the spine stay visible.
    even = sum(leaves[node] for node in spine) / len(spine) / 2
    share_out(0, sweep, spine, [leaves[node] + even for node in spine])
    for node in filter(children.__getitem__, outwards):
        share_out(*wedges[node], children[node], [leaves[child] for child in children[node]])

    deepest = max(depth.values()) or 1
    reach = min(0.4 + 0.2 * deepest, 1.6)
    # The power leaves room for short trees beside a long one.
    return {
        node: Polar(radius + reach * (depth[node] / deepest) ** 0.7, start + width / 2)
        for node, (start, width) in wedges.items()
    }
