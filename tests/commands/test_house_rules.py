"""Every house rule, in the commands that sample. The exact answers have theirs in their own tests."""

from statistics import mean

import pytest

from bataille.commands.odds import odds
from bataille.commands.odds.answer import odds_answer
from bataille.commands.solve import solve
from bataille.commands.tournament import tournament
from bataille.commands.tournament.strategies import pairing
from bataille.errors import BatailleError
from bataille.formats.options import make_rules
from bataille.kernels.dealer import sample
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits

DEALS = 100
WAR = {"rules": "bataille", "deck": "2 2 2 5 5 5 K K A A", "down": 2}
NUMBERED = WAR | {"deck": "3x3"}
CORSE = {"rules": "corse", "deck": "2 3 3 5 5 7 8 J Q A", "slapper": "reflex"}
RULES = [
    (WAR, {"jokers": 2}),
    (WAR, {"order": "low"}),
    (WAR, {"order": "ace-low"}),
    (NUMBERED, {"order": "one-high"}),
    (WAR, {"upset": "2:A"}),
    (WAR, {"short": "match"}),
    (CORSE, {"jokers": 2}),
    (CORSE, {"demands": "5=2,A=1"}),
    (CORSE, {"slaps": "tens"}),
    (CORSE, {"slaps": "rank:5"}),
    (CORSE, {"rules": "slapjack"}),
]
PICKUPS = ["winner-pile", "loser-pile", "loser-first+sorted", "reshuffle"]


def refereed(rules, turns=None):
    deals = sample(rules.dealing, 1, 0, DEALS, random=True)
    return [judge(deals.state(index), rules, Limits(turns), deals.seed(index)) for index in range(DEALS)]


@pytest.mark.parametrize(("plain", "rule"), RULES + [(WAR, {"pickup": order}) for order in PICKUPS], ids=str)
def test_sampled_odds_obey(plain, rule):
    found, without = (odds(deals=DEALS, seed=1, turns=5, **options) for options in (plain | rule, plain))
    rulings = refereed(found.rules, turns=5)
    assert [won.value for won in found.sampled.wins] == [
        mean(r.winner == seat for r in rulings) for seat in (1, 2)
    ]
    assert found.sampled.leads[0].stopped.value == mean(ruling.at_limit is not None for ruling in rulings)
    assert found.sampled != without.sampled
    assert odds_answer(found, "fr") != odds_answer(found)


@pytest.mark.parametrize(("plain", "rule"), RULES, ids=str)
def test_tournaments_obey(plain, rule):
    names = ["sight", "pile:3"] if plain is CORSE else ["sorted", "loser-first"]
    played, without = (
        tournament(strategies=names, deals=DEALS, seed=1, **each) for each in (plain | rule, plain)
    )
    rulings = refereed(pairing(played.rules, *names))
    assert played.seats[0].payoffs[0][1].value == mean({1: 1, 2: -1, None: 0}[r.winner] for r in rulings)
    assert played.seats != without.seats


def test_every_pickup_can_enter_a_tournament():
    names = ["table", *PICKUPS]
    played = tournament(strategies=", ".join(names).replace("+", " + "), deals=DEALS, seed=1, **WAR)
    assert played.strategies == tuple(names)
    for name, row in zip(names, played.seats[0].payoffs, strict=True):
        rulings = refereed(make_rules(played.rules, {"pickup": [name, "table"]}))
        assert row[0].value == mean({1: 1, 2: -1, None: 0}[ruling.winner] for ruling in rulings)


def test_the_default_strategies_stay_the_seven():
    played = tournament(deck="2x2", deals=DEALS, seed=1)
    assert ",".join(played.strategies) == "table,by-player,winner-first,loser-first,natural,sorted,random"


def test_an_upset_among_three_is_sampled_and_has_no_exact_odds():
    options = {"players": 3, "upset": "2:A"}
    found = odds(deals=DEALS, seed=1, **options)
    assert found.exact is None
    assert "no exact odds for these rules, because of --upset 2:A" in odds_answer(found)
    with pytest.raises(BatailleError, match="--upset"):
        odds(deals=0, **options)


@pytest.mark.parametrize("pickup", ["reshuffle", "chosen,reshuffle", "random,reshuffle"])
def test_solve_refuses_reshuffle_by_name(pickup):
    with pytest.raises(BatailleError, match="does not cover --pickup reshuffle"):
        solve(deck="3x2", pickup=pickup)
