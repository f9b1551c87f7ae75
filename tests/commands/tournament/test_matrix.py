import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational as R

from bataille.commands.tournament.cells import solve_matrix


@pytest.mark.parametrize(
    ("payoffs", "value", "rows", "columns"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], 0, [R(1, 3)] * 3, [R(1, 3)] * 3),
        ([[-2, 3], [3, -4]], R(1, 12), [R(7, 12), R(5, 12)], [R(7, 12), R(5, 12)]),
        ([[3, -1], [0, 1]], R(3, 5), [R(1, 5), R(4, 5)], [R(2, 5), R(3, 5)]),
        ([[4, 2, 5], [1, 0, 9]], 2, [1, 0], [0, 1, 0]),
        ([[-7]], -7, [1], [1]),
    ],
    ids=["rock-paper-scissors", "odd-or-even", "lopsided", "saddle point", "no choice"],
)
def test_games_with_one_equilibrium(payoffs, value, rows, columns):
    assert solve_matrix(payoffs) == (value, tuple(rows), tuple(columns))


@pytest.mark.parametrize(
    ("payoffs", "value"),
    [
        ([[0, 1, -1, 0, 1, -1], [1, -1, 0, 0, 1, -1]], -1),
        ([[0, 0], [0, 0]], 0),
        ([[1, -1, 1], [1, -1, 1], [-1, 1, -1]], 0),
        ([[2, 5, 3]], 2),
        ([[2], [5], [3]], 5),
    ],
    ids=["fools lpmax", "all zero", "repeated strategies", "one row", "one column"],
)
def test_degenerate_games(payoffs, value):
    assert solve_matrix(payoffs).value == value


@settings(max_examples=60)
@given(
    st.integers(1, 6).flatmap(
        lambda n: st.lists(st.tuples(*[st.integers(-1, 1)] * n), min_size=1, max_size=6)
    )
)
def test_neither_player_gains_by_leaving_the_equilibrium(payoffs):
    value, rows, columns = solve_matrix(payoffs)

    def against(mix, lines):
        return [sum(share * payoff for share, payoff in zip(mix, line, strict=True)) for line in lines]

    assert max(against(columns, payoffs)) == value == min(against(rows, zip(*payoffs, strict=True)))


def test_a_wrong_answer_of_the_simplex_is_caught(monkeypatch):
    monkeypatch.setattr("bataille.commands.tournament.cells.linprog", lambda *program: (0, [1, 0]))
    with pytest.raises(ArithmeticError):
        solve_matrix([[1, -1], [-1, 1]])
