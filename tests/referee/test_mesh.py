"""Attempts to fool the mesh proof, in the referee and in its kernel."""

import numpy as np
import pytest
from hypothesis import given, settings

import bataille
from bataille import Proof, Verdict
from bataille.cards.deck import Dealing
from bataille.formats.options import make_rules
from bataille.games.setup import game_for
from bataille.kernels.deals import Deals
from bataille.kernels.play.batch import play_batch
from bataille.notation.reading import read_deal
from bataille.referee.mesh import mesh_rank
from bataille.telling.result import answer
from tests.referee.brute_force import every_position, played_out
from tests.strategies import FIXED_PICKUPS, deals, war_rules

KEEP_A_MESH = (
    "table",
    "winner-first",
    "loser-first",
    "natural",
    "sorted",
    "sorted+natural",
    "natural,table",
    "loser-pile",
)
MESHED = "9 2 5 5 / 5 8 3"


def assert_a_mesh_lasts_for_ever(rules, state):
    """Returns whether there is one."""
    if (rank := mesh_rank(state, rules)) is None:
        return False
    states, lead_in = played_out(rules, state)
    assert lead_in is not None

    def safe(position):
        return [
            sorted(c for c in hand if rules.strengths[c] > rules.strengths[rank]) for hand in position.hands
        ]

    assert all(safe(later) == safe(state) and mesh_rank(later, rules) is not None for later in states)
    return True


@pytest.mark.parametrize("pickup", [*FIXED_PICKUPS, "sorted+natural", "natural,table", "loser-first+sorted"])
def test_every_position_of_small_decks(pickup):
    meshes = 0
    for deck in "1 2 2 3 3", "1 2 2 2 3 4":
        rules = make_rules("bataille", {"deck": deck, "down": 0, "pickup": pickup})
        meshes += sum(assert_a_mesh_lasts_for_ever(rules, state) for state in every_position(rules))
    assert bool(meshes) == (pickup in KEEP_A_MESH)


@pytest.mark.parametrize("pickup", ["table", "natural", "loser-pile", "by-player,sorted,table"])
def test_every_position_of_three_players(pickup):
    """Hands mesh only once a player is out, so each game is followed."""
    meshes = 0
    for deck in "1 2 2 3 3", "1 2 2 3 3 4":
        rules = make_rules("natural", {"deck": deck, "players": 3, "pickup": pickup})
        game, reached, new = game_for(rules), {None}, set(every_position(rules))
        while new:
            reached |= new
            new = {game.play_turn(state).after for state in new if not state.over} - reached
        meshes += sum(assert_a_mesh_lasts_for_ever(rules, state) for state in reached - {None})
    assert meshes


@settings(max_examples=300)
@given(deals(war_rules(chance=False), most=4))
def test_random_positions_under_every_rule_set(game):
    rules, state = game
    assert_a_mesh_lasts_for_ever(rules, state)
    assert_a_mesh_lasts_for_ever(make_rules(rules, {"down": 0}), state)


@pytest.mark.parametrize(
    ("position", "options", "why"),
    [
        (MESHED, {}, None),
        (f". / {MESHED}", {}, None),
        ("2 9 5 5 / 5 3 8", {"order": "low"}, None),
        ("2 9 5 3 / 4 5 8", {"pickup": "loser-pile"}, None),
        ("2 9 5 3 / 4 9 8", {"pickup": "loser-pile"}, "no card is better than a weak one"),
        ("9 6 5 5 / 5 8 3", {}, "a weak card beats a strong one"),
        ("9 2 5 5 / 8 3", {}, "both top cards are strong"),
        ("9 2 5 5 / 5 5 3", {}, "one hand has no card better than 5"),
        ("9 2 5 5 / 5 8 3 / 7", {}, "three players are left"),
        (MESHED, {"pickup": "loser-first"}, "the hands end on the kind that the pickup starts with"),
        (MESHED, {"pickup": "by-player"}, "the pickup does not alternate"),
        (MESHED, {"pickup": "natural+loser-first"}, "the two pickups start differently"),
        (MESHED, {"down": 1}, "a card goes face down"),
        (MESHED, {"upset": "3:9"}, "a weak card can win"),
    ],
)
def test_hands_that_miss_one_condition_are_not_flagged(position, options, why):
    rules = make_rules("natural", options | {"players": position.count("/") + 1})
    state = read_deal(position, rules)
    assert mesh_rank(state, rules) == (None if why else 5)
    alone = Deals.of(np.array([state.cards]), Dealing(tuple(sorted(state.cards)), state.sizes))
    outcomes = play_batch(rules, alone, 1)
    assert (outcomes.outcome[0] < 0 and outcomes.meshed[0] == 0) == (not why)


def test_a_mesh_without_a_period_is_told_as_endless_and_stored_as_asked():
    options = {"deck": 104, "down": 0, "seed": 1, "max_turns": 6000}
    quick, patient = bataille.check(**options, period=False), bataille.check(**options)
    assert (quick.verdict, patient.verdict) == (Verdict.ENDLESS, Verdict.UNDECIDED)
    assert quick.proof == patient.proof == Proof("mesh", quick.turns, 8)
    for result in quick, patient:
        assert "never ends" in answer(result)
        assert f"From turn {quick.turns:,} on, no card better than an 8 can ever be lost." in answer(result)
    assert "--no-period" in answer(patient)
