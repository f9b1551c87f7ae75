import json
import logging
from itertools import chain, islice, repeat

import pytest

from bataille import BatailleError, check, check_file
from bataille.cases.claims import Claim, claim_beside
from bataille.cases.files import read_text
from bataille.cases.request import Request

DEAL = "K 4 5 6 7 8 / K 9 J 2 3 4"
"""Player 1 wins it after 2 turns and 12 cards."""
ENDLESS = "K 4 / 9 J"


def claim(**fields):
    [deal] = read_text([json.dumps({"deal": DEAL, "names": ["Léa", "Noé"], **fields})], Request())
    return claim_beside(deal)


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        *(
            ({"winner": each}, Claim(winner=2))
            for each in (2, 2.0, "2,0", "Player 2", "J2", "p2 wins", "NOÉ")
        ),
        *(({"winner": each}, Claim(winner=0)) for each in (0, "0", "draw", "PAT", "Égalité")),
        *(
            ({"turns": each}, Claim(turns=1234))
            for each in (1234.0, "1,234", "1\xa0234", "'1234", "1234 tours")
        ),
        *(({"winner": each, "turns": None}, None) for each in (None, "", " ", "NaN", "N/A", "-")),
        ({"Gagnant": "joueur 1", "tours": 3, "cartes": 8}, Claim(False, 1, 3, 8)),
        ({"winner": "1e+00", "turns": "1.37E+02", "cards": "３００"}, Claim(False, 1, 137, 300)),
        ({"verdict": "ends"}, Claim()),
        ({"verdict": "draw", "turns": 0}, Claim(winner=0, turns=0)),
        ({"verdict": "endless", "winner": "?!", "turns": 10**30}, Claim(endless=True)),
        ({"winner": "infinite", "turns": 10_000}, Claim(endless=True)),
        ({"verdict": "undecided", "turns": 100}, None),
        ({"turns": 5, "rounds": 7}, Claim(turns=5)),
    ],
)
def test_claims_are_read_as_people_write_them(fields, meant):
    assert claim(**fields) == meant


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        *(({"winner": each}, "no seat from 1 to 2") for each in (3, -1, "Player 0", "Ada", True, 1.5)),
        *(({"turns": each}, "whole number") for each in (-1, 2.5, "many", [1], "9" * 5000)),
        ({"cards": "137.000"}, "decimals or thousands"),
        ({"verdict": "maybe"}, "is not ends, endless"),
        ({"verdict": "draw", "winner": 1}, "contradicts"),
        ({"verdict": "ends", "turns": "inf"}, "both"),
    ],
)
def test_an_unclear_claim_is_refused(fields, cause):
    with pytest.raises(BatailleError, match=cause):
        claim(**fields)


@pytest.mark.parametrize(
    ("row", "options", "differs"),
    [
        (f"{DEAL},,1,2", {}, False),
        (f"{DEAL},ends,Player 1,", {}, False),
        (f"{DEAL},,unreadable,", {}, False),
        (f"{DEAL},,1,1", {"turns": 1}, False),
        (f"{DEAL},,2,9", {"max_turns": 1}, False),
        (f"{ENDLESS},endless,,1000", {}, False),
        (f"{DEAL},,2,2", {}, True),
        (f"{DEAL},,,1", {"max_turns": 1}, True),
        (f"{DEAL},ends,1,3", {}, True),
        (f"{DEAL},endless,,", {}, True),
        (f"{ENDLESS},,0,", {}, True),
    ],
)
def test_check_names_diagnose_only_where_the_file_disagrees(row, options, differs, caplog):
    with caplog.at_level(logging.INFO, "bataille"):
        list(check_file(["deal,verdict,winner,turns", f"{DEAL},,,", "no deal,,,", row], **options))
    assert ("for 1 deal, first on line 4. 'bataille diagnose" in caplog.text) == differs


def notices(caplog, lines, **options):
    with caplog.at_level(logging.INFO, "bataille"):
        list(check_file(lines, **options))
    return caplog.messages


def test_every_wrong_line_is_named_with_its_claim_and_the_answer(caplog):
    rows = [f"{DEAL},Léa,2,2,", f"{DEAL},,1,2,12", f"{DEAL},,1,2,13", f"{ENDLESS},,draw,,", f"{DEAL},,both,,"]
    *named, unread, total = notices(caplog, ["deal,name,winner,turns,cards", *rows])
    right = "The answer: player 1 wins, 2 turns, 12 cards."
    assert named == [
        f"Line 2 (Léa) differs. It claims: player 2 wins, 2 turns. {right}",
        f"Line 4 differs. It claims: player 1 wins, 2 turns, 13 cards. {right}",
        "Line 5 differs. It claims: a draw. The answer: the game never ends.",
    ]
    assert unread.startswith("Line 6 has a claim that cannot be read: the winner 'both'")
    assert "for 3 deals, first on line 2" in total


@pytest.mark.parametrize(
    ("cells", "differs"),
    [
        *((cells, False) for cells in (",1,,", ",1,1,5", "ends,2,{turns},{cards}", ",2,{turns},")),
        *((cells, True) for cells in (",2,,", ",2,1,", ",1,1,4", ",1,{turns},", "endless,,,", "draw,,,")),
    ],
)
def test_under_a_limit_the_winner_is_that_of_the_count(cells, differs, caplog):
    result = check(deal := "3 2 4 5 / 2 A K Q", turns=1)
    assert (result.count.hands, result.winner) == ((5, 3), 2)
    row = f"{deal},{cells.format(turns=result.turns, cards=result.cards)}"
    told = " ".join(notices(caplog, ["deal,verdict,winner,turns,cards", row], turns=1))
    assert ("The answer: player 1 wins on the count after turn 1 (5–3)" in told) == differs
    assert bool(told) == differs and "diagnose" not in told


def test_a_wrong_claim_is_told_before_the_rest_of_the_file_is_read(caplog):
    endless_file = chain(["deal,winner"], repeat(f"{DEAL},2"))
    with caplog.at_level(logging.INFO, "bataille"):
        list(islice(check_file(endless_file), 4))
    assert [told[:14] for told in caplog.messages] == [f"Line {line} differs" for line in (2, 3, 4)]


def test_the_notice_changes_neither_the_answers_nor_the_status(run):
    right, wrong = (run("check", "--file", "-", input=f"deal;tours\n{DEAL};{turns}") for turns in (2, 3))
    assert (right.returncode, right.stderr) == (0, "")
    assert (wrong.returncode, wrong.stdout) == (0, right.stdout)
    assert "diagnose" in wrong.stderr
