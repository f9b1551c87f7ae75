import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sympy import Rational

from bataille.commands.odds import odds
from bataille.commands.odds.answer import odds_answer, odds_in_latex
from bataille.commands.solve import solve
from bataille.commands.tournament import tournament
from bataille.errors import BatailleError
from bataille.formats.results import write_fraction


def test_solve_prints_exact_fractions(run):
    written = json.loads(
        run("solve", "--rules", "natural", "--deck", "3x2", "--pickup", "random", "--json").stdout
    )
    assert (written["format"], written["rules"]["pickup"], written["deals"]) == (1, "random", 90)
    assert written["expected_turns"] == "3107981/555120"
    assert (written["wins"], written["draws"]) == (["55439/138780"] * 2, "13951/69390")


def test_a_fraction_of_any_length_can_be_written():
    assert write_fraction(Rational(1, 10**5000)) == "1/1" + "0" * 5000


def test_a_chosen_line_is_told_and_written_without_suits():
    solved = solve("A♠ 2♦ / 3♣ 4♥", pickup="chosen")
    written = json.loads(json.dumps(solved.to_json()))
    assert (written["rules"]["pickup"], written["wins"], written["draws"]) == ("chosen", [1, 0], 0)
    assert written["line"][0] == {"taker": 1, "order": "A 3", "state": "2 A 3 / 4"}
    assert len(written["line"]) == written["turns"] - 1
    assert f"seat 1 wins at turn {written['turns']}." in str(solved)


def test_a_drawn_line_says_whether_it_repeats():
    assert "play repeats" in str(solve("1 2 4 / 5 6 3", pickup="chosen"))
    assert "Turn 5 ends the game" in str(solve("1 3 2 4 / 2 4 1 3", "natural", pickup="chosen"))


def test_a_deck_is_dealt_and_its_solution_told_in_french(run):
    told = run("solve", "K 2 Q 4", "--dealt", "halves", "--pickup", "chosen,table", "--lang", "fr").stdout
    assert "le joueur 2 s’en tient à table" in told
    assert "le joueur 1 gagne au tour" in told
    assert "2 R D / 4" in told or "2 D R / 4" in told


def test_odds_as_json(run):
    written = json.loads(run("odds", "--deals", 200, "--seed", 1, "--json").stdout)
    assert written["exact"]["wars"][0] == {"value": "1/17", "formula": "(c - 1)/(c*r - 1)"}
    assert written["exact"]["cards_moved"]["2"] == "16/17"
    assert (written["sampled"]["games"], written["sampled"]["key_card"]) == (200, "A")
    assert all(share["low"] < share["value"] < share["high"] for share in written["sampled"]["wins"])


def test_odds_as_latex(run):
    assert r"&= \frac{c - 1}{c r - 1} = \frac{1}{17} \\" in run("odds", "--latex").stdout
    with pytest.raises(BatailleError, match="no formula"):
        odds_in_latex(odds(rules="beggar", deals=0))


def test_a_game_in_progress_is_told_with_shuffled_pickups():
    told = odds_answer(odds("A A / 2 3", deals=1000, seed=1))
    assert "Player 1 wins 100.0% ± 0.4" in " ".join(told.split())
    assert "--pickup random\n  War for 2 players" in told


def test_a_tournament_says_that_it_estimates_and_draws_its_table(run, tmp_path):
    done = run(
        "tournament", "--strategies", "table,sorted", "--deals", 100, "--seed", 1, "--plot", "payoffs.svg"
    )
    assert done.stdout.startswith("Estimates from the same 100 deals in each cell (seed 1).")
    assert "From seat 2" in (tmp_path / "payoffs.svg").read_text("utf-8")


def test_a_tournament_as_json():
    written = json.loads(
        json.dumps(tournament("corse", strategies="sight,court", deals=100, seed=1).to_json())
    )
    assert (written["strategies"], written["rules"]["slapper"]) == (["sight", "court"], "reflex")
    assert written["overall"]["payoffs"][0][0] == {"value": 0, "low": 0, "high": 0}
    assert [sum(mix.values()) for mix in written["equilibrium"]] == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (solve, {"deck": "3x2"}, "--pickup random"),
        (solve, {"pickup": "random"}, "52 cards make up to 4.7e.51 states"),
        (solve, {"pickup": "random", "deck": "3x4"}, "381,150 states"),
        (solve, {"pickup": "random", "deck": "9x1"}, "take --deck 4x2"),
        (solve, {"pickup": "chosen", "deck": "10x1"}, "take --deck 5x2"),
        (solve, {"pickup": "chosen", "deck": "1x22"}, "takes 20 cards"),
        (solve, {"pickup": "chosen", "deal": "1 / 2 / 3"}, "two players"),
        (solve, {"pickup": "random", "rules": "beggar"}, "solve is for War"),
        (solve, {"pickup": "random", "deal": "1 2 / ."}, "over"),
        (solve, {"pickup": "table", "deck": "3x2"}, "--pickup random"),
        (solve, {"pickup": "chosen,table"}, "one DEAL, one --seed or --deals"),
        (solve, {"pickup": "chosen,random", "deck": "3x2"}, "without chance"),
        (solve, {"pickup": "chosen,table,table"}, "two players"),
        (solve, {"pickup": "chosen,tabel", "deck": "3x2"}, "not 'tabel'"),
        (solve, {"pickup": "chosen", "deals": 5}, "--deals is for the search"),
        (solve, {"pickup": "chosen,table", "deck": "3x2", "time": 5}, "--time is for the search"),
        (solve, {"pickup": "chosen,table", "seed": 1, "time": 0}, "--time"),
        (solve, {"pickup": "chosen,table", "seed": 1, "workers": 1}, "--workers needs --deals"),
        (solve, {"pickup": "chosen,table", "deal": "1 / 2", "seed": 1}, "take no DEAL"),
        (tournament, {"rules": "corse", "strategies": "sight,memory"}, "corse has none"),
        (tournament, {"strategies": "table,memoir"}, "also takes memory, aces"),
        (tournament, {"strategies": [lambda view: view.table, lambda view: view.table]}, "different names"),
        (odds, {"deal": "1 2 / 3", "pickup": "table"}, "nothing to chance"),
        (odds, {"deal": "--J/-Q", "rules": "beggar"}, "nothing to chance"),
        (odds, {"dealt": "halves"}, "--dealt"),
        (solve, {"pickup": "chosen", "deck": "3x2", "counted": True}, "--counted"),
        (odds, {"deal": "1 2 / 3", "deals": 0}, "--deals"),
        (odds, {"turns": 50, "max_turns": 10}, "--max-turns"),
        (tournament, {"rules": "beggar"}, "nothing to choose"),
        (tournament, {"rules": "corse", "slapper": "next"}, "nothing to choose"),
        (tournament, {"players": 3}, "two players"),
        (tournament, {"pickup": "sorted"}, "--strategies"),
        (tournament, {"strategies": "table,table"}, "different names"),
        (tournament, {"strategies": "table,court"}, "not 'court'"),
        (tournament, {"deals": 5}, "--deals"),
        (tournament, {"plot": "missing/payoffs.png"}, "no folder"),
    ],
)
def test_mistakes_are_refused_before_any_work(function, arguments, message):
    with pytest.raises(BatailleError, match=message):
        function(**arguments)


def test_the_functions_and_their_types_load_no_heavy_library():
    script = "import sys, bataille.public; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert set(loaded.split()).isdisjoint({"numba", "numpy", "sympy", "networkx", "matplotlib"})


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
def test_a_plot_that_cannot_be_written_does_not_lose_the_tournament(run, tmp_path):
    (tmp_path / "full.svg").symlink_to("/dev/full")
    done = run("tournament", "--strategies", "table,sorted", "--deals", 100, "--plot", "full.svg", "--json")
    assert (done.returncode, json.loads(done.stdout)["deals"]) == (2, 100)
    assert "full.svg" in done.stderr


@pytest.mark.parametrize(
    ("function", "more"),
    [(odds, {}), (tournament, {"strategies": "table,sorted"})],
    ids=["odds", "tournament"],
)
def test_numpy_integers_give_the_same_json(function, more):
    numbers = {"deals": 100, "seed": 1, "turns": 5, "max_turns": 99, "workers": 1, "down": 1}
    given = {name: np.int8(number) for name, number in numbers.items()}
    plain, from_numpy = (function(deck="3x2", **more, **each).to_json() for each in (numbers, given))
    assert json.dumps(from_numpy) == json.dumps(plain)
