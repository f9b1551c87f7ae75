import json

import pytest

import bataille
from bataille import BadLine, BatailleError

ENDLESS = bataille.check("@casella-2024", turns=50).to_json()
DEALT = bataille.check(seed=1, deck="32").to_json()


@pytest.fixture
def verify(tmp_path):
    def verify(*rows):
        path = tmp_path / "claims.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return bataille.verify(path)

    return verify


def test_true_results_hold(verify):
    assert [
        (checked.holds, checked.equal_hands, checked.whole_deck) for checked in verify(ENDLESS, DEALT)
    ] == [(True, True, True)] * 2


@pytest.mark.parametrize(
    ("result", "change", "fault"),
    [
        (ENDLESS, {"verdict": "ends"}, "verdict"),
        (ENDLESS, {"winner": 1}, "winner"),
        (ENDLESS, {"turns": 67}, "turns is said to be 67, and is 66"),
        (ENDLESS, {"cards": 1}, "cards"),
        (ENDLESS, {"hash": "00"}, "hash"),
        (ENDLESS, {"cycle": ENDLESS["cycle"] | {"period": {"turns": 124, "cards": 880}}}, "cycle"),
        (ENDLESS, {"count": ENDLESS["count"] | {"winner": 2}}, "count"),
        (ENDLESS, {"count": None}, "count"),
        (DEALT, {"seed": 2}, "seed 2 deals other cards"),
        (
            DEALT,
            {"seed": None, "rules": DEALT["rules"] | {"deck": "52", "hands": None}},
            "does not match --deck 52",
        ),
    ],
)
def test_each_false_claim_is_found(verify, result, change, fault):
    [checked] = verify(result | change)
    [found] = checked.faults
    assert fault in found


def test_uneven_hands_and_partial_decks_are_said_but_are_no_fault():
    [checked] = bataille.verify(bataille.check("K 4 2 / 9 J"))
    assert (checked.holds, checked.equal_hands, checked.whole_deck) == (True, False, False)
    assert bataille.verify(bataille.check("1 2 / 2 1"))[0].whole_deck


def test_results_inside_other_answers_are_verified(verify):
    checked = verify({"best": DEALT, "leaders": [DEALT | {"turns": 1}], "cycles": [ENDLESS]})
    assert [(one.name, one.holds) for one in checked] == [
        ("line 1, best", True),
        ("line 1, leaders 1", False),
        ("line 1, cycles 1", True),
    ]


@pytest.mark.parametrize(
    "row", [[], {"deal": "K / 4"}, DEALT | {"cycle": 3}, DEALT | {"limits": {"hours": 1}}]
)
def test_a_malformed_line_is_not_taken_for_a_true_one(verify, row):
    bad, good = verify(row, DEALT)
    assert isinstance(bad, BadLine)
    assert good.holds


def test_nothing_to_verify_is_no_success(verify):
    with pytest.raises(BatailleError, match="no result"):
        verify()
