from itertools import chain, pairwise

import networkx as nx
import pytest

from bataille import check
from bataille.deals.case import case_of
from bataille.theory.cycles import lap_of, marked_turns
from bataille.theory.meetings import meetings_in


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
def test_one_lap_tells_who_meets_whom_as_playing_until_every_card_is_back_does(asked):
    case = case_of(result := check(**asked))
    ruling = case.ruling()
    lap = lap_of(ruling.last, case.rules, ruling.lap)
    met, won, lost, tied = nx.Graph(), set(), set(), set()
    for contest, _ in marked_turns(lap.start, case.rules, lap.order * result.cycle.period.turns):
        for _, face_up in contest.rounds:
            cards = list(face_up.values())
            met.add_edges_from(pairwise(card.place for card in cards))
            for card in cards:
                (lost if card < max(cards) else tied if cards.count(card) > 1 else won).add(card.place)
    circles, tying, face_down = meetings_in(lap, case.rules)
    assert {frozenset(chain(*circle)) for circle in circles} == set(
        map(frozenset, nx.connected_components(met))
    )
    assert {place for circle in circles for place in circle.unbeaten} == won - lost
    assert {place for circle in circles for place in circle.beaten} == lost - won
    assert (tying, set(face_down)) == (tied, set(range(len(case.deal.cards))) - set(met))
