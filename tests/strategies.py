"""Hypothesis strategies over every rule set, with decks so small that players run short all the time."""

from hypothesis import strategies as st

from bataille.cards.card import ACE, JOKER
from bataille.cards.state import State
from bataille.formats.options import make_rules
from bataille.games.choices import Debt, Order, Pickup, Short, Slap, Slapper, Ties
from bataille.games.rules import WarRules

SEATS = st.integers(2, 5)
FIXED_PICKUPS = [pickup for pickup in Pickup if pickup not in (Pickup.RANDOM, Pickup.RESHUFFLE)]


@st.composite
def war_rules(draw, players=SEATS, chance=True, ties=(Ties.WAR,)):
    seats = draw(players)
    orders = st.sampled_from([*FIXED_PICKUPS, *[Pickup.RANDOM] * chance])
    pickups = orders | orders | st.builds("{}+{}".format, orders, orders)
    pickups = st.one_of(pickups, *[st.just(Pickup.RESHUFFLE)] * chance)
    order = draw(st.sampled_from(Order))
    upset = sorted(draw(st.sets(st.sampled_from([2, 3, 4, ACE]), min_size=2, max_size=2)), key=order.worth)
    options = {
        "players": seats,
        "order": order,
        "upset": upset if draw(st.integers(0, 3)) == 3 else None,
        "down": draw(st.integers(0, 3)),
        "short": draw(st.sampled_from(Short)),
        "pickup": draw(pickups | st.lists(pickups, min_size=seats, max_size=seats)),
    }
    return make_rules(make_rules("bataille", options), {"ties": draw(st.sampled_from(ties))})


@st.composite
def corse_rules(draw, players=SEATS, chance=True):
    seats = draw(players)
    options = {
        "players": seats,
        "slaps": draw(st.lists(st.sampled_from([*Slap, "rank:9", "rank:J"]), unique=True)),
        "demands": draw(st.sampled_from([None, None, None, "none", "J=1,Q=1,9=2", "A=1,2=3,K=20"])),
        "slapper": draw(st.sampled_from([who for who in Slapper if chance or who is not Slapper.REFLEX])),
        "debt": draw(st.sampled_from(Debt)),
        "burn": draw(st.integers(0, 3)),
    }
    if options["slapper"] is Slapper.REFLEX:
        for option, values in {
            "reaction": [300, 400],
            "spread": [0, 80],
            "miss": [0, 0.3, 1],
            "wrong": [0, 0.1, 0.5],
            "habit": ["sight", "court", "pile:3"],
        }.items():
            options[option] = draw(st.lists(st.sampled_from(values), min_size=seats, max_size=seats))
    return make_rules("corse", options)


def any_rules(players=SEATS, chance=True):
    return war_rules(players, chance) | corse_rules(players, chance)


def ranks_for(rules):
    war, corse = [1, 2, 3, 4] * 2 + [ACE, JOKER], [2, 8, 9, 9, 10, 11, 12, 13, 14, JOKER]
    return st.sampled_from(war if isinstance(rules, WarRules) else corse)


@st.composite
def deals(draw, rules=any_rules(), most=6):  # noqa: B008
    """A (rules, state) pair. The first two seats hold cards, and the others may not."""
    chosen = draw(rules)
    hands = [
        draw(st.lists(ranks_for(chosen), min_size=int(seat < 2), max_size=most))
        for seat in range(chosen.seats)
    ]
    leader = 0 if isinstance(chosen, WarRules) else draw(st.integers(0, 1))
    return chosen, State(tuple(chosen.seen(tuple(hand)) for hand in hands), leader)
