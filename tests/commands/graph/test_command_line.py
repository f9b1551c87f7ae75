import json
import re
import subprocess

import numpy as np
import pytest

from bataille import BatailleError
from bataille.commands.graph import graph_summary, state_graph


def test_a_published_deal_is_written_and_summed_up(run, tmp_path):
    deal = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"
    done = run("graph", deal, "--rules", "beggar", "--out", "game.json")
    assert done.returncode == 0
    assert "66 states" in done.stdout
    assert "period of 62 turns" in done.stdout
    assert len(json.loads((tmp_path / "game.json").read_text())["nodes"]) == 66


def test_json_is_the_summary_and_nothing_else(run):
    printed = json.loads(run("graph", "--all", "--deck", "3x2", "--json").stdout)
    assert printed == graph_summary(state_graph(all_deals=True, deck="3x2")).to_json()
    assert (printed["format"], printed["deals"]) == (1, 90)


def test_a_refusal_is_one_line_and_status_2(run):
    done = run("graph", "--all")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_likely_slip_is_pointed_out(run):
    deal = "---K---Q-KQAJ-----AAJ--J--/---------Q----KQ-J-----KA"
    assert "51 cards" in run("graph", deal, "--rules", "beggar").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"depth": 2}, "--basin"),
        ({"basin": True, "depth": -1}, "--depth takes"),
        ({"all_deals": True, "deal": "1 / 2"}, "--all takes"),
        ({"all_deals": True, "basin": True}, "--all takes"),
        ({"all_deals": True, "seed": 0}, "--all takes"),
        ({"lang": "de"}, "--lang"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, cause):
    with pytest.raises(BatailleError, match=cause):
        state_graph(**options)


def test_numpy_integers_serve_as_arguments(tmp_path):
    numbers = {"seed": 3, "depth": 1, "max_turns": 5, "down": 0}
    for name, kind in (("python.gexf", int), ("numpy.gexf", np.int32)):
        state_graph(
            deck="3x2", basin=True, out=tmp_path / name, **{key: kind(n) for key, n in numbers.items()}
        )
    assert (tmp_path / "numpy.gexf").read_text() == (tmp_path / "python.gexf").read_text()


def test_a_deck_is_dealt_and_its_winner_named(run):
    done = run("graph", "K 9 4 2", "--dealt", "halves", "--names", "Ada,Bob")
    assert "The game ends: Ada wins." in done.stdout


def test_a_graph_is_drawn_on_one_page_of_pdf(program, tmp_path):
    state_graph("K 4 / 9 J", out=(path := tmp_path / "game.pdf"), lang="fr")
    about = subprocess.run([program("pdfinfo"), path], capture_output=True, text=True, check=True)
    assert re.search(r"Pages: +1\n", about.stdout) and not about.stderr
