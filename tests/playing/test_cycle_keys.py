from collections import defaultdict
from itertools import islice, product

import pytest

import bataille
from bataille.cases.case import Case, case_of
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.playing.cycle_keys import _least_start, cycle_key, turned_keys


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("natural", {"deck": "7x1", "hands": "4,3"}),
        ("bataille", {"deck": "4x2", "down": 0}),
        ("sorted", {"deck": "3x3", "hands": "5,4"}),
        ("beggar", {"deck": "--------JJJJ"}),
    ],
    ids=str,
)
def test_states_share_a_key_exactly_when_they_share_a_cycle(preset, options):
    rules, cycles = dealt_rules(make_rules(preset, options)), defaultdict(set)
    for seed in range(120):
        ruling = Case(rules.dealing.shuffled(seed), rules).ruling()
        if ruling.cycle:
            states = [
                after
                for _, after in islice(turns_from(game_for(rules), ruling.last), ruling.cycle.period.turns)
            ]
            cycles[frozenset(states)] |= {cycle_key(state, ruling.lap.turns, rules) for state in states}
    assert len(cycles) > 1
    assert all(len(keys) == 1 for keys in cycles.values())
    assert len(set.union(*cycles.values()) - {None}) == len(cycles)


def test_a_long_period_has_one_key():
    case = case_of(bataille.check("@spivey-2010"))
    ruling = case.ruling()
    later = islice(turns_from(game_for(case.rules), ruling.last), 0, 500, 37)
    keys = {cycle_key(after, ruling.lap.turns, case.rules) for _, after in later}
    assert keys == {next(turned_keys(ruling.last, ruling.lap.turns, case.rules))}
    assert cycle_key(case.rules.dealing.shuffled(1), ruling.lap.turns, case.rules) is None


def test_the_least_rotation_is_found():
    for items in map(list, product(range(3), repeat=6)):
        start = _least_start(items)
        assert items[start:] + items[:start] == min(items[by:] + items[:by] for by in range(6))
