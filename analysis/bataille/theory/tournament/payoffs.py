"""Playing every strategy against every other on the same deals, and solving the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from sympy import Matrix, Rational, ones
from sympy.solvers.simplex import linprog

from bataille.explore.sampler import Batch, Sampler, tallied
from bataille.games.rules import Rules
from bataille.kernels.compiling import Array
from bataille.kernels.deals import UNDECIDED
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.theory.estimates import Estimate, mean_of
from bataille.theory.tournament.answer import Standings, Tournament
from bataille.theory.tournament.cells import Cell, batch_size, cell_of, cell_outcomes
from bataille.theory.tournament.strategies import Entrant


@dataclass(frozen=True)
class Scores:
    """Seat 1's payoffs in each cell (a pair of strategies), summed over the deals.

    Cells share their deals, so they are correlated. `products` gives their covariances, and so the true error
    of any sum or difference of cells.
    """

    deals: int
    totals: Array
    products: Array
    undecided: int

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    def mean(self, weights: Array, divisor: int = 1, claims: int = 1) -> Estimate:
        """A weighted sum of cells. The interval is widened so that `claims` of them all hold at 95%."""
        mean = mean_of(self.deals, int(weights @ self.totals), int(weights @ self.products @ weights))
        assert mean is not None
        quantile = NormalDist().inv_cdf
        margin = (mean.high - mean.value) * quantile(0.025 / claims) / quantile(0.025)
        return Estimate(
            *(bound / divisor for bound in (mean.value, mean.value - margin, mean.value + margin))
        )


def play_tournament(
    rules: Rules, entrants: dict[str, Entrant], deals: int, limits: Limits, seed: int, run_options: RunOptions
) -> Tournament:
    strategies = tuple(entrants)
    cells = [cell_of(rules, *pair) for pair in product(entrants.values(), repeat=2)]
    sampler = Sampler(rules, limits, seed, always_seeded=True, batch_size=batch_size(cells))
    twins = [cells.index(cell) for cell in cells]
    scores = tallied(sampler, partial(_play, cells, twins), deals, run_options)

    # `first[i, j]` weighs the cells to give seat 1's payoff for strategy i against j. `second` is seat 2's.
    first = np.eye(len(cells), dtype=np.int64).reshape(len(strategies), len(strategies), -1)
    second = -first.transpose(1, 0, 2)
    solved = solve_matrix([[Rational(int(total), deals) for total in row] for row in first @ scores.totals])
    # A game's value never falls when a payoff rises, so the tables of lower and upper bounds bound it.
    bounds = [[scores.mean(cell, claims=len(cells)) for cell in row] for row in first]
    low = solve_matrix([[Rational(cell.low) for cell in row] for row in bounds]).value
    high = solve_matrix([[Rational(cell.high) for cell in row] for row in bounds]).value

    def named(mix: tuple[Rational, ...]) -> dict[str, float]:
        return {name: float(share) for name, share in zip(strategies, mix, strict=True) if share}

    return Tournament(
        rules=rules,
        strategies=strategies,
        deals=deals,
        seed=seed,
        turns=limits.turns,
        undecided=scores.undecided,
        seats=(_standings(scores, strategies, first), _standings(scores, strategies, second)),
        overall=_standings(scores, strategies, first + second, games=2),
        value=Estimate(float(solved.value), float(low), float(high)),
        equilibrium=(named(solved.rows), named(solved.columns)),
    )


def _play(cells: list[Cell], twins: list[int], batch: Batch) -> Scores:
    """`twins[i]` is the first cell that equals cell i. Equal cells are played only once."""
    played = {twin: cell_outcomes(cells[twin], batch.deals, batch.sampler.limits) for twin in set(twins)}
    outcomes = np.stack([played[twin] for twin in twins])
    # NumPy multiplies floats far faster than integers, and a batch's sums are small enough to stay exact.
    payoffs = (outcomes == 1).astype(np.float32) - (outcomes == 2)
    totals, products = (sums.astype(np.int64) for sums in (payoffs.sum(axis=1), payoffs @ payoffs.T))
    return Scores(batch.deals.count, totals, products, int((outcomes == UNDECIDED).sum()))


def _standings(scores: Scores, strategies: tuple[str, ...], table: Array, games: int = 1) -> Standings:
    rows = dict(zip(strategies, table, strict=True))
    pairs = len(rows) * (len(rows) - 1)

    def betters_of(worse: Array) -> tuple[str, ...]:
        return tuple(
            name
            for name, row in rows.items()
            if all(scores.mean(gain, claims=pairs).low > 0 for gain in row - worse)
        )

    return Standings(
        payoffs=tuple(tuple(scores.mean(cell, games) for cell in row) for row in table),
        dominated={name: betters for name, row in rows.items() if (betters := betters_of(row))},
    )


class Minimax(NamedTuple):
    value: Rational
    """The payoff that the row player can secure, and the column player can hold them to."""
    rows: tuple[Rational, ...]
    columns: tuple[Rational, ...]


def solve_matrix(payoffs: Sequence[Sequence[Rational]]) -> Minimax:
    """The exact value and one equilibrium of a zero-sum game, from the row player's payoffs."""
    table = Matrix(payoffs)
    rows, columns = _safest_columns(-table.T), _safest_columns(table)
    secured, conceded = min(rows.T * table), max(table * columns)
    # sympy's simplex can be silently wrong. If both players' mixes secure the same value, both are optimal.
    if secured != conceded or any(min(mix) < 0 or sum(mix) != 1 for mix in (rows, columns)):
        raise ArithmeticError(f"sympy's simplex gave no equilibrium for {table.tolist()}")
    return Minimax(secured, tuple(rows), tuple(columns))


def _safest_columns(table: Matrix) -> Matrix:
    """The mix of columns that concedes least.

    The payoffs are first shifted above zero. The linear program then starts from a feasible point, and needs
    no equality or free variable, which sympy gets wrong.
    """
    raised = table + ones(*table.shape) * (1 - min(table))
    _, weights = linprog(-ones(1, table.cols), raised, ones(table.rows, 1))
    return Matrix(weights) / sum(weights)
