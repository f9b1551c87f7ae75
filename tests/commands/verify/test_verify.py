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


def test_equal_hands_need_seat_one_to_lead():
    deals = "--J/-Q-", "--J/+-Q-"
    assert [bataille.verify(bataille.check(deal, "beggar"))[0].equal_hands for deal in deals] == [True, False]


def test_a_stated_deck_is_whole_only_with_all_its_cards(verify):
    claim = bataille.check("1 2 / 2 1").to_json()
    assert not verify(claim | {"rules": claim["rules"] | {"deck": "3x2"}})[0].whole_deck


def test_a_result_with_chance_needs_its_seed(verify):
    [checked] = verify(bataille.check("K / 4", pickup="random", seed=1).to_json() | {"seed": None})
    assert "no seed" in checked.faults[0]


def test_a_mesh_is_checked_at_the_turn_that_it_names(verify):
    claim = bataille.check(seed=2, down=0, period=False).to_json()
    proof = claim["proof"]
    changes = {}, {"turn": proof["turn"] + 7}, {"turn": proof["turn"] - 1}, {"rank": 14}, {"kind": "pattern"}
    checked = verify(*(claim | {"proof": proof | change} for change in changes))
    assert [each.holds for each in checked] == [True, True, False, False, False]
    assert not verify(DEALT | {"proof": proof})[0].holds


def test_an_endless_verdict_without_a_cycle_needs_its_proof(verify):
    [checked] = verify(bataille.check(seed=2, down=0, period=False).to_json() | {"proof": None})
    assert "proof" in checked.faults[0]


def test_an_undecided_result_holds_though_a_proof_now_settles_it(verify):
    # Forty turns are enough to prove a period that they do not reach.
    proved = next(
        result
        for seed in range(99)
        if (
            result := bataille.check(rules="natural", deck="11x1", hands="6,5", seed=seed, max_turns=40)
        ).turns
        > 40
    )
    assert proved.verdict == "endless"
    old = proved.to_json() | {"verdict": "undecided", "turns": 40, "cards": 80, "cycle": None}
    del old["proof"]
    too_long = old | {
        "limits": old["limits"] | {"max_turns": proved.turns},
        "turns": proved.turns,
        "cards": proved.cards,
    }
    assert [each.holds for each in verify(old, old | {"cards": 82}, too_long)] == [True, False, False]


def test_the_final_position_is_checked_where_it_is_stated(verify):
    claim = bataille.check("K 4 / 9 2", final=True).to_json()
    assert claim["final"] == "K 9 4 2 / ."
    assert [each.holds for each in verify(claim, claim | {"final": "K 9 2 4 / ."})] == [True, False]


def test_numbers_may_be_written_as_other_programs_write_them(verify):
    limits = ENDLESS["limits"] | {"turns": 50.0}
    assert verify(ENDLESS | {"format": "1", "turns": 66.0, "limits": limits})[0].holds
    won = bataille.check("K / 4").to_json()
    assert [each.holds for each in verify(won | {"turns": 1.5}, won | {"winner": True})] == [False, False]
    later, unknown = verify(won | {"format": "2"}, won | {"format": "one"})
    assert ("upgrade" in later.message, "upgrade" in unknown.message) == (True, False)


def test_several_files_are_verified_each_under_its_name(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.write_text(json.dumps([DEALT, ENDLESS], indent=1))
    second.write_text("{}\n")
    *good, bad, named = bataille.verify([first, str(second), "@casella-2024"])
    assert [(each.name.partition(", ")[0], each.holds) for each in good] == [(str(first), True)] * 2
    assert str(bad).startswith(f"{second}, line 1: ")
    assert named.holds
