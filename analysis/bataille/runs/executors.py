"""Running jobs on threads or on a Dask cluster. A job is an immutable callable that takes no arguments."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from bataille.amounts import whole_number
from bataille.errors import BatailleError
from bataille.words.language import message

Job = Callable[[], Any]
J = TypeVar("J", bound=Job)
MAX_WORKERS = 1024
_TICK = 0.2
_JOBS_A_THREAD = 3


_worker = threading.local()


def abandoned() -> bool:
    """Whether the calling job's result is no longer wanted, so that it can stop early."""
    return hasattr(_worker, "closed") and bool(_worker.closed.is_set())


@dataclass(frozen=True)
class Executor:
    submit: Callable[[Any], "futures.Future[Any]"]
    threads: Callable[[], int]
    most_batches: int
    """The most batches of deals in one job: enough to make the cost of sending the job negligible."""

    def batches_a_job(self, batches: int) -> int:
        """How many of `batches` to put in each job, so that there are enough jobs for every thread."""
        return max(min(batches // (8 * self.threads()), self.most_batches), 1)

    def poll(self, jobs: Iterable[J]) -> Iterator[list[tuple[J, Any]]]:
        """Run the jobs, and yield lists of (job, result) as they finish.

        An empty list comes first, and after each `_TICK` with nothing finished, so that the caller can keep a
        deadline. Leaving the loop cancels the jobs that have not begun.
        """
        waiting = iter(jobs)
        running: dict[futures.Future[Any], J] = {}
        try:
            yield []
            while True:
                room = max(_JOBS_A_THREAD * self.threads() - len(running), 0)
                running |= {self.submit(job): job for job in islice(waiting, room)}
                if not running:
                    return
                # Waking up now and then also lets Ctrl-C through on Windows.
                done = futures.wait(running, _TICK, futures.FIRST_COMPLETED).done
                yield [(running.pop(future), future.result()) for future in list(running) if future in done]
        finally:
            for future in running:
                future.cancel()

    def results(self, jobs: Iterable[J]) -> Iterator[tuple[J, Any]]:
        for finished in self.poll(jobs):
            yield from finished

    def result(self, job: Job) -> Any:
        [(_, result)] = self.results([job])
        return result


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def executor(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    if scheduler is not None:
        if workers is not None:
            raise BatailleError(message("runs.workers_or_scheduler"))
        from bataille.runs.cluster import on_cluster

        with on_cluster(scheduler) as (submit, cluster_threads):
            yield Executor(submit, cluster_threads, most_batches=2048)
        return
    threads = cores() if workers is None else whole_number("--workers", workers, 1, MAX_WORKERS)
    closed = threading.Event()
    pool = futures.ThreadPoolExecutor(threads, initializer=setattr, initargs=(_worker, "closed", closed))
    try:
        yield Executor(pool.submit, lambda: threads, most_batches=32)
    finally:
        closed.set()
        pool.shutdown(wait=False, cancel_futures=True)
