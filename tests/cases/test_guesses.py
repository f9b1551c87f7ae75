"""What a reader could guess wrong is read rightly, warned of, or refused by name."""

import csv
import io
import json
import random
import unicodedata

import pytest

import bataille
from bataille import BatailleError

WHOLE = [bataille.check(seed=seed, max_turns=1).deal for seed in (1, 2)]
HANDS = [[hand.split() for hand in deal.split("/")] for deal in WHOLE]
ANN, BOB = HANDS[0]
SMALL = "K 3 8 / 9 4 J"


def saved(rows, separator=",", quoting=csv.QUOTE_MINIMAL, title=False):
    """A sheet as a spreadsheet saves it. A title widens every row."""
    width = len(rows[0]) + 2 * title
    rows = [["Our games"], [], *rows] if title else rows
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting)
    writer.writerows([*row, *[""] * (width - len(row))] for row in rows)
    return "\ufeff" + file.getvalue()


def card_rows(names=("Léa", "Bob"), hands=HANDS[0]):
    return [[name, card] for name, hand in zip(names, hands, strict=True) for card in hand]


def shuffled(rows):
    return random.Random(1).sample(rows, len(rows))


def wrapped(heading, hand):
    return [[heading], [" ".join(hand[:13])], [" ".join(hand[13:])], []]


def misspelt(name):
    rows = card_rows()
    rows[0][0] = name
    return [["player", "card"], *rows]


PAIRS = list(zip(ANN, BOB, strict=True))
PLACED = [[seat, place, card] for seat in (1, 2) for place, card in enumerate(HANDS[0][seat - 1], 1)]
TWO_GAMES = [[game, *pair] for game, hands in enumerate(HANDS, 1) for pair in zip(*hands, strict=True)]
SHEETS = {
    "a counter": ([["No", "Ann", "Bob"], *([n, *pair] for n, pair in enumerate(PAIRS, 1))], {}),
    "a counter, last and from 0": ([["Ann", "Bob", "n°"], *([*pair, n] for n, pair in enumerate(PAIRS))], {}),
    "numbers beside hands": ([["No", "Ann", "Bob", "length"], [1, " ".join(ANN), " ".join(BOB), 1362]], {}),
    "a full stop": (misspelt("Léa."), {}),
    "no accent": (misspelt("LEA"), {}),
    "an accent apart": (misspelt(unicodedata.normalize("NFD", "Léa")), {}),
    "positions": ([["player", "position", "card"], *shuffled(PLACED)], {}),
    "positions from the bottom": (
        [["player", "position", "card"], *([seat, 99 - place, card] for seat, place, card in PLACED)],
        {"top": "last"},
    ),
    "positions of pairs": (
        [["Position", "Ann", "Bob"], *shuffled([[n, *pair] for n, pair in enumerate(PAIRS)])],
        {},
    ),
    "seats at the table": ([["player", "position", "card"], *([s, s, card] for s, _, card in PLACED)], {}),
    "the first column": ([[WHOLE[0], 2, 12]], {"column": 1}),
    "the first column, headed": ([["start", "won", "length"], [WHOLE[0], 2, 12]], {"column": 1}),
    "a column of values": ([["player", "value"], *card_rows((1, 2))], {"column": "value"}),
    "headings": (wrapped("Starting hand2 (26)", BOB) + wrapped("Starting hand1 (26)", ANN), {}),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_reads_the_same_however_it_is_saved(results, sheet):
    rows, options = SHEETS[sheet]
    for separator in ",;\t":
        for style in {}, {"quoting": csv.QUOTE_ALL}, {"title": True}:
            [result] = results(saved(rows, separator, **style), ".csv", **options)
            assert (result.deal, result.warnings) == (WHOLE[0], ()), (separator, style)


def test_each_line_of_a_csv_file_shows_its_own_separator(read):
    assert read(f"{SMALL}\n{SMALL},2,14\n{SMALL};2,5\n{SMALL}\t2;5", ".csv", column=1) == [SMALL] * 4
    assert read("7 done K38/94J", ".csv", column=3) == [SMALL]


def test_a_heading_may_hold_another_separator(read):
    assert read(f"deal,note; remarks\n{SMALL},good", ".csv") == [SMALL]
    assert read("J1,J2,note; x\nK 3 8,9 4 J,good", ".csv") == [SMALL]


@pytest.mark.parametrize(
    ("rule", "cell", "typed"),
    [
        ("pickup", "Winner first", "winner-first"),
        ("pickup", "sorted  LOSER FIRST", "sorted,loser-first"),
        ("order", "Ace low", "ace-low"),
        ("down", "NA", None),
    ],
)
def test_a_rule_is_spelled_freely(results, rule, cell, typed):
    expected = [bataille.check(SMALL, max_turns=1, **{rule: typed})]
    assert results(f"deal;{rule}\n{SMALL};{cell}") == expected
    assert results(json.dumps({"deal": SMALL, rule: cell})) == expected
    assert results(f"p1;p2;{rule}\nK;9;{cell}\n3;4;{cell.lower()}\n8;J;NA") == expected


@pytest.mark.parametrize(
    ("content", "rule", "typed"),
    [
        (f"deal,pickup\n{SMALL},winer-first", "pickup", "sorted"),
        (json.dumps({"deal": SMALL, "down": -1}), "down", 1),
        (f"deal,down\n{SMALL},yes", "down", 1),
        ("p1,p2,down\nK,9,0\n3,4,1\n8,J,1", "down", 1),
    ],
)
def test_a_value_that_a_rule_does_not_take_is_a_bad_line_unless_typed(read, content, rule, typed):
    [error] = read(content)
    assert f"type --{rule}" in error
    assert read(content, **{rule: typed}) == [SMALL]


@pytest.mark.parametrize(
    "content",
    [f"deal,ties\n{SMALL},No", json.dumps({"deal": SMALL, "ties": True}), "p1,p2,order\nK,9,1\n3,4,2\n8,J,3"],
)
def test_a_number_or_a_yes_under_a_rule_of_words_is_another_column(results, content):
    [result] = results(content)
    assert (result.deal, result.rules) == (SMALL, bataille.check(SMALL).rules)
    assert "is ignored" in result.warnings[0]


def test_names_as_frequent_as_each_other_are_two_players(results):
    rows = card_rows(("René", "Rene"))
    rows[30][0] = "Rene."
    [result] = results(saved([["player", "card"], *rows]))
    assert (result.deal, result.names, result.warnings) == (WHOLE[0], ("René", "Rene"), ())


def test_a_player_with_one_row_of_a_whole_deck_is_named(results):
    [result] = results(saved(misspelt("Lae")))
    assert ["'Lae' has a single row" in warning for warning in result.warnings] == [True]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Trial,Ann,Bob\n1,K 3,9 4\n2,9 4,K 3", "Trial"),
        ("Ann,Bob,points\nK 3 8,9 4 J,12", "points"),
        ("Ann,Bob,Row\nK,9,1\n3,4,2", "Row"),
        ("player,value\n1,K\n1,4\n2,9\n2,J", "value"),
        ("player,face\n1,K\n1,4\n2,9\n2,J", "player"),
        ("Joueur;Tas\n1;R 4\n2;9 V", "Joueur"),
    ],
)
def test_a_column_that_may_be_no_hand_is_named(results, content, name):
    assert {repr(name) in bad.message for bad in results(content, ".csv")} == {True}


def test_a_counter_may_run_on_through_several_games(read):
    rows = [[n, *row] for n, row in enumerate(TWO_GAMES, 1)]
    assert read(saved([["No", "game", "Ann", "Bob"], *rows])) == WHOLE


def test_a_numbered_player_is_always_a_hand(read):
    assert read("P1,P2,P3\nK 3 8,9 4 J,12") == [f"{SMALL} / Q"]
    assert read("P1,P2,P3\n1,K,9\n2,3,4") == ["A 2 / K 3 / 9 4"]


def test_positions_with_a_slip_are_warned_of(results):
    [result] = results(saved([["player", "position", "card"], [1, 2, ANN[0]], *PLACED[1:]]))
    assert result.deal == WHOLE[0]
    assert "position" in result.warnings[0]


def test_a_game_that_comes_back_is_refused_and_no_part_of_it_answered(read):
    mixed = [row for pair in zip(TWO_GAMES[:26], TWO_GAMES[26:], strict=True) for row in pair]
    assert ["sort the rows by game" in each for each in read(saved([["game", "p1", "p2"], *mixed]))] == [
        True
    ] * 2
    assert read(saved([["game", "p1", "p2"], *TWO_GAMES, *TWO_GAMES])) == WHOLE * 2


@pytest.mark.parametrize("row", [0, 9, 25])
def test_a_mistyped_game_is_never_silent(results, row):
    rows = [["l", *each[1:]] if at == row else each for at, each in enumerate(TWO_GAMES)]
    *_, told, last = results(saved([["game", "p1", "p2"], *rows]))
    assert "comes back" in told.message if row == 9 else "one deck of 52 cards" in told.warnings[0]
    assert (last.deal, last.warnings) == (WHOLE[1], ())


def test_headings_above_a_deck_each_are_titles(results):
    text = "\n\n".join(f"Player {n} wins\n" + deal.replace(" / ", "\n") for n, deal in enumerate(WHOLE, 1))
    assert [(each.deal, each.warnings) for each in results(text)] == [(deal, ()) for deal in WHOLE]


def test_headings_above_nearly_one_deck_are_warned_of(results):
    first, _ = results(saved(wrapped("Hand 1", ANN[1:]) + wrapped("Hand 2", BOB)))
    assert "1 card off one deck" in first.warnings[0]


def test_two_deals_that_make_one_deck_are_warned_of(results):
    _, second = results(saved(wrapped("Her cards", ANN) + wrapped("And his", BOB)))
    assert "one deck of 52 cards" in second.warnings[0]
    half = " ".join("23456789TJQKA")
    assert [each.warnings for each in results(f"{half} / {half}\n" * 2)] == [()] * 2


def test_deals_of_the_same_cards_are_not_one_wrapped_deal():
    with pytest.raises(BatailleError, match="more than one deal"):
        bataille.check("\n".join(WHOLE))


@pytest.mark.parametrize("spelling", ["{} {}", "{}/{}", "{}{}", "{} / {}"])
def test_a_score_beside_dashes_is_refused_by_name(read, spelling):
    hands = bataille.check(rules="beggar", seed=1, max_turns=1).deal.split("/")
    options = {} if "/" in spelling else {"dealt": "halves"}
    [error] = read("6253 " + spelling.format(*hands), rules="beggar", **options)
    assert "'6253'" in error


@pytest.mark.parametrize(
    "content",
    [
        "Ann: K 4 / Ann: 9 J",
        "Ann: K 4\nAnn: 9 J",
        '{"Ann": [13, 4], "Bob": [2], "Ann": [9, 11]}',
        '{\n"Ann": [13, 4],\n"Bob": [2],\n"Ann": [9, 11]\n}',
        '{"deal": "K 4 / 9 J", "names": ["Ann", "Ann"]}',
    ],
)
def test_two_players_of_one_name_are_refused(read, content):
    [error] = read(content)
    assert "two players are named 'Ann'" in error


@pytest.mark.parametrize(
    ("deal", "token"),
    [
        ("♠8 ♥D ♣B / ♥7 ♠K", "♣B"),
        ("♠ 8 ♣ B / ♥ 7", "♣B"),
        ("S8 HD CB / H7 SK", "CB"),
        ("8S DH BC / 7H KS", "BC"),
        ("a king, an ace, a bishop / a two", "bishop"),
        ("3.0 4.0 / 5.0 Z", "Z"),
        ("K 4. / 9 Z.", "Z"),
    ],
)
def test_the_error_names_what_is_no_card(deal, token):
    with pytest.raises(BatailleError, match=f"^'{token}' is not a card: expected"):
        bataille.check(deal)


def test_the_advice_on_a_suited_card_too_often_works():
    with pytest.raises(BatailleError, match="leave the suits out"):
        bataille.check("K♠ 4♥ / K♠ 9♦")
    assert bataille.check("K 4 / K 9").deal == "K 4 / K 9"
