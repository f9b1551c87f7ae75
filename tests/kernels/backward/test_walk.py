"""The compiled walk, against a walk of the plain predecessors."""

from itertools import islice

import pytest

import bataille
from bataille.deals.case import Case, case_of
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.choices import Pickup
from bataille.games.game import turns_from
from bataille.games.rules import WarRules
from bataille.games.setup import reversible_game_for
from bataille.kernels.backward.walk import MAX_ROUNDS, Walker


def is_undone(rules, contest):
    """The wars that the compiled walk leaves out are those that are cut short or very long."""
    if not isinstance(rules, WarRules):
        return True
    rounds = 2 if Pickup.SORTED in rules.pickup else MAX_ROUNDS
    return contest.wars <= rounds and contest.cards == 2 * (1 + contest.wars * (rules.down + 1))


def deepest_by_hand(rules, anchor, by_cards):
    game, level, depth, best = reversible_game_for(rules), [(anchor, 0)], 0, 0
    while level:
        turns = [
            (before, game.play_turn(before).contest, cards)
            for state, cards in level
            for before in game.predecessors(state)
        ]
        level = [
            (before, cards + contest.cards) for before, contest, cards in turns if is_undone(rules, contest)
        ]
        depth += 1
        fresh = [cards for state, cards in level if state.led_by_first_seat().sizes == rules.dealing.sizes]
        best = max(best, *fresh, 0) if by_cards else depth if fresh else best
    return best


@pytest.mark.parametrize("by", ["turns", "cards"])
@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("beggar", {}),
        ("camicia", {}),
        ("beggar", {"deck": "--------JJQKA"}),
        ("natural", {"deck": "4x3"}),
        ("natural", {"deck": "5x2", "pickup": "loser-first,by-player"}),
        ("natural", {"deck": "1 1 2 2 300 300 400 999"}),
        ("sorted", {"deck": "5x2"}),
        ("bataille", {"deck": "4x3", "down": 1}),
        ("bataille", {"deck": "6x2", "pickup": "winner-first", "hands": "7,5"}),
    ],
)
def test_the_walk_finds_the_deepest_fresh_deal(preset, options, by):
    rules = dealt_rules(make_rules(preset, options))
    walker, compared = Walker(rules, rules.dealing, 200_000, by == "cards"), 0
    for seed in range(5 if rules.plain_alike else 12):
        deal = rules.dealing.shuffled(seed)
        ruling = Case(deal, rules).ruling()
        if ruling.cycle or ruling.turns < 4:
            continue
        anchor = next(islice(turns_from(reversible_game_for(rules), deal), 2, None)).after
        found = walker.deepest(anchor, seed, 1000)
        gained = (
            getattr(Case(found, rules).ruling(), by) - getattr(Case(anchor, rules).ruling(), by)
            if found
            else 0
        )
        assert not walker.thinned
        assert gained == deepest_by_hand(rules, anchor, by == "cards")
        compared += 1
    assert compared >= 3


@pytest.mark.parametrize("name", ["@courbet-natural-32", "@courbet-sorted-32", "@bataille-endless"])
def test_a_thinned_walk_still_leads_to_its_anchor(name):
    deal, rules, *_ = case_of(bataille.check(name))
    game, walker = reversible_game_for(rules), Walker(rules, rules.dealing, 300)
    anchor = next(islice(turns_from(game, deal), 59, None)).after
    found = walker.deepest(anchor, 1, max_depth=150)
    assert walker.thinned
    assert found.sizes == deal.sizes
    assert anchor in [turn.after for turn in islice(turns_from(game, found), 150)]
