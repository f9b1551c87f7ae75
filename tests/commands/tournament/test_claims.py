"""What a tournament claims from its scores, on outcomes that are made up so that it can be worked out."""

from statistics import NormalDist, stdev

import numpy as np
import pytest

from bataille.commands.tournament import answer as picture
from bataille.commands.tournament import cells as payoffs
from bataille.commands.tournament import tournament

NAMES = "natural", "sorted", "by-player"
DEALS = 100


@pytest.fixture
def played(monkeypatch):
    """From seat 1's (wins, losses) in each cell, by row and column. The other games are drawn."""

    def played(table, **more):
        def outcomes(cell, deals, limits):
            row, column = map(NAMES.index, cell.pickup)
            wins, losses = table[row][column]
            return np.array([1] * wins + [2] * losses + [0] * (DEALS - wins - losses))

        monkeypatch.setattr(payoffs, "cell_outcomes", outcomes)
        return tournament(strategies=NAMES[: len(table)], deals=DEALS, seed=1, **more)

    return played


@pytest.mark.parametrize(("wins", "dominated"), [(6, {}), (7, dict.fromkeys(NAMES[1:], NAMES[:1]))])
def test_dominance_allows_for_the_number_of_pairs_compared(played, wins, dominated):
    # 6 wins are 2.51 standard errors and 7 are 2.73. One claim needs 1.96, and six claims need 2.64.
    table = [[(wins, 0)] * 3, [(0, 0)] * 3, [(0, 0)] * 3]
    assert played(table).seats[0].dominated == dominated


def test_dominance_needs_a_gain_against_every_opponent(played):
    assert played([[(50, 0), (0, 0)], [(0, 0), (0, 0)]]).seats[0].dominated == {}


def test_the_interval_of_the_value_holds_for_all_cells_at_once(played):
    value = played([[(40, 20)] * 3] * 3).value
    margin = NormalDist().inv_cdf(1 - 0.025 / 9) * stdev([1] * 40 + [-1] * 20 + [0] * 40) / 10
    assert (value.low, value.value, value.high) == pytest.approx((0.2 - margin, 0.2, 0.2 + margin))


LOPSIDED = [[(30, 0), (0, 10)], [(0, 0), (10, 0)]]


def test_each_seat_gets_its_own_mix_and_its_own_table(played):
    found = played(LOPSIDED)
    assert found.equilibrium == ({"natural": 0.2, "sorted": 0.8}, {"natural": 0.4, "sorted": 0.6})
    told = " ".join(str(found).split())
    assert (
        "From seat 1 (95% intervals within ± 0.090): natural sorted natural +0.300 -0.100 sorted +0.000"
        in told
    )
    assert (
        "From seat 2 (95% intervals within ± 0.090): natural sorted natural -0.300 +0.000 sorted +0.100"
        in told
    )
    assert "seat 1: natural 20.0%, sorted 80.0%" in told


def test_the_plot_puts_each_payoff_in_its_row_and_column(played, monkeypatch, tmp_path):
    drawn = []
    monkeypatch.setattr(picture, "save", lambda figure, path: drawn.append(figure))
    played(LOPSIDED, plot=tmp_path / "payoffs.png", lang="fr")
    first = drawn[0].axes[0]
    assert {text.get_position(): text.get_text() for text in first.texts} == {
        (0, 0): "+0,300",
        (1, 0): "-0,100",
        (0, 1): "+0,000",
        (1, 1): "+0,100",
    }
    assert (first.get_xlabel(), first.get_yticklabels()[1].get_text()) == ("contre", "sorted")
