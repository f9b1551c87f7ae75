"""War with shuffled pickups is an absorbing Markov chain, whose means can be found exactly.

The means solve a linear system, which Gaussian elimination would fill with huge fractions. So a large system
is solved digit by digit until the exact fractions can be guessed, and those are checked in every equation.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx
import numpy as np
from sympy import ZZ, Rational
from sympy.polys.matrices import DomainMatrix

from bataille.commands.solve.won_tables import Link, WonTableGraph
from bataille.errors import BatailleError
from bataille.words.language import message

if TYPE_CHECKING:
    from bataille.kernels.long_division import Integers

MOST_ELIMINATED = 60
"""Up to this many unknowns, elimination takes less time than loading a kernel."""
_GUARD_BITS = 32
"""How many of an approximation's last bits may be wrong."""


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
    """What the quantity is multiplied by if the two seats swap: 1 for a length, −1 for a seat's lead."""


def expectation(graph: WonTableGraph, seats: int) -> Expectation:
    components = _components(graph)

    def mean(quantity: Quantity) -> Rational:
        return _mean(graph, components, quantity)

    def lead_of(seat: int) -> Quantity:
        # Solve for P(`seat` wins) − P(first seat wins), not for P(`seat` wins). Swapping two players only
        # changes the sign of this difference, so a state and its mirror image can share one unknown.
        return Quantity(lambda winner: (winner == seat) - (winner == 0), in_mirror=-1)

    turns = mean(Quantity(lambda winner: 0, each_turn=1))
    draws = mean(Quantity(lambda winner: int(winner is None)))
    leads = [0, *(mean(lead_of(seat)) for seat in range(1, seats))]
    first = (1 - draws - sum(leads)) / seats
    return Expectation(turns, tuple(first + lead for lead in leads), draws)


def _components(graph: WonTableGraph) -> list[list[int]]:
    """The strongly connected components, ordered so that each depends only on earlier ones."""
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
    # Each solved node's value as (numerator, denominator), unreduced since reducing huge numbers is slow.
    values: dict[int, tuple[int, int]] = {}

    def net_weights(links: Counter[Link]) -> dict[int, int]:
        weights: Counter[int] = Counter()
        for (node, mirrored), times in links.items():
            weights[node] += times * (quantity.in_mirror if mirrored else 1)
        return {node: weight for node, weight in weights.items() if weight}

    def system_of(rows: list[Counter[Link]], places: dict[int, int]) -> tuple[list[Equation], int]:
        """One component's equations, and the common denominator by which their unknowns are multiplied."""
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
        return Rational(0)  # Each deal's mirror image is also a deal, so the seats' leads cancel.
    for members in components:
        if not graph.links[members[0]]:
            values[members[0]] = quantity.at_end(graph.nodes[members[0]].taker), 1
            continue
        places = {node: place for place, node in enumerate(members)}
        system, scale = system_of([Counter(graph.links[node]) for node in members], places)
        numerators, denominator = solve_exactly(system)
        denominator *= scale
        values |= {node: (over, denominator) for node, over in zip(members, numerators, strict=True)}
    [opening], scale = system_of([graph.openings], {})
    return Rational(opening.constant, opening.diagonal * scale)


class Equation(NamedTuple):
    """diagonal · x[i] = constant + Σ weights[j] · x[j]"""

    diagonal: int
    weights: dict[int, int]
    constant: int


class Fractions(NamedTuple):
    numerators: list[int]
    denominator: int

    def satisfies(self, system: Sequence[Equation]) -> bool:
        values = self.numerators
        return all(
            diagonal * value - sum(weight * values[place] for place, weight in weights.items())
            == constant * self.denominator
            for value, (diagonal, weights, constant) in zip(values, system, strict=True)
        )


def solve_exactly(system: Sequence[Equation]) -> Fractions:
    if len(system) == 1:
        [(diagonal, weights, constant)] = system
        return Fractions([constant], diagonal - weights.get(0, 0))
    if len(system) <= MOST_ELIMINATED:
        return by_elimination(system)
    return by_expansion(system)


def by_elimination(system: Sequence[Equation]) -> Fractions:
    size = len(system)
    rows = [[-equation.weights.get(place, 0) for place in range(size)] for equation in system]
    for place, equation in enumerate(system):
        rows[place][place] += equation.diagonal
    constants = DomainMatrix.from_list([[equation.constant] for equation in system], ZZ)
    numerators, denominator = DomainMatrix.from_list(rows, ZZ).solve_den(constants)
    return Fractions(list(map(int, numerators.to_list_flat())), int(denominator))


def by_expansion(system: Sequence[Equation]) -> Fractions:
    guesses = (_recognised(scaled, bits) for scaled, bits in _expansions(system))
    return next(guess for guess in guesses if guess and guess.satisfies(system))


def _expansions(system: Sequence[Equation]) -> Iterator[tuple[Iterator[int], int]]:
    """Ever closer approximations, each as (the unknowns times 2**bits, bits)."""
    from bataille.kernels.long_division import DIGIT_BITS, next_digits

    matrix = (
        np.array([equation.diagonal for equation in system], np.int64),
        np.array(list(accumulate((len(equation.weights) for equation in system), initial=0)), np.uint32),
        np.array([place for equation in system for place in equation.weights], np.uint32),
        np.array([weight for equation in system for weight in equation.weights.values()], np.int64),
    )
    whole = max(equation.constant.bit_length() for equation in system) // DIGIT_BITS + 1
    written = b"".join(abs(equation.constant).to_bytes(whole * DIGIT_BITS // 8) for equation in system)
    constants = np.frombuffer(written, ">u4").reshape(len(system), whole)
    signs = np.array([-1 if equation.constant < 0 else 1 for equation in system], np.int64)

    remainder, estimate = np.zeros(len(system), np.int64), np.empty(len(system))
    digits: list[Integers] = []
    places = 8
    while True:
        while len(digits) < whole + places:
            remainder <<= DIGIT_BITS
            if len(digits) < whole:
                remainder += signs * constants[:, len(digits)]
            digits.append(np.empty_like(remainder))
            next_digits(*matrix, remainder, estimate, digits[-1])
        yield _joined(digits), places * DIGIT_BITS
        places += places // 4


def _joined(digits: "list[Integers]") -> Iterator[int]:
    """Join each unknown's digits into an integer, carrying any digit that is negative or too large."""
    from bataille.kernels.long_division import DIGIT_BITS

    carried = np.empty((len(digits[0]), len(digits)), ">u4")
    carry = np.zeros_like(digits[0])
    for place in reversed(range(len(digits))):
        carry, carried[:, place] = np.divmod(carry + digits[place], 1 << DIGIT_BITS)
    for top, rest in zip(carry.tolist(), carried, strict=True):
        yield (top << len(digits) * DIGIT_BITS) + int.from_bytes(rest.tobytes())


def _recognised(scaled: Iterator[int], bits: int) -> Fractions | None:
    """Guess the exact fractions from their approximations. None if more bits are needed."""
    unit, largest = 1 << bits, 1 << bits // 2 - _GUARD_BITS
    denominator = 1
    found = []
    for value in scaled:
        product = value * denominator
        if min(product & unit - 1, -product & unit - 1) > denominator << _GUARD_BITS:
            missing = Fraction(product & unit - 1, unit).limit_denominator(largest).denominator
            product, denominator = product * missing, denominator * missing
            if denominator > largest:
                return None
        found.append((product + unit // 2 >> bits, denominator))
    return Fractions([numerator * (denominator // own) for numerator, own in found], denominator)
