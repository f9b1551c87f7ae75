"""A long run resumes from its file, merges results as they come, saves them, and stops cleanly.

Each command writes its own loop, in this shape:

    with long_run(run_options, settings) as run:
        run.resume(State.from_json(*stored) if (stored := run.stored(rules)) else State())
        with run.stoppable():
            run.begin(warm_up)
            for finished in run.pool.poll(jobs):
                run.merge(finished)
                run.report(done=share_of_the_budget_spent)
            run.replay()
        return run.conclude(answer_from(run.state))

The calling thread only merges, saves and reports, so that it is always free for Ctrl-C and the deadline.
Jobs run on the pool, and the referee's slow replays run on one thread of their own.
"""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent import futures
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.games.variant import TableRules
from bataille.runs import run_file
from bataille.runs.executors import Job, executor
from bataille.runs.progress import Interrupted, RunOptions, run_progress
from bataille.runs.run_file import HeldError, open_run_file
from bataille.runs.shards import Part, Shard, first_difference
from bataille.saving import NotWrittenError
from bataille.words.language import message

TICK_SECONDS = 0.25
"""The least time between two saves or progress reports."""
HURRIED_SECONDS = 0.7
"""After Ctrl-C, how long to wait for the referee's replays, and for a locked run file."""
_NOTICE_SECONDS = 2
"""Warn once another program has kept the run file locked for this long."""


class RunState(Protocol):
    """All that a run has done and found so far.

    Each merge replaces it whole, so Ctrl-C never catches it half updated. Nothing here may be slow: `best`
    and `finds` hold only games that the referee has already replayed.
    """

    @property
    def deals(self) -> int: ...

    @property
    def best(self) -> Result | None: ...

    @property
    def finds(self) -> Mapping[str, Result]: ...

    def next_replay(self, final: bool) -> Job | None:
        """A job in which the referee checks a waiting find, if any. `final` means no more will come."""

    def merged(self, job: Any, result: Any) -> Self: ...

    def to_json(self) -> dict[str, Any]: ...


State = TypeVar("State", bound=RunState)
Answer = TypeVar("Answer")


class LongRun(Generic[State]):
    state: State

    def __init__(
        self, options: RunOptions, settings: dict[str, Any], shard: Shard | None, stack: ExitStack
    ) -> None:
        if shard and settings.get("seed", 0) is None:
            raise BatailleError(message("shards.no_seed"))
        self.pool = stack.enter_context(executor(options.workers, options.scheduler))
        self._replayer = stack.enter_context(executor(1))
        path = options.run_file
        self._file = None if path is None else stack.enter_context(open_run_file(Path(path)))
        earlier = self._file.settings if self._file else None
        if "seed" in settings:
            seed = earlier.get("seed") if earlier and settings["seed"] is None else settings["seed"]
            settings = settings | {"seed": chosen_seed(seed)}
        self.settings, self._shard, self._options = settings, shard, options
        self._file_settings = settings | {"shard": str(shard)} if shard else settings
        if earlier and (difference := first_difference(earlier, self._file_settings)):
            raise BatailleError(message("runs.another_run", path=path, difference=difference))
        self._started = time.monotonic()
        self._next_tick = self._started + TICK_SECONDS
        self._saved: State | None = None
        self._held_since, self._told_of_hold = inf, False
        self._replaying: dict[futures.Future[Any], Job] = {}
        self._stopped_by: KeyboardInterrupt | NotWrittenError | None = None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def stored(self, rules: Rules) -> tuple[dict[str, Any], dict[str, Result]] | None:
        """The file's progress and finds. It holds no code, so a variant's finds get the run's `rules`."""
        if not (self._file and self._file.progress):
            return None
        finds = self._file.finds
        if isinstance(rules, TableRules):
            finds = {name: replace(find, rules=rules) for name, find in finds.items()}
        return self._file.progress, finds

    def resume(self, state: State) -> None:
        self.state, self._deals_at_start = state, state.deals

    @contextmanager
    def stoppable(self) -> Iterator[None]:
        """Save when the block ends. Ctrl-C or a failed save ends it early, for `conclude` to raise."""
        try:
            try:
                yield
                self.save(run_file.BUSY_SECONDS)
            except (KeyboardInterrupt, NotWrittenError) as error:
                self._stopped_by = error
                self.replay(HURRIED_SECONDS)
            finally:
                self.save(HURRIED_SECONDS)
        except NotWrittenError as error:
            self._stopped_by = error

    def begin(self, warm_up: Job) -> None:
        """Save first, so that an unwritable file wastes no work. Then load kernels and start the clock."""
        self._save_if_free()
        self.pool.result(warm_up)
        self._started = time.monotonic()

    def merge(self, finished: Iterable[tuple[Job, Any]]) -> None:
        for job, result in finished:
            self.state = self.state.merged(job, result)

    def report(self, done: float) -> None:
        """Save and report progress, if it is time to. `done` goes from 0 to 1."""
        if (now := time.monotonic()) < self._next_tick:
            return
        # Most long games are soon beaten, so they are replayed early only if someone will see them.
        if self._file or self._options.progress:
            self._keep_replaying(final=False)
        self._save_if_free()
        # If saving is slow, save less often.
        self._next_tick = now + max(TICK_SECONDS, 5 * (time.monotonic() - now))
        # A caller who stopped the run from `progress` would stop it again, and lose the answer.
        if self._options.progress and not self._stopped_by:
            deals, by = self.state.deals, self.settings.get("by")
            rate = (deals - self._deals_at_start) / max(self.seconds, 1e-9)
            self._options.progress(run_progress(min(done, 1), deals, rate, self.state.best, by))

    def replay(self, seconds: float = inf, done: float = 1) -> bool:
        """Let the referee check waiting finds, for `seconds` at most. Returns whether any are left."""
        deadline = time.monotonic() + seconds
        while (waiting := self._keep_replaying(final=True)) and (left := deadline - time.monotonic()) > 0:
            futures.wait(self._replaying, min(left, TICK_SECONDS))
            self.report(done)
        return waiting

    def save(self, patience: float = 0) -> None:
        if self._file and (state := self.state) is not self._saved:
            self._file.save(self._file_settings, state.to_json(), state.finds, patience)
            self._saved, self._held_since = state, inf

    def part(self, finished: bool) -> Part | None:
        """What `merge` needs from this shard, or None if the run is not a shard."""
        if not self._shard:
            return None
        return Part.holding(self._shard, finished, self.settings, self.state.to_json(), self.state.finds)

    def conclude(self, answer: Answer) -> Answer:
        """Return the answer or, if the run was stopped early, raise an error that carries it."""
        if isinstance(self._stopped_by, NotWrittenError):
            self._stopped_by.answer = answer if self.state.deals or self.state.best else None
            raise self._stopped_by
        if self._stopped_by:
            raise Interrupted(answer)
        return answer

    def _keep_replaying(self, final: bool) -> bool:
        """Merge a finished replay and start the next. Returns whether one is running."""
        for future in [future for future in self._replaying if future.done()]:
            self.state = self.state.merged(self._replaying.pop(future), future.result())
        if not self._replaying and (job := self.state.next_replay(final)):
            self._replaying = {self._replayer.submit(job): job}
        return bool(self._replaying)

    def _save_if_free(self) -> None:
        """If another program has the run file locked, carry on: a later save catches up."""
        try:
            self.save()
        except HeldError:
            self._held_since = min(self._held_since, time.monotonic())
            if time.monotonic() - self._held_since >= _NOTICE_SECONDS and not self._told_of_hold:
                self._told_of_hold = True
                logging.getLogger("bataille").warning(message("runs.held_now", path=self._options.run_file))


@contextmanager
def long_run(
    run_options: RunOptions, settings: dict[str, Any], shard: Shard | None = None
) -> Iterator[LongRun[Any]]:
    """Open the workers and the run file. `settings` are all that the result depends on, except the budget.

    A `seed` of None among them is replaced by the run file's, or else by a new one.
    """
    with ExitStack() as stack:
        yield LongRun(run_options, settings, shard, stack)
