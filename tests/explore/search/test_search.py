from collections import Counter

import pytest

import bataille
from bataille import BatailleError
from bataille.deals.case import case_of
from bataille.explore.search.finds import MAX_CYCLES


def test_collins_deal_extends_to_7544_cards():
    search = bataille.search(start="@collins-2006")
    assert (search.best.cards, search.exhausted, len(search.leaders)) == (7544, True, 1)


def test_a_war_record_is_extended():
    search = bataille.search(start="@courbet-natural-32", rounds=2, seed=1)
    assert search.best.turns > 2308
    assert len(search.leaders) == 1


def test_a_game_in_progress_is_extended_to_equal_hands():
    middle = bataille.state_graph("@collins-2006").nodes["5"]["state"]
    assert bataille.search("beggar", start=middle).best.cards == 7544


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("beggar", {"deals": 400_000}),
        ("natural", {"deals": 20_000, "deck": "32", "by": "cards"}),
        ("sorted", {"deals": 5000, "deck": "6x2", "down": 1}),
        ("bataille", {"deals": 3000, "deck": "5x4", "players": 3}),
        ("bataille", {"deals": 3000, "deck": "5x3"}),
        ("bataille", {"deals": 2000, "deck": "5x4", "pickup": "random"}),
        ("corse", {"deals": 2000, "slapper": "reflex", "deck": "32"}),
    ],
)
def test_any_rules_give_the_same_verified_leaders_on_any_number_of_workers(rules, options):
    search = bataille.search(rules, seed=1, workers=1, **options)
    assert search == bataille.search(rules, seed=1, workers=3, **options)
    assert search.deals == options["deals"]
    lengths = [getattr(game, search.by) for game in search.leaders]
    assert len(lengths) == 10
    assert lengths == sorted(lengths, reverse=True)
    for checked in bataille.verify([*search.leaders, *search.cycles[:20]]):
        assert (checked.holds, checked.equal_hands, checked.whole_deck) == (True, True, True)
    assert len({case_of(game).ruling().last for game in search.leaders}) == 10


@pytest.mark.parametrize(("rules", "deals"), [("beggar", 2_000_000), ("natural", 100_000)])
def test_playing_backwards_beats_the_same_sample_alone(rules, deals):
    search = bataille.search(rules, deals=deals, seed=2, by="turns")
    sampled = sorted(Counter(bataille.census(rules, deals=deals, seed=2).lengths).elements(), reverse=True)
    assert search.best.turns >= sampled[0]
    assert sum(game.turns for game in search.leaders) > sum(sampled[:10])


def test_endless_deals_are_counted_and_each_cycle_is_kept_once():
    search = bataille.search("natural", deck="3x4", deals=200_000, seed=1)
    assert search.endless == bataille.census("natural", deck="3x4", deals=200_000, seed=1).endless
    assert len(search.cycles) == len(
        bataille.graph_summary(bataille.state_graph(rules="natural", deck="3x4", all_deals=True)).cycles
    )
    assert search.best.turns == 37


def test_at_most_a_thousand_cycles_are_kept():
    assert len(bataille.search(deck="12x1", deals=4_000_000, seed=1).cycles) == MAX_CYCLES


def test_time_stops_the_search_and_progress_is_told():
    heard = []
    search = bataille.search("corse", time=0.5, seed=1, progress=heard.append)
    assert search.seconds >= 0.5
    assert [progress.done for progress in heard] == sorted(progress.done for progress in heard) != []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "@casella-2024"}, "this one is endless"),
        ({"start": "K 4 / 9 J / 2 2"}, "backwards"),
        ({"start": "K / ."}, "already over"),
        ({"start": "@collins-2006", "deals": 5}, "--time or --rounds"),
        ({"by": "wars"}, "--by"),
        ({"time": 0}, "--time"),
        ({"population": 1}, "--population"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.search(**options)
