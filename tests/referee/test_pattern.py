"""Attempts to fool the pattern proof."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bataille
from bataille import Limits
from bataille.cases.case import case_of
from bataille.formats.options import make_rules
from bataille.games.choices import Ties
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.notation.reading import read_deal
from bataille.referee import lookout
from bataille.referee.judge import judge
from bataille.referee.lookout import _repeats
from bataille.referee.pattern import lock_at, proved_cycle
from tests.referee.brute_force import every_position, played_out
from tests.strategies import FIXED_PICKUPS, deals, war_rules


def assert_only_the_true_cycle_is_confirmed(rules, deal, most):
    """Whatever lead-in and lap the checker is offered. Returns whether the game is endless."""
    states, lead_in = played_out(rules, deal)
    for turn, state in enumerate(states[:most]):
        for lap in range(1, most + 1):
            if lock := lock_at(state, lap, rules):
                assert lead_in is not None and turn >= lead_in
                assert lock.period.turns == len(states) - lead_in
                assert bool(proved_cycle(deal, turn, lap, rules)) == (turn == lead_in)
    if lead_in is not None:
        cycle, _ = proved_cycle(deal, lead_in, len(states) - lead_in, rules)
        assert (cycle.lead_in.turns, cycle.period.turns) == (lead_in, len(states) - lead_in)
    return lead_in is not None


@pytest.mark.parametrize("pickup", [*FIXED_PICKUPS, "loser-first+sorted", "sorted,table"])
def test_every_position_of_a_small_deck(pickup):
    rules = make_rules("bataille", {"deck": "1 2 2 3 4", "down": 0, "pickup": pickup})
    endless = [assert_only_the_true_cycle_is_confirmed(rules, state, 4) for state in every_position(rules)]
    assert not all(endless)


@pytest.mark.parametrize(
    "options",
    [
        {"pickup": "table"},
        {"pickup": "natural"},
        {"pickup": "sorted,table,table"},
        {"pickup": "table", "upset": "1:3"},
        {"pickup": "sorted", "ties": "back"},
        {"pickup": "table", "ties": "discard"},
    ],
    ids=str,
)
def test_every_position_of_three_players(options):
    rules = make_rules("natural", {"deck": "3x2", "players": 3, **options})
    endless = [assert_only_the_true_cycle_is_confirmed(rules, state, 3) for state in every_position(rules)]
    assert not all(endless)


def test_equal_cards_of_a_sorted_table_must_stay_in_the_order_laid():
    rules = make_rules("natural", {"pickup": "sorted,table,table"})
    assert lock_at(read_deal("4 1 2 / 1 4 2 / 1 2 4", rules), 3, rules) is None


def test_an_upset_is_judged_with_all_the_cards_shown():
    rules = make_rules("natural", {"players": 3, "pickup": "table", "upset": "2:4"})
    assert assert_only_the_true_cycle_is_confirmed(rules, read_deal("2 4 4 / 3 2 4 / 4 1 2", rules), 9)


@settings(max_examples=300)
@given(deals(war_rules(st.integers(2, 3), chance=False, ties=tuple(Ties)), most=5))
def test_random_positions_under_every_rule_set(game):
    assert_only_the_true_cycle_is_confirmed(*game, 6)


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "6x2", "down": 0},
        {"deck": "6x2", "ties": "back", "pickup": "winner-first"},
        {"deck": "11x1", "down": 0, "pickup": "sorted", "hands": "6,5", "order": "low"},
        {"deck": "11x1", "pickup": "natural", "hands": "4,4,3", "upset": "1:11"},
        {"deck": "6x3", "down": 1, "pickup": "by-player", "short": "match"},
        {"deck": "7x2", "down": 0, "pickup": "loser-first,sorted", "upset": "3:5"},
    ],
)
def test_cycles_that_are_longer_than_their_laps_agree_with_brute_force(options):
    rules, longer = make_rules("bataille", options), 0
    for seed in range(20):
        deal = rules.dealing.shuffled(seed)
        (states, lead_in), ruling = played_out(rules, deal), judge(deal, rules, Limits(turns=10**6))
        assert (ruling.cycle and ruling.cycle.lead_in.turns) == lead_in
        if ruling.cycle:
            period = len(states) - lead_in
            assert ruling.cycle.period.turns == period
            assert ruling.at_limit.hands == states[lead_in + (10**6 - lead_in) % period].sizes
            longer += ruling.lap.turns < period
    assert longer


@pytest.mark.parametrize(
    ("position", "options", "why"),
    [
        ("9 2 8 3 / 4 7 1 6", {}, None),
        ("9 2 8 3 / 4 7 1 2", {}, "a later pair ties"),
        ("9 2 3 3 / 4 7 1 6", {}, "a later pair goes the other way"),
        ("9 2 8 3 / 4 7 1 6", {"upset": "1:8"}, "a later pair is an upset"),
        ("9 2 8 3 / 4 7 1 6", {"pickup": "reshuffle"}, "chance plays a part"),
        ("9 8 2 3 / 4 7 1 6", {}, "the hands do not come back to their sizes"),
    ],
)
def test_a_lap_that_misses_one_condition_is_not_confirmed(position, options, why):
    rules = make_rules("bataille", {"down": 0, **options})
    assert (lock_at(read_deal(position, rules), 2, rules) is None) == bool(why)


def test_a_period_of_millions_of_turns_has_its_count_at_any_limit():
    found = bataille.check(rules="natural", players=3, seed=1, turns=10**15)
    assert found.cycle.period.turns == 37_902_960
    case = case_of(found)
    same_phase = found.cycle.lead_in.turns + (10**15 - found.cycle.lead_in.turns) % found.reason.lap.turns
    turns = turns_from(game_for(case.rules), case.deal)
    assert [next(turns) for _ in range(same_phase)][-1].after.sizes == found.count.hands


def test_a_lap_past_the_longest_is_not_looked_for(monkeypatch):
    case = case_of(bataille.check(deck="12x2", down=0, seed=8))
    ruling = case.ruling()
    assert 4 < ruling.lap.turns < ruling.cycle.period.turns // 4
    monkeypatch.setattr(lookout, "LONGEST_LAP", 4)
    assert judge(case.deal, case.rules, Limits(max_turns=ruling.turns // 2)).cycle is None


@given(st.lists(st.integers(0, 1), max_size=14))
def test_the_lookout_finds_every_period_that_shows_twice(items):
    def lasts(period):
        return next((at for at in range(period, len(items)) if items[at] != items[at - period]), len(items))

    twice = {lasts(period): period for period in range(len(items) // 2, 0, -1) if lasts(period) >= 2 * period}
    assert dict(_repeats(items)) == twice
