"""Each house rule, on a turn that can be followed by hand."""

from collections import Counter

import pytest

import bataille
from bataille import BatailleError
from bataille.cards.state import State
from bataille.formats.options import make_rules
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from tests.strategies import FIXED_PICKUPS


def after(deal, preset="bataille", **options):
    rules = make_rules(preset, options)
    return write_deal(game_for(rules).play_turn(read_deal(deal, rules)).after, rules)


@pytest.mark.parametrize(
    ("deal", "options", "expected"),
    [
        ("Joker 2 / A 3", {}, "2 Joker A / 3"),
        ("2 5 / 🃏 3", {"order": "low"}, "5 / 3 2 Joker"),
        ("Joker 2 7 / Joker 3 8", {"down": 0}, "7 / 8 Joker Joker 2 3"),
        ("2 5 / A 3", {"order": "low"}, "5 2 A / 3"),
        ("A 5 / 2 3", {"order": "ace-low"}, "5 / 3 A 2"),
        ("1 5 / 999 3", {"order": "one-high"}, "5 1 999 / 3"),
        ("9 5 / 2 3", {"order": "low", "pickup": "sorted"}, "5 / 3 2 9"),
        ("2 5 / A 3", {"upset": "2:A"}, "5 2 A / 3"),
        ("2 5 / K 3", {"upset": "2:A"}, "5 / 3 2 K"),
        ("2 5 / A 3", {"upset": "2:A", "pickup": "sorted"}, "5 A 2 / 3"),
        ("2 5 / A 3 / Joker 4", {"upset": "2:A"}, "5 / 3 / 4 2 A Joker"),
        ("2 5 / A 3 / 2 4", {"upset": "2:A", "down": 0}, "2 A 2 5 4 / 3 / ."),
        ("7 2 K / 7 A Q 3 4", {"short": "match"}, "7 7 2 A K Q / 3 4"),
        ("7 / 7 2 3 / 7 4 2 9", {"short": "match"}, ". / 7 7 7 2 4 3 2 / 9"),
        ("7 2 9 / 7 3 8", {"down": 0, "pickup": "winner-pile"}, "9 / 8 7 3 7 2"),
        ("7 2 9 / 7 3 8", {"down": 0, "pickup": "loser-pile"}, "9 / 8 7 2 7 3"),
        ("K 9 / 7 8", {"down": 0, "pickup": "loser-first+sorted"}, "9 7 K / 8"),
        ("7 2 9 / 7 K 8", {"down": 0, "pickup": "loser-first + sorted"}, "9 / 8 K 7 7 2"),
    ],
)
def test_war(deal, options, expected):
    assert after(deal, **options) == expected


@pytest.mark.parametrize(
    ("deal", "preset", "options", "expected"),
    [
        ("*-/------", "beggar", {}, "-*-----/-"),
        ("2 J / K Q A 3", "beggar", {"demands": "A=1,2=2,3=3"}, "- 2 - - / A 3"),
        ("3 K / 7 2", "corse", {"slaps": "tens"}, "K 3 7 / 2"),
        ("9 K / A 2", "corse", {"slaps": "tens"}, "K 9 A / 2"),
        ("Joker 2 / Joker 3", "corse", {}, "2 Joker Joker / 3"),
        ("A J 2 / K 3 4", "slapjack", {}, "2 / +3 4 A K J"),
    ],
)
def test_the_corse_family(deal, preset, options, expected):
    assert after(deal, preset, **options) == expected


def test_a_joker_is_never_part_of_a_run():
    options = {"demands": "none", "slaps": "run"}
    assert after("996 998 5 / 997 999 6", "corse", **options) == "5 996 997 998 999 / 6"
    assert after("997 999 5 / 998 Joker 6", "corse", **options) == ". / +997 998 999 Joker 5 6"


def test_won_cards_wait_as_laid_until_the_hand_is_used_up_and_then_come_in_any_order():
    rules, tops = make_rules(None, {"pickup": "reshuffle"}), Counter()
    for seed in range(400):
        turns = turns_from(game_for(rules, seed), read_deal("A K / 2 3 4 5", rules))
        _, second, third = next(turns), next(turns), next(turns)
        assert (write_deal(second.after, rules), second.contest.reshuffled) == ("A 2 K 3 / 4 5", [])
        assert third.contest.reshuffled == [0]
        tops[third.contest.rows[0][0]] += 1
    assert sorted(tops) == [2, 3, 13, 14]
    assert min(tops.values()) > 70


def test_two_jokers_make_the_deck_of_54():
    assert bataille.check(seed=1, deck=54).hash == bataille.check(seed=1, jokers=2).hash
    assert bataille.check(bataille.check(seed=1, deck=54).deal).warnings == ()


def test_rules_that_are_not_set_leave_the_json_as_it_was():
    written = bataille.check(seed=1, order="high", jokers=0, upset="none").to_json()["rules"]
    assert list(written) == ["name", "players", "deck", "hands", "down", "pickup", "short"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"upset": "2:2"}, "upsets nothing"),
        ({"upset": "2:A", "order": "low"}, "upsets nothing"),
        ({"upset": "2"}, "LOW:HIGH"),
        ({"upset": "2:X"}, "takes ranks"),
        ({"upset": "2:A", "deck": "32"}, "rank 2, which the deck does not have"),
        ({"upset": "2:Joker"}, "rank Joker, which the deck does not have"),
        ({"deal": "1 2 / 3 4", "upset": "1:20"}, "rank 20"),
        ({"pickup": "reshuffle+table"}, "cannot be part of A"),
        ({"pickup": "table+sorted+table"}, "--pickup takes"),
        ({"deck": 54, "jokers": 2}, "already has its jokers"),
        ({"deck": "130x4", "jokers": 1}, "521 cards"),
        ({"demands": "J=1"}, "Corse family"),
        ({"rules": "beggar", "order": "low"}, "belongs to War"),
        ({"rules": "beggar", "demands": "J=21"}, "from 1 to 20"),
        ({"rules": "beggar", "demands": "J=1,V=2"}, "twice"),
        ({"rules": "beggar", "demands": "J"}, "such as J=1"),
        ({"rules": "beggar", "demands": "1=1"}, "rank 1, which the deck"),
        ({"rules": "beggar", "demands": "J=2", "deal": "0010/0100"}, "digits cannot stand for demands"),
        ({"rules": "slapjack", "deck": "5x4"}, "--slaps names the rank J"),
        ({"deal": "* K 4 / 9 J"}, "not a card"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.check(**options)


def test_a_typed_deal_that_leaves_a_rule_idle_gets_a_warning():
    assert (
        "rank A, which is not in the deal"
        in bataille.check("1 2 / 3 4", "beggar", demands="A=1,2=2").warnings[0]
    )
    assert bataille.check("K 4 / 9 J", jokers=2).warnings == ("the deal has 0 jokers, and --jokers says 2",)


@pytest.mark.parametrize("pickup", FIXED_PICKUPS)
def test_seats_that_are_said_to_be_alike_play_mirrored_games(pickup):
    rules = make_rules(None, {"deck": "3x4", "down": 1, "pickup": pickup})

    def mirror(state):
        return state and State(state.hands[::-1])

    play = game_for(rules).play_turn
    deals = map(rules.dealing.shuffled, range(50))
    assert MIRRORED_SEATS.applies(rules) <= all(
        play(mirror(deal)).after == mirror(play(deal).after) for deal in deals
    )
