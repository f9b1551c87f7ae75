from collections import Counter
from functools import cache
from itertools import permutations

import pytest
from sympy import Rational

from bataille.cards.chance import Chance
from bataille.commands.odds.exact import COPY_COUNT, RANK_COUNT, exact_odds
from bataille.formats.options import make_rules
from bataille.games.choices import Short
from bataille.games.corse import shows
from bataille.games.war import War, best_seats


def odds_of(preset="bataille", **options):
    return exact_odds(make_rules(preset, options))


@cache
def every_deal(dealing):
    return list(dealing.every_deal())


def first_turns(rules):
    return [War(rules, Chance(0)).contest(deal) for deal in every_deal(rules.dealing)]


def shares(values):
    return {value: Rational(times, len(values)) for value, times in Counter(values).items()}


def test_the_known_odds_of_52_cards():
    odds = odds_of()
    assert [war.value for war in odds.wars[:2]] == [Rational(1, 17), Rational(73, 20825)]
    assert round(float(odds.quiet_pass), 6) == 0.210214
    assert odds.wars[0].formula == (COPY_COUNT - 1) / (RANK_COUNT * COPY_COUNT - 1)


@pytest.mark.parametrize("short", Short)
@pytest.mark.parametrize("down", [0, 1, 3])
@pytest.mark.parametrize(
    ("deck", "players"), [("4x2", 2), ("2x5", 2), ("3x3", 3), ("2x6", 4), ("1 1 1 2 5 5 7", 2), ("2x4", 3)]
)
def test_wars_and_cards_moved_match_every_deal(deck, players, down, short):
    rules = make_rules("bataille", {"deck": deck, "players": players, "down": down, "short": short})
    odds, turns = exact_odds(rules), first_turns(rules)
    assert max(turn.wars for turn in turns) <= len(odds.wars)
    for depth, war in enumerate(odds.wars, 1):
        assert war.value == Rational(sum(turn.wars >= depth for turn in turns), len(turns))
    assert odds.cards_moved == shares([turn.cards for turn in turns])
    assert odds.mean_cards_moved == Rational(sum(turn.cards for turn in turns), len(turns))


@pytest.mark.parametrize("short", Short)
@pytest.mark.parametrize(("hands", "down"), [("5,3", 0), ("3,5", 1), ("4,3,2", 0), ("6,3", 3)])
def test_uneven_hands_get_only_what_is_certain(hands, down, short):
    rules = make_rules("bataille", {"deck": "3x3", "hands": hands, "down": down, "short": short})
    odds, turns = exact_odds(rules), first_turns(rules)
    for depth, war in enumerate(odds.wars, 1):
        assert war.value == Rational(sum(turn.wars >= depth for turn in turns), len(turns))
    assert odds.cards_moved
    assert odds.cards_moved.items() < shares([turn.cards for turn in turns]).items()
    assert odds.mean_cards_moved is None


@pytest.mark.parametrize(("deck", "players"), [("4x2", 2), ("3x3", 2), ("3x3", 3), ("4x2", 4), ("5x1", 2)])
def test_a_quiet_first_pass_matches_every_deal(deck, players):
    rules = make_rules("bataille", {"deck": deck, "players": players})
    deals = every_deal(rules.dealing)
    quiet = sum(all(row.count(max(row)) == 1 for row in zip(*deal.hands, strict=True)) for deal in deals)
    assert exact_odds(rules).quiet_pass == Rational(quiet, len(deals))


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ({"players": 3, "order": "low"}, True),
        ({"players": 3, "order": "ace-low"}, True),
        ({"players": 3, "jokers": 1}, True),
        ({"upset": "2:A"}, False),
        ({"pickup": "reshuffle"}, False),
    ],
    ids=str,
)
def test_the_first_turn_and_the_first_pass_follow_the_house_rules(options, changes):
    plain = {"deck": "2 2 5 A A A", "down": 0, "players": options.get("players")}
    rules = make_rules("bataille", plain | options)
    odds, turns = exact_odds(rules), first_turns(rules)
    assert odds.wars[0].value == Rational(sum(turn.wars > 0 for turn in turns), len(turns))
    assert odds.cards_moved == shares([turn.cards for turn in turns])
    passes = [zip(*deal.hands, strict=True) for deal in every_deal(rules.dealing)]
    quiet = sum(all(len(best_seats(dict(enumerate(row)), rules)) == 1 for row in rows) for rows in passes)
    assert odds.quiet_pass == Rational(quiet, len(passes))
    assert (odds != odds_of(**plain)) == changes


@pytest.mark.parametrize(
    ("deck", "rank"),
    [
        ("9 10 10 J Q Q K A", "10"),
        ("2 3 4 5 5 7 K K", "K"),
        ("J J Q K", "J"),
        ("997 998 999 Joker Joker", "Joker"),
    ],
)
def test_patterns_match_every_pile(deck, rank):
    rules = make_rules("corse", {"deck": deck, "slaps": f"all,tens,rank:{rank}"})
    piles = list(permutations(rules.dealing.cards, 4))
    found = {name: chance.value for name, chance in exact_odds(rules).patterns.items()}
    assert found == {
        str(slap): Rational(sum(shows(pile, slap) for pile in piles), len(piles)) for slap in rules.slaps
    }


@pytest.mark.parametrize(
    ("preset", "players", "ranks", "copies", "formulas"),
    [("natural", 2, 20, 11, 3), ("natural", 2, 3, 2, 3), ("bataille", 3, 15, 2, 2), ("corse", 2, 14, 9, 6)],
)
def test_formulas_hold_on_decks_that_they_were_not_fitted_to(preset, players, ranks, copies, formulas):
    odds = odds_of(preset, players=players, deck=f"{ranks}x{copies}")
    chances = [chance for chance in (*odds.wars, *odds.patterns.values()) if chance.formula is not None]
    assert len(chances) == formulas
    for chance in chances:
        assert chance.formula.subs({RANK_COUNT: ranks, COPY_COUNT: copies}) == chance.value


def test_no_formula_is_offered_for_an_irregular_deck():
    assert [war.formula for war in odds_of(deck="1 1 2 2 2 3").wars] == [None, None]
    assert odds_of("corse", deck="12x4").patterns["marriage"].formula is None
    assert odds_of(deck="54").wars[0].formula is None
    assert [chance.formula for chance in odds_of("corse", slaps="tens,rank:5").patterns.values()] == [
        None
    ] * 2
