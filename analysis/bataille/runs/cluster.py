"""Running jobs on a Dask cluster. Dask reruns the jobs of a worker that dies, and no result comes twice."""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from functools import cache
from math import inf
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.words.language import message

CONNECT_SECONDS = 5.0
SILENCE_SECONDS = 30.0
"""A scheduler that is silent for this long counts as lost."""
CLOSE_SECONDS = 2.0
_RETRIES = 2
_RECOUNT_SECONDS = 2


@contextmanager
def on_cluster(address: str) -> Iterator[tuple[Callable[[Any], "futures.Future[Any]"], Callable[[], int]]]:
    """Yield two functions: one submits a job, and one counts the cluster's current threads."""
    cluster = _Cluster(address)
    try:
        yield cluster.submit, cluster.threads
    finally:
        # Closing fails if the scheduler is already lost.
        with suppress(OSError):
            cluster.client.close(timeout=CLOSE_SECONDS)


@cache
def source_fingerprint() -> str:
    """Hash our source code, since a worker can have our version number and still play differently."""
    sources = sorted(path.read_text("utf-8") for path in Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256("".join(sources).encode()).hexdigest()


class _Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BatailleError(message("runs.no_dask")) from None
        self._dask: Any = distributed
        self._address = repr(address)
        self._counted_at, self._threads = -inf, -1
        try:
            self.client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise BatailleError(message("runs.no_scheduler", address=self._address, cause=error)) from None

    def threads(self) -> int:
        """Count the workers' threads. Runs call this often, so it also detects a scheduler that is lost."""
        if time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            with self._connected():
                counts = self.client.sync(self.client.scheduler.ncores, callback_timeout=SILENCE_SECONDS)
            if self._threads and not counts:
                logging.getLogger("bataille").info(message("runs.no_worker", address=self._address[1:-1]))
            self._counted_at, self._threads = time.monotonic(), sum(counts.values())
        return max(self._threads, 1)

    def submit(self, job: Callable[[], Any]) -> "futures.Future[Any]":
        local: futures.Future[Any] = futures.Future()
        local.set_running_or_notify_cancel()

        def settle(remote: Any) -> None:
            try:
                local.set_result(self._result_of(remote))
            except BatailleError as error:
                local.set_exception(error)

        task = _guarded(source_fingerprint(), self._dask.protocol.pickle.dumps(job))
        with self._connected():
            self.client.submit(task, pure=False, retries=_RETRIES).add_done_callback(settle)
        return local

    def _result_of(self, remote: Any) -> Any:
        try:
            with self._connected():
                stranger, result = remote.result(timeout=SILENCE_SECONDS)
        except self._dask.KilledWorker:
            raise BatailleError(message("runs.killed_workers", address=self._address)) from None
        except BatailleError:
            raise
        except Exception as error:
            raise BatailleError(
                message("runs.job_failed", address=self._address, cause=repr(error))
            ) from None
        if stranger:
            raise BatailleError(message("runs.other_version", worker=stranger))
        return result

    @contextmanager
    def _connected(self) -> Iterator[None]:
        lost = BatailleError(message("runs.lost", address=self._address))
        if self.client.status != "running":
            raise lost
        try:
            yield
        except Exception as error:
            # Losing the scheduler in the middle of a call raises all sorts of errors.
            if isinstance(error, OSError | futures.CancelledError) or self.client.status != "running":
                raise lost from error
            raise


def _guarded(fingerprint: str, job: bytes) -> Callable[[], tuple[str | None, Any]]:
    """Wrap a job so that it runs only on a worker with the same source code as ours.

    The task returns (None, result), or (worker's address, None) if the code differs. It is an inner function
    because Dask pickles those by value, so it runs even where bataille is not installed.
    """

    def bataille_job() -> tuple[str | None, Any]:
        import pickle

        from distributed import get_worker

        try:
            from bataille.runs.cluster import source_fingerprint
        except ImportError:
            return get_worker().address, None
        if source_fingerprint() != fingerprint:
            return get_worker().address, None
        return None, pickle.loads(job)()

    return bataille_job
