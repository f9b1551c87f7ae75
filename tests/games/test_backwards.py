from collections import defaultdict

import pytest

from bataille import BatailleError
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.formats.options import make_rules
from bataille.games.choices import Pickup, Short
from bataille.games.setup import reversible_game_for

PICKUPS = [pickup for pickup in Pickup if pickup is not Pickup.RANDOM]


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


@pytest.mark.parametrize("pickup", [*PICKUPS, "sorted,table"])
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
    ("preset", "options"), [("corse", {}), ("bataille", {"players": 3}), ("natural", {"pickup": "random"})]
)
def test_other_rules_cannot_be_played_backwards(preset, options):
    with pytest.raises(BatailleError, match="backwards"):
        reversible_game_for(make_rules(preset, options))
