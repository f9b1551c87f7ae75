"""What needs no kernel works with only the standard library and Jinja2, and with no threads."""

import json
import subprocess
import sys

import pytest

import bataille

BARE = """
import sys, threading

for name in "numba llvmlite numpy sympy networkx matplotlib PIL filelock platformdirs dask".split() + {more}:
    sys.modules[name] = None


def no_thread(*_):
    raise RuntimeError("can't start new thread")


threading.Thread.start = no_thread
"""


def bare(script, folder, *args, more=()):
    command = [sys.executable, "-c", BARE.format(more=list(more)) + script, *map(str, args)]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)


def answer(expression, folder):
    done = bare(f"import bataille, json; print(json.dumps({expression}))", folder, more=["typer", "rich"])
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def command(folder, *args):
    return bare("from bataille.__main__ import run; run()", folder, *args)


def test_a_game_that_a_kernel_would_take_over(tmp_path):
    longest = max(
        (each for each in bataille.catalogue() if not each.result.cycle), key=lambda each: each.result.turns
    )
    assert longest.result.turns > 25_000
    done = command(tmp_path, "check", f"@{longest.name}", "--json")
    assert json.loads(done.stdout) | {"name": longest.name} == longest.result.to_json()
    assert "numba is not installed" in done.stderr


def test_a_file_that_the_kernels_would_take_over(tmp_path):
    games = [bataille.check(seed=seed, deck="4x2") for seed in range(20)]
    (tmp_path / "deals.txt").write_text("".join(game.deal + "\n" for game in games))
    script = "from bataille.playing import handover; handover.LOAD_SECONDS = 0\n"
    script += "import bataille; print([result.turns for _, result in bataille.check_file('deals.txt')])"
    assert bare(script, tmp_path).stdout == f"{[game.turns for game in games]}\n"


def test_play_its_page_verify_and_the_catalogue(tmp_path):
    assert answer("len(bataille.catalogue())", tmp_path) == len(bataille.catalogue())
    assert answer("[each.holds for each in bataille.verify('@casella-2024')]", tmp_path) == [True]
    for deal in "@mesh-endless", "@commented-game":
        done = command(tmp_path, "play", deal, "--out", "game.html")
        assert done.stdout.splitlines() == list(bataille.play(deal).commentary()), done.stderr
        assert "<svg" in (tmp_path / "game.html").read_text("utf-8")


def test_the_odds_of_a_game_in_progress_and_deals_to_order(tmp_path):
    asked = "hands='9,7', holds='4 4 / .', deck='4x4', pickup='random', minutes=1, deals=1100, seed=1"
    assert answer(f"bataille.odds({asked}).to_json()", tmp_path) == eval(f"bataille.odds({asked}).to_json()")
    done = command(tmp_path, "odds", "--holds", "A A A / A", "--deals", 5, "--names", "Léa,Noé")
    assert done.stdout.startswith(("Léa wins", "Noé wins")), done.stderr


@pytest.mark.parametrize(
    ("args", "library"),
    [(["census", "--deals", 10**6], "num"), (["odds"], "sympy"), (["graph", "--seed", 1], "networkx")],
)
def test_what_cannot_work_names_the_library_that_it_lacks(args, library, tmp_path):
    done = command(tmp_path, *args)
    assert done.returncode == 2
    assert library in done.stderr
    assert "Traceback" not in done.stderr
