"""The rules of the Corse family, a sentence a test. Every expected position was worked out from the rule."""

from collections import Counter

import pytest

from bataille import check
from bataille.cards.card import ACE, JACK, KING, PLAIN, QUEEN
from bataille.formats.options import make_rules, write_rules
from bataille.games.choices import FRENCH_SLAPS
from bataille.games.corse import shows
from tests.games.turns import after, contest_of

# Presets and dealing


def test_corse_has_all_six_slaps_the_next_slapper_and_a_debt_that_ends():
    settings = write_rules(make_rules("corse", {}))
    assert settings["slaps"] == ["double", "sandwich", "big-mac", "top-bottom", "run", "marriage"]
    assert (settings["slapper"], settings["debt"], settings["burn"]) == ("next", "ends", 1)


@pytest.mark.parametrize(("players", "copies"), [(2, 4), (3, 4), (4, 8), (10, 8)])
def test_corse_takes_two_decks_above_three_players(players, copies):
    cards = make_rules("corse", {"players": players}).dealing.cards
    assert Counter(cards) == dict.fromkeys(range(2, 15), copies)


@pytest.mark.parametrize("players", [2, 4])
def test_beggar_is_corse_with_no_slaps_and_52_cards(players):
    rules = make_rules("beggar", {"players": players})
    assert rules.slaps == ()
    assert Counter(rules.dealing.cards) == {PLAIN: 36, JACK: 4, QUEEN: 4, KING: 4, ACE: 4}


def test_camicia_has_no_slaps_four_each_of_three_demands_and_28_plain_cards():
    rules = make_rules("camicia", {})
    assert rules.slaps == ()
    assert Counter(rules.dealing.cards) == {PLAIN: 28, JACK: 4, QUEEN: 4, KING: 4}


def test_every_setting_of_a_preset_can_be_overridden():
    settings = {"slaps": ["run"], "slapper": "first", "debt": "passes", "burn": 2, "deck": "32"}
    assert write_rules(make_rules("beggar", settings)).items() >= settings.items()


@pytest.mark.parametrize(("players", "sizes"), [(3, (18, 17, 17)), (5, (21, 21, 21, 21, 20))])
def test_every_card_is_dealt_one_at_a_time_from_seat_1(players, sizes):
    assert make_rules("corse", {"players": players}).dealing.shuffled(1).sizes == sizes


def test_with_no_slaps_all_plain_cards_are_the_same_card():
    assert check("2 J / 3 4", "beggar").hash == check("9 J / 10 5", "beggar").hash
    assert check("2 J / 3 4", "corse").hash != check("9 J / 10 5", "corse").hash


# A turn


@pytest.mark.parametrize(("court", "demand"), [("J", 1), ("Q", 2), ("K", 3), ("A", 4)])
def test_court_cards_demand_one_to_four_cards(court, demand):
    assert after(f"-{court}/------", "beggar") == f"--{court}{'-' * demand}/{'-' * (5 - demand)}"


@pytest.mark.parametrize(("court", "demand"), [("J", 1), ("Q", 2), ("K", 3), ("A", 4)])
def test_a_court_card_that_opens_the_pile_is_not_paid_once_too_often(court, demand):
    assert contest_of(f"{court}-/------", "beggar").cards == 1 + demand
    assert contest_of(f"------/+{court}-", "beggar").cards == 1 + demand


def test_the_other_cards_are_plain():
    assert after("2 4 6 8 10 5 / 3 5 7 9 J", "corse", slaps="marriage") == ". / +2 3 4 5 6 7 8 9 10 J 5"


def test_seat_1_leads_the_first_turn():
    assert after("J-/J-", "beggar") == "./+-JJ-"


def test_whoever_takes_the_pile_leads_the_next_turn():
    position = after("--J-/JQ", "beggar")
    assert position == "J-/+Q-J-"
    assert [lay.seat for lay in contest_of(position, "beggar").lays] == [1, 0, 1]


def test_the_pile_goes_under_from_its_bottom_card_up():
    assert after("2 5 6 9 / Q 8", "corse") == "9 / +8 2 Q 5 6"


def test_the_next_player_is_the_next_clockwise_who_holds_cards():
    assert after("J-/./--/--", "beggar") == "-J-/./-/--"
    assert after("--/--/+J-/.", "beggar") == "-/--/+-J-/."


def test_a_slap_overrides_a_demand():
    assert after("J 2 / J 3", "corse") == "2 J J / 3"


def test_a_slap_overrides_a_last_payment():
    assert after("Q 2 / 5 5 3", "corse", slapper="layer") == "2 / +3 Q 5 5"


def test_a_court_card_makes_its_player_the_claimant_and_cancels_the_rest_of_the_debt():
    assert after("A--/-J-", "beggar") == "-/+-A-J-"


def test_the_next_player_owes_the_demand_even_if_an_earlier_claimant_sits_elsewhere():
    assert after("K--/-J-/--", "beggar") == "--/+-K-J-/-"


def test_a_claimant_takes_the_pile_if_no_other_player_holds_cards():
    assert after("K/J--", "beggar") == "./+--KJ"


def test_a_claimant_takes_a_paid_pile_even_with_an_empty_hand():
    assert after("J/--", "beggar") == "J-/-"


def test_by_default_the_debt_ends_when_the_payer_runs_out():
    assert after("A-/-/----", "beggar") == "-A-/./----"


def test_a_debt_that_passes_moves_its_rest_to_the_next_player():
    assert after("A-/-/----", "beggar", debt="passes") == "-A----/./-"


def test_a_debt_can_pass_twice_and_round_the_table():
    assert after("---/+A-/-/-", "beggar", debt="passes") == "-/+-A----/./."


def test_a_debt_never_passes_to_the_claimant_who_takes_the_pile_if_nobody_else_can_pay():
    assert after("AJ-/-/-", "beggar", debt="passes") == "J-A--/./."


def test_a_court_card_laid_against_a_passed_debt_makes_a_new_claimant():
    assert after("K--/-/J-", "beggar", debt="passes") == "-/./+-K-J-"


def test_after_a_plain_card_that_pays_nothing_the_next_player_lays():
    assert [lay.seat for lay in contest_of("--/-J/--", "beggar").lays] == [0, 1, 2, 0, 1, 2]


def test_whoever_lays_a_plain_card_takes_the_pile_if_no_other_player_holds_cards():
    assert after("-/--J", "beggar") == "./+-J--"


@pytest.mark.parametrize(
    ("deal", "winner", "cards"), [("-J/--", 1, 4), ("K/--", 1, 3), ("K/-J", 2, 3), ("-/-", 2, 2)]
)
def test_a_game_with_all_cards_on_the_table_has_a_winner(deal, winner, cards):
    result = check(deal, "beggar")
    assert (result.verdict, result.winner, result.turns, result.cards) == ("ends", winner, 1, cards)


# Patterns


def shown(*pile):
    return {str(pattern) for pattern in FRENCH_SLAPS if shows(pile, pattern)}


def test_a_double_has_the_rank_of_the_card_under_it():
    assert shown(2, 5, 5) == {"double"}


def test_a_sandwich_has_the_rank_of_the_card_two_below():
    assert shown(2, 5, 8, 5) == {"sandwich"}


def test_a_big_mac_has_the_rank_of_the_card_three_below():
    assert shown(2, 5, 8, 10, 5) == {"big-mac"}
    assert shown(2, 5, 8, 10, 3, 5) == set()


def test_top_bottom_has_the_rank_of_the_first_card_laid():
    assert shown(5, 8, 10, 3, 5) == {"top-bottom"}
    assert shown(5, 5) == {"double", "top-bottom"}


def test_top_bottom_is_not_the_first_card_itself():
    assert shown(5) == set()


def test_a_run_is_four_consecutive_ranks_all_rising_or_all_falling():
    assert shown(9, 3, 4, 5, 6) == shown(JACK, 10, 9, 8) == {"run"}
    assert shown(4, 5, 6) == shown(3, 5, 4, 6) == shown(2, 4, 6, 8) == set()
    assert "run" not in shown(4, 5, 6, 5)


def test_the_ace_is_high_in_a_run_and_runs_do_not_wrap():
    assert shown(JACK, QUEEN, KING, ACE) == shown(ACE, KING, QUEEN, JACK) == {"run"}
    assert shown(ACE, 2, 3, 4) == shown(QUEEN, KING, ACE, 2) == set()


def test_a_marriage_is_a_queen_on_a_king_or_a_king_on_a_queen():
    assert shown(KING, QUEEN) == shown(2, QUEEN, KING) == {"marriage"}
    assert shown(KING, 2, QUEEN) == shown(JACK, QUEEN) == shown(KING) == set()


def test_a_pattern_must_end_with_the_top_card():
    assert shown(5, 5, 8) == shown(KING, QUEEN, 2) == shown(3, 4, 5, 6, 9) == set()


def test_only_agreed_patterns_are_slapped():
    assert after("5 J 2 / 5 3 4", "corse", slaps="double,run") == "J 2 5 5 / 3 4"
    assert after("5 J 2 / 5 3 4", "corse", slaps="sandwich,run") == "2 5 5 J 3 / 4"


def test_patterns_look_only_at_the_cards_of_this_turn():
    # The first turn ends on a 5 and the second opens with one: J 5, then 5 8 J 9.
    result = check("J 5 J / 5 8 9", "corse")
    assert (result.winner, result.turns, result.cards) == (1, 2, 6)


# Who slaps


def test_next_is_the_seat_after_the_one_who_laid_the_card():
    assert after("5 J / 5 3 / 7", "corse", slapper="next") == "J / 3 / +7 5 5"
    assert after("2 J / 5 3 / 5 7", "corse", slapper="next") == "J 2 5 5 / 3 / 7"


def test_layer_is_the_one_who_laid_the_card():
    assert after("5 J / 5 3 / 7", "corse", slapper="layer") == "J / +3 5 5 / 7"


def test_first_is_always_seat_1():
    assert after("5 J / 5 3 / 7", "corse", slapper="first") == "J 5 5 / 3 / 7"


def test_a_player_with_no_cards_stays_in_the_game_and_comes_back_by_slapping():
    assert after("5 J / 5 3 / .", "corse", slapper="next") == "J / 3 / +5 5"
    assert after(". / +5 J / 5 3", "corse", slapper="first") == "5 5 / J / 3"


def test_a_verdict_names_its_slapper():
    assert check("5 J / 5 3", "corse", slapper="layer").to_json()["rules"]["slapper"] == "layer"
