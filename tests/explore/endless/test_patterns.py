from collections import Counter
from itertools import accumulate, islice, product

import pytest

from bataille.deals.case import Case
from bataille.explore.endless.ancestors import nearest_ancestor
from bataille.explore.endless.patterns import Patterns, moves_of
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.game import turns_from
from bataille.games.setup import game_for


def rules_for(**options):
    return dealt_rules(make_rules("natural", options))


def first_cycles(rules, patterns):
    search = Patterns(rules, seed=1)
    families = [family for family in search.families() if family.size <= patterns]
    return [(family, cycle) for family in families for cycle in search.cycles(family, range(family.size))]


@pytest.mark.parametrize("pickup", ["natural", "sorted", "sorted,table"])
def test_families_hold_every_run_of_moves_that_starts_at_its_lowest_hand(pickup):
    rules = rules_for(pickup=pickup)
    moves = [move for move in moves_of(rules) if move.wars <= 1]
    listed = Counter()
    for run in (run for turns in range(1, 6) for run in product(moves, repeat=turns)):
        leads = list(accumulate(move.rows * (1 - 2 * move.taker) for move in run))
        if min(leads) == leads[-1] == 0:
            listed[len(run), sum(move.wars for move in run)] += 1
    counted = {(turns, wars): size for turns, wars, size in Patterns(rules, 1).families() if turns < 6}
    assert {key: size for key, size in counted.items() if key[1] <= 1} == {
        key: size for key, size in listed.items() if key[1] <= 1
    }


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "3x4", "pickup": "table"},
        {"deck": "6x4", "pickup": "by-player", "down": 1},
        {"deck": "5x4", "pickup": "table", "down": 3, "short": "last-card"},
        {"deck": "7x2", "pickup": "winner-first", "down": 1, "short": "draw"},
        {"deck": "5x3", "pickup": "loser-first", "hands": "7,8"},
        {"deck": "12x4"},
        {"deck": "5x3", "pickup": "sorted", "hands": "7,8"},
        {"deck": "5x3", "pickup": "sorted", "down": 1, "hands": "7,6"},
        {"deck": "6x3", "pickup": "sorted,table"},
    ],
    ids=str,
)
def test_every_cycle_built_plays_its_pattern_for_ever(options):
    rules = rules_for(**options)
    cycles = first_cycles(rules, patterns=200)
    assert cycles
    for family, state in cycles[:: len(cycles) // 25 + 1]:
        assert Counter(state.cards) <= Counter(rules.dealing.cards)
        assert Case(state, rules).ruling().cycle.lead_in.turns == 0
        lap = list(islice(turns_from(game_for(rules), state), family.turns))
        assert sum(turn.contest.wars for turn in lap) == family.wars
        assert lap[-1].after.sizes == state.sizes


@pytest.mark.parametrize("pickup", ["natural", "sorted"])
def test_no_cycle_is_built_where_the_published_tables_rule_one_out(pickup):
    assert first_cycles(rules_for(deck="2x4", pickup=pickup), patterns=20_000) == []


def test_walking_back_evens_the_hands_and_keeps_the_cycle():
    rules = rules_for(deck="7x4")
    state = min((cycle for _, cycle in first_cycles(rules, patterns=2600)), key=lambda cycle: cycle.sizes)
    assert state.sizes[0] < 10
    deal = nearest_ancestor(state, rules)
    assert deal.sizes == (14, 14)
    assert state in [after for _, after in islice(turns_from(game_for(rules), deal), 200)]
