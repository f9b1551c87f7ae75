"""The rules of War, a sentence a test. Every expected position was worked out from the rule."""

from collections import Counter
from itertools import islice
from math import factorial

import pytest
from hypothesis import given

from bataille import check
from bataille.cards.chance import Chance
from bataille.formats.options import make_rules, write_rules
from bataille.games.game import turns_from
from bataille.games.war import War
from bataille.telling.result import answer
from tests.games.turns import after, contest_of
from tests.strategies import deals, war_rules

# Presets and dealing


@pytest.mark.parametrize(
    ("preset", "down", "pickup", "short"),
    [
        ("bataille", 3, "table", "last-card"),
        ("natural", 0, "natural", "lose"),
        ("sorted", 0, "sorted", "lose"),
    ],
)
def test_each_preset_has_its_settings_and_52_cards(preset, down, pickup, short):
    rules = make_rules(preset, {})
    assert write_rules(rules).items() >= {"down": down, "pickup": pickup, "short": short}.items()
    assert Counter(rules.dealing.cards) == dict.fromkeys(range(2, 15), 4)


def test_bataille_is_the_default_preset():
    assert check("2 / 3").rules.name == "bataille"


def test_every_setting_of_a_preset_can_be_overridden():
    settings = {"down": 2, "pickup": "by-player", "short": "draw", "deck": "32", "players": 4}
    assert write_rules(make_rules("natural", settings)).items() >= settings.items()


@pytest.mark.parametrize(("players", "each", "aside"), [(2, 26, 0), (3, 17, 1), (4, 13, 0), (5, 10, 2)])
def test_war_deals_equal_hands_and_sets_the_rest_aside(players, each, aside):
    dealing = make_rules("bataille", {"players": players}).dealing
    assert (dealing.shuffled(1).sizes, dealing.aside) == ((each,) * players, aside)


def test_the_answer_says_when_cards_are_set_aside():
    assert "aside" in answer(check(seed=1, players=3, max_turns=1))
    assert "aside" not in answer(check(seed=1, players=4, max_turns=1))


def test_hands_deals_other_sizes():
    assert make_rules("bataille", {"deck": "5x1", "hands": "3,2"}).dealing.shuffled(1).sizes == (3, 2)


def test_the_distinct_orders_of_the_whole_deck_are_counted_even_with_cards_aside():
    assert make_rules("bataille", {"deck": "4x2", "players": 3}).dealing.orders == factorial(8) // 2**4


# A turn


def test_the_top_card_is_on_the_left_and_won_cards_go_underneath():
    assert after("9 2 3 / 4 5 6") == "2 3 9 4 / 5 6"


def test_aces_are_high():
    assert after("A 2 / K 3") == "2 A K / 3"


def test_suits_never_count():
    assert contest_of("7♠ 2♠ / 7♣ 3♣", down=0).wars == 1


def test_every_player_who_holds_cards_lays_one_and_the_highest_takes_the_table():
    assert after("5 2 / . / 9 3 / 7 4") == "2 / . / 3 5 9 7 / 4"


def test_a_row_holds_at_most_one_card_from_each_seat():
    rows = contest_of("9 2 4 / 9 5 / 3 A", down=1).rows
    assert rows == [{0: 9, 1: 9, 2: 3}, {0: 2, 1: 5}, {0: 4}]


def test_those_who_tie_for_the_highest_card_alone_go_to_war():
    assert contest_of("9 2 / 9 5 / 3 A", down=0).hands == ((), (), (14,))


def test_a_tie_below_the_highest_card_changes_nothing():
    assert after("4 2 / 4 3 / 9 5") == "2 / 3 / 5 4 4 9"


@pytest.mark.parametrize(("down", "taker"), [(0, 0), (1, 1), (2, 0), (3, 1)])
def test_a_round_is_down_plus_one_rows_and_the_last_is_face_up(down, taker):
    contest = contest_of("7 9 2 9 2 / 7 3 8 3 8", down=down)
    assert (contest.taker, len(contest.rows)) == (taker, 1 + down + 1)


def test_cards_laid_face_down_neither_win_nor_tie():
    assert after("7 A A 5 2 6 / 7 3 4 5 8 9") == "6 / 9 7 7 A 3 A 4 5 5 2 8"


def test_the_highest_takes_the_whole_table_with_the_cards_of_those_not_in_the_war():
    assert after("9 2 / 9 5 / 3 A", down=0) == ". / 9 9 3 2 5 / A"


def test_those_who_tie_again_for_the_highest_fight_another_round():
    assert after("9 5 2 / 9 5 3 / 9 4 A", down=0) == ". / 9 9 9 5 5 4 2 3 / A"


def test_all_its_wars_belong_to_one_turn_and_every_card_laid_counts():
    result = check("7 2 5 3 9 / 7 4 5 6 8", down=1)
    assert (result.winner, result.turns, result.cards) == (1, 1, 10)


# Running short


def test_last_card_is_the_face_up_card_and_the_others_lay_the_full_round():
    assert after("7 K / 7 2 3 4 5 6") == "7 7 K 2 3 4 5 / 6"


def test_last_card_can_lose_the_game():
    assert after("7 A 2 / 7 3 4 5 6 8") == ". / 8 7 7 A 3 2 4 5 6"


def test_last_card_holds_for_both_players_at_once():
    assert after("7 4 / 7 9 3") == "7 7 4 9 3 / ."


def test_last_card_stays_face_up_for_later_rounds():
    assert after("7 9 / 7 2 9 3 8 5", down=1) == "7 7 9 2 9 3 8 / 5"


def test_last_card_may_be_the_one_that_tied():
    assert after("7 / 7 A A A 2 6") == "7 7 A A A 2 / 6"


def test_lose_makes_a_player_with_no_card_leave_the_war_and_the_others_fight_on():
    assert after("7 A / 7 2 3 / 7 4 5", down=1, short="lose") == ". / . / 7 7 7 A 2 4 3 5"


def test_lose_gives_the_table_at_once_to_the_one_player_left_who_lays_no_more():
    assert after("7 A / 7 2 3 4 5", short="lose") == ". / 3 4 5 7 7 A 2"


@pytest.mark.parametrize("short", ["last-card", "lose", "draw"])
def test_a_player_with_just_enough_cards_is_not_short(short):
    assert after("7 2 A / 7 3 4 5", down=1, short=short) == "7 7 2 3 A 4 / 5"


def test_draw_stops_the_game_before_the_row_that_cannot_be_laid():
    result = check("7 A / 7 2 3 4 5", short="draw")
    assert (result.verdict, result.winner, result.turns, result.cards) == ("ends", None, 1, 4)


def test_draw_stops_the_game_even_if_two_others_could_fight_on():
    assert after("7 / 7 2 / 7 3", down=0, short="draw") is None


def test_draw_does_not_apply_to_a_player_outside_the_war():
    assert after("7 2 / 7 3 / 4", down=0, short="draw") == ". / 7 7 4 2 3 / ."


@pytest.mark.parametrize("short", ["last-card", "lose"])
def test_when_no_tied_player_holds_a_card_the_lowest_seat_with_cards_takes_the_table(short):
    assert after("2 / 9 / 3 4 / 9 / 5 A", short=short) == ". / . / 4 2 9 3 9 5 / . / A"


def test_players_who_run_out_together_within_a_round_all_leave_only_under_lose():
    assert after("9 2 / 9 3 / 4 5", short="lose") == ". / . / 5 9 9 4 2 3"
    assert after("9 2 / 9 3 / 4 5", short="last-card") == ". / 9 9 4 2 3 / 5"


@pytest.mark.parametrize("short", ["last-card", "lose"])
def test_when_no_seat_holds_cards_the_game_is_a_draw_and_its_last_turn_counts(short):
    result = check("9 5 / 9 5 / 2", down=0, short=short)
    assert (result.verdict, result.winner, result.turns, result.cards) == ("ends", None, 1, 5)


# Pickup


def picked_up(pickup):
    """Seat 2 of three wins a war. Each seat plays one suit."""
    return after("9♠ 2♠ / 9♥ K♥ / 9♦ 5♦", down=0, pickup=pickup).strip("./ ")


def test_table_goes_row_by_row_and_by_seat():
    assert picked_up("table") == "9♠ 9♥ 9♦ 2♠ K♥ 5♦"


def test_by_player_takes_all_of_one_seats_cards_before_the_next():
    assert picked_up("by-player") == "9♠ 2♠ 9♥ K♥ 9♦ 5♦"


def test_winner_first_goes_row_by_row_clockwise_from_the_taker():
    assert picked_up("winner-first") == "9♥ 9♦ 9♠ K♥ 5♦ 2♠"


def test_loser_first_goes_row_by_row_clockwise_from_the_seat_after_the_taker():
    assert picked_up("loser-first") == "9♦ 9♠ 9♥ 5♦ 2♠ K♥"


def test_natural_takes_the_last_row_first_clockwise_from_the_taker():
    assert picked_up("natural") == "K♥ 5♦ 2♠ 9♥ 9♦ 9♠"


def test_sorted_takes_the_highest_rank_first():
    assert [card[0] for card in picked_up("sorted").split()] == list("K99952")


def test_random_is_a_uniform_shuffle():
    orders = Counter(after("2 / 3 / 4", pickup="random", seed=seed) for seed in range(1200))
    assert len(orders) == 6
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
    assert sum((seen - 200) ** 2 / 200 for seen in orders.values()) < 20.5


def test_random_comes_from_the_seed():
    first, again, other = (after("7 2 3 4 5 / 7 6 8 9 J", pickup="random", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_comma_list_gives_each_seat_its_own_order():
    assert after("7 2 9 / 7 3 4", down=1, pickup="sorted,table") == "9 7 7 4 3 2 / ."
    assert after("7 3 4 / 7 2 9", down=1, pickup="sorted,table") == ". / 7 7 3 2 4 9"


def test_by_default_seat_1s_card_goes_under_first_whoever_wins():
    assert after("K 2 / 4 3") == "2 K 4 / 3"
    assert after("4 2 / J 3") == "2 / 3 4 J"


def test_cards_keep_their_own_suits_when_the_same_ranks_meet_again():
    deals = "K 4 / 9 2", "K♠ 4 / 9♥ 2", "K♦ 4 / 9♣ 2", "K 4 / 9 2"
    assert list(map(after, deals)) == ["4 K 9 / 2", "4 K♠ 9♥ / 2", "4 K♦ 9♣ / 2", "4 K 9 / 2"]


@given(deals(war_rules(), most=6))
def test_the_short_way_for_a_turn_gives_what_the_contest_and_the_pickup_give(game):
    rules, deal = game
    in_full, state = War(rules, Chance(1)), deal
    for turn in islice(turns_from(War(rules, Chance(1)), deal), 20):
        contest = in_full.contest(state)
        state = in_full.pickup(contest)
        assert turn == (contest, state)
