"""A sample played batch by batch on every core."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np

from bataille.games.rules import Rules
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, Deals, Outcomes
from bataille.kernels.play.batch import count_batch
from bataille.referee.ruling import Limits
from bataille.runs.executors import executor
from bataille.runs.progress import Progress

T = TypeVar("T")


def in_batches(
    play: Callable[[int, int], T],
    deals: int,
    size: int,
    workers: int | None,
    progress: Callable[[Progress], None] | None,
) -> Iterator[T]:
    """The results of `play(start, stop)` over all the deals, in any order."""
    jobs = (partial(play, start, min(start + size, deals)) for start in range(0, deals, size))
    played = 0
    with executor(workers) as threads:
        for job, result in threads.results(jobs):
            *_, start, stop = job.args
            played += stop - start
            if progress:
                progress(Progress(done=played / deals, deals=played, note=f"{played:,} of {deals:,} deals"))
            yield result


def outcomes_at(turns: int, rules: Rules, deals: Deals, outcomes: Outcomes) -> tuple[Array, Array]:
    """Under that limit: which games reach the count, and every game's outcome."""
    counted_at, hands = count_batch(rules, deals, outcomes, Limits(turns))
    alone_ahead = (hands == hands.max(axis=1, keepdims=True)).sum(axis=1) == 1
    by_count = np.where(alone_ahead, hands.argmax(axis=1) + 1, DRAW)
    return counted_at > 0, np.where(counted_at > 0, by_count, outcomes.outcome)
