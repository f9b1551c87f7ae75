"""Long runs lose nothing. The kills are of real processes."""

import json
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath

import pytest

import bataille
from bataille import BatailleError
from bataille.playing import census as counting
from bataille.playing.sampler import Sampler
from bataille.runs.run_file import open_run_file, sqlite_uri, stored_results

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def start(folder, *args, **keywords):
    command = [sys.executable, "-m", "bataille", *map(str, args), "--run", "run.db", "--json"]
    return subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **keywords
    )


def saved_deals(path):
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as database:
        [(progress,)] = database.execute("SELECT progress FROM run")
        return sum(stop - start for start, stop in json.loads(progress)["done"])
    return 0


def saved_finds(path):
    return len(stored_results(path)) if saved_deals(path) else 0


def wait_for_more_than(least, path, process, saved=saved_deals):
    deadline = time.monotonic() + 240
    while saved(path) <= least:
        assert process.poll() is None, process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.005)


@posix
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("census", {"rules": "beggar", "deals": 30_000_000, "seed": 3}),
        ("census", {"rules": "natural", "deck": "4x4", "hands": "9,7", "all_deals": True}),
        ("search", {"rules": "natural", "deck": "32", "deals": 2_000_000, "seed": 3}),
    ],
)
def test_after_a_kill_the_same_command_ends_with_the_same_totals(tmp_path, command, options):
    unbroken = getattr(bataille, command)(**options).to_json()
    args = [
        command,
        *("--all" if value is True else f"--{name}={value}" for name, value in options.items()),
    ]
    path = tmp_path / "run.db"
    for _ in range(2):
        with start(tmp_path, *args, "--workers", 1) as process:
            wait_for_more_than(saved_deals(path), path, process)
            process.kill()
        assert 0 < saved_deals(path) < unbroken["deals"]
    resumed = json.loads(start(tmp_path, *args).communicate(timeout=240)[0])
    assert resumed | {"seconds": 0} == unbroken | {"seconds": 0}


@posix
def test_a_running_search_can_be_verified_shuts_out_a_second_writer_and_stops_at_ctrl_c(tmp_path, run):
    path = tmp_path / "run.db"
    with start(tmp_path, "search", "--rules", "corse", "--time", 250, "--workers", 1) as process:
        try:
            wait_for_more_than(0, path, process, saved_finds)
            assert all(checked.holds for checked in bataille.verify(path))
            with pytest.raises(BatailleError, match="another run"):
                bataille.search("corse", time=1, run=path)
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "same command again to resume" in err
    assert json.loads(out)["best"] == bataille.verify(path)[0].result.to_json()
    assert run("verify", "run.db").returncode == 0


@posix
def test_a_doubled_ctrl_c_still_prints_the_answer_so_far(tmp_path):
    with start(tmp_path, "search", "--time", 250, "--workers", 1) as process:
        try:
            wait_for_more_than(0, tmp_path / "run.db", process)
        finally:
            for _ in range(10):
                process.send_signal(signal.SIGINT)
                time.sleep(0.002)
        out, _ = process.communicate(timeout=60)
    assert process.returncode == 130
    assert json.loads(out)["deals"] > 0


@pytest.mark.parametrize("command", [bataille.census, bataille.search])
def test_a_budget_can_be_raised_and_the_seed_is_remembered(tmp_path, command):
    path = tmp_path / "run.db"
    first = command("natural", deck="32", deals=7001, run=path)
    raised = command("natural", deck="32", deals=30_000, run=path)
    assert raised == command("natural", deck="32", deals=30_000, seed=first.seed)
    with pytest.raises(BatailleError, match="raised, not lowered"):
        command("natural", deck="32", deals=100, run=path)


def test_time_counts_for_each_launch(tmp_path):
    first = bataille.search("corse", deck="32", deals=500, run=tmp_path / "run.db")
    assert bataille.search("corse", deck="32", time=2, run=tmp_path / "run.db").deals > first.deals


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (lambda data: data, {"down": 1}, "down 3 and not 1"),
        (lambda data: data, {"seed": 2}, "seed 1 and not 2"),
        (lambda data: data, {"rules": "beggar"}, "--rules bataille and not beggar"),
        (lambda data: data[: len(data) // 2], {}, "damaged"),
        (lambda data: data.replace(b"[[0, 100]]", b"[[0, 101]]"), {}, "checksum"),
        (lambda data: data[:63] + b"\2" + data[64:], {}, "format 2"),
        (lambda data: data[:68] + b"ELSE" + data[72:], {}, "not a bataille run file"),
        (lambda data: b"my shopping list\n" * 50, {}, "not a run file"),
        (lambda data: b"x", {}, "run file"),
    ],
)
def test_another_run_or_a_damaged_file_is_refused_and_left_untouched(tmp_path, spoil, options, cause):
    path = tmp_path / "run.db"
    bataille.census(deals=100, seed=1, run=path)
    path.write_bytes(before := spoil(path.read_bytes()))
    with pytest.raises(BatailleError, match=cause):
        bataille.census(deals=200, run=path, **options)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_write_is_a_clear_error_and_keeps_the_last_save(tmp_path):
    path = tmp_path / "run.db"
    with open_run_file(path) as file:
        file.save({"command": "test"}, {"step": 1}, {})
        file._database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(BatailleError, match=r"could not be written: .* full"):
            file.save({"command": "test"}, {"step": "2" * 100_000}, {})
    with open_run_file(path) as file:
        assert file.progress == {"step": 1}


@pytest.mark.parametrize("name", ["absent/run.db", "."])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, name):
    with pytest.raises(BatailleError, match="cannot be"):
        bataille.census(deals=1, run=tmp_path / name)


@pytest.mark.parametrize("command", [bataille.census, bataille.search])
def test_a_run_file_in_format_1_still_resumes(tmp_path, command):
    """The dumps were written by the first release. They must never be made again."""
    path = tmp_path / "run.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(Path(__file__).with_name(f"format_1_{command.__name__}.sql").read_text())
    assert all(checked.holds for checked in bataille.verify(path))
    resumed = command("natural", deck="3x3", deals=3000, run=path)
    unbroken = bataille.census("natural", deck="3x3", deals=3000, seed=1)
    assert (resumed.seed, resumed.deals, resumed.endless) == (1, 3000, unbroken.endless)


@pytest.mark.parametrize(
    ("first", "then", "cause"),
    [
        ({"jokers": 2}, {}, "with --(jokers 2|hands)"),
        ({"order": "low"}, {}, "with --order low"),
        ({}, {"upset": "2:A"}, "without --upset 2:A"),
        ({"period": False}, {}, "with --no-period:"),
        ({}, {"period": False}, "without --no-period:"),
        ({"pickup": "table,sorted"}, {}, "with --pickup table,sorted and not table:"),
        ({"max_turns": 50}, {}, "--max-turns 50 and not 1000000"),
        ({"shard": "1/2"}, {"shard": "2/2"}, "--shard 1/2 and not 2/2"),
        ({"shard": "1/2"}, {}, "another run"),
    ],
)
def test_an_option_that_only_one_run_sets_tells_them_apart(tmp_path, first, then, cause):
    bataille.census(deals=2, seed=1, run=tmp_path / "run.db", **first)
    with pytest.raises(BatailleError, match=cause):
        bataille.census(deals=2, seed=1, run=tmp_path / "run.db", **then)


@pytest.mark.parametrize("contents", ["", "version = 1\n"])
def test_a_users_own_lock_file_is_left_alone(tmp_path, contents):
    (tmp_path / "uv.lock").write_text(contents)
    bataille.census(deals=1, run=tmp_path / "uv")
    assert (tmp_path / "uv.lock").read_text() == contents
    assert sorted(path.name for path in tmp_path.iterdir()) == ["uv", "uv.lock"]


@pytest.mark.parametrize("name", ["my-journal", "my-wal"])
def test_a_users_file_that_sqlite_would_delete_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("Dear diary")
    with pytest.raises(BatailleError, match=f"would delete .*{name}"):
        bataille.census(deals=1, run=tmp_path / "my")
    assert (tmp_path / name).read_text() == "Dear diary"


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\server\share\a b.db", "file:////server/share/a%20b.db"), (r"C:\a?.db", "file:///C:/a%3F.db")],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri


def as_first_release(path):
    """Rewrite a run file's progress as version 0.1 would have saved it."""
    with open_run_file(path) as file:
        kept = "outcomes", "lengths", "periods", "cards", "cards_squared", "longest"
        totals = {name: file.progress["totals"][name] for name in kept}
        file.save(file.settings, {"done": file.progress["done"], "totals": totals}, file.finds)


def test_deals_that_the_first_release_left_undecided_stay_so_with_a_notice(tmp_path, caplog):
    caplog.set_level("INFO", "bataille")
    options = {"down": 0, "max_turns": 100, "seed": 1, "run": tmp_path / "run.db"}
    first = bataille.census(deals=20, **options)
    bataille.census(deals=20, **options)
    assert "fresh run" not in caplog.text
    as_first_release(tmp_path / "run.db")
    for deals in 30, 40:
        caplog.clear()
        assert bataille.census(deals=deals, **options).undecided >= first.undecided > 0
        assert f"{first.undecided} deals that an earlier version left undecided" in caplog.text


def test_a_whole_deck_that_the_first_release_began_is_finished_deal_by_deal(tmp_path, monkeypatch):
    options = {"deck": "4x2", "all_deals": True}
    with monkeypatch.context() as patch:
        patch.setattr(counting, "can_group", lambda *_: False)
        patch.setattr(Sampler, "size", 1000)
        assert bataille.census(run=tmp_path / "run.db", **options).deals == 1000
    as_first_release(tmp_path / "run.db")
    assert bataille.census(run=tmp_path / "run.db", **options) == bataille.census(**options)
