import random
from fractions import Fraction

import pytest

from bataille.commands.solve import markov as equations
from bataille.commands.solve.markov import Equation, Fractions, by_elimination, by_expansion, solve_exactly


def leaky_ring(size, constant_bits, seed):
    """Signed weights, as in a folded chain, and a way out from every third row."""
    draw = random.Random(seed)
    system = []
    for row in range(size):
        weights = {draw.randrange(size): draw.choice([-3, -1, 1, 2]), (row + 1) % size: 1}
        diagonal = sum(map(abs, weights.values())) + (row % 3 == 0)
        system.append(Equation(diagonal, weights, draw.randint(-(2**constant_bits), 2**constant_bits)))
    return system


def fractions(solution):
    return [Fraction(numerator, solution.denominator) for numerator in solution.numerators]


@pytest.mark.parametrize(("size", "constant_bits"), [(2, 1), (30, 32), (100, 3), (40, 900)])
def test_expansion_agrees_with_elimination(size, constant_bits):
    system = leaky_ring(size, constant_bits, seed=size)
    assert fractions(by_expansion(system)) == fractions(by_elimination(system))


def test_a_state_that_leads_back_to_itself():
    assert fractions(solve_exactly([Equation(3, {0: 1}, 3)])) == [Fraction(3, 2)]


def test_the_check_refuses_a_solution_that_is_barely_wrong():
    system = leaky_ring(30, 8, seed=1)
    numerators, denominator = by_elimination(system)
    assert Fractions(numerators, denominator).satisfies(system)
    assert not Fractions([*numerators[:-1], numerators[-1] + 1], denominator).satisfies(system)


def test_fractions_that_were_recognised_wrongly_are_not_given_out(monkeypatch):
    system = leaky_ring(30, 8, seed=1)
    right, recognised, wrong = by_elimination(system), equations._recognised, [Fractions([1] * 30, 3)]
    monkeypatch.setattr(
        equations, "_recognised", lambda *digits: wrong.pop() if wrong else recognised(*digits)
    )
    assert fractions(by_expansion(system)) == fractions(right)
