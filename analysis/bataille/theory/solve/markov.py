"""War with a random pickup, as an absorbing Markov chain."""

from collections import Counter
from collections.abc import Callable
from math import lcm
from typing import NamedTuple

import networkx as nx
from sympy import Rational

from bataille.errors import BatailleError
from bataille.theory.solve.equations import Equation, solve_exactly
from bataille.theory.solve.won_tables import HaulGraph, Step


class Expectation(NamedTuple):
    turns: Rational
    wins: tuple[Rational, ...]
    draws: Rational


class Score(NamedTuple):
    """Something that adds up over a game, and whose mean is wanted."""

    at_end: Callable[[int | None], int]
    """Its value for a winner, or for None."""
    each_turn: int = 0
    in_mirror: int = 1
    """Its sign once the two seats are swapped."""


def expectation(graph: HaulGraph, seats: int) -> Expectation:
    """The mean length and the chance of each outcome, over the graph's deals."""
    components = _components(graph)

    def mean(score: Score) -> Rational:
        return _mean(graph, components, score)

    def lead_of(seat: int) -> Score:
        # Unlike a chance of winning, a lead over seat 1 only changes sign in the mirror.
        return Score(lambda winner: (winner == seat) - (winner == 0), in_mirror=-1)

    turns = mean(Score(lambda winner: 0, each_turn=1))
    draws = mean(Score(lambda winner: int(winner is None)))
    leads = [0, *(mean(lead_of(seat)) for seat in range(1, seats))]
    first = (1 - draws - sum(leads)) / seats
    return Expectation(turns, tuple(first + lead for lead in leads), draws)


def _components(graph: HaulGraph) -> list[list[int]]:
    """The strongly connected components, each after all that it leads to."""
    chain: nx.DiGraph[int] = nx.DiGraph()
    chain.add_nodes_from(range(len(graph.hauls)))
    chain.add_edges_from((haul, step.haul) for haul, steps in enumerate(graph.steps) for step in steps)
    condensed = nx.condensation(chain)
    ends = [haul for haul, steps in enumerate(graph.steps) if not steps]
    layers = nx.bfs_layers(chain.reverse(copy=False), ends)
    distance = {haul: turns for turns, layer in enumerate(layers) for haul in layer}
    if len(distance) < len(chain):
        raise BatailleError(
            "some positions cannot reach an end, whatever the shuffles: no mean length exists"
        )
    # Sweeps converge sooner when they start from the hauls nearest to an end.
    return [
        sorted(condensed.nodes[component]["members"], key=distance.__getitem__)
        for component in reversed(list(nx.topological_sort(condensed)))
    ]


def _mean(graph: HaulGraph, components: list[list[int]], score: Score) -> Rational:
    # Fractions stay unreduced, as (numerator, denominator): they run to thousands of digits.
    values: dict[int, tuple[int, int]] = {}

    def folded(steps: Counter[Step]) -> dict[int, int]:
        weights: Counter[int] = Counter()
        for (haul, mirrored), times in steps.items():
            weights[haul] += times * (score.in_mirror if mirrored else 1)
        return {haul: weight for haul, weight in weights.items() if weight}

    def system_of(rows: list[Counter[Step]], places: dict[int, int]) -> tuple[list[Equation], int]:
        """The equations of the hauls in `places`, whose unknowns are scaled to clear what is known."""
        weighed = [folded(steps) for steps in rows]
        denominators = {values[haul][1] for weights in weighed for haul in weights if haul not in places}
        scale = lcm(*denominators)
        factors = {denominator: scale // denominator for denominator in denominators}
        system = []
        for steps, weights in zip(rows, weighed, strict=True):
            known = [(weight, *values[haul]) for haul, weight in weights.items() if haul not in places]
            constant = sum(weight * factors[under] * over for weight, over, under in known)
            unknown = {places[haul]: weight for haul, weight in weights.items() if haul in places}
            system.append(
                Equation(steps.total(), unknown, constant + steps.total() * score.each_turn * scale)
            )
        return system, scale

    if not score.each_turn and not folded(graph.openings):
        return Rational(0)  # Every deal cancels out with its mirror image.
    for members in components:
        if not graph.steps[members[0]]:
            values[members[0]] = score.at_end(graph.hauls[members[0]].taker), 1
            continue
        places = {haul: place for place, haul in enumerate(members)}
        system, scale = system_of([Counter(graph.steps[haul]) for haul in members], places)
        numerators, denominator = solve_exactly(system)
        denominator *= scale
        values |= {
            haul: (numerator, denominator) for haul, numerator in zip(members, numerators, strict=True)
        }
    [opening], scale = system_of([graph.openings], {})
    return Rational(opening.constant, opening.diagonal * scale)
