"""Exact solutions of the linear equations of an absorbing Markov chain.

Elimination fills a sparse system with huge fractions. So a large system is solved digit by digit instead,
until the fractions can be recognised. They are then checked against every equation.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

if TYPE_CHECKING:
    from bataille.kernels.long_division import Integers

MOST_ELIMINATED = 60
"""Up to this many unknowns, elimination takes less time than loading a kernel."""
_GUARD_BITS = 32
"""The last bits of an approximation, which may be wrong."""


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
    import numpy as np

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
    import numpy as np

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
