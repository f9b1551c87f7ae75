from collections import Counter

import pytest

import bataille
from bataille import BatailleError
from bataille.formats.options import make_rules


@pytest.mark.parametrize(
    ("ties", "deal", "after"),
    [
        ("discard", "9 2 / 9 K", "2 / K"),
        ("discard", "9 2 / 4 K / 9 5", "2 / K / 5"),
        ("discard", "9 2 / 9", "2 / ."),
        ("back", "9 2 / 9 K", "2 9 / K 9"),
        ("back", "9 2 / 4 K / 9 5", "2 9 / K 4 / 5 9"),
        ("back", "4 2 / 4 K / 9 5", "2 / K / 5 4 4 9"),
    ],
)
def test_one_turn(ties, deal, after):
    assert bataille.position(deal, ties=ties).step() == bataille.position(after, ties=ties)


def test_the_game_is_drawn_once_every_card_is_discarded():
    result = bataille.check("9 2 / 9 2", ties="discard")
    assert (result.verdict, result.winner, result.turns, result.cards) == ("ends", None, 2, 4)


def test_cards_that_go_back_may_tie_for_ever():
    assert bataille.check("9 2 / 9 2", ties="back").cycle.period.turns == 2


def test_a_card_that_goes_back_is_shuffled_with_the_pile():
    starts = [bataille.position("9 2 / 9 2", ties="back", pickup="reshuffle,table", seed=n) for n in range(9)]
    assert {str(start.step(3)) for start in starts} == {"2 9 / 2 9", "9 / 2 2 9"}


@pytest.mark.parametrize("option", [{"down": 3}, {"short": "lose"}])
def test_the_rules_of_a_war_are_refused_without_wars(option):
    with pytest.raises(BatailleError, match="belongs to --ties war"):
        bataille.check(seed=1, ties="back", **option)


def test_a_preset_has_its_own_wars_again():
    assert make_rules(make_rules("natural", {"ties": "back"}), {"ties": "war"}) == make_rules("natural", {})


def test_a_position_that_has_lost_cards_is_still_a_deal():
    start = bataille.position(seed=1, ties="discard")
    assert sum(map(len, (later := start.step(100)).hands)) < 52
    assert bataille.check(later).verdict == bataille.check(start).verdict


@pytest.mark.parametrize("ties", ["discard", "back"])
@pytest.mark.parametrize(
    "options", [{"deck": "3x2", "players": 3}, {"deck": "4x2", "pickup": "winner-first"}]
)
def test_a_whole_deck_agrees_with_check(ties, options):
    census = bataille.census(all_deals=True, ties=ties, **options)
    results = [bataille.check(deal.hands, census.rules) for deal in census.rules.dealing.every_deal()]
    assert census.lengths == Counter(result.turns for result in results if not result.cycle)
    assert census.periods == Counter(result.cycle.period.turns for result in results if result.cycle)
    assert census.wins == tuple(
        sum(each.winner == seat + 1 for each in results) for seat in range(census.rules.seats)
    )
    cycles = bataille.endless(census.rules, all_deals=True).found
    assert sum(cycle.deals for cycle in cycles) == census.endless
    assert len({cycle.deal for cycle in cycles}) == len(cycles)
