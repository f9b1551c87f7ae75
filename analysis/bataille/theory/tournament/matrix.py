"""Zero-sum games given by a table of payoffs, solved exactly."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import Matrix, Rational, ones
from sympy.solvers.simplex import linprog


class Minimax(NamedTuple):
    value: Rational
    """What the row player can secure, and the column player can hold them to."""
    rows: tuple[Rational, ...]
    columns: tuple[Rational, ...]


def solve_matrix(payoffs: Sequence[Sequence[Rational]]) -> Minimax:
    """The value and one equilibrium. The payoffs are the row player's."""
    table = Matrix(payoffs)
    rows, columns = _safest_columns(-table.T), _safest_columns(table)
    secured, conceded = min(rows.T * table), max(table * columns)
    # sympy's simplex can be wrong without saying so. Two mixes that meet at one value prove each other.
    if secured != conceded or any(min(mix) < 0 or sum(mix) != 1 for mix in (rows, columns)):
        raise ArithmeticError(f"sympy's simplex gave no equilibrium for {table.tolist()}")
    return Minimax(secured, tuple(rows), tuple(columns))


def _safest_columns(table: Matrix) -> Matrix:
    """The mix of columns that concedes least.

    With every payoff above zero, the program needs no equality and no free variable, which sympy
    gets wrong, and starts from a feasible point.
    """
    raised = table + ones(*table.shape) * (1 - min(table))
    _, weights = linprog(-ones(1, table.cols), raised, ones(table.rows, 1))
    return Matrix(weights) / sum(weights)
