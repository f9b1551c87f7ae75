"""One launch of a long run: it resumes, merges results as they come, saves them, and stops cleanly."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, Generic, Protocol, Self, TypeVar

from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.runs.executors import Executor, executor
from bataille.runs.options import RunOptions
from bataille.runs.progress import Interrupted, run_progress
from bataille.runs.run_file import RunFile, open_run_file

TICK_SECONDS = 0.25
"""How often a run saves and reports its progress."""


class Standing(Protocol):
    """What a run knows. It is replaced whole at each merge, so Ctrl-C never catches it half updated."""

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
        self, run_options: RunOptions, pool: Executor, file: RunFile | None, settings: dict[str, Any]
    ) -> None:
        self.pool, self.settings = pool, settings
        self._options, self._file = run_options, file
        self._started = self._saved_at = time.monotonic()
        self._deals_at_start = 0
        self._saved: S | None = None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def resume(self, fresh: S, read: Callable[[dict[str, Any], dict[str, Result]], S]) -> None:
        stored = self._file and self._file.progress
        self.standing = read(stored, self._file.finds) if self._file and stored else fresh
        self._deals_at_start = self.standing.deals

    def begin(self, warm_up: Callable[[], object]) -> None:
        """Save once, so that a file that cannot be written costs no work, and start the clock when warm."""
        self.save()
        # On a worker, since this thread must stay free for Ctrl-C while the kernels compile.
        list(self.pool.results([warm_up]))
        self._started = time.monotonic()

    def work(
        self, jobs: Iterable[Callable[[], Any]], done: Callable[[], float], seconds: float | None = None
    ) -> None:
        """Merge the jobs' results until there are no more, or until `seconds` after `begin`.

        `done` gives the share of the budget that is spent.
        """
        deadline = None if seconds is None else self._started + seconds
        for job, result in self.pool.results(jobs, deadline, lambda: self._tick(done)):
            self.standing = self.standing.merged(job, result)

    def save(self) -> None:
        if self._file and self.standing is not self._saved:
            self._file.save(self.settings, self.standing.to_json(), self.standing.finds)
            self._saved = self.standing
        self._saved_at = time.monotonic()

    @contextmanager
    def saving(self, answer: Callable[[], Any]) -> Iterator[None]:
        """Save at the end of the work, however it ends."""
        try:
            yield
        except KeyboardInterrupt:
            raise Interrupted(answer()) from None
        finally:
            self.save()

    def _tick(self, done: Callable[[], float]) -> None:
        if time.monotonic() - self._saved_at < TICK_SECONDS:
            return
        self.save()
        if self._options.progress:
            deals, by = self.standing.deals, self.settings.get("by")
            rate = (deals - self._deals_at_start) / max(self.seconds, 1e-9)
            self._options.progress(run_progress(min(done(), 1), deals, rate, self.standing.best, by))


@contextmanager
def launch(run_options: RunOptions, settings: dict[str, Any]) -> Iterator[Launch[Any]]:
    """`settings` are what the result depends on, budget aside. A `seed` of None is the file's, or drawn."""
    with ExitStack() as stack:
        pool = stack.enter_context(executor(run_options.workers, run_options.scheduler))
        file = stack.enter_context(open_run_file(run_options.run_file)) if run_options.run_file else None
        stored = file and file.settings
        if "seed" in settings:
            seed = stored.get("seed") if stored and settings["seed"] is None else settings["seed"]
            settings = settings | {"seed": chosen_seed(seed)}
        if stored:
            _check_same_run(run_options, stored, settings)
        yield Launch(run_options, pool, file, settings)


def _check_same_run(run_options: RunOptions, stored: dict[str, Any], asked: dict[str, Any]) -> None:
    for name, value in asked.items():
        if isinstance(value, dict) and isinstance(stored.get(name), dict):
            _check_same_run(run_options, stored[name], value)
        elif stored.get(name) != value:
            what = "rules" if name == "name" else name
            raise BatailleError(
                f"{run_options.run_file} holds another run, with {what} {stored.get(name)!r} "
                f"and not {value!r}: "
                "give the same options, or name another file"
            )
