"""A real Dask scheduler and workers, on loopback."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest

import bataille
from bataille import BatailleError
from bataille.runs import cluster as on_dask
from bataille.runs.executors import executor
from bataille.runs.long_run import LongRun
from tests.variants import beggar

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """Yields the scheduler's address and the processes: the scheduler, then two workers."""
    # A job is given up once it has killed both.
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "1")
    with ExitStack() as stack:

        def dask(*args):
            command = [
                sys.executable,
                "-m",
                "dask",
                *args,
                "--host",
                "127.0.0.1",
                "--scheduler-file",
                "dask.json",
            ]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        processes = [dask("scheduler", "--port", "0")]
        processes += [dask("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        with distributed.Client(
            scheduler_file=tmp_path / "dask.json", timeout=120, set_as_default=False
        ) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes


def killing(process):
    """A progress callback that kills a process once the run is under way."""
    return lambda progress: progress.deals and process.kill()


def test_the_same_result_as_locally_also_when_a_worker_is_killed(cluster):
    address, (scheduler, worker, _) = cluster
    options = {"deck": "32", "seed": 1, "deals": 30_000}
    assert bataille.search("natural", scheduler=address, **options) == bataille.search("natural", **options)

    options = {"deck": "32x1", "seed": 1, "count": 2, "time": 240}
    assert bataille.endless("natural", scheduler=address, **options) == bataille.endless("natural", **options)

    # The workers cannot import this function or its helper, so both must travel with the job.
    ours, options = bataille.variant("ours", play=beggar), {"deals": 20_000, "seed": 1}
    assert bataille.census(ours, scheduler=address, **options) == bataille.census(ours, **options)

    options = {"deals": 2_000_000, "seed": 1}
    survived = bataille.census("natural", scheduler=address, progress=killing(worker), **options)
    assert worker.wait(10) != 0
    assert survived == bataille.census("natural", **options)

    with pytest.raises(BatailleError, match="Dask"):
        bataille.census("natural", deals=20_000_000, scheduler=address, progress=killing(scheduler))


@pytest.mark.skipif(sys.platform == "win32", reason="freezes a process with a POSIX signal")
def test_a_cluster_that_cannot_do_the_work_is_a_clear_error(cluster, monkeypatch, tmp_path):
    """One fault after another, since a cluster is slow to start."""
    address, (scheduler, *_) = cluster
    census = partial(
        bataille.census, deck="4x2", deals=100, seed=1, scheduler=address, run=tmp_path / "run.db"
    )

    with (
        monkeypatch.context() as patch,
        pytest.raises(BatailleError, match=r"127\.0\.0\.1.* another version"),
    ):
        patch.setattr(on_dask, "source_fingerprint", lambda: "other code")
        census()

    def reset(*_, **__):
        raise distributed.comm.CommClosedError("connection reset")

    with monkeypatch.context() as patch, pytest.raises(BatailleError, match="was lost"):
        patch.setattr(distributed.Client, "submit", reset)
        census()

    with executor(scheduler=address) as pool:
        with pytest.raises(BatailleError, match=r"a job failed .*ZeroDivisionError"):
            list(pool.results([partial(divmod, 1, 0)]))
        with pytest.raises(BatailleError, match="one worker after another died"):
            list(pool.results([partial(os._exit, 1)]))

    for name in "SILENCE_SECONDS", "CLOSE_SECONDS", "_RECOUNT_SECONDS":
        monkeypatch.setattr(on_dask, name, 0.2)
    monkeypatch.setattr(LongRun, "save", freezing(scheduler, LongRun.save))
    with pytest.raises(BatailleError, match="was lost"):
        census()
    monkeypatch.undo()
    assert census(scheduler=None) == census(scheduler=None, run=None)


def freezing(process, function):
    return lambda *args: (function(*args), process.send_signal(signal.SIGSTOP))


def test_an_unreachable_scheduler_is_a_clear_error(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        refused = run("census", "--deals", 10, "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert refused.returncode == 2
    assert refused.stderr.startswith("Error: no Dask scheduler answers")
