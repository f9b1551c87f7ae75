from math import sqrt
from statistics import mean, stdev

import pytest

from bataille.commands.tournament import cells as payoffs
from bataille.commands.tournament import tournament
from bataille.commands.tournament.strategies import pairing
from bataille.kernels.dealer import sample
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits


@pytest.mark.parametrize("turns", [None, 6])
@pytest.mark.parametrize(
    ("preset", "deck", "strategies"),
    [("bataille", "5x2", ("by-player", "random")), ("corse", "2 2 3 3 4 4 5 J Q K", ("sight", "pile:2"))],
)
def test_payoffs_and_their_errors_match_the_referee_on_the_same_deals(preset, deck, strategies, turns):
    played = tournament(preset, deck=deck, strategies=strategies, deals=120, turns=turns, seed=4)
    deals = sample(played.rules.dealing, 4, 0, 120, random=True)

    def scored(first, second):
        rules = pairing(played.rules, first, second)
        rulings = [judge(deals.state(index), rules, Limits(turns), deals.seed(index)) for index in range(120)]
        return [{1: 1, 2: -1, None: 0}[(ruling.at_limit or ruling).winner] for ruling in rulings]

    for row, own in enumerate(strategies):
        for column, other in enumerate(strategies):
            first, second = scored(own, other), [-payoff for payoff in scored(other, own)]
            both = list(map(mean, zip(first, second, strict=True)))
            for standings, values in zip((*played.seats, played.overall), (first, second, both), strict=True):
                cell = standings.payoffs[row][column]
                assert cell.value == pytest.approx(mean(values))
                assert cell.high - cell.value == pytest.approx(1.96 * stdev(values) / sqrt(120), rel=1e-4)


def test_a_free_burn_makes_slapping_blind_dominant():
    played = tournament("corse", burn=0, strategies="sight,pile:2", deals=200, seed=1)
    assert [table.dominated for table in (*played.seats, played.overall)] == [{"sight": ("pile:2",)}] * 3
    assert played.equilibrium == ({"pile:2": 1}, {"pile:2": 1})
    assert played.value.value == played.seats[0].payoffs[1][1].value
    assert played.value.low < played.seats[0].payoffs[1][1].low


def test_a_lead_within_sampling_error_dominates_nothing():
    played = tournament(strategies="natural,random", deals=100, seed=1)
    natural, shuffled = played.overall.payoffs
    assert all(better.value > worse.value for better, worse in zip(natural, shuffled, strict=True))
    assert played.overall.dominated == {}


def test_games_past_the_budget_are_counted_and_score_nothing():
    played = tournament(strategies="table,sorted", deals=100, max_turns=1, seed=1)
    assert (played.undecided, played.value.value) == (400, 0)


def test_the_number_of_threads_changes_nothing():
    one, three = (tournament(strategies="table,natural", deals=15_000, seed=2, workers=n) for n in (1, 3))
    assert one == three


@pytest.mark.parametrize(("turns", "max_turns"), [(None, 300), (41, 300), (299, 300), (10**12 + 1, 10**6)])
def test_games_that_mesh_are_decided_and_counted_at_any_limit(turns, max_turns):
    terms = {"down": 0, "deck": "3x4", "deals": 100, "seed": 1}
    played = tournament(strategies="table,natural", turns=turns, max_turns=max_turns, **terms)
    deals, limits = (
        sample(played.rules.dealing, 1, 0, 100),
        Limits(turns, max_turns=max_turns, period=bool(turns)),
    )
    rulings = [judge(deals.state(index), played.rules, limits) for index in range(100)]
    assert sum(ruling.mesh is not None for ruling in rulings) > 50
    scores = [{1: 1, 2: -1, None: 0}[(ruling.at_limit or ruling).winner] for ruling in rulings]
    assert played.seats[0].payoffs[0][0].value == pytest.approx(mean(scores))
    assert played.undecided == 0


@pytest.mark.parametrize(
    ("strategy", "given", "budget"),
    [
        ("table+random", None, 27_040),
        ("aces", None, 27_040),
        ("aces", 50_000, 50_000),
        ("random", None, 10**6),
    ],
)
def test_games_that_no_proof_can_stop_get_a_smaller_budget(monkeypatch, strategy, given, budget):
    monkeypatch.setattr(payoffs, "play_tournament", lambda rules, entrants, deals, limits, *more: limits)
    assert tournament(strategies=[strategy, "sorted"], max_turns=given).max_turns == budget
