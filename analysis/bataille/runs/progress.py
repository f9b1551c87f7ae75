"""How a long call is run and watched: its options, its progress, and the answer so far after Ctrl-C."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from time import monotonic
from typing import Any

from bataille.formats.catalogue import known_record
from bataille.formats.results import Result
from bataille.saving import FileName
from bataille.words.language import message


@dataclass(frozen=True, kw_only=True)
class Progress:
    done: float | None
    """The share of the work or budget spent, from 0 to 1. None if no total is known."""
    deals: int = 0
    """Deals played, including those before a run was resumed."""
    best: Result | None = None
    """The longest game so far, in a census or a search."""
    note: str
    """A few words to show beside a progress bar."""
    so_far: Any = None
    """The answer so far, from the calls that can give one at any time."""


class Throttle:
    """Lets a loop report its progress ten times a second at most."""

    SECONDS = 0.1

    def __init__(self) -> None:
        self._last = monotonic()

    def is_due(self) -> bool:
        if due := (now := monotonic()) - self._last >= self.SECONDS:
            self._last = now
        return due


def run_progress(done: float, deals: int, rate: float, best: Result | None, by: str | None) -> Progress:
    """`rate` is in deals a second. `by` is the measure that a search maximises, "turns" or "cards".

    If `by` is given, the note also shows the catalogue's record.
    """
    notes = [message("runs.rate", millions=rate / 1e6)] if deals else []
    if best:
        measure = by or "turns"
        notes.append(message(f"runs.best_{measure}", length=getattr(best, measure)))
        if by and (record := known_record(best.rules, by)):
            notes.append(message("runs.record", length=getattr(record.result, by)))
    return Progress(done=done, deals=deals, best=best, note=joined(notes) if notes else "")


def joined(notes: Iterable[str]) -> str:
    return reduce(lambda first, then: message("runs.notes", first=first, then=then), notes)


def wait_in_words(seconds: float) -> str:
    if not round(seconds):
        return message("census.at_once")
    hours, minutes = divmod(round(seconds / 60), 60)
    time = f"{seconds:.0f} s" if seconds < 120 else f"{hours} h {minutes} min" if hours else f"{minutes} min"
    return message("census.about", time=time)


class Interrupted(KeyboardInterrupt):
    """Raised by Ctrl-C in a long call. `so_far` is the answer for the work done."""

    def __init__(self, so_far: Any) -> None:
        super().__init__()
        self.so_far = so_far


@dataclass(frozen=True)
class RunOptions:
    """Where a run works, saves and reports. None of this changes its result."""

    workers: int | None = None
    scheduler: str | None = None
    run_file: FileName | None = None
    progress: Callable[[Progress], None] | None = None
