"""Every kernel gives the plain referee's answer, deal by deal."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille.cards.chance import INCREMENT, MAX_SEED, MULTIPLIERS, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cases.case import Case, case_of
from bataille.formats.catalogue import entries
from bataille.formats.options import make_rules
from bataille.games.choices import Debt, Order, Pickup, Short, Slap, Slapper, Ties
from bataille.games.rules import PRESETS
from bataille.kernels.dealer import listed, sample
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.batch import play_batch, tuned_kernels
from bataille.playing.batches import batch_rulings, general_ruling
from bataille.referee.ruling import Limits, Verdict
from tests.strategies import any_rules, corse_rules, ranks_for, war_rules


def assert_conforms(rules, deals, limits=Limits()):  # noqa: B008
    cases = [Case(deals.state(index), rules, limits, deals.seed(index)) for index in range(deals.count)]
    quick = play_batch(rules, deals, limits.max_turns, lead_ins=False, period=limits.period)
    for index, (case, found) in enumerate(zip(cases, batch_rulings(rules, deals, limits, True), strict=True)):
        general = general_ruling(case._replace(with_final=True))
        ruling = case.ruling()
        # Any lap that divides the period will do.
        assert found._replace(lap=None) == general._replace(lap=None) == ruling._replace(lap=None), case
        assert not ruling.lap or found.lap.turns % ruling.lap.turns == 0
        if ruling.verdict is Verdict.ENDLESS:
            assert quick.outcome[index] == ENDLESS
            assert not limits.period or quick.period[index] == ruling.cycle.period.turns
        else:
            outcome = UNDECIDED if ruling.verdict is Verdict.UNDECIDED else ruling.winner or DRAW
            assert tuple(column[index] for column in quick[:3]) == (outcome, ruling.turns, ruling.cards)


@st.composite
def tiny_games(draw, rule_sets):
    rules = draw(rule_sets)
    sizes = tuple(draw(st.integers(int(seat < 2), 6)) for seat in range(rules.seats))
    cards = draw(st.lists(ranks_for(rules), min_size=sum(sizes), max_size=sum(sizes)))
    limits = Limits(
        turns=draw(st.sampled_from([None, 1, 7, 10**12])),
        minutes=draw(st.sampled_from([None, 0.2, 10**9])),
        max_turns=draw(st.integers(1, 30) | st.just(400)),
        period=draw(st.booleans()),
    )
    dealing = Dealing(tuple(sorted(rules.seen(tuple(cards)))), sizes)
    return rules, sample(dealing, draw(st.integers(0, 999)), 0, 12, rules.random), limits


DUEL = st.just(2)
NO_SLAPS = corse_rules(DUEL, chance=False).map(lambda rules: make_rules(rules, {"slaps": "none"}))
MULTIPLAYER = war_rules(st.integers(3, 5), chance=False).map(
    lambda rules: replace(rules, pickup=rules.pickup[:1])
)


@pytest.mark.parametrize(
    "rule_sets",
    [
        any_rules(),
        war_rules(ties=(Ties.DISCARD, Ties.BACK)),
        war_rules(DUEL),
        MULTIPLAYER,
        corse_rules(DUEL, chance=False),
        NO_SLAPS,
    ],
    ids=["general", "ties", "war", "multiplayer", "corse", "beggar"],
)
@settings(max_examples=160)
@given(data=st.data())
def test_tiny_decks_under_every_rule_set(rule_sets, data):
    assert_conforms(*data.draw(tiny_games(rule_sets)))


@pytest.mark.parametrize(
    ("preset", "options", "count"),
    [
        ("beggar", {}, 1500),
        ("beggar", {"hands": "50,2"}, 200),
        ("beggar", {"hands": "3,49"}, 200),
        ("beggar", {"deck": "-" * 57 + "JQA"}, 300),
        ("beggar", {"deck": "-" * 44 + "A" * 16}, 200),
        ("beggar", {"deck": "104"}, 30),
        ("beggar", {"players": 3, "debt": "passes"}, 50),
        ("camicia", {}, 500),
        ("bataille", {}, 60),
        ("bataille", {"pickup": "by-player", "deck": "32"}, 40),
        ("bataille", {"pickup": "loser-first,natural", "down": 1, "deck": "5x8"}, 60),
        ("bataille", {"down": 9, "deck": "3x40"}, 40),
        ("bataille", {"deck": "32x4", "pickup": "winner-first"}, 8),
        ("bataille", {"deck": "33x1"}, 10),
        ("bataille", {"hands": "26,25", "pickup": "winner-pile"}, 20),
        ("bataille", {"players": 3, "deck": "32"}, 20),
        ("bataille", {"players": 5, "deck": "32", "pickup": "loser-first", "down": 1}, 20),
        ("bataille", {"pickup": "random"}, 80),
        ("bataille", {"pickup": "reshuffle"}, 20),
        ("bataille", {"pickup": "reshuffle", "deck": "32x4"}, 3),
        ("bataille", {"pickup": "reshuffle", "deck": "2x12", "down": 5}, 80),
        ("bataille", {"pickup": "sorted,random", "upset": "2:A", "down": 9}, 40),
        ("bataille", {"pickup": "reshuffle,random+sorted", "deck": "32", "down": 1}, 20),
        ("bataille", {"pickup": "natural", "deck": "2x64", "down": 40, "hands": "120,8"}, 80),
        ("bataille", {"ties": "discard"}, 20),
        ("bataille", {"ties": "back", "pickup": "reshuffle,table", "deck": "9x1", "jokers": 3}, 5),
        ("natural", {}, 80),
        ("natural", {"deck": "1 2 255 256 257 300 300 999"}, 50),
        ("sorted", {}, 50),
        ("bataille", {"deck": 54, "order": "ace-low", "pickup": "loser-first+sorted"}, 30),
        ("bataille", {"upset": "2:A", "short": "match", "pickup": "winner-pile,loser-pile"}, 30),
        ("bataille", {"pickup": "reshuffle", "players": 3}, 20),
        ("sorted", {"order": "low", "jokers": 1}, 20),
        ("beggar", {"deck": 54}, 200),
        ("beggar", {"demands": "A=1,2=2,3=3"}, 200),
        ("beggar", {"demands": "J=1,Q=1,10=20"}, 100),
        ("beggar", {"demands": "A=1"}, 60),
        ("beggar", {"demands": "1=9,2=8,3=1,4=2,5=3,6=4,7=5,8=6,9=7", "deck": "12x3"}, 100),
        ("beggar", {"deck": "-" * 54 + "JQKA*" * 2}, 200),
        ("slapjack", {}, 10),
        ("corse", {"deck": 54, "slaps": "all,tens,rank:Joker"}, 30),
        ("corse", {}, 80),
        ("corse", {"deck": "25x5", "slapper": "first"}, 10),
        ("corse", {"players": 4, "slapper": "reflex", "habit": "sight,court,pile:4,sight"}, 6),
    ],
)
def test_real_decks(preset, options, count):
    rules = make_rules(preset, options)
    assert_conforms(
        rules, sample(rules.dealing, 1, 0, count, rules.random), Limits(turns=50, max_turns=20_000)
    )


@pytest.mark.parametrize("preset", ["bataille", "beggar", "corse"])
def test_more_deals_than_lanes_with_a_last_block_that_is_not_full(preset):
    rules = make_rules(preset, {"deck": "24"})
    for count in 77, 90:
        assert_conforms(rules, sample(rules.dealing, count, 0, count), Limits(turns=9))


def test_that_again_with_the_lanes_of_arm():
    test = f"{__file__}::{test_more_deals_than_lanes_with_a_last_block_that_is_not_full.__name__}"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", test, "--arm-lanes"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(
    ("preset", "option", "choice"),
    [
        (preset, option, choice)
        for preset, option, choices in [
            ("bataille", "pickup", Pickup),
            ("bataille", "short", Short),
            ("bataille", "order", Order),
            ("bataille", "ties", Ties),
            ("corse", "slaps", Slap),
            ("corse", "slapper", Slapper),
            ("corse", "debt", Debt),
        ]
        for choice in choices
    ],
)
def test_every_choice_of_every_rule(preset, option, choice, players):
    """On a deck with ties enough for wars of several rounds, and long enough for a lane to be rewound."""
    deck = "2 2 2 2 3 3 3 3 4 4 5 5 7 8 J Q Q K K A A A"
    rules = make_rules(preset, {option: choice.value, "players": players, "deck": deck})
    assert_conforms(rules, sample(rules.dealing, 1, 0, 12, rules.random), Limits(max_turns=1000))


@pytest.mark.parametrize(
    ("preset", "deck"), [("bataille", "2x5"), ("natural", "3x2"), ("beggar", "-----JJQ")]
)
def test_every_deal_of_a_small_deck(preset, deck):
    rules = make_rules(preset, {"deck": deck})
    assert_conforms(rules, listed(rules.dealing, 0, rules.dealing.orders))


@pytest.mark.parametrize("period", [True, False])
@pytest.mark.parametrize(
    "options",
    [
        {"deck": "7x4", "down": 0},
        {"deck": "9x3", "down": 0, "pickup": "sorted", "players": 3},
        {"deck": "7x3", "down": 0, "pickup": "natural", "players": 3, "upset": "1:7"},
        {"deck": "7x3", "down": 1, "pickup": "sorted", "hands": "11,10", "order": "low"},
        {"deck": "6x4", "down": 1, "pickup": "by-player"},
        {"deck": "6x4", "ties": "back", "pickup": "winner-first"},
        {"deck": "7x3", "ties": "back", "pickup": "sorted", "players": 3},
        {"deck": "9x4", "ties": "discard"},
    ],
)
def test_locked_games_at_budgets_on_both_sides_of_their_proofs(options, period):
    rules = make_rules("bataille", options)
    for budget in 40, 150, 600, 3000:
        limits = Limits(turns=1000, max_turns=budget, period=period)
        assert_conforms(rules, sample(rules.dealing, budget, 0, 12), limits)


def unmixed(word):
    """This is the inverse of SplitMix64's mixing function."""
    for shift, multiplier in (31, MULTIPLIERS[1]), (27, MULTIPLIERS[0]), (30, 1):
        word = (word ^ word >> shift ^ word >> 2 * shift) * pow(multiplier, -1, 2**64) % 2**64
    return word


@pytest.mark.parametrize("pickup", ["reshuffle", "random"])
def test_a_shuffle_draws_again_after_a_number_that_would_be_unfair(pickup):
    """About one draw in a hundred million is rejected, so these seeds are made to give a 0 early on."""
    states = [-draw * INCREMENT % 2**64 for draw in range(1, 90)]
    seeds = [(unmixed((unmixed(state) - Stream.PLAY) % 2**64) - INCREMENT) % 2**64 for state in states]
    assert [derive(seed, Stream.PLAY) for seed in seeds] == states
    rules, seeds = make_rules("bataille", {"pickup": pickup}), [seed for seed in seeds if seed <= MAX_SEED]
    deals = replace(sample(rules.dealing, 1, 0, len(seeds)), seeds=np.array(seeds))
    assert_conforms(rules, deals, Limits(max_turns=2000))


@pytest.mark.parametrize("entry", entries(), ids=lambda entry: entry.name)
def test_the_catalogue_with_its_long_and_endless_games(entry):
    result, deal = entry.result, case_of(entry.result).deal
    deals = Deals.of(np.array([deal.cards]), Dealing(tuple(sorted(deal.cards)), deal.sizes))
    outcomes = play_batch(result.rules, deals, result.limits.max_turns, period=result.limits.period)
    expected = ENDLESS if result.verdict is Verdict.ENDLESS else result.winner or DRAW
    assert (outcomes.outcome[0], outcomes.turns[0], outcomes.cards[0]) == (
        expected,
        result.turns,
        result.cards,
    )


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        *((preset, {}) for preset in PRESETS),
        *(("bataille", {"pickup": pickup}) for pickup in ("random", "reshuffle", "loser-first+sorted")),
        ("bataille", {"upset": "2:A", "short": "match", "jokers": 2}),
        ("bataille", {"players": 3}),
        ("bataille", {"down": 0}),
        ("beggar", {"jokers": 2}),
        ("beggar", {"demands": "J=1,Q=1,10=20"}),
        ("corse", {"slaps": "all,tens,rank:Joker", "jokers": 2}),
    ],
)
def test_the_tuned_kernels_hand_over_next_to_nothing(preset, options):
    """Or else the tests above would only be testing the general kernel."""
    rules = make_rules(preset, options)
    deals, outcomes = sample(rules.dealing, 1, 0, 2000, rules.random), Outcomes.unplayed(2000)
    tuned_kernels(rules, rules.dealing)[0].play(rules, deals, 20_000, outcomes, period=False)
    # Three players who are locked for good need the general kernel's proofs.
    assert Counter(outcomes.outcome.tolist())[UNPLAYED] <= (1 if rules.seats == 2 else 10)


@pytest.mark.parametrize("hands", ["30,22,0", "0,30,22"])
@pytest.mark.parametrize(
    ("preset", "options"),
    [("bataille", {}), ("bataille", {"pickup": "random"}), ("beggar", {}), ("corse", {"slapper": "reflex"})],
)
def test_a_seat_may_be_dealt_no_card(preset, options, hands):
    rules = make_rules(preset, options | {"hands": hands})
    deals = sample(rules.dealing, 1, 0, 8, rules.random)
    assert deals.dealing.leader == (rules.has_leader and hands.startswith("0"))
    assert_conforms(rules, deals, Limits(max_turns=300))
