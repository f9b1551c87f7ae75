import tracemalloc
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bataille
from bataille import Count, Limits, Verdict
from bataille.cards.state import State, state_hash
from bataille.cases.case import case_of
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.referee.judge import TRAIL_CAPACITY, judge, without_proofs
from tests.strategies import any_rules, deals

CASELLA = case_of(bataille.check("@casella-2024"))
DETERMINISTIC = deals(any_rules(chance=False), most=5)


def naive(rules, deal, budget):
    """(verdict, turns, cards, lead-in), from a list of every state."""
    states, cards = [deal], 0
    for contest, after in islice(turns_from(game_for(rules), deal), budget):
        cards += contest.cards
        if after is None or after.over:
            return Verdict.ENDS, len(states), cards, None
        if after in states:
            return Verdict.ENDLESS, len(states), cards, states.index(after)
        states.append(after)
    return Verdict.UNDECIDED, budget, cards, None


@settings(max_examples=600)
@given(DETERMINISTIC, st.integers(1, 40) | st.just(500), st.sampled_from([2, 3, 5, TRAIL_CAPACITY]))
def test_the_cycle_is_the_one_that_a_list_of_all_states_finds(game, budget, capacity):
    rules, deal = game
    ruling = judge(deal, rules, Limits(max_turns=budget), capacity=capacity)
    played_out = without_proofs(deal, rules, Limits(max_turns=budget), ruling)
    for found, turns in (played_out, budget), (ruling, max(budget, ruling.turns)):
        lead_in = found.cycle and found.cycle.lead_in.turns
        assert (found.verdict, found.turns, found.cards, lead_in) == naive(rules, deal, turns)
    if cycle := ruling.cycle:
        assert cycle.lead_in.turns + cycle.period.turns == ruling.turns
        assert cycle.lead_in.cards + cycle.period.cards == ruling.cards


@pytest.mark.parametrize("capacity", [2, 3, 7, 64])
@pytest.mark.parametrize("name", ["@casella-2024", "@courbet-natural-44-endless", "@bataille-endless"])
def test_a_game_is_undecided_when_it_needs_more_turns_whatever_algorithm_looks(name, capacity):
    result = bataille.check(name)
    deal, rules, *_ = case_of(result)
    needed = min(result.turns, result.cycle.lead_in.turns + 2 * result.reason.lap.turns)
    assert judge(deal, rules, Limits(max_turns=needed), capacity=capacity).cycle == result.cycle
    short = judge(deal, rules, Limits(max_turns=needed - 1), capacity=capacity)
    assert (short.verdict, short.turns) == (Verdict.UNDECIDED, needed - 1)


@pytest.mark.parametrize("name", ["@casella-2024", "@paulhus-1999"])
@pytest.mark.parametrize("weak", [lambda state: 0, lambda state: hash(state.sizes)])
def test_a_matching_hash_alone_is_never_proof(name, weak, monkeypatch):
    case = case_of(bataille.check(name))
    ruling = case.ruling()
    monkeypatch.setattr(State, "__hash__", weak)
    assert case.ruling() == ruling


def test_memory_does_not_grow_with_the_budget():
    case = case_of(bataille.check("@spivey-2010"))

    def peak(budget):
        tracemalloc.start()
        judge(case.deal, case.rules, Limits(max_turns=budget), capacity=256)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8000) < 2 * peak(800)


def test_the_hash_is_pinned():
    """The first is what `printf '\\0\\1\\0\\2\\0\\15\\0\\4\\0\\2\\0\\11\\0\\13' | sha256sum` starts with."""
    assert bataille.check("K 4 / 9 J").hash == "9e5cf0a04349b366"
    assert bataille.check("@casella-2024").hash == "742b4a0891546b96"


def test_suits_never_count():
    assert bataille.check("K♠ 4♦ / 9♥ J♣").hash == bataille.check("K 4 / 9 J").hash


def test_with_no_slaps_all_plain_cards_are_the_same_card():
    assert bataille.check("2 K / 9 J", "beggar").hash == bataille.check("-K/-J", "beggar").hash
    assert bataille.check("2 K / 9 J", "corse").hash != bataille.check("3 K / 9 J", "corse").hash


def test_a_mirrored_position_and_another_leader_are_other_states():
    hands = (11, 0), (0,)
    states = State(hands), State(hands[::-1]), State(hands, 1), State(((11,), (0, 0)))
    assert len(set(map(state_hash, states))) == 4


def test_a_game_ends_when_at_most_one_player_holds_cards():
    result = bataille.check(". / K 4")
    assert (result.verdict, result.winner, result.turns) == (Verdict.ENDS, 2, 0)


def test_a_draw_ends_with_no_winner_and_its_last_turn_counts():
    result = bataille.check("7 / 7")
    assert (result.verdict, result.winner, result.turns, result.cards) == (Verdict.ENDS, None, 1, 2)


def test_with_anything_random_a_game_is_never_called_endless():
    # Nobody ever slaps, so this is Casella's cycle, and yet the rules have chance in them.
    deal = CASELLA.result().deal.replace("-", "2")
    result = bataille.check(deal, "corse", slapper="reflex", miss=1, wrong=0, max_turns=500, seed=1)
    assert (result.verdict, result.turns) == (Verdict.UNDECIDED, 500)


def test_the_cards_are_counted_after_turn_n_and_most_cards_wins():
    count = bataille.check("K Q 2 2 / 3 4 5 6", turns=2).count
    assert (count, count.winner) == (Count(2, (6, 2)), 1)


def test_a_tie_for_most_cards_is_a_draw():
    assert bataille.check("K 2 5 / 3 4 6", turns=2).count.winner is None


@pytest.mark.parametrize("turns", [2, 3])
def test_there_is_no_count_if_the_game_ends_in_n_turns_or_fewer(turns):
    assert bataille.check("A K / 3 2", turns=turns).count is None


def test_minutes_count_after_the_first_turn_that_reaches_the_clock():
    deal = "K Q J 10 9 / 2 3 4 5 6"
    assert bataille.check(deal, minutes=0.1).count.turns == 3
    assert bataille.check(deal, minutes=0.1, pace=0.9).count.turns == 4
    assert bataille.check(deal, minutes=0.01, pace=0.1).count.turns == 3


def test_with_both_limits_the_earlier_applies():
    deal = "K Q J 10 9 / 2 3 4 5 6"
    assert [bataille.check(deal, minutes=0.1, turns=turns).count.turns for turns in (2, 4)] == [2, 3]


def test_a_deal_can_be_endless_and_won_on_the_count():
    result = bataille.check("@casella-2024", turns=4 + 62 * 10**12 + 9)
    assert result.verdict is Verdict.ENDLESS
    assert result.count.hands == bataille.check("@casella-2024", turns=4 + 9).count.hands


def test_there_is_no_count_past_an_exhausted_budget():
    assert bataille.check("@casella-2024", turns=21, max_turns=20).count is None
    assert bataille.check("@casella-2024", turns=20, max_turns=20).count.turns == 20


@settings(max_examples=300)
@given(DETERMINISTIC, st.none() | st.integers(1, 90), st.integers(1, 300))
def test_going_round_the_cycle_gives_the_count_that_playing_on_does(game, turns, seconds):
    rules, deal = game
    expected, cards = None, 0
    for turn, (contest, after) in enumerate(turns_from(game_for(rules), deal), start=1):
        if turn == turns or (cards := cards + contest.cards) >= seconds:
            expected = Count(turn, after.sizes) if after and not after.over else None
            break
    assert judge(deal, rules, Limits(turns, minutes=seconds, pace=60, max_turns=2000)).at_limit == expected
