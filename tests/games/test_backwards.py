from collections import defaultdict

import pytest

from bataille import BatailleError
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.formats.options import make_rules
from bataille.games.choices import Pickup, Short
from bataille.games.setup import reversible_game_for

PICKUPS = [pickup for pickup in Pickup if pickup not in (Pickup.RANDOM, Pickup.RESHUFFLE)]


def assert_predecessors_invert_the_forward_map(rules, leaders):
    game, cards = reversible_game_for(rules), rules.dealing.cards
    states = [
        State(deal.hands, leader)
        for size in range(len(cards) + 1)
        for deal in Dealing(cards, (size, len(cards) - size)).every_deal()
        for leader in leaders
    ]
    leading_to = defaultdict(list)
    for state in states:
        if not state.over:
            leading_to[game.play_turn(state).after].append(state)
    for state in states:
        assert sorted(game.predecessors(state)) == sorted(leading_to[state])


@pytest.mark.parametrize("pickup", [*PICKUPS, "sorted,loser-first+sorted"])
@pytest.mark.parametrize("short", Short)
@pytest.mark.parametrize(("down", "deck"), [(0, "3x2"), (0, "2x4"), (1, "1 1 1 2 2 3 3"), (3, "2x4")])
def test_war_predecessors_are_exactly_the_inverse_of_a_turn(pickup, short, down, deck):
    options = {"pickup": pickup, "short": short, "down": down, "deck": deck}
    assert_predecessors_invert_the_forward_map(make_rules("bataille", options), leaders=[0])


@pytest.mark.parametrize("deck", ["------JJ", "----JQK", "-----JQA", "--JJQQ"])
@pytest.mark.parametrize("debt", ["ends", "passes"])
def test_beggar_predecessors_are_exactly_the_inverse_of_a_turn(deck, debt):
    assert_predecessors_invert_the_forward_map(make_rules("beggar", {"deck": deck, "debt": debt}), [0, 1])


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("sorted", {"deck": "2x2", "jokers": 2, "order": "low"}),
        ("beggar", {"deck": "3x2", "demands": "1=1,2=1"}),
        ("corse", {"deck": "JJQK22"}),
        ("corse", {"deck": "JJA992", "slapper": "first", "slaps": "tens,top-bottom"}),
        ("slapjack", {"deck": "JJ2233", "slapper": "layer"}),
    ],
    ids=str,
)
def test_predecessors_follow_house_rules_and_slaps(preset, options):
    rules = make_rules(preset, options)
    assert_predecessors_invert_the_forward_map(rules, [0, 1] if rules.has_leader else [0])


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("corse", {"slapper": "reflex"}),
        ("bataille", {"players": 3}),
        ("natural", {"pickup": "random"}),
        ("bataille", {"pickup": "reshuffle"}),
        ("bataille", {"upset": "2:A"}),
    ],
)
def test_other_rules_cannot_be_played_backwards(preset, options):
    with pytest.raises(BatailleError, match="backwards"):
        reversible_game_for(make_rules(preset, options))
