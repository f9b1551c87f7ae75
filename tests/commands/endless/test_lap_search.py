"""The lap search is held to brute force. `tests/benchmarks/laps_by_brute_force.py` does larger decks."""

from collections import Counter
from itertools import islice

import pytest

from bataille import endless
from bataille.cards.chance import Chance
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.commands.endless.laps import Checkpoint, LapKind, LapSearch
from bataille.commands.endless.methods import nearest_ancestor
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.referee.pattern import least_rotation

NO_LIMIT = 2**60


def rules_for(**options):
    return dealt_rules(make_rules("natural", options))


def cycles_of(rules, lap, until=NO_LIMIT):
    """One position for each cycle of classes that the deck fits."""
    search = LapSearch(rules, lap, Checkpoint())
    deck = Counter(sorted(rules.dealing.cards, key=rules.strengths.__getitem__, reverse=True))
    while cycle := search.next_cycle(until):
        if state := cycle.fitted(deck, Chance(1)):
            yield state


def pattern_of(state, rules):
    """Seat 1's hand size and the rows of each turn, over the least lap, whatever the turn that starts it.

    None if somebody runs short.
    """
    ruling = Case(state, rules).ruling()
    turns = list(islice(turns_from(game_for(rules), ruling.last), ruling.lap.turns))
    if any(turn.contest.cards != 2 + 2 * turn.contest.wars * (rules.down + 1) for turn in turns):
        return None
    views = [[(turn.after.sizes[seat], len(turn.contest.rows)) for turn in turns] for seat in (0, 1)]
    views = views if MIRRORED_SEATS.applies(rules) else views[:1]
    length = least_rotation(views[0])
    return min(tuple(view[at:length] + view[:at]) for view in views for at in range(length))


def compare_with_brute_force(options, longest, longest_with_wars=0):
    """The patterns of the cycles that `--all` lists, and of those that the search finds, up to those rows."""
    rules = rules_for(**options)
    listed = {pattern_of(case_of(result).deal, rules) for result in endless(rules, all_deals=True).found} - {
        None
    }
    found = {False: set(), True: set()}
    for wars, limit in (False, longest), (True, longest_with_wars):
        for rows in range(1, limit + 1):
            if rows % 2 == 0:
                found[False] |= {
                    pattern_of(state, rules) for state in cycles_of(rules, LapKind(rows, False, wars))
                }
            if (
                MIRRORED_SEATS.applies(rules)
                and 2 * rows <= limit
                and (rows + sum(rules.dealing.sizes)) % 2 == 0
            ):
                found[True] |= {
                    pattern_of(state, rules) for state in cycles_of(rules, LapKind(rows, True, wars))
                }
    cards = sum(rules.dealing.sizes)

    def in_reach(pattern):
        rows = sum(rows for _, rows in pattern)
        return rows <= (longest if rows == len(pattern) else longest_with_wars)

    def is_mirrored(pattern):
        half = len(pattern) // 2
        return pattern[half:] == tuple((cards - size, rows) for size, rows in pattern[:half])

    if MIRRORED_SEATS.applies(rules):
        assert found[True] == set(filter(is_mirrored, found[False]))
    return listed, set(filter(in_reach, listed)), found[False]


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "5x1", "hands": "3,2"},
        {"deck": "7x1", "hands": "4,3"},
        {"deck": "9x1", "hands": "5,4"},
        {"deck": "6x1", "pickup": "loser-first"},
        {"deck": "7x1", "hands": "4,3", "pickup": "loser-first"},
        {"deck": "8x1", "pickup": "table"},
        {"deck": "8x1", "pickup": "loser-first,winner-first"},
        {"deck": "6x1", "hands": "2,4", "pickup": "by-player"},
        {"deck": "7x1", "hands": "4,3", "pickup": "sorted", "order": "low"},
    ],
    ids=str,
)
def test_it_finds_the_pattern_of_every_cycle_without_wars(options):
    listed, in_reach, found = compare_with_brute_force(options, longest=24)
    assert set() != listed == in_reach <= found


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "3x3", "hands": "5,4", "pickup": "loser-first"},
        {"deck": "2 2 2 3 3 3 3 4 5 5", "down": 1},
        {"deck": "2 2 2 2 3 3 3 3 4 4 4", "hands": "6,5", "pickup": "sorted", "down": 1},
        {"deck": "2 2 2 2 3 3 3 3 4 4 4", "hands": "6,5", "pickup": "natural+sorted", "down": 1},
        {"deck": "2 3 3 3 3 3 4 4", "pickup": "table"},
        {"deck": "2 3 3 3 3 3 4 4", "pickup": "winner-pile"},
        {"deck": "2 3 3 3 3 3 4 4", "pickup": "sorted,table"},
    ],
    ids=str,
)
def test_it_finds_the_pattern_of_every_short_cycle_with_wars(options):
    _, in_reach, found = compare_with_brute_force(options, longest=14, longest_with_wars=14)
    assert in_reach <= found
    assert any(rows > 1 for pattern in in_reach for _, rows in pattern)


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
def test_every_position_that_it_builds_is_on_a_cycle(options):
    rules = rules_for(**options)
    laps = [LapKind(rows, False, wars) for rows in range(2, 13, 2) for wars in (False, True)]
    built = [(lap, state) for lap in laps for state in islice(cycles_of(rules, lap, until=300_000), 5)]
    assert built
    for lap, state in built:
        assert Counter(state.cards) <= Counter(rules.dealing.cards)
        assert Case(state, rules).ruling().cycle.lead_in.turns == 0
        assert lap.rows % sum(rows for _, rows in pattern_of(state, rules)) == 0


def test_a_search_in_pieces_meets_the_cycles_of_a_search_in_one_go():
    rules, lap = rules_for(deck="6x3"), LapKind(12, False, True)
    whole, checkpoint, in_pieces = LapSearch(rules, lap, Checkpoint()), Checkpoint(), []
    while not checkpoint.finished:
        search = LapSearch(rules, lap, checkpoint)
        if cycle := search.next_cycle(until=50):
            in_pieces.append(cycle.hands)
        checkpoint = search.checkpoint
    assert in_pieces == [cycle.hands for cycle in iter(lambda: whole.next_cycle(NO_LIMIT), None)] != []


def test_walking_back_evens_the_hands_and_keeps_the_cycle():
    rules = rules_for(deck="7x1", hands="4,3")
    state = State(((7, 1), (2, 6, 3, 5, 4)))
    assert Case(state, rules).ruling().cycle.lead_in.turns == 0
    deal = nearest_ancestor(state, rules)
    assert deal.sizes == (4, 3)
    assert state in [after for _, after in islice(turns_from(game_for(rules), deal), 20)]
