import csv
import json
import os
import subprocess
import sys

import pytest

import bataille

CASELLA = bataille.check("@casella-2024").deal


@pytest.mark.parametrize("deal", [[CASELLA], CASELLA.split("/"), [CASELLA.lower()], ["--", CASELLA]])
def test_a_deal_may_start_with_a_dash(run, deal):
    assert json.loads(run("check", "--rules", "beggar", "--json", *deal).stdout)["deal"] == CASELLA


def test_a_hand_or_a_deck_may_look_like_an_option(run):
    done = run("check", "--j", "-q", "--deck", "---JQ", "--rules=beggar", "--json")
    assert json.loads(done.stdout)["deal"] == "--J/-Q"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["K Z / 4"], "'Z'"),
        (["K / 4", "--turns", "0"], "--turns"),
        (["K / 4", "--turns", "many"], "--turns"),
        (["K / 4", "--turns"], "--turns"),
        (["K / 4", "--tur", "3"], "--tur"),
        (["K / 4", "--lang", "de"], "--lang"),
        (["K / 4", "--json", "--csv"], "choose one"),
        (["K / 4", "--file", "-"], "not both"),
        (["--file", "-", "--vary", "pickup"], "--vary"),
        (["K / 4", "--plot", "game.png"], "--vary"),
        (["--file", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(run, args, cause):
    done = run("check", *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_warning_leaves_standard_output_to_the_json(run):
    done = run("check", "--json", "--rules", "beggar", CASELLA[1:])
    assert json.loads(done.stdout)["format"] == 1
    assert "a plain card is missing" in done.stderr


def test_good_lines_are_answered_and_the_status_is_2(run):
    done = run("check", "--file", "-", "--json", input="K / 4\nZ / 4\n2 / 4\n")
    assert [json.loads(line)["winner"] for line in done.stdout.splitlines()] == [1, 2]
    assert done.returncode == 2
    assert "line 2" in done.stderr


def test_a_table_keeps_deals_as_text_and_reads_back(run):
    results = [
        bataille.check("@zanotto-2017", turns=10**15),
        bataille.check("K♠ 4♦ / 9♥ J♣", pickup="sorted,table", minutes=0.05, pace=1.5),
        bataille.check(seed=9, rules="corse", slapper="reflex", habit="court,pile:3", slaps="run,double"),
    ]
    lines = "".join(json.dumps(result.to_json()) + "\n" for result in results)
    table = run("check", "--file", "-", "--csv", input=lines).stdout
    assert not [
        cell for row in csv.reader(table.splitlines()) for cell in row if cell.startswith(tuple("=+-@"))
    ]
    assert run("check", "--file", "-", "--json", input=table).stdout == lines


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "deals").write_text("K / 4\n" * 50_000)
    command = [sys.executable, "-m", "bataille", "check", "--json", "--file", tmp_path / "deals"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_ascii_console_gets_letters_for_suits_and_accents(run):
    done = run("play", "K♠ 4♦ / 9♥ 2♣", "--lang", "fr", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stdout.isascii()
    assert "Rs 4d" in done.stdout
    assert "?" not in done.stdout


def test_verify_fails_with_status_1_on_a_false_claim(run):
    claim = bataille.check("K / 4").to_json()
    statuses = [
        run("verify", "-", input=json.dumps(row)).returncode for row in (claim, claim | {"winner": 2}, [])
    ]
    assert statuses == [0, 1, 2]


def test_a_census_draws_its_histogram_and_refuses_a_bad_path_first(run, tmp_path):
    assert run("census", "--rules", "beggar", "--deals", 1000, "--plot", "lengths.png").returncode == 0
    assert (tmp_path / "lengths.png").read_bytes().startswith(b"\x89PNG")
    assert run("census", "--deals", 10**12, "--plot", "absent/lengths.png").returncode == 2


def test_a_french_user_reads_and_writes_a_french_spreadsheet(run, tmp_path):
    (tmp_path / "donnes.csv").write_bytes("Léa;Noé\nR 4;9 2\nR Z;4 5\n".encode("cp1252"))
    options = (
        "--encoding",
        "cp1252",
        "--csv",
        "--separator",
        ";",
        "--minutes",
        "0,5",
        "--final",
        "--lang",
        "fr",
    )
    done = run("check", "--file", "donnes.csv", *options)
    [row] = csv.DictReader(done.stdout.splitlines(), delimiter=";")
    assert (row["names"], row["limit_minutes"], row["final"]) == ("Léa, Noé", "0,5", "'K 9 4 2 / .")
    assert "ligne 3" in done.stderr
    assert "pas une carte" in done.stderr


def test_one_deal_from_a_file_or_several_lines_says_what_was_read(run, tmp_path):
    (tmp_path / "deal.csv").write_text("Ada,Bob\nK,4\n9,\n")
    assert "Read: 2 cards for Ada and 1 card for Bob.\n" in run("check", "--file", "deal.csv").stdout
    assert run("check", "K 9\n4").stdout.startswith("Read: 2 cards for player 1 and 1 card for player 2.\n")


def test_a_file_does_not_read_its_own_output(tmp_path):
    path = tmp_path / "deals.jsonl"
    path.write_text("K 4 / 9 J\n")
    with path.open("a") as output:
        command = [sys.executable, "-m", "bataille", "check", "--json", "--file", path]
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, timeout=60)
    assert (done.returncode, path.read_text()) == (2, "K 4 / 9 J\n")
    assert "the file that is being read" in done.stderr


def test_options_that_miss_their_aim_are_warned_of_once(run):
    said = run("check", "--rules", "beggar", "--deck", "13x4", "--slapper", "layer", "--vary", "debt").stderr
    assert (said.count("--deck 52"), said.count("--slapper has no effect")) == (1, 1)
    assert (
        run("check", "--rules", "corse", "--deck", "13x4", "--demands", "1=4", "--slapper", "layer").stderr
        == ""
    )
