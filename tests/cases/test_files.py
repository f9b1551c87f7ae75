import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import bataille
from bataille import BatailleError

ONE, TWO = "K 10 4 / Q 10 A", "2 3 / 4 5"


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (f"{ONE}\n{TWO}", ".txt"),
        (f"\ufeff# Mine\r\n\r\n{ONE}  # the first\r\n \r\n{TWO}\r\n", ".txt"),
        (f"{ONE}\r{TWO}\r", ".txt"),
        ("Sunday's games\nPlayer 1: K 10\n4\nPlayer 2:\nQ 10 A\n\nPLAYER 1 : 2 3\nJoueur 2 : 4 5\n", ".txt"),
        (f"Player 1: K 10 4\nPlayer 2: Q 10 A\n{TWO}\n", ".txt"),
        ("Player 1,Player 2\nK 10 4,Q 10 A\n2 3,4 5\n", ".csv"),
        ("Player 1,Player 2\nK 10 4,Q 10 A\nPlayer 1,Player 2\n2 3,4 5\n", ".txt"),
        ("Mes donnes;;\n;;\nn°;Joueur 2;Joueur 1\n1;D 10 A;R 10 4\n;;\n2;4 5;2 3\n", ".csv"),
        ('sep=,\n"player_1", "player_2", "player_3"\n"K, 10, 4", "Q, 10, A",\n"2, 3", "4, 5"\n', ".csv"),
        ("player 1\tplayer 2\tnote\nK 10 4\tQ 10 A\tgood\n2 3\t4 5\n", ".tsv"),
        ("K 10 4,Q 10 A\n2 3,4 5\n", ".csv"),
        ("North;South\nK 10 4;Q 10 A\n2 3;4 5\n", ".csv"),
        ("J1;J2\nR 10 4;D 10 A\n2 3;4 5\n", ".csv"),
        ("sep=;\nTeam 1;Team 2\nK 10 4;Q 10 A\n2 3;4 5\n", ".csv"),
        ("#,Player 1,Player 2\n1,K 10 4,Q 10 A\n2,2 3,4 5\n", ".csv"),
        ('Player 1,Player 2,note\n"K 10\n4","Q\n10 A",5" high\n2 3,4 5,"so\nshort"\n', ".csv"),
        (f"```text\n{ONE}\n{TWO}\n```\n", ".txt"),
        (
            "Deal\nPlayer 1: K 10 4\nPlayer 2: Q\n10 A # 1/2\n\nDeal 2\nPlayer 1: 2 3\nPlayer 2: 4 5\n",
            ".txt",
        ),
        (f"Name,Deal\nfirst,{ONE}\nsecond,'{TWO}\n", ".csv"),
        (f'{{"deal": "{ONE}", "note": "Player 1: me"}}\n{{"deal": "{TWO}"}}\n', ".jsonl"),
    ],
)
def test_every_form_gives_the_same_deals(read, content, suffix):
    assert read(content, suffix) == [ONE, TWO]


def test_one_deal_with_a_card_a_row(read):
    assert read("Player 1,Player 2\nK,Q\n10,10\n4,A\n", ".csv") == [ONE]
    assert read(",Player 1,Player 2\n0,13,12.0\n1,10,\n", ".csv") == ["K 10 / Q"]
    assert read("K;Q\n10;10\n;A\n", ".csv") == ["K 10 / Q 10 A"]
    assert read("Player 1,Player 2\n-,J\nQ,-\n", ".csv", rules="beggar") == ["-Q/J-"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Player 1,Player 2\nK,Q\n10 9,10\n", "line 3: '10 9' is several cards"),
        ("Player 1,Player 2\nK,Q\n,10\n4,A\n", "line 4: player 1 has a card here, below an empty cell"),
        ("Player 1,Player 2\nK,Q\nZ,10\n", "line 3: 'Z' is not a card"),
        ("Player 1,Player 2\nZ,Q\nK,10\n", "line 2: 'Z' is not a card"),
        ("Player 1,Player 2\nK,4,Q,10\n", "line 2: the row has 4 cells"),
        ("Player 1,Player 3\nK,Q\n", "line 1: the header must name players 1, 2"),
        ("Player 1,Player 2\nK,Q\n#NAME?,10\n4,A\n", "line 3: '#NAME?' is not a card: if a spreadsheet"),
        ("Player 1,Player 2\nZ,Y\nK,10\n4,A\n", "line 2: 'Z' is not a card"),
        ("Player 1,Player 2\nK,Q,9\nK,10\n4,A\n", "line 2: the row has 3 cells"),
        ('Player 1,Player 2\nK 4,"Q 10\n2 3,4 5\n', "line 2: a quote opens here"),
        ("Z,Q\nK,10\n4,A\n", "line 1: 'Z' is not a card"),
        (",K,Q\n7,10,4\n", "line 2: the row fills a column"),
        ("1,2\nK,10\n", "line 1: 1 and 2 could be cards or column names"),
        ("1,K 4 / Q 10\n2,2 3 / 4 5\n", "line 1: a deal stands beside other cells"),
        ("deal,seed\nK / 4,1.5\n", "line 2: --seed takes a whole number"),
        ('deal,max_turns\nK / 4,"1,000"\n', "line 2: '1,000' in the column max_turns"),
        ("deal;limit_turns\nK / 4;1.000\n", "line 2: '1.000' in the column limit_turns"),
        ("Léa,Noé\nn/a,4\n9,J\n", "line 2: 'n/a' is not a card"),
        ("Léa,Noé,Remarks\n13,4,\n9,11,\n", "line 1: it is unclear which columns are hands, as 'Remarks'"),
        ("1,K 4,Q 10\n", "line 1: it is unclear which columns are hands"),
        ("Player 1,Player 2\n" + "K,Q\n" * 5000, "more than 520 cards"),
        ("Player 1: K\n4 Z\nPlayer 2: Q\n", "line 2: 'Z' is not a card"),
        ("Player 1:\n" + "K\n" * 40_000, "too long"),
        ('{"deal": "K / 4"\n', "line 1: expected one JSON object a line"),
        ('{"deal": "K / 4", "format": 2}\n', "upgrade bataille"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_ambiguous_or_wrong_gets_one_message(read, content, cause):
    [message] = read(content, ".csv")
    assert cause in message


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(b"K Z / 4", "'Z'"), (b"K \xe9 / 4", "UTF-8"), (b"K " * 40_000 + b"/ 4", "64 KiB")],
    ids=range(3),
)
def test_a_bad_line_is_reported_while_the_others_are_answered(read, bad, cause):
    first, message, last = read(b"\n".join([ONE.encode(), bad, TWO.encode()]))
    assert (first, last) == (ONE, TWO)
    assert message.startswith("line 2: ")
    assert cause in message


def test_a_block_with_an_unreadable_line_is_not_answered_without_it(read):
    assert all(item.startswith("line") for item in read(b"Player 1: K\n\xe9 4\nPlayer 2: Q\n"))


def test_a_number_between_blocks_is_not_taken_for_a_card(read):
    message, deal = read("Player 1: K\nPlayer 2: Q\n\n2\nPlayer 1: 2 3\nPlayer 2: 4 5\n")
    assert message.startswith("line 4: '2' could end the hand above")
    assert deal == TWO


def test_a_mistyped_deal_is_not_taken_for_a_title(read):
    message, deal = read("Games of 12/03/2024\nK Z / 4\nPlayer 1: 2 3\nPlayer 2: 4 5\n")
    assert message.startswith("line 2: 'Z'")
    assert deal == TWO


def test_cards_that_look_like_a_french_header_are_cards(read):
    assert read("J1|J2\n") == ["J A / J 2"]
    assert read("J2;J3\n") == ["J 2 / J 3"]


def test_a_spreadsheet_may_restyle_the_settings(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("Deal;Limit minutes;Max turns\nK / 4;0,5;20.0\n")
    assert list(bataille.check_file(path)) == [(2, bataille.check("K / 4", minutes=0.5, max_turns=20))]


def test_a_file_that_is_not_text_is_refused_once(read):
    with pytest.raises(BatailleError, match="UTF-8"):
        read(f"{ONE}\n{TWO}\n".encode("utf-16"))


def test_an_empty_or_missing_file_is_refused(read, tmp_path):
    with pytest.raises(BatailleError, match="no deal"):
        read("# nothing\n")
    with pytest.raises(BatailleError, match="cannot read"):
        list(bataille.check_file(tmp_path / "absent"))


def test_a_bad_option_is_refused_once(read):
    with pytest.raises(BatailleError, match="--pickup"):
        read(f"{ONE}\n{TWO}\n", pickup="neat")


def test_json_lines_bring_their_own_rules(tmp_path):
    results = [
        bataille.check("@casella-2024", turns=9),
        bataille.check(seed=4, rules="corse", slapper="reflex", reaction="300,500"),
        bataille.check(seed=2, players=3, deck="32", minutes=0.5, pace=2),
    ]
    path = tmp_path / "results.jsonl"
    path.write_text("".join(json.dumps(result.to_json()) + "\n" for result in results))
    assert [result for _, result in bataille.check_file(path)] == results
    assert next(bataille.check_file(path, debt="passes"))[1].rules.debt == "passes"


PIECES = [
    "Player 1",
    "Player 2",
    ":",
    ",",
    ";",
    "\t",
    '"',
    "\n",
    "\n",
    "K",
    "4",
    "/",
    "{",
    "}",
    "deal",
    "rules",
    "@",
    "#",
    "J1",
    "Player 3",
]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from([".txt", ".csv"]),
)
def test_no_file_makes_the_reader_crash(read, content, suffix):
    with suppress(BatailleError):
        assert read(content, suffix)
