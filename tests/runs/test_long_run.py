"""The thread that saves and hears Ctrl-C never waits for a replay."""

import sqlite3
from contextlib import closing
from threading import Event

import pytest

import bataille
from bataille import Interrupted
from bataille.playing import census as count
from bataille.runs import long_run, run_file
from bataille.runs.run_file import open_run_file
from bataille.saving import NotWrittenError

RUN = {"deck": "4x2", "deals": 200_000, "seed": 1, "workers": 1}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(long_run, "TICK_SECONDS", 0.001)
    monkeypatch.setattr(long_run, "_NOTICE_SECONDS", 0)
    monkeypatch.setattr(run_file, "BUSY_SECONDS", 0.1)


def test_a_run_is_saved_and_stopped_while_a_replay_hangs_and_resumes_with_it(tmp_path, monkeypatch):
    path, free, replayed = tmp_path / "run.db", Event(), count.replayed

    def ctrl_c_once_saved(progress):
        with closing(sqlite3.connect(path)) as database:
            if "[[0, 200000]]" in database.execute("SELECT progress FROM run").fetchone()[0]:
                monkeypatch.setattr(long_run.LongRun, "report", lambda *_, **__: None)
                raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(count, "replayed", lambda claim: free.wait(60) and replayed(claim))
        with pytest.raises(Interrupted) as stopped:
            bataille.census(run=path, progress=ctrl_c_once_saved, **RUN)
    free.set()
    assert (stopped.value.so_far.deals, stopped.value.so_far.longest) == (200_000, None)
    assert bataille.census(run=path, **RUN) == bataille.census(**RUN)


@pytest.mark.parametrize("transaction", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_run_outlasts_a_held_transaction(tmp_path, transaction, caplog, monkeypatch):
    path = tmp_path / "run.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        bataille.census(run=path, **RUN | {"deals": 1})
        resume, replay = long_run.LongRun.resume, long_run.LongRun.replay

        def hold(run, *args):
            resume(run, *args)
            other.execute(transaction).execute("SELECT * FROM run").fetchall()

        monkeypatch.setattr(long_run.LongRun, "resume", hold)
        monkeypatch.setattr(
            long_run.LongRun, "replay", lambda *args, **how: other.rollback() or replay(*args, **how)
        )
        census = bataille.census(run=path, **RUN)
    assert "The run goes on" in caplog.text
    with open_run_file(path) as file:
        assert file.progress["done"] == [[0, census.deals]]


def test_a_transaction_that_is_held_to_the_end_loses_neither_the_answer_nor_the_last_save(tmp_path):
    path = tmp_path / "run.db"
    bataille.census(run=path, **RUN | {"deals": 1})
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotWrittenError, match="locked by another program") as refused:
            bataille.census(run=path, **RUN)
        other.execute("ROLLBACK").execute("BEGIN EXCLUSIVE")
        with pytest.raises(NotWrittenError, match="locked by another program"):
            bataille.census(run=path, **RUN)
    assert refused.value.answer == bataille.census(run=path, **RUN)


def test_a_progress_that_stopped_the_run_is_not_called_again(monkeypatch):
    """The last replays go on after Ctrl-C, and would report too."""
    monkeypatch.setattr("bataille.runs.long_run.TICK_SECONDS", 0.001)
    stops = []

    def stop(progress):
        if progress.deals > 1000:
            stops.append(progress)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        bataille.search("beggar", time=60, seed=1, progress=stop)
    assert (len(stops), stopped.type) == (1, bataille.Interrupted)
