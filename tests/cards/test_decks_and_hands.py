from collections import Counter

import pytest

import bataille
from bataille import BatailleError
from bataille.cases.case import Case


@pytest.mark.parametrize(("deck", "ranks"), [(36, "6 7 8 9 10 J Q K A"), (24, "9 10 J Q K A")])
def test_the_small_packs_are_dealt_but_are_not_standard(deck, ranks):
    deal = bataille.check(deck=deck, seed=1, max_turns=1).deal
    assert sorted(deal.replace("/", "").split()) == sorted(ranks.split() * 4)
    assert not bataille.check(deal.rpartition(" ")[0], max_turns=1).warnings


@pytest.mark.parametrize(
    ("rules", "deck", "hands"),
    [
        ("bataille", "3x2", "0,4,2"),
        ("bataille", "3x2", "3,3,0"),
        ("beggar", "JQ----", "0,4,2"),
        ("corse", "2 2 3 J Q 4", "0,0,3,3"),
    ],
)
def test_the_kernels_play_an_empty_seat_as_the_referee_does(rules, deck, hands):
    dealt = bataille.check(rules=rules, deck=deck, hands=hands, seed=1).rules
    winners = Counter(Case(deal, dealt).result().winner for deal in dealt.dealing.every_deal())
    census = bataille.census(rules, deck=deck, hands=hands, all_deals=True)
    assert list(census.wins) == [winners[seat + 1] for seat in range(dealt.seats)]


def test_the_first_seat_with_cards_leads():
    result = bataille.check(rules="beggar", hands="0,30,22", seed=1)
    assert result.deal.startswith("./+")
    assert bataille.check(result) == result
    assert bataille.check("J--Q", "beggar", deck="JQ--", hands="0,3,1", dealt="alternate").deal == "./+J-Q/-"


def test_an_empty_seat_changes_no_exact_odds():
    two, three = (bataille.odds(deck="3x2", hands=hands, deals=1).exact for hands in ("3,3", "3,0,3"))
    assert two == three


@pytest.mark.parametrize("hands", ["52,0", "0,52,0"])
def test_two_seats_must_have_cards(hands):
    with pytest.raises(BatailleError, match="at least two"):
        bataille.check(hands=hands, seed=1)
