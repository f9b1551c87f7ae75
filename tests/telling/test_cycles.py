from itertools import count, islice

import pytest

from bataille import check
from bataille.cards.card import Card
from bataille.cards.state import State
from bataille.cases.case import case_of
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.telling.cycles import lap_of


def lap_for(result):
    case = case_of(result)
    ruling = case.ruling()
    return lap_of(ruling.last, case.rules, ruling.lap)


def test_casellas_cycle_brings_every_physical_card_back_after_4650_tricks():
    lap = lap_for(check("@casella-2024"))
    assert (lap.order, lap.order * len(lap.turns)) == (75, 4650)
    assert sum(length * orbits for length, orbits in lap.orbits.items()) == 52


def test_a_lap_small_enough_to_follow_by_hand():
    # 2a 1a / 1b 2b, then 1a 2a 1b / 2b, then 2a 1b / 1a 2b: the two 1s have traded places.
    lap = lap_for(check("2 1 / 1 2"))
    assert (lap.rhythm, lap.ranges) == ([0, 1], [(2, 3), (1, 2)])
    assert (lap.order, lap.orbits, lap.kept) == (2, {2: 1, 1: 2}, ((2,), (2,)))


@pytest.mark.parametrize(
    "name",
    [
        "casella-2024",
        "zanotto-2017",
        "jhuckstead83-three-players",
        "bataille-endless",
        "corse-next-endless",
        "endless-sorted-52",
        "endless-natural-52",
    ],
)
def test_the_order_and_the_kept_cards_are_those_that_playing_on_shows(name):
    result = check("@" + name)
    lap, labels = lap_for(result), count()
    hands = tuple(tuple(Card(card, str(next(labels))) for card in hand) for hand in lap.start.hands)
    first = [[card.suit for card in hand] for hand in hands]
    kept, back_after = [set(hand) for hand in first], None
    played = turns_from(game_for(result.rules), State(hands, lap.start.leader))
    for turns, (_, after) in enumerate(islice(played, lap.order * result.cycle.period.turns), 1):
        now = [[card.suit for card in hand] for hand in after.hands]
        kept = [still.intersection(hand) for still, hand in zip(kept, now, strict=True)]
        if now == first and after.leader == lap.start.leader:
            back_after = turns
            break
    assert back_after == lap.order * result.cycle.period.turns
    assert lap.kept == tuple(
        tuple(card for card in hand if card.suit in still) for hand, still in zip(hands, kept, strict=True)
    )
