import json
import shlex
import sys

import pytest
from typer.testing import CliRunner

import bataille
from bataille import BatailleError
from bataille.cli.main import build_app
from bataille.commands.terminal import expand_wildcards
from bataille.telling.command_lines import check_command

SMALL = "--rules natural --deck 3x2"


def command(line):
    done = CliRunner().invoke(build_app(), shlex.split(line), catch_exceptions=False)
    assert done.exit_code == 0
    return done


def answer_of(line):
    return json.loads(command(f"{line} --json").stdout)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("file", ["answer.json", "run.db"])
@pytest.mark.parametrize(
    "asked",
    [
        f"census {SMALL} --deals 50 --seed 0 --max-turns 9 --no-period",
        f"census {SMALL} --deals 50 --seed 1 --shard 2/2",
        f"census {SMALL} --hands 2,4 --all",
        f"search {SMALL} --all --by cards --max-turns 500",
        "endless --deck 4x1 --all",
    ],
)
def test_the_command_for_the_rest_gives_the_same_answer(asked, file, tmp_path):
    answer = answer_of(f"{asked} --run run.db")
    (tmp_path / "answer.json").write_text(json.dumps(answer))
    *_, caveat, advice, total = command(f"verify {file}").stdout.splitlines()
    assert "only its games were replayed" in caveat and total.endswith(" 0 false.")
    # The clock differs, and so may the order in which a shard lists its totals for `merge`.
    varying = {"seconds": None, "shard": None}
    assert answer_of(advice.partition(": bataille ")[2]) | varying == answer | varying


def test_the_caveat_is_only_for_answers_and_stays_out_of_the_json(tmp_path):
    assert "only" not in command("verify @casella-2024").output
    game = bataille.check("K / 4").to_json()
    hostile = {"longest": game, "rules": game["rules"], "seed": "1 & del x", "deals": 5}
    sampled = {"best": game, "by": "turns", "rules": game["rules"], "seed": 1, "deals": 5}
    (tmp_path / "a.json").write_text(f"{json.dumps(hostile)}\n{json.dumps(sampled)}")
    done = command("verify a.json --json")
    assert [json.loads(line)["holds"] for line in done.stdout.splitlines()] == [True, True]
    assert done.stderr.count("only its games") == 2 and "bataille" not in done.stderr


@pytest.fixture(scope="module")
def shards():
    return [bataille.census(deck="3x2", deals=50, seed=1, shard=(part, 2)).to_json() for part in (1, 2)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "layout",
    [
        lambda a, b: f"{json.dumps(a)}\r\n{json.dumps(b)}\r\n",
        lambda a, b: json.dumps(a) + json.dumps(b),
        lambda a, b: json.dumps(a, indent=2) + json.dumps(b, indent=0),
        lambda a, b: f"{json.dumps(a)}\n{json.dumps(b, indent=4)}",
        lambda a, b: json.dumps([a, b], indent=2),
        lambda a, b: json.dumps(a) + "\n" + json.dumps(b).replace(", ", ",\n", 1),
        lambda a, b: json.dumps([a, b]),
    ],
)
def test_verify_and_merge_read_the_same_files(shards, layout, encoding, tmp_path):
    (path := tmp_path / "parts.json").write_bytes(layout(*shards).encode(encoding))
    assert [each.holds for each in bataille.verify(path)] == [True, True]
    assert bataille.merge(path).deals == 50


def test_utf_16_may_come_through_a_pipe(shards, run, tmp_path):
    (path := tmp_path / "parts.json").write_text("\n".join(map(json.dumps, shards)), "utf-16")
    with path.open("rb") as piped:
        assert run("verify", "-", stdin=piped).stdout.endswith("2 replayed, 0 false.\n")


@pytest.mark.parametrize("name", ["verify", "merge"])
def test_another_encoding_can_be_named(shards, name, tmp_path):
    text = json.dumps([shard | {"note": "été"} for shard in shards], ensure_ascii=False)
    (tmp_path / "parts.json").write_text(text, "cp1252")
    assert command(f"{name} parts.json --encoding cp1252").stdout
    with pytest.raises(BatailleError, match="--encoding does not know 'klingon'"):
        command(f"{name} parts.json --encoding klingon")


def test_an_encoding_with_no_file_is_refused():
    with pytest.raises(BatailleError, match="none is read"):
        bataille.verify("@casella-2024", encoding="cp1252")


def test_wildcards_are_expanded_only_on_windows(tmp_path, monkeypatch):
    for name in "part-2.json", "part-1.json", "a[1].json", "a1.json":
        (tmp_path / name).touch()
    given = ["part-*.json", "a[1].json", "none-*.json", "-"]
    monkeypatch.setattr(sys, "platform", "linux")
    assert expand_wildcards(given) == given
    monkeypatch.setattr(sys, "platform", "win32")
    assert expand_wildcards(given) == ["part-1.json", "part-2.json", *given[1:]]


def test_a_printed_command_has_the_quotes_of_its_system(monkeypatch):
    result = bataille.check("K 4 / 9 J", pickup="table,sorted")
    monkeypatch.setattr(sys, "platform", "linux")
    assert check_command(result) == "bataille check --pickup table,sorted 'K 4 / 9 J'"
    monkeypatch.setattr(sys, "platform", "win32")
    assert check_command(result) == 'bataille check --pickup "table,sorted" "K 4 / 9 J"'
