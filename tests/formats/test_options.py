import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bataille
from bataille import BatailleError
from bataille.cases.case import Case
from bataille.formats.options import dealt_rules, read_rules, read_rules_label, rules_label, write_rules
from bataille.formats.results import json_line
from bataille.games.rules import OPTIONS
from tests.strategies import any_rules, deals

FULL = bataille.check(seed=1).deal


@given(any_rules())
def test_rules_read_back_from_json_and_from_their_label(rules):
    assert read_rules(write_rules(rules)) == rules
    assert dealt_rules(read_rules_label(rules_label(rules))) == dealt_rules(rules)


@given(deals(), st.none() | st.integers(1, 9))
def test_the_quick_json_line_is_the_ordinary_one(game, turns):
    rules, deal = game
    result = Case(deal, rules, bataille.Limits(turns, max_turns=9), 1 if rules.random else None).result()
    assert json_line(result) == json.dumps(result.to_json())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "poker"}, "--rules takes one of"),
        ({"colour": "red"}, "no rule option called 'colour'"),
        ({"burn": 2}, "--burn belongs to the Corse family"),
        ({"rules": "beggar", "down": 1}, "--down belongs to War"),
        ({"rules": "corse", "miss": 0.5}, "--slapper reflex"),
        ({"rules": "corse", "slapper": "reflex", "miss": "nan"}, "from 0 to 1"),
        ({"rules": "corse", "slapper": "reflex", "habit": "often"}, "--habit takes"),
        ({"rules": "corse", "slaps": "double,triple"}, "'triple'"),
        ({"rules": "corse", "deck": "8x4"}, "no court card"),
        ({"rules": "camicia", "slaps": "all"}, "need ranks"),
        ({"rules": "beggar", "hands": "3,2"}, "deals all 52"),
        ({"players": 11}, "from 2 to 10"),
        ({"players": 3, "pickup": "sorted,table"}, "2 values, for 3 players"),
        ({"players": 3, "hands": "3,2"}, "2 values, for 3 players"),
        ({"players": 5, "deck": "2x2"}, "too few cards"),
        ({"hands": "30,30"}, "the deck has 52"),
        ({"hands": "3,x"}, "--hands takes a whole number"),
        ({"deck": "40"}, "--deck takes 52"),
        ({"deck": "999999999x999999999"}, "520"),
        ({"down": -1}, "--down"),
        ({"seed": -1}, "--seed"),
        ({"turns": 0}, "--turns"),
        ({"minutes": float("inf")}, "--minutes"),
        ({"pace": 2}, "--minutes, which is not given"),
        ({"max_turns": 0}, "--max-turns"),
        ({"deal": "K / 4", "players": 3}, "has 2 hands"),
        ({"deal": "K 2 / 4", "hands": "1,2"}, "hands of 2,1"),
        ({"deal": "1 2 / 2 2", "deck": "2x2"}, "a 1 is missing, a 2 is extra"),
        ({"deal": "K♠ / k♠"}, "K♠ is in the deal 2 times"),
        ({"deal": "@casela-2024"}, "did you mean @casella-2024"),
        ({"deal": 7}, "a deal is a text"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.check(**options)


@pytest.mark.parametrize("hands", ["3,2", "3 2", " 3 , 2 ", [3, 2]])
def test_a_list_may_have_commas_or_spaces(hands):
    assert bataille.check(seed=1, hands=hands, max_turns=1).rules.hands == (3, 2)


def test_a_deal_near_a_standard_deck_gets_a_warning():
    assert bataille.check(FULL).warnings == ()
    assert bataille.check("K 4 / 9 J").warnings == ()
    assert bataille.check(FULL.replace("7 ", "", 1)).warnings == ("51 cards: a 7 is missing",)
    assert bataille.check(FULL.replace("7", "8", 1)).warnings == ("52 cards: a 7 is missing, an 8 is extra",)
    short = bataille.check("@casella-2024").deal[1:]
    assert bataille.check(short, "beggar").warnings == ("51 cards: a plain card is missing",)


def test_cards_that_the_rules_set_aside_are_not_missed():
    deal = bataille.check(seed=1, players=3).deal
    assert bataille.check(deal).warnings == bataille.check(deal, deck=52).warnings == ()


def test_two_decks_hold_each_suited_card_twice():
    assert bataille.check("K♠ / K♠ / 2♦ / 3♦", "corse").rules.players == 4


def test_a_stored_result_brings_its_settings_unless_options_override_them():
    stored = bataille.check(seed=3, rules="natural", deck="5x2", turns=2)
    assert bataille.check(stored) == stored
    assert bataille.check(stored, down=1) == bataille.check(
        seed=3, rules="natural", deck="5x2", turns=2, down=1
    )
    assert bataille.check(stored, "sorted").rules.name == "sorted"


def test_the_typed_keywords_are_the_declared_options():
    assert bataille.RuleOptions.__optional_keys__ == OPTIONS.keys()


def test_numpy_numbers_and_whole_floats_are_taken_as_python_s_own():
    given = {"seed": np.int64(3), "turns": np.int32(5), "down": 1.0, "hands": np.array([20, 20])}
    plain = bataille.check(seed=3, turns=5, down=1, hands=[20, 20], minutes=2.5)
    assert json_line(bataille.check(**given, minutes=np.float32(2.5))) == json_line(plain)


def test_rules_that_are_made_again_keep_the_name_of_their_own_deck():
    for name in "2x2", "1 1 2 2", "2x2":
        rules = bataille.check(seed=1, deck=name).rules
        assert write_rules(rules)["deck"] == name
        assert bataille.check(seed=1, rules=rules, down=1).to_json()["rules"]["deck"] == name
        assert bataille.check("1 2 / 2 1", deck=name).to_json()["rules"]["deck"] == name
