from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bataille
from bataille import BatailleError
from bataille.cards.card import Card
from bataille.cards.state import State
from bataille.games.rules import PRESETS
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal

WAR, CORSE, BEGGAR = PRESETS["bataille"], PRESETS["corse"], PRESETS["beggar"]


@pytest.mark.parametrize(
    "written",
    [
        "K 10 4 / Q 10 A",
        "k t 4|q t a",
        "KT4/QTA",
        "K104/Q10A",
        "R 10 4 / D 10 1",
        "R♠ 10♦ 4♣ / D♥ 10♥ 1♠",
        "K♤10♢4♧/Q♡T♡A♤",
        "K♠️ 10♦️ 4♣️ / Q❤️ 10♥️ A♠️",
        "K ♠ 10 ♦ 4 ♣ / Q ♥ 10 ♥ A ♠",
        "K  ♠ 10  ♦ 4 de tre\u0300fle / Q♥ 10♥ A♠",
        "KS 10D 4C / DD th AS",
        "KSTD4C/QHTHAS",
        "roi dix quatre / Dame 10 as",
        "A king, a ten and a four vs a queen, a ten, and an ace",
        "un roi, un dix et un quatre / une dame de pique, un dix, un as.",
        "King of spades, ten of diamonds, 4 of clubs / reine de cœur, 10 de coeur, as de pique",
        "[13, 10, 4] / [12, 10, 14]",
        "13,10,4/12,10,14",
        "13 10 4 / Q 10 14",
        "(K,10,4 | 'Q', \"10\", “A”)",
        "\tK\u00a010\u202f4 /\nQ 10 A ",
        "Player 1: K 10 4 Player 2: Q 10 A",
        "joueur 2 : D 10 A / Joueur 1 : R 10 4",
        ["K 10 4", "Q 10 A"],
        ["K", "10", "4", "/", "Q", "10", "A"],
    ],
)
def test_every_spelling_gives_the_same_deal(written):
    assert read_deal(written, WAR) == State(((13, 10, 4), (12, 10, 14)))


@pytest.mark.parametrize(
    "written",
    [
        "--JA/Q-K",
        "- - v a / d - r",
        "--V1/D-R",
        "0014/203",
        "2 9 J A / 12 10 13",
        "00JA/Q0K",
        "xXJA/QxK",
        "N N J A / Q N K",
        "..JA/Q.K",
    ],
)
def test_every_spelling_without_slaps(written):
    assert write_deal(read_deal(written, BEGGAR), BEGGAR) == "--JA/Q-K"


def test_one_is_the_lowest_integer_unless_the_deal_has_a_letter():
    assert read_deal("1 3 | 2", WAR).hands == ((1, 3), (2,))
    assert read_deal("1 3 | K", WAR).hands == ((14, 3), (13,))


def test_d_is_a_dame_unless_every_card_has_a_suit():
    assert read_deal("4D / 9", WAR).hands == ((4, 12), (9,))
    assert read_deal("4D / 9S", WAR).hands == ((4,), (9,))


def test_a_is_an_ace_unless_it_stands_before_every_card():
    assert read_deal("A roi 4 / a king queen", WAR).hands == ((14, 13, 4), (14, 13, 12))


def test_a_joker_with_no_dash_beside_it_is_written_so_that_it_reads_back():
    deal = read_deal("J Joker / Q K", BEGGAR)
    assert write_deal(deal, BEGGAR) == "J Joker / Q K"
    assert write_deal(read_deal("J Joker / Q -", BEGGAR), BEGGAR) == "J*/Q-"
    assert read_deal("J*/Q-", BEGGAR) == read_deal("J Joker / Q -", BEGGAR)


def test_a_game_in_progress():
    assert read_deal("--J/+J-", BEGGAR).leader == 1
    assert read_deal(". / J- / -Q", BEGGAR).leader == 1
    assert read_deal("K 4 / . / 9 J", WAR).sizes == (2, 0, 2)


@pytest.mark.parametrize(
    ("written", "rules", "cause"),
    [
        ("K Z / 4", WAR, "'Z' is not a card"),
        ("KS Z9 / 4H", WAR, "'Z9' is not a card"),
        ("KS 4H / 9", WAR, "only if every card has one"),
        ("K 47 / 9 2", WAR, "'47' is not a card"),
        ("K4 12 / 9J", WAR, "one card or two"),
        ("2468/35", WAR, "'2468' could be one card or several"),
        ("2468 / 35", WAR, "put spaces"),
        ("1) K 4 / 9 2", WAR, "could number the deal"),
        ("[1] 13 4 / 9 2", WAR, "could number the deal"),
        ("♠K / 9♥", WAR, "suit comes after"),
        ("K-4-7 / 9-J", BEGGAR, "mixes dashes and digits"),
        ("--1/-1-", BEGGAR, "mixes dashes and digits"),
        ("00 12 / 00 3", BEGGAR, "looks like demands"),
        ("K 4", WAR, "one hand"),
        ("K 4 / / 9", WAR, "hand 2 is blank"),
        (". / .", WAR, "0 cards"),
        ("-K/J-", WAR, "--rules beggar"),
        ("-K/J-", CORSE, "--rules beggar"),
        ("–K/J-", BEGGAR, "long dash"),
        ("NNJA/QxK", BEGGAR, "write each plain card as '-'"),
        ("NNJA/QNK", CORSE, "is not a card"),
        ("-ZJA/Q-K", BEGGAR, "is not a card"),
        ("K / +4", WAR, "nobody leads"),
        ("+K / +4", CORSE, "more than one"),
        ("K / +. / 4", CORSE, "empty"),
        ("1 2 3 / 4 5 6", CORSE, "no court card"),
        ("000/00", BEGGAR, "no court card"),
        ("Player 1: K Player 3: 4", WAR, "labelled"),
        ("/".join("K" * 11), WAR, "10 players"),
        ("-" * 520 + "/J", BEGGAR, "520"),
        (" " * 70_000 + "K / 4", WAR, "64 KiB"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(written, rules, cause):
    with pytest.raises(BatailleError, match=cause):
        read_deal(written, rules)


def test_a_deal_at_the_limits_is_read():
    assert read_deal("/".join(["J" + "-" * 51] * 10), BEGGAR).sizes == (52,) * 10


@st.composite
def any_deal(draw):
    rules = draw(st.sampled_from([WAR, CORSE, BEGGAR]))
    suited = st.builds(Card, st.integers(2, 14), st.sampled_from(["", *"♠♥♦♣"]))
    card = draw(st.sampled_from([suited, st.integers(0, 15), st.integers(0, 999)]))
    hands = draw(st.lists(st.lists(card, max_size=5), min_size=2, max_size=10))
    leader = draw(st.integers(0, len(hands) - 1))
    hands[leader].append(draw(card if rules is WAR else st.integers(11, 14)))
    return rules, State(tuple(rules.seen(tuple(hand)) for hand in hands), 0 if rules is WAR else leader)


@settings(max_examples=500)
@given(any_deal())
def test_writing_then_reading_a_deal_gives_it_back(game):
    rules, deal = game
    written = write_deal(deal, rules)
    assert read_deal(written, rules) == deal
    assert write_deal(read_deal(written, rules), rules) == written


@settings(max_examples=1000)
@given(st.text() | st.text("KDASıİſ01249²٣-+./|@ ,:♠\ufe0f\n"), st.sampled_from(sorted(PRESETS)))
def test_no_text_makes_the_reader_crash(text, preset):
    with suppress(BatailleError):
        result = bataille.check(text, preset, max_turns=5)
        assert bataille.check(result.deal, preset, max_turns=5).hash == result.hash
