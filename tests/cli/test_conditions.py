"""Every command says what its answer depends on, and holds its clock to the same limits."""

import shlex
from pathlib import Path

import pytest

from bataille import BatailleError, endless
from bataille.cli.main import build_app

ABOUT_A_DECK = [
    "census --all",
    "census --deals 10",
    "census --all --vary pickup=table,sorted",
    "check --seed 1 --vary pickup=table,sorted",
    "deals",
    "endless --all",
    "graph --all",
    "odds --deals 0",
    "odds --latex",
    "search --all",
    "solve --pickup chosen",
    "solve --pickup random",
    "tournament --deals 100 --strategies table,sorted",
]


@pytest.fixture
def said(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def said(command):
        words = shlex.split(command)
        build_app(words[:1])(words, standalone_mode=False)
        return capsys.readouterr().out

    return said


@pytest.mark.parametrize("command", ABOUT_A_DECK)
def test_a_claim_about_a_deck_states_its_hands_and_the_card_left_over(said, command):
    text = said(f"{command} --rules natural --deck 5x1")
    assert "The hands have 2 and 2 cards." in text
    assert "1 card is set aside in each deal: --hands 3,2 deals the whole deck." in text


def test_a_proof_holds_only_for_its_hands(said):
    command = "endless --all --rules natural --deck 7x1"
    assert said(command).startswith("With hands of 3 and 3, this deck has no endless deal.")
    assert "--hands 4,3 distribue tout le paquet" in said(f"{command} --lang fr")
    assert "set aside" not in said(f"{command} --hands 4,3")
    assert "once for each order of the cards set aside" in said(f"{command} --hands 3,2")
    found = endless("natural", deck="7x1", hands="4,3", all_deals=True).found
    assert sum(cycle.deals for cycle in found) == 2304


def test_each_deck_of_a_table_has_its_own_hands(said):
    text = said("census --all --rules natural --vary deck=5x1,6x1 --vary pickup=table,sorted")
    assert text.count("\n--deck 5x1: The hands have 2 and 2 cards. 1 card is set aside") == 1
    assert text.count("\n--deck 6x1: The hands have 3 and 3 cards.\n") == 1


@pytest.mark.parametrize(
    "command",
    [
        "census --all --plot",
        "census --all --vary pickup=table,sorted --plot",
        "graph --all --out",
        "tournament --deals 100 --strategies table,sorted --plot",
    ],
)
def test_a_picture_of_a_deck_states_its_hands(said, command):
    said(f"{command} picture.svg --rules natural --deck 5x1")
    assert "1 card is set aside in each deal" in Path("picture.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "odds --rules corse --deals 0",
        "census --deals 10 --vary rules=beggar,corse",
        "check --seed 1 --vary rules=beggar,corse",
    ],
)
def test_the_usual_slapper_is_named(said, command):
    assert said(command).count("Slapper model 'next'") == 1


def test_a_pickup_that_was_not_played_is_not_stated(said):
    assert "Won cards go under" not in said("solve --deck 4x1 --pickup chosen")
    assert "Won cards go under the hand shuffled" in said("solve --deck 4x1 --pickup random")


TIMED = ["census --deals 10", "census --deals 10 --vary down=0,1", "odds", "check --seed 1 --vary down=0,1"]


@pytest.mark.parametrize(
    "command",
    [
        *(f"{each} --minutes 1e300" for each in (*TIMED, "check --seed 1", "play --seed 1")),
        *(f"{each} --minutes 1 --pace 1e-300" for each in TIMED),
        *(f"{each} --pace 1e300" for each in TIMED),
        "report --seed 1 --out pages --minutes 1e300",
        "deals --where minutes=1..2 --pace 1e-300",
    ],
)
def test_every_clock_has_the_same_limit(said, command):
    with pytest.raises(BatailleError, match="1,000,000,000,000,000,000"):
        said(command)
