from itertools import chain, combinations

import networkx as nx
import pytest

from bataille import check
from bataille.cases.case import case_of
from bataille.telling.cycles import lap_of, marked_turns, meetings_in


def assert_as_playing_until_every_card_is_back_shows(result):
    case = case_of(result)
    ruling = case.ruling()
    lap = lap_of(ruling.last, case.rules, ruling.lap)
    met, won, lost, tied, challenged = nx.Graph(), set(), set(), set(), set()
    for contest, _ in marked_turns(lap.start, case.rules, lap.order * result.cycle.period.turns):
        for (rows, face_up), winners in zip(contest.rounds, contest.winners, strict=True):
            shown = {card.place: card for card in face_up.values()}
            met.add_edges_from(combinations(shown, 2))
            challenged |= {card.place for row in rows for card in row.values()} - set(shown)
            for seat, card in face_up.items():
                (lost if seat not in winners else tied if winners[1:] else won).add(card.place)
                if any(other >= card for other in face_up.values() if other is not card):
                    challenged.add(card.place)
    meetings = meetings_in(lap, case.rules)
    groups = meetings.groups
    assert {frozenset(chain(*group)) for group in groups} == set(map(frozenset, nx.connected_components(met)))
    assert {place for group in groups for place in group.winners} == won - lost - tied
    assert {place for group in groups for place in group.losers} == lost - won - tied
    assert (meetings.tying, set(meetings.face_down)) == (tied, set(range(len(lap.start.cards))) - set(met))
    assert set(meetings.unbeaten) == won - lost - tied - challenged
    assert all(meetings.opponents[place] == set(met[place]) for place in meetings.unbeaten)


@pytest.mark.parametrize(
    "asked",
    [
        {"deal": "@bataille-endless"},
        {"deal": "@bataille-three-players-endless"},
        {"deal": "@endless-natural-52"},
        {"deal": "@endless-sorted-52"},
        {"pickup": "by-player", "seed": 10},
        {"deal": "@courbet-natural-44-endless"},
    ],
    ids=str,
)
def test_one_lap_tells_who_meets_whom(asked):
    assert_as_playing_until_every_card_is_back_shows(check(**asked))


@pytest.mark.parametrize(
    "rule", [{"down": 1}, {"down": 0, "upset": "1:4"}, {"ties": "back"}, {"ties": "discard"}], ids=str
)
@pytest.mark.parametrize("players", [2, 3])
def test_one_lap_tells_it_under_house_rules(rule, players):
    results = (
        check(seed=seed, deck="4x3", players=players, pickup=pickup, max_turns=300, **rule)
        for seed in range(15)
        for pickup in ("table", "by-player", "winner-first")
    )
    endless = [result for result in results if result.cycle]
    assert endless
    for result in endless:
        assert_as_playing_until_every_card_is_back_shows(result)
