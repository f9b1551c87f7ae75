"""War with shuffled pickups is an absorbing Markov chain, whose means can be found exactly."""

from collections import Counter
from collections.abc import Callable
from math import lcm
from typing import NamedTuple

import networkx as nx
from sympy import Rational

from bataille.errors import BatailleError
from bataille.theory.solve.equations import Equation, solve_exactly
from bataille.theory.solve.won_tables import Link, WonTableGraph
from bataille.words.language import message


class Expectation(NamedTuple):
    turns: Rational
    wins: tuple[Rational, ...]
    draws: Rational


class Quantity(NamedTuple):
    """A number that adds up over a game, such as its length."""

    at_end: Callable[[int | None], int]
    """What the end of the game adds, given the winning seat or None for a draw."""
    each_turn: int = 0
    in_mirror: int = 1
    """The factor when the two seats are swapped: 1 for a length, −1 for a seat's advantage."""


def expectation(graph: WonTableGraph, seats: int) -> Expectation:
    components = _components(graph)

    def mean(quantity: Quantity) -> Rational:
        return _mean(graph, components, quantity)

    def lead_of(seat: int) -> Quantity:
        # Solve for a seat's wins minus seat 1's: swapping two seats only changes the sign of that.
        return Quantity(lambda winner: (winner == seat) - (winner == 0), in_mirror=-1)

    turns = mean(Quantity(lambda winner: 0, each_turn=1))
    draws = mean(Quantity(lambda winner: int(winner is None)))
    leads = [0, *(mean(lead_of(seat)) for seat in range(1, seats))]
    first = (1 - draws - sum(leads)) / seats
    return Expectation(turns, tuple(first + lead for lead in leads), draws)


def _components(graph: WonTableGraph) -> list[list[int]]:
    """The strongly connected components, each after all those that it leads to."""
    chain: nx.DiGraph[int] = nx.DiGraph()
    chain.add_nodes_from(range(len(graph.nodes)))
    chain.add_edges_from((node, link.node) for node, links in enumerate(graph.links) for link in links)
    condensed = nx.condensation(chain)
    ends = [node for node, links in enumerate(graph.links) if not links]
    layers = nx.bfs_layers(chain.reverse(copy=False), ends)
    distance = {node: turns for turns, layer in enumerate(layers) for node in layer}
    if len(distance) < len(chain):
        raise BatailleError(message("solve.no_end"))
    # The iterative solver converges sooner if it starts from the nodes that are nearest to an end.
    return [
        sorted(condensed.nodes[component]["members"], key=distance.__getitem__)
        for component in reversed(list(nx.topological_sort(condensed)))
    ]


def _mean(graph: WonTableGraph, components: list[list[int]], quantity: Quantity) -> Rational:
    # Unreduced (numerator, denominator) pairs, since reducing thousands of digits is slow.
    values: dict[int, tuple[int, int]] = {}

    def net_weights(links: Counter[Link]) -> dict[int, int]:
        weights: Counter[int] = Counter()
        for (node, mirrored), times in links.items():
            weights[node] += times * (quantity.in_mirror if mirrored else 1)
        return {node: weight for node, weight in weights.items() if weight}

    def system_of(rows: list[Counter[Link]], places: dict[int, int]) -> tuple[list[Equation], int]:
        """One component's equations, and the scale that makes the values already solved integers."""
        weighed = [net_weights(links) for links in rows]
        denominators = {values[node][1] for weights in weighed for node in weights if node not in places}
        scale = lcm(*denominators)
        factors = {denominator: scale // denominator for denominator in denominators}
        system = []
        for links, weights in zip(rows, weighed, strict=True):
            known = [(weight, *values[node]) for node, weight in weights.items() if node not in places]
            constant = sum(weight * factors[under] * over for weight, over, under in known)
            unknown = {places[node]: weight for node, weight in weights.items() if node in places}
            system.append(
                Equation(links.total(), unknown, constant + links.total() * quantity.each_turn * scale)
            )
        return system, scale

    if not quantity.each_turn and not net_weights(graph.openings):
        return Rational(0)  # No seat has an advantage, since swapping hands gives another deal.
    for members in components:
        if not graph.links[members[0]]:
            values[members[0]] = quantity.at_end(graph.nodes[members[0]].taker), 1
            continue
        places = {node: place for place, node in enumerate(members)}
        system, scale = system_of([Counter(graph.links[node]) for node in members], places)
        numerators, denominator = solve_exactly(system)
        denominator *= scale
        values |= {
            node: (numerator, denominator) for node, numerator in zip(members, numerators, strict=True)
        }
    [opening], scale = system_of([graph.openings], {})
    return Rational(opening.constant, opening.diagonal * scale)
