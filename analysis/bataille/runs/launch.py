"""One launch of a long run: it resumes, merges results as they come, saves them, and stops cleanly.

The calling thread only merges, saves and reports, so that it is always free for Ctrl-C and the deadline.
Jobs run on the pool, and the referee's slow replays on one side thread.
"""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent import futures
from contextlib import ExitStack, contextmanager
from math import inf
from typing import Any, Generic, Protocol, Self, TypeVar

from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.runs import run_file
from bataille.runs.executors import Executor, executor
from bataille.runs.options import RunOptions
from bataille.runs.progress import Interrupted, run_progress
from bataille.runs.run_file import HeldError, RunFile, open_run_file
from bataille.runs.settings import first_difference
from bataille.runs.shards import Part, Shard
from bataille.saving import NotWrittenError
from bataille.words.language import message

TICK_SECONDS = 0.25
"""How often a run saves and reports its progress."""
HURRIED_SECONDS = 0.7
"""How long a replay, or a held run file, is waited for after Ctrl-C."""
_QUIET_SECONDS = 2
"""A run file that is held for less than this is not worth a notice."""

_Job = Callable[[], Any]


class Standing(Protocol):
    """What a run knows. It is replaced whole at each merge, so Ctrl-C never catches it half updated.

    Nothing here may take long: `best` and `finds` hold only what the referee has already replayed.
    """

    @property
    def deals(self) -> int: ...

    @property
    def best(self) -> Result | None: ...

    @property
    def finds(self) -> Mapping[str, Result]: ...

    def merged(self, job: Any, result: Any) -> Self: ...

    def to_json(self) -> dict[str, Any]: ...


S = TypeVar("S", bound=Standing)


class Launch(Generic[S]):
    standing: S

    def __init__(
        self,
        run_options: RunOptions,
        pool: Executor,
        side: Executor,
        file: RunFile | None,
        settings: dict[str, Any],
        shard: Shard | None,
    ) -> None:
        self.pool, self.settings, self.shard = pool, settings, shard
        self._options, self._side, self._file = run_options, side, file
        self._started = time.monotonic()
        self._next_tick = self._started + TICK_SECONDS
        self._deals_at_start = 0
        self._saved: S | None = None
        self._held_since = inf
        self._told_of_hold = False
        self._next_replay: Callable[[S], _Job | None] = lambda standing: None
        self._replaying: dict[futures.Future[Any], _Job] = {}

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def resume(self, fresh: S, read: Callable[[dict[str, Any], dict[str, Result]], S]) -> None:
        stored = self._file and self._file.progress
        self.standing = read(stored, self._file.finds) if self._file and stored else fresh
        self._deals_at_start = self.standing.deals

    def begin(self, warm_up: _Job, next_replay: Callable[[S], _Job | None] | None = None) -> None:
        """Save once, so that a file that cannot be written costs no work, and start the clock when warm.

        `next_replay` gives a job that replays some claim of a standing, or None if it has none left.
        """
        self._next_replay = next_replay or self._next_replay
        self._save_if_free()
        list(self.pool.results([warm_up]))
        self._started = time.monotonic()

    def work(
        self,
        jobs: Iterable[_Job],
        done: Callable[[], float],
        seconds: float | None = None,
        until: Callable[[], bool] = lambda: False,
    ) -> None:
        """Merge the jobs' results until there are no more, `seconds` have passed since `begin`, or `until`.

        `done` gives the share of the budget that is spent.
        """

        def tick() -> bool:
            self._tick(done)
            return until()

        for job, result in self.pool.results(
            jobs, None if seconds is None else self._started + seconds, tick
        ):
            self.standing = self.standing.merged(job, result)

    def replay(self, seconds: float = inf, done: Callable[[], float] = lambda: 1) -> None:
        """Go on replaying until no claim is left, or for that long at most. `done` is as for `work`."""
        deadline = time.monotonic() + seconds
        while self._keep_replaying() and (left := deadline - time.monotonic()) > 0:
            futures.wait(self._replaying, min(left, TICK_SECONDS))
            self._tick(done)

    def part(self, finished: bool) -> Part | None:
        """What the answer of a shard must carry."""
        if not self.shard:
            return None
        return Part.holding(self.shard, finished, self.settings, self.standing.to_json(), self.standing.finds)

    def save(self, patience: float = 0) -> None:
        if self._file and (standing := self.standing) is not self._saved:
            self._file.save(_stored(self.settings, self.shard), standing.to_json(), standing.finds, patience)
            self._saved, self._held_since = standing, inf

    @contextmanager
    def saving(self, answer: Callable[[], Any]) -> Iterator[None]:
        """Save at the end of the work, however it ends. If that fails, the error carries the answer."""
        try:
            try:
                yield
                self.save(run_file.BUSY_SECONDS)
            except KeyboardInterrupt:
                raise Interrupted(answer()) from None
            finally:
                self.save(HURRIED_SECONDS)
        except NotWrittenError as error:
            error.answer = answer() if self.standing.deals or self.standing.best else None
            raise

    def _keep_replaying(self) -> bool:
        """Merge the replay that has finished, and start the next. Returns whether one is under way."""
        for future in [future for future in self._replaying if future.done()]:
            self.standing = self.standing.merged(self._replaying.pop(future), future.result())
        if not self._replaying and (job := self._next_replay(self.standing)):
            self._replaying = {self._side.submit(job): job}
        return bool(self._replaying)

    def _save_if_free(self) -> None:
        """While another program holds the file, the run goes on, and a later save catches up."""
        try:
            self.save()
        except HeldError:
            self._held_since = min(self._held_since, time.monotonic())
            if time.monotonic() - self._held_since >= _QUIET_SECONDS and not self._told_of_hold:
                self._told_of_hold = True
                logging.getLogger("bataille").warning(message("runs.held_now", path=self._options.run_file))

    def _tick(self, done: Callable[[], float]) -> None:
        if (now := time.monotonic()) < self._next_tick:
            return
        # Most claims are soon outdone, so they are replayed early only if there is someone to see them.
        if self._file or self._options.progress:
            self._keep_replaying()
        self._save_if_free()
        # A standing that is slow to save is saved less often, so that the work still gets most of the time.
        self._next_tick = now + max(TICK_SECONDS, 5 * (time.monotonic() - now))
        if self._options.progress:
            deals, by = self.standing.deals, self.settings.get("by")
            rate = (deals - self._deals_at_start) / max(self.seconds, 1e-9)
            self._options.progress(run_progress(min(done(), 1), deals, rate, self.standing.best, by))


@contextmanager
def launch(
    run_options: RunOptions, settings: dict[str, Any], shard: Shard | None = None
) -> Iterator[Launch[Any]]:
    """`settings` are what the result depends on, budget aside. A `seed` of None is the file's, or drawn."""
    if shard and settings.get("seed", 0) is None:
        raise BatailleError(message("shards.no_seed"))
    with ExitStack() as stack:
        pool = stack.enter_context(executor(run_options.workers, run_options.scheduler))
        file = stack.enter_context(open_run_file(run_options.run_file)) if run_options.run_file else None
        stored = file and file.settings
        if "seed" in settings:
            seed = stored.get("seed") if stored and settings["seed"] is None else settings["seed"]
            settings = settings | {"seed": chosen_seed(seed)}
        if stored and (difference := first_difference(stored, _stored(settings, shard))):
            raise BatailleError(message("runs.another_run", path=run_options.run_file, difference=difference))
        yield Launch(run_options, pool, stack.enter_context(executor(1)), file, settings, shard)


def _stored(settings: dict[str, Any], shard: Shard | None) -> dict[str, Any]:
    return settings | {"shard": str(shard)} if shard else settings
