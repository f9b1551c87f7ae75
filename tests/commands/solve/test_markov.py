from types import SimpleNamespace

import pytest
from sympy import QQ, Rational
from sympy.polys.matrices import DomainMatrix

from bataille.cases.request import Request
from bataille.commands.odds import odds
from bataille.commands.solve import solve
from bataille.commands.solve.markov import expectation
from bataille.commands.solve.won_tables import Link, WonTable
from bataille.errors import BatailleError
from tests.commands.solve.small_games import every_turn


def by_plain_elimination(rules, deal):
    """The mean turns, then each seat's chance."""
    turns = every_turn(rules, [deal])
    places = {state: place for place, state in enumerate(turns)}
    size, rows = len(places), {}
    for state, (_, following) in turns.items():
        row = rows[places[state]] = {places[state]: QQ(1), size: QQ(1)}
        for after in following:
            column, sign = (size + 1 + after.holders[0], 1) if after.over else (places[after], -1)
            row[column] = row.get(column, 0) + QQ(sign, len(following))
    reduced, _ = DomainMatrix(rows, (size, size + 1 + rules.seats), QQ).rref(method="GJ")
    return list(reduced[places[deal], size:].to_Matrix())


def test_the_known_solution_of_3x2():
    solved = solve(rules="natural", deck="3x2", pickup="random")
    assert solved.expected_turns == Rational(3107981, 555120)
    assert solved.wins == (Rational(55439, 138780),) * 2
    assert solved.draws == 1 - 2 * Rational(55439, 138780)


@pytest.mark.parametrize("hands", [(3, 3), (2, 4), (1, 5)])
def test_distinct_cards_last_as_long_as_a_fair_random_walk(hands):
    solved = solve(deck="6x1", hands=hands, pickup="random")
    assert solved.expected_turns == hands[0] * hands[1]
    assert solved.wins == (Rational(hands[0], 6), Rational(hands[1], 6))


@pytest.mark.parametrize("short", ["last-card", "lose", "draw", "match"])
@pytest.mark.parametrize(
    ("deal", "down"),
    [("1 3 2 / 2 1 3", 0), ("2 1 / 1 2 1 2", 1), ("1 2 / 2 1 / 1", 0), ("2 / 1 2 / . / 1", 1)],
)
def test_a_deal_agrees_with_the_unfolded_chain(deal, down, short):
    case = Request(options={"down": down, "short": short, "pickup": "random"}).case(deal)
    solved = solve(deal, down=down, short=short, pickup="random")
    assert [solved.expected_turns, *solved.wins] == by_plain_elimination(case.rules, case.deal)


@pytest.mark.parametrize(
    ("deal", "options"),
    [
        ("A 2 5 / 5 A", {"order": "low"}),
        ("A 2 5 / 5 A", {"order": "ace-low"}),
        ("1 2 5 / 5 1", {"order": "one-high"}),
        ("A 2 5 / 5 A", {"upset": "2:A"}),
        ("Joker 2 5 / 5 Joker", {}),
        ("A 2 5 / 5 A 2", {"pickup": "random,loser-pile"}),
        ("A 2 5 / 5 A 2", {"pickup": "random+winner-pile"}),
    ],
    ids=str,
)
def test_house_rules_agree_with_the_unfolded_chain(deal, options):
    plain = {"pickup": "random", "down": 0}
    case, solved = Request(options=plain | options).case(deal), solve(deal, **plain | options)
    assert [solved.expected_turns, *solved.wins] == by_plain_elimination(case.rules, case.deal)
    assert (solved.expected_turns != solve(deal, **plain).expected_turns) == bool(options)


@pytest.mark.parametrize(("deal", "deck"), [(None, "4x2"), ("4 1 2 / 3 3 1 4 2", None)])
def test_sampling_agrees(deal, deck):
    solved = solve(deal, "natural", deck=deck, pickup="random")
    sampled = odds(deal, "natural", deck=deck, pickup="random", deals=100_000, seed=1).sampled
    exact = solved.expected_turns, solved.draws, *solved.wins
    for value, estimate in zip(exact, (sampled.mean_turns, sampled.draws, *sampled.wins), strict=True):
        # Four standard errors.
        assert abs(value - estimate.value) < estimate.high - estimate.low


def test_a_chain_that_cannot_always_end_is_refused():
    links = [(Link(1, False), Link(2, False)), (), (Link(2, False),)]
    with pytest.raises(BatailleError, match="cannot reach an end"):
        expectation(SimpleNamespace(nodes=[WonTable(0)] * 3, links=links), 2)
