import json
from contextlib import suppress
from itertools import count, islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bataille
from bataille import BadLine, BatailleError
from bataille.cases.files import read_text
from bataille.cases.request import Request
from bataille.words.language import language

ONE, TWO = "K 10 4 / Q 10 A", "2 3 / 4 5"
DECK = [*"23456789TJQKA" * 4]
HALVES = bataille.check(" ".join(DECK), dealt="halves", max_turns=1).deal


@pytest.mark.parametrize(
    "title", ["", "Our games\n", "Games of 12/03/2024\n=====\n\n# mine\n", "Date: 3 May\n"]
)
@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{ONE}\n{TWO}", {}),
        ("[13,10,4] [12,10,14]\n2 3 vs 4 5", {}),
        ("K 10 4\n# next\nQ 10 A\n\n\nGame 2\n2 3\n4 5\n\nThanks!", {}),
        ("K 10 4\nQ 10 A\n2 3\n4 5", {"players": 2}),
        ("[13, 10,\n4]\n[12, 10, 14]\n\n[2,\n3]\n[4, 5]", {}),
        ("p2: Q 10 A\np1: K 10\n4\np1: 2 3\np2: 4 5", {}),
        ("Player 2: Q 10 A\nPlayer 1: K 10 4\nPlayer 2: 4 5\nPlayer 1: 2 3", {}),
        ("Player 0: K 10 4\nPlayer 1: Q 10 A\n\nPlayer 0: 2 3\nPlayer 1: 4 5", {}),
        ("Player 1: K 10 4\nPlayer 2: Q 10 A\n\nPlace: home\nPlayer 1: 2 3\nPlayer 2: 4 5", {}),
        ("Round: 1\np1: K 10 4\np2: Q 10 A\nRound: 2\np1: 2 3\np2: 4 5", {}),
        ("Léa: K 10 4\nNoé: Q 10 A\n\nAda: 2 3\nBob: 4 5", {}),
        ("Léa:\nK 10 4\n\nNoé:\nQ 10 A\n\nLéa:\n2 3\n\nNoé:\n4 5", {}),
        ("Game 1:\nLéa: K 10 4\nNoé: Q 10 A\nGame 2:\nLéa: 2 3\nNoé: 4 5", {}),
        ("a = [\n 13, 10, 4\n];\nb = [\n 12, 10, 14\n];\n// again\na = [2, 3]\nb = [4, 5]", {}),
        ("My deal:\nK 10 4\nQ 10 A\n\n2 3\n4 5", {}),
        ("3 K 10 4\n3 Q 10 A\n\n2 2 3 2 4 5", {"counted": True}),
        ("6\n3 K 10 4\n3 Q 10 A\n4\n2 2 3\n2 4 5", {"counted": True}),
        ("3\nK\n10\n4\n3\nQ\n10\nA\n2\n2\n3\n2\n4\n5", {"counted": True, "players": 2}),
        (json.dumps([{"deal": ONE}, {"deal": [[2, 3], [4, 5]]}], indent=1), {}),
        (json.dumps([{"deal": ONE, "seed": "3"}, {"hands": ["2 3", "4 5"]}]), {}),
        (json.dumps([[[13, 10, 4], [12, 10, 14]], [[2, 3], [4, 5]]], indent=1), {}),
        (json.dumps([ONE, TWO]), {}),
        (
            json.dumps({"a": ["K", "10", "4"], "b": "Q 10 A"}, indent=1)
            + json.dumps({"deal": TWO}, indent=1),
            {},
        ),
        ("Player 0,Player 1\nK 10 4,Q 10 A\n2 3,4 5", {}),
        (",Ada,,Bob\n0,K 10 4,,Q 10 A\n1,2 3,,4 5", {}),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_every_form_gives_the_same_deals(read, title, content, options):
    assert read((title + content).replace("\n", "\r\n"), **options) == [ONE, TWO]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("\n".join(DECK), {}),
        ("Sunday's deck\n" + ",".join(DECK[:20]) + "\n\n" + " ".join(DECK[20:]), {}),
        ("deck =\n" + json.dumps(DECK, indent=1), {}),
        ("deal,note\n" + "".join(DECK) + ",good", {}),
        (";".join(DECK), {"deck": "52"}),
    ],
    ids=range(5),
)
def test_lines_join_until_they_make_a_deck(read, content, options):
    assert read(content, dealt="halves", **options) == [HALVES]


def test_a_deck_that_is_short_does_not_spoil_the_next(read):
    short, whole = read(f"{' '.join(DECK[1:])}\n{' '.join(DECK)}", dealt="halves")
    assert "line 1: from here on, 51 cards make no whole deck" in short
    assert whole == HALVES
    assert read("2 3 4 5", dealt="halves") == read("2 3\n4 5", dealt="halves", deck="2 3 4 5") == [TWO]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("K 4\n9 J\n2 3", {}, "--players"),
        ("KZ4\nQA9\n234", {}, "--players"),
        ("K 4\n9 Z", {}, "line 2: 'Z'"),
        ("135\n24", {}, "one card or several"),
        ("2 7 8\n1 5", {}, "--counted"),
        ("3\n2 7 8\n1 5", {"players": 2}, "--counted"),
        ("1 2\n1 3\n1 4\n1 5", {"counted": True}, "--players"),
        ("2 7 8\n2 5", {"counted": True}, "do not fit"),
        ("\n".join(["".join(DECK)] * 3), {}, "--dealt"),
        ("2 3\n4 5", {"dealt": "halves"}, "no whole deck"),
        ("Léa: K Z 4\nNoé: 9\nZoé: 2", {}, "line 1: 'Z'"),
        ("Tour;Léa;Noé\n1;K;4\n2;9;J", {}, "unclear which columns"),
        ('[\n{"deal": "K / 4",\n"seed" 1}\n]', {}, "line 3: the JSON is not read"),
        ('{\n"deal": "K / 4",', {}, "cut short"),
        ("[[[" + "[\n" * 3000, {}, "JSON"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_what_is_ambiguous_or_wrong_gets_one_message(read, content, options, cause):
    [message] = read(content, **options)
    assert cause in message


def test_demands_are_not_taken_for_a_date(read):
    assert read("01/02/03", rules="beggar") == ["-J/-Q/-K"]


def test_beside_a_whole_deal_a_lone_hand_is_a_bad_line(read):
    *lone, deal = read(f"K 4\n9 J\n\n{TWO}")
    assert [message[:6] for message in lone] == ["line 1", "line 2"]
    assert deal == TWO


@pytest.mark.parametrize("content", [b"Z\xe9: 2\nAda: K\nBob: 4", b"K\n\xe9 2\n4", b"\xe9 2\nK\n4"])
def test_no_deal_is_answered_without_a_hand_that_cannot_be_read(results, content):
    assert {type(item) for item in results(content)} == {BadLine}


def test_a_row_of_names_above_a_card_a_row(results):
    [result] = results("Léa;Noé;Zoé\nH4;D9;SK\n;D8;\n".encode("cp1252"), encoding="cp1252")
    assert (result.deal, result.names) == ("4♥ / 9♦ 8♦ / K♠", ("Léa", "Noé", "Zoé"))
    assert results("Léa,Noé\nJK,4\n5,JK\n", jokers=2)[0].deal == "Joker 5 / 4 Joker"


def test_a_spreadsheet_row_may_be_a_hand(read):
    assert read("\n".join([",".join(DECK[:26]), ",".join(DECK[26:])]), ".csv") == [HALVES]


def test_the_encoding_goes_to_open(read):
    assert read(ONE.encode("utf-16"), encoding="utf-16") == [ONE]
    for content, encoding in (ONE.encode("utf-16"), None), (ONE, "klingon"), (ONE, "utf-16"):
        with pytest.raises(BatailleError, match="--encoding"):
            read(content, encoding=encoding)


def test_an_array_on_one_line_may_have_any_length(read):
    assert read(json.dumps([{"deal": ONE, "note": "x" * 999}] * 200)) == [ONE] * 200


@pytest.mark.parametrize(
    ("start", "lines", "options"),
    [
        ([], ["K 4", "9 J", ""], {}),
        ([], ["Léa: K 4", "Noé: 9 J"], {}),
        ([], ["2 K 4", "2 9 J"], {"counted": True, "players": 2}),
        ([], [" ".join(DECK[:9]), " ".join(DECK[9:])], {"dealt": "stacked"}),
        (["["], ["{", '"deal": "K / 4"', "},"], {}),
    ],
)
def test_every_form_streams(start, lines, options):
    def endless():
        yield from start
        for number in count():
            assert number < 2000
            yield from lines

    deals = list(islice(read_text(endless(), Request(options=options)), 3))
    assert [type(deal).__name__ for deal in deals] == ["FileDeal"] * 3


def test_the_lines_of_a_file_serve_for_its_name():
    assert [(line, result.deal) for line, result in bataille.check_file([ONE, "", TWO])] == [
        (1, ONE),
        (3, TWO),
    ]
    for wrong in ["a.txt", "b.txt"], [[1, 2]], 3:
        with pytest.raises(BatailleError, match="one file's name"):
            list(bataille.check_file(wrong))


def listed(hand):
    return ", ".join(hand)


def table(hands):
    rows = [[hand[row] if row < len(hand) else "" for hand in hands] for row in range(max(map(len, hands)))]
    return "\n".join(map(";".join, [[f"Player {seat + 1}" for seat in range(len(hands))], *rows]))


NAMES = "Léa", "Team Red", "Bob", "王"
WRITERS = [
    (lambda hands: " / ".join(map(listed, hands)), {}),
    (lambda hands: " ".join(f"[{listed(hand)}]" for hand in hands), {}),
    (lambda hands: " contre ".join(map(listed, hands)), {}),
    (lambda hands: " ".join(f"p{seat}: {listed(hand)}" for seat, hand in [*enumerate(hands)][::-1]), {}),
    (
        lambda hands: "\n".join(f"{name} = {listed(hand)}" for name, hand in zip(NAMES, hands, strict=False)),
        {},
    ),
    (lambda hands: "\n".join(f"[{listed(hand)}]" for hand in hands), {}),
    (lambda hands: "\n".join(f"{len(hand)} {listed(hand)}" for hand in hands), {"counted": True}),
    (lambda hands: json.dumps(hands, indent=2), {}),
    (lambda hands: json.dumps(dict(zip(NAMES, hands, strict=False)), indent=2), {}),
    (table, {}),
]
SPELLINGS = [
    (lambda rank: str(rank), str),
    (lambda rank: f"{rank}.0", str),
    (lambda rank: "23456789TJQKA"[rank - 2], str.lower),
    (lambda rank: "♥" + "23456789TVDRA"[rank - 2], str),
]


@settings(max_examples=200)
@given(
    st.permutations(range(2, 15)),
    st.lists(st.integers(2, 3), min_size=2, max_size=4),
    st.sampled_from(WRITERS),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["", "My game\n", "# remark\n\n"]),
)
def test_any_deal_in_any_form_reads_back_the_same(deck, sizes, writer, spelling, title):
    (write, options), (spell, case) = writer, spelling
    hands = [deck[3 * seat :][:size] for seat, size in enumerate(sizes)]
    text = title + write([[case(spell(card)) for card in hand] for hand in hands])
    options = options | {"players": len(hands), "max_turns": 1}
    [(_, from_file)] = bataille.check_file(text.splitlines(), **options)
    assert from_file.hash == bataille.check(text, **options).hash == bataille.check(hands, max_turns=1).hash


PIECES = [
    *"K4012-/[](){}:=,;\t\"'#+.♠S@",
    "\n",
    "\n\n",
    " ",
    " ",
    "Léa",
    "p1",
    "p2",
    " vs ",
    " and ",
    "JK",
    "Player 1:",
]
PIECES += '"deal":', "3.0"


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["bataille", "beggar"]),
    st.sampled_from([{}, {}, {"counted": True}, {"dealt": "stacked"}, {"players": 2}]),
)
def test_any_text_gives_a_deal_or_a_refusal(text, rules, options):
    found = []
    with suppress(BatailleError):
        found += [
            item[1]
            for item in bataille.check_file(text.splitlines(), rules, max_turns=1, **options)
            if not isinstance(item, BadLine)
        ]
    with suppress(BatailleError):
        found.append(bataille.check(text, rules, max_turns=1, **options))
    assert [bataille.check(result).hash for result in found] == [result.hash for result in found]


@pytest.mark.parametrize("table", ["north,south,score\nK 4 2,9 J 3,12", "id,alice,bob\n1,K 4 2,9 J 3"])
def test_a_header_that_hides_the_hands_is_told_how_to_name_them(read, table):
    assert "name the hands' columns Player 1, Player 2" in read(table, ".csv")[0]


@pytest.mark.parametrize(("word", "first"), [("c", 0), ("V", 1), ("card_", 1), ("Card ", 1)])
def test_numbered_columns_above_decks_are_a_header(read, word, first):
    header = ",".join(f"{word}{first + column}" for column in range(52))
    assert read("\n".join([header, *[",".join(DECK)] * 2]), ".csv", dealt="halves") == [HALVES] * 2


def test_clubs_in_order_are_no_header(read):
    assert read("C1,C2,C3,C4", dealt="halves") == ["A♣ 2♣ / 3♣ 4♣"]


@pytest.mark.parametrize("delimiter", " ,")
def test_what_numpy_saves_by_default_is_read(read, tmp_path, delimiter):
    def saved(rows):
        np.savetxt(tmp_path / "saved", rows, delimiter=delimiter)
        return (tmp_path / "saved").read_text()

    assert read(saved([[*range(2, 15)] * 4] * 2), dealt="halves") == [HALVES] * 2
    assert read(saved([[13, 10, 4], [12, 10, 14]])) == [ONE]
    assert read(saved([[3, 13, 10, 4], [3, 12, 10, 14]]), counted=True) == [ONE]


def test_the_number_of_the_next_deal_is_no_card_with_a_full_stop(read):
    found = read("Player 1: K 10 4\nPlayer 2: Q 10 A\n2.\nPlayer 1: 2 3\nPlayer 2: 4 5.")
    assert found[0].startswith("line 3: '2.' could number a deal")
    assert found[1:] == [TWO]


@pytest.mark.parametrize(("name", "cause"), [("none.txt", "n’existe pas"), (".", "c’est un dossier")])
def test_why_a_file_cannot_be_read_is_said_in_french(tmp_path, name, cause):
    with pytest.raises(BatailleError) as refusal:
        list(bataille.check_file(tmp_path / name))
    assert language("fr").worded(refusal.value.message).endswith(cause)
