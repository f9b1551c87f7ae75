"""The components of a state graph. A state has at most one successor, so each has one cycle or one end."""

from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from bataille.graphs.survey import StateGraph


class Component(NamedTuple):
    layers: list[list[str]]
    """Layer n holds the nodes that are n turns from the cycle or the end. A cycle is in playing order."""
    period: int
    """Turns in the cycle, or 0 if the games end."""

    @property
    def nodes(self) -> list[str]:
        return [node for layer in self.layers for node in layer]


def components(graph: StateGraph) -> Iterator[Component]:
    """In order of their lowest node. Each cycle starts where that node's game enters it."""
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
    return list(nx.dfs_preorder_nodes(graph, start))
