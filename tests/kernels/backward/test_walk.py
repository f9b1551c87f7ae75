"""The compiled walk, against the plain predecessors."""

from itertools import islice

import pytest

import bataille
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.choices import Pickup, Short
from bataille.games.game import turns_from
from bataille.games.setup import reversible_game_for
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.kernels.backward.undo import FIRST_SIZE, SECOND_SEAT_LEADS
from bataille.kernels.backward.walk import Walker

PICKUPS = [pickup for pickup in Pickup if pickup not in (Pickup.RANDOM, Pickup.RESHUFFLE)]


def last_level(walker):
    """The states at which a walk of one level stopped."""
    cards = len(walker._best)
    for at, note in enumerate(walker._levels[1].notes[: walker._walk["count"][0]].tolist()):
        ranks = tuple(walker._settings["rank_of"][0, walker._levels[1].rows[at * cards :][:cards]].tolist())
        hands = ranks[: note & FIRST_SIZE], ranks[note & FIRST_SIZE :]
        yield State(hands[::-1], 1) if note & SECOND_SEAT_LEADS else State(hands)


def assert_one_level_is_the_plain_predecessors(rules, games):
    """For the states that some games go through, their ends included, and for those games' cards cut anew."""
    game, walker, cards = reversible_game_for(rules), Walker(rules, 5000), len(rules.dealing.cards)
    states = set()
    for seed in range(games):
        size = 1 + seed % (cards - 1)
        deal = Dealing(rules.dealing.cards, (size, cards - size)).shuffled(seed)
        states |= {deal, *(turn.after for turn in islice(turns_from(game, deal), 6) if turn.after)}
    seen = State.led_by_first_seat if MIRRORED_SEATS.applies(rules) else lambda state: state
    for state in states:
        walker.deepest(state, 0, max_depth=1)
        assert sorted(last_level(walker)) == sorted(map(seen, game.predecessors(state))), state


@pytest.mark.parametrize("pickup", [*PICKUPS, "loser-first+sorted,sorted+by-player"])
@pytest.mark.parametrize("short", Short)
def test_every_turn_of_war_is_undone(pickup, short):
    for down, deck in (0, "1 1 1 1 1 1 2 2 2 2 3"), (1, "1 1 1 1 1 2 2 2 3"), (2, "2x4"):
        options = {"pickup": pickup, "short": short, "down": down, "deck": deck}
        cards = len(make_rules("bataille", options).dealing.cards)
        rules = make_rules("bataille", options | {"hands": (cards - 1, 1)})
        assert_one_level_is_the_plain_predecessors(dealt_rules(rules), games=10)


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("sorted", {"deck": "3x2", "jokers": 2, "order": "low"}),
        ("bataille", {"deck": "A A 2 2 K K", "jokers": 2, "order": "ace-low", "down": 1}),
        ("natural", {"deck": "3x30"}),
        ("beggar", {"deck": "------JJQKA"}),
        ("beggar", {"deck": "-----JQ", "jokers": 1, "debt": "passes"}),
        ("beggar", {"deck": "4x3", "demands": "1=1,2=1,3=6"}),
        ("beggar", {"deck": "104"}),
        ("corse", {"deck": "TJQKATJQKA99"}),
        ("corse", {"deck": "TJQKATJQKA99", "slapper": "layer"}),
        ("corse", {"deck": "TJQKATJQKA99", "slapper": "first", "slaps": "top-bottom,tens,rank:9"}),
        ("slapjack", {"deck": "JJJ22334"}),
    ],
    ids=str,
)
def test_every_turn_is_undone_under_house_rules_and_with_slaps(preset, options):
    rules = dealt_rules(make_rules(preset, options))
    assert_one_level_is_the_plain_predecessors(rules, games=30 if len(rules.dealing.cards) < 20 else 4)


def deepest_by_hand(rules, root, by_cards):
    game, level, depth, best = reversible_game_for(rules), [(root, 0)], 0, 0
    while level:
        level = [
            (before, cards + game.play_turn(before).contest.cards)
            for state, cards in level
            for before in game.predecessors(state)
        ]
        depth += 1
        dealt = [
            (state.led_by_first_seat() if MIRRORED_SEATS.applies(rules) else state, cards)
            for state, cards in level
        ]
        fresh = [cards for state, cards in dealt if state.sizes == rules.dealing.sizes and not state.leader]
        best = max(best, *fresh, 0) if by_cards else depth if fresh else best
    return best


@pytest.mark.parametrize(
    ("preset", "options", "by"),
    [
        ("beggar", {}, "cards"),
        ("camicia", {}, "turns"),
        ("beggar", {"deck": "--------JJQKA"}, "cards"),
        ("corse", {"deck": "32", "slapper": "first"}, "cards"),
        ("natural", {"deck": "4x3"}, "cards"),
        ("natural", {"deck": "5x2", "pickup": "loser-first,by-player"}, "turns"),
        ("natural", {"deck": "1 1 2 2 300 300 400 999"}, "turns"),
        ("sorted", {"deck": "5x2"}, "cards"),
        ("bataille", {"deck": "4x3", "down": 1}, "turns"),
        ("bataille", {"deck": "6x2", "pickup": "winner-first", "hands": "7,5"}, "cards"),
    ],
    ids=str,
)
def test_the_walk_finds_the_deepest_fresh_deal(preset, options, by):
    rules = dealt_rules(make_rules(preset, options))
    walker, compared = Walker(rules, 200_000, by == "cards"), 0
    for seed in range(5 if rules.has_leader else 12):
        deal = rules.dealing.shuffled(seed)
        ruling = Case(deal, rules).ruling()
        if ruling.cycle or ruling.turns < 4:
            continue
        root = next(islice(turns_from(reversible_game_for(rules), deal), 2, None)).after
        found = walker.deepest(root, seed, 1000)
        gained = getattr(Case(found, rules).ruling(), by) - getattr(Case(root, rules).ruling(), by)
        assert walker.exhausted
        assert gained == deepest_by_hand(rules, root, by == "cards")
        compared += 1
    assert compared >= 3


@pytest.mark.parametrize("name", ["@courbet-natural-32", "@courbet-sorted-32", "@bataille-endless"])
def test_a_thinned_walk_still_leads_to_its_root(name):
    deal, rules, *_ = case_of(bataille.check(name))
    game, walker = reversible_game_for(rules), Walker(rules, 300)
    root = next(islice(turns_from(game, deal), 59, None)).after
    found = walker.deepest(root, 1, max_depth=150)
    assert found.sizes == deal.sizes
    assert root in [turn.after for turn in islice(turns_from(game, found), 150)]


@pytest.mark.parametrize(
    ("deal", "options", "population", "max_depth"),
    [
        ("@collins-2006", {}, 20, 10_000),
        ("@collins-2006", {}, 100_000, 100),
        ("1 2 4 4 4 3 / 1 3 1 2 2 3", {}, 8, 10_000),
        ("9 1 2 3 4 5 6 8 / 9 11 12 13 14 15 16 7 17", {"pickup": "sorted", "down": 6}, 1000, 10_000),
    ],
    ids=["thinned", "cut off", "war thinned", "too many layouts"],
)
def test_a_walk_that_left_a_state_out_is_not_exhausted(deal, options, population, max_depth):
    case = case_of(bataille.check(deal, **options))
    rules = make_rules(case.rules, {"deck": " ".join(map(str, case.deal.cards))} if "/" in deal else {})
    walker = Walker(dealt_rules(make_rules(rules, {"hands": case.deal.sizes})), population)
    walker.deepest(case.ruling().last, 1, max_depth)
    assert not walker.exhausted
