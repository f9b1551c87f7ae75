import errno
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bataille import check
from bataille.cli import main
from bataille.cli.main import COMMANDS, build_app


@pytest.mark.parametrize("command", [(), *zip(COMMANDS)], ids=str)
def test_help_shows_no_python_type(command):
    shown = CliRunner().invoke(build_app(), [*command, "--help"]).output
    assert "Usage:" in shown
    assert "<" not in shown


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek"], "chek"),
        (["check", "--tur", 3], "--tur"),
        (["play", "--turns", "x"], "--turns"),
        (["report"], "--out"),
    ],
)
def test_a_usage_error_is_one_line(run, words, cause):
    done = run(*words)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert line.startswith("Error: ") and cause in line and line.endswith("--help')")


def test_the_corse_familys_options_are_one_help_away():
    def shown(*words):
        return CliRunner().invoke(build_app(), ["check", *words, "--help"]).output

    assert "--down" in shown() and "--rules corse --help" in shown()
    for option in "--slaps", "--reaction":
        assert option not in shown() + shown("--rules", "natural")
        assert option in shown("--rules", "corse") and option in shown("--rules=beggar")


def test_no_command_gives_the_help(run):
    assert "tournament" in run().stdout


@pytest.mark.parametrize("command", ["check", "play", "graph"])
def test_a_likely_slip_is_warned_of_once(run, command):
    (line,) = run(command, check(seed=1).deal.removeprefix("8 ")).stderr.splitlines()
    assert line.startswith("Warning: 51 cards")


@pytest.mark.parametrize(
    ("platform", "error", "closed"),
    [
        ("win32", OSError(errno.EINVAL, "Invalid argument"), True),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "a?.png"), False),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), False),
        ("linux", BrokenPipeError(), True),
    ],
)
def test_windows_has_its_own_error_for_a_closed_pipe(platform, error, closed, monkeypatch):
    monkeypatch.setattr(main.sys, "platform", platform)
    assert main._is_closed_pipe(error) is closed


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["check", "--turn", "3"], "Option inconnue : --turn. Vouliez-vous dire"),
        (["check", "--turns", "1,5"], "--turns attend un nombre entier"),
        (["check", "--minutes", "1,500"], "--minutes attend un nombre comme"),
        (["check", "--turns", "10.000"], "--turns attend un nombre entier"),
        (["check", "--reshuffle"], "Vouliez-vous dire --pickup reshuffle"),
        (["check", "--json=oui"], "--json ne prend pas de valeur"),
        (["report"], "il manque --out"),
        (["catalogue", "K"], "n’accepte pas l’argument K"),
        (["chek"], "Commande inconnue : 'chek'"),
    ],
)
def test_mistakes_in_the_command_line_are_told_in_french(run, args, said):
    refused = run(*args, "--lang", "fr")
    assert (refused.returncode, refused.stderr[:9]) == (2, "Erreur : ")
    assert said in refused.stderr


def test_a_decimal_comma_is_read_and_the_language_leaves_json_alone(run):
    asked = "check", "--seed", 1, "--minutes", 2, "--json"
    in_french = run(*asked, "--pace=1,5", env=os.environ | {"BATAILLE_LANG": "fr"})
    assert in_french.stdout == run(*asked, "--pace", "1.5").stdout != ""


def test_thousands_may_be_grouped_and_a_repeated_option_is_pointed_out(run):
    done = run("check", "--seed", 41, "--turns", "2 000", "--turns", "1,000", "--rules", "war")
    assert "after turn 1,000" in done.stdout
    assert done.stderr == "Warning: --turns is given more than once, and only the last one counts\n"


def run_after(prelude, *args, **keywords):
    code = f"import sys; {prelude}; from bataille.__main__ import run; run()"
    return subprocess.run(
        [sys.executable, "-c", code, *args], capture_output=True, encoding="utf-8", timeout=300, **keywords
    )


def test_a_crash_does_not_have_the_status_of_a_false_claim():
    done = run_after(
        "import bataille.commands.verify as verify; verify.verified = None", "verify", "@casella-2024"
    )
    assert done.returncode == 70
    assert "TypeError" in done.stderr and "did not expect" in done.stderr


@pytest.mark.parametrize(
    ("module", "args", "said"),
    [
        ("sympy", ["odds"], "Error: this command needs the library sympy, which is not installed"),
        ("networkx", ["graph", "K 4 / 9 J", "--lang", "fr"], "a besoin de la bibliothèque networkx"),
        ("matplotlib", ["play", "K / 4", "--plot", "game.png"], "needs the library matplotlib"),
        ("typer", ["check", "--lang=fr"], "a besoin de la bibliothèque typer"),
    ],
)
def test_a_missing_library_is_named(module, args, said, tmp_path):
    done = run_after(f"sys.modules[{module!r}] = None", *args, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and said in line
