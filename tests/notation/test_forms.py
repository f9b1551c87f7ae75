from collections import deque

import numpy as np
import pytest

import bataille
from bataille import BatailleError
from bataille.words.language import language

DEAL = "K 10 4 / Q 10 A"
ITALIAN = [*range(1, 11)] * 4
ONE_TO_13 = [*range(1, 14)] * 4


def check(deal, rules=None, **options):
    return bataille.check(deal, rules, max_turns=1, **options)


def halves(cards):
    return " / ".join(" ".join(map(str, hand)) for hand in (cards[:20], cards[20:]))


@pytest.mark.parametrize(
    "written",
    [
        "([13, 10, 4], [12, 10, 14])",
        "[13,10,4][12,10,14]",
        "{13,10,4} and {12,10,14};",
        "[deque([13, 10, 4]), deque([12, 10, 14])]",
        "[[13.0, 10.0, 4.0], [12.0, 10.0, 14.0]]",
        "[\n  [13, 10,\n   4],  # mine\n  [12, 10, 14],\n]",
        "['K 10 4', 'Q 10 A']",
        '["KT4", "QTA"]',
        "K 10 4 AND Q 10 A",
        "K 10 4. / Q 10 A.",
        "KT4/QTA.",
        "1.300e+01 1.000e+01 4.000e+00 / 1.2e+01 10 14",
        "13, 10, 4 vs. 12, 10, 14",
        "R 10 4\tcontre\tD 10 1",
        "K 10 4\nvs\nQ 10 A",
        "king, ten, and 4 / queen, ten and ace",
        "king, ten and 4\nqueen, ten and ace",
        "p2: Q 10 A p1: K 10 4",
        "p1: K 10 4 vs p2: Q 10 A",
        "deck1 = [13, 10, 4];  // mine\ndeck2 = [12, 10, 14];",
        "Seed = 42\nK 10 4\nQ 10 A",
        "Date: 12\nK 10 4 vs Q 10 A",
        "Hand 1: K 10 4 Hand 2: Q 10 A",
        "Player 1 = K 10 4 | Player 2 = Q 10 A",
        "Player 1: Q 10 A Player 0: K 10 4",
        "Player #1: K 10 4\nPlayer #2: Q 10 A",
        "int deck1[3] = {13,10,4}; int deck2[3] = {12,10,14};",
        "hand[0]='KT4', hand[1]='QTA'",
        "{'p1': [13, 10, 4], 'p2': [12, 10, 14]}",
        '{"p2": "Q 10 A", "p1": ["K", "10", 4]}',
        "K 10 4 / Q 10 A  # Sunday",
        "Our game\r\n\r\nK 10 4\r\n# and mine\r\nQ 10 A\r\n",
        "Date: 12\nPlayer 1: K 10 4\nPlayer 2: Q 10 A",
        ["K", "10", "4", "vs", "Q", "10", "A"],
        ["p1:", "K", "10", "4", "p2:", "Q", "10", "A"],
        [[13, 10, 4], (12, 10, 14)],
        [deque([13, 10, 4]), "Q 10 A"],
        [["K", "10", "4"], ["Q", "10", "A"]],
        np.array([[13, 10, 4], [12, 10, 14]], np.uint8),
        [np.array([13.0, 10, 4]), list(np.array([12, 10, 14]))],
    ],
    ids=lambda written: repr(written)[:30],
)
def test_every_form_gives_the_same_deal_in_silence(written):
    result = check(written)
    assert (result.deal, result.warnings, result.name, result.names) == (DEAL, (), None, ())


@pytest.mark.parametrize(
    "written",
    [
        "♠K ♥10 / ♦4 ♣A",
        "♠ K ♥ 10 vs ♦ 4 ♣ 1",
        "sk h10 / d4 ca",
        "SKHT/D4CA",
        "K♠ 10♥ vs 4♦ A♣",
        "KS TH et 4D AC",
    ],
)
def test_suits_may_come_first_on_every_card(written):
    assert check(written).deal == "K♠ 10♥ / 4♦ A♣"


@pytest.mark.parametrize(
    "written",
    ["0, 0, 1, 4 / 2, 0, 3", "0014-203", "{0,0,1,4} {2,0,3}", "['--JA', 'Q-K']", [[0, 0, 1, 4], [2, 0, 3]]],
    ids=str,
)
def test_demands_in_every_form(written):
    assert check(written, "beggar").deal == "--JA/Q-K"


@pytest.mark.parametrize(
    ("written", "name", "names"),
    [
        ("Léa : K 10 4 Noé : Q 10 A", None, ("Léa", "Noé")),
        ("Team Red: K 10 4 Team Blue: Q 10 A", None, ("Team Red", "Team Blue")),
        ("King Kong: K 10 4 / Jack Smith: Q 10 A", None, ("King Kong", "Jack Smith")),
        ("R2D2: K 10 4\nC3PO: Q 10 A", None, ("R2D2", "C3PO")),
        ("const ada = [13, 10, 4];\nconst bob = [12, 10, 14];", None, ("ada", "bob")),
        ("Paulhus 1999: K 10 4 / Q 10 A", "Paulhus 1999", ()),
        ("12/03/2024: K 10 4 vs Q 10 A", "12/03/2024", ()),
        ("</script><b>:\nK 10 4 / Q 10 A", "</script><b>", ()),
        ("Sunday: Léa: K 10 4 / Noé: Q 10 A", "Sunday", ("Léa", "Noé")),
        ("Sunday: Player 1: K 10 4 Player 2: Q 10 A", "Sunday", ()),
        ({"Léa": [13, 10, 4], "Noé": "Q 10 A"}, None, ("Léa", "Noé")),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_labels_name_the_players_or_the_deal(written, name, names):
    result = check(written)
    assert (result.deal, result.name, result.names) == (DEAL, name, names)


def test_names_that_are_given_replace_those_of_the_deal():
    assert check("Léa: K / Noé: 4", names="Ada, Bob").names == ("Ada", "Bob")
    assert check(check("Léa: K / Noé: 4")).names == ("Léa", "Noé")
    with pytest.raises(BatailleError, match="2 different names"):
        check("K / 4", names="Ada")


@pytest.mark.parametrize("written", ["1 3 Joker / 2", "a: 1 3 b: 2", "1 3 and 2", "1, and 3 / 2"])
def test_words_around_the_cards_do_not_make_one_an_ace(written):
    assert check(written).deal.startswith("1 3")


@pytest.mark.parametrize(
    ("written", "options", "cause"),
    [
        ("KS 4H VS 9D 2C", {}, "one hand"),
        ("K 4, and 9 J", {}, "one hand"),
        ("K 4 and 9 J / 2 3", {}, "'and' is not a card"),
        ("['K', '4', '10']", {}, "--dealt"),
        ("[[13, 4], [9, 11]", {}, "one hand"),
        ("[1] K 4 vs 9 J", {}, "could number the deal"),
        ("♠K 4 / ♥9", {}, "on every card"),
        ("K 4 / Noé: 9 J / 2 3", {}, "could be a label"),
        ("K 4 p2: 9 J p3: 2 3", {}, "could be a label"),
        ("K Player 1: 4 Player 2: 5", {}, "stands before"),
        ("Léa: K Z Noé: 9 J", {}, "'Z' is not a card"),
        ("p1: K p3: 4", {}, "labelled"),
        ("Emma 4, a / Dad 7", {}, "or Joker; if it is a name, put a colon after it: 'Emma:'"),
        ("7 pique / 8", {}, "7 de pique or 7♠"),
        ("7 heart / 8", {}, "7 of hearts or 7♥"),
        ("1.350e+01 2 / 8", {}, "'13.5' is not a card"),
        ("K 4 / 9 J...", {}, "not a card"),
        ("K 4 / 9 J .", {}, "not a card"),
        ("KQ./J.", {"rules": "beggar"}, "not a card"),
        ("Round: 3\nLéa: K 4\nNoé: 9 J", {}, "a title or a player"),
        ("0014-203", {}, "--rules beggar"),
        ("0 0 1 / 2 0 3", {"rules": "beggar", "demands": "A=1,2=2,3=3"}, "cannot stand for demands"),
        ("K 4\n9 J\n\n2 3\n4 5", {}, "more than one deal"),
        ("KS JK 4H / 9D", {}, "--jokers"),
        ("26 " + "K " * 26 + "/ 1 4", {}, "--counted"),
        ([[13, -1], [4]], {}, "-1 is not a card"),
        ([[13, 2.5], [4]], {}, "2.5 is not a card"),
        ([[True], [4]], {}, "True is not a card"),
        ([13, 4], {}, "--dealt"),
        ([{13}, {4}], {}, "a deal is a text"),
        (7, {}, "a deal is a text"),
        (np.zeros((2, 10**6), int), {}, "520"),
        ("K 4 / 9 J", {"dealt": "halves"}, "2 hands already"),
        ("K 4 9 J", {"dealt": "fanned"}, "--dealt takes"),
        ("K 4 9 J", {"dealt": "halves", "counted": True}, "choose one"),
        ("K 4 9", {"dealt": "halves", "hands": "2,2"}, "4"),
        ("2 3 2 3 4", {"dealt": "halves", "deck": "2 2 3 3"}, "a 4 is extra"),
        (None, {"dealt": "halves"}, "no such text"),
        ("@casella-2024", {"counted": True}, "no such text"),
        ("K / 4", {"encoding": "cp1252"}, "none is read"),
        ("2 K 4 / 3 9 J", {"counted": True}, "do not fit"),
        ("3\n1 5\n2 1 7", {"counted": True}, "the total or"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_unclear_is_refused(written, options, cause):
    with pytest.raises(BatailleError, match=cause):
        check(written, **options)


def test_a_command_that_reads_no_deal_refuses_the_options_for_one():
    with pytest.raises(BatailleError, match="--dealt"):
        bataille.census(deals=1, dealt="halves")


@pytest.mark.parametrize(
    ("written", "options", "deal", "warning"),
    [
        ("4 jk, 5 / 9", {"jokers": 1}, "4 Joker 5 / 9", None),
        ("1 JK / 9", {"jokers": 1}, "1 Joker / 9", None),
        ("4 JK 5 / 9", {}, "4 J K 5 / 9", "--jokers 1"),
        ("4 JK 5 / JK 9", {}, "4 J K 5 / J K 9", "--jokers 2"),
        ("4 JK 5 / Joker 9", {}, "4 J K 5 / Joker 9", "--jokers 2"),
        ("Emma: k 4 / Dad 9 j", {}, "K 4 / Q A Q 9 J", "'Dad' is read as 3 cards, Q A Q"),
        ("Dad --K / -J", {"rules": "beggar"}, "QAQ--K/-J", "colon"),
        ("4 jkr / jkr 9 2", {}, "4 J K K / J K K 9 2", "write Joker"),
        ("K 4D 9 / 2", {}, "K 4 Q 9 / 2", "'4D' is read as 2 cards, 4 Q"),
        ("7T 8K RK / 9T DK", {}, "7 10 8 K K K / 9 10 Q K", "trèfle"),
        ("KQ4 A9 / T98 7", {}, "K Q 4 A 9 / 10 9 8 7", None),
        ("AK QT / J9 85", {}, "A K Q 10 / J 9 8 5", None),
        ("KSQH 4D 5D / 9C", {}, "K♠ Q♥ 4♦ 5♦ / 9♣", None),
        ("--K- QA - - / -J", {"rules": "beggar"}, "--K-QA--/-J", None),
        ("K5 JK / 9", {}, "K 5 J K / 9", None),
        ("JK / 4 5", {}, "J K / 4 5", None),
        ("- JK - / Q", {"rules": "beggar"}, "-JK-/Q", None),
        ("2 7 8 / 1 5", {}, "2 7 8 / 1 5", "--counted"),
        ("2 7 8 / 1 5", {"counted": True}, "7 8 / 5", None),
        ("3\n1 7\n2 8 5", {"counted": True}, "7 / 8 5", None),
        ("2 ♠K ♥4 1 ♦9", {"counted": True}, "K♠ 4♥ / 9♦", None),
        ("3 --J / 2 Q-", {"counted": True, "rules": "beggar"}, "--J/Q-", None),
        ("[2, 7, 8] / [1, 5]", {}, "2 7 8 / 1 5", None),
        ([[2, 7, 8], [1, 5]], {}, "2 7 8 / 1 5", None),
        ("11 / 12", {"rules": "beggar"}, "JJ/JQ", "two demands"),
        ("110 / 12", {"rules": "beggar"}, "JJ-/JQ", None),
        ([[11], [12]], {"rules": "beggar"}, "J/Q", None),
        ([[1000, 2], [], [3]], {}, "Joker 2 / . / 3", None),
    ],
    ids=lambda value: repr(value)[:16],
)
def test_a_second_reading_is_settled_or_warned_of(written, options, deal, warning):
    result = check(written, **options)
    assert result.deal == deal
    assert [warning in told for told in result.warnings] == [True] * bool(warning)


@pytest.mark.parametrize("faces", ["1 2 3 4 5 6 7 8 9 10", "A 2 3 4 5 6 7 J Q K", "1 2 3 4 5 6 7 V D R"])
def test_the_italian_pack_under_camicia(faces):
    result = check(halves(faces.split() * 4), "camicia")
    assert (result.deal, result.warnings) == ("/".join(["JQK-------" * 2] * 2), ())


def test_a_pack_that_is_nearly_italian_is_told_how_it_was_read():
    in_numbers = check(halves(ITALIAN[:-1]), "camicia")
    assert in_numbers.deal.startswith("JQK-")
    assert "the 1, 2 and 3 demand" in in_numbers.warnings[0]
    in_letters = check(halves([*"A234567JQK" * 4][:-1]), "camicia")
    assert in_letters.deal.startswith("A------JQK")
    assert "J, Q, K and A demand" in in_letters.warnings[0]


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({}, "--order one-high"),
        ({"rules": "beggar"}, "--demands"),
        ({"order": "one-high"}, None),
        ({"rules": "corse", "demands": "J=1,1=4"}, None),
        ({"rules": "natural"}, None),
        ({"deck": "13x4"}, None),
    ],
)
def test_one_to_thirteen_may_have_meant_aces(options, warning):
    assert [warning in told for told in check(halves(ONE_TO_13), **options).warnings] == [True] * bool(
        warning
    )


@pytest.mark.parametrize(
    ("options", "deal"),
    [
        ({"dealt": "halves"}, "2 3 4 / 5 6 7"),
        ({"dealt": "alternate"}, "2 4 6 / 3 5 7"),
        ({"dealt": "stacked"}, "6 4 2 / 7 5 3"),
        ({"dealt": "stacked", "players": 3}, "5 2 / 6 3 / 7 4"),
        ({"dealt": "alternate", "hands": "2,4"}, "2 4 / 3 5 6 7"),
        ({"dealt": "alternate", "rules": "corse"}, "2 4 6 J / 3 5 7"),
    ],
)
def test_one_deck_is_dealt_and_its_bottom_set_aside(options, deal):
    decks = "2 3 4 5 6 7 J", "deck = [2, 3, 4, 5, 6, 7, 11]", "234567J", [2, 3, 4, 5, 6, 7, 11], [*"234567J"]
    assert {check(deck, **options).deal for deck in decks} == {deal}


@pytest.mark.parametrize(
    ("pack", "options", "warning"),
    [
        (ONE_TO_13, {}, "--order one-high"),
        (ONE_TO_13, {"rules": "beggar"}, "1=4"),
        ([*range(13)] * 4, {"rules": "beggar"}, "--demands 9=1,10=2,11=3,12=4"),
        ([*range(13)] * 4, {"rules": "corse"}, "0 to 12"),
        ([*range(52)], {"rules": "beggar"}, "n % 13 + 2"),
        ([*range(1, 53)], {"rules": "corse"}, "n % 13 + 2"),
        ([*range(13)] * 4, {"rules": "beggar", "demands": "9=1,10=2,11=3,12=4"}, None),
        ([*range(1, 53)], {"rules": "beggar", "deck": "52x1"}, None),
        ([*range(52)], {}, None),
    ],
)
def test_a_pack_numbered_otherwise_is_warned_of_in_text_and_in_lists(pack, options, warning):
    for deal in halves(pack), [pack[:20], pack[20:]]:
        result = check(deal, **options)
        assert [warning in told for told in result.warnings] == [True] * bool(warning)
        assert not check(result).warnings


def test_each_word_read_as_cards_is_spelled_out_in_the_readers_letters():
    dad, ada = map(language("fr").worded, check("Dad k 4 / Ada 9 j").warnings)
    assert "D A D" in dad
    assert "A D A" in ada
