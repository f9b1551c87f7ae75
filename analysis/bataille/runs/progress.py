"""A long call reports its progress while it works, and its answer so far when it is stopped."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from bataille.formats.catalogue import known_record
from bataille.formats.results import Result
from bataille.words.language import message


@dataclass(frozen=True, kw_only=True)
class Progress:
    """This tells the caller's `progress` function how a long call is going."""

    done: float | None
    """This share of the work or of its budget is spent, from 0 to 1. It is None if no total is known."""
    deals: int = 0
    """This many deals have been played, including those from before a saved run was resumed."""
    best: Result | None = None
    """In a census or a search, this is the longest game so far."""
    note: str
    """This says in a few words, for a person, how the call is going."""
    so_far: Any = None
    """This is the answer for the work done so far, from the calls that can give one at any time."""


def run_progress(done: float, deals: int, rate: float, best: Result | None, by: str | None) -> Progress:
    """Word a run's progress. `rate` is in deals a second. A search gives `by`, and is shown the record."""
    notes = [message("runs.rate", millions=rate / 1e6)] if deals else []
    if best:
        measure = by or "turns"
        notes.append(message(f"runs.best_{measure}", length=getattr(best, measure)))
        if by and (record := known_record(best.rules, by)):
            notes.append(message("runs.record", length=getattr(record.result, by)))
    note = reduce(lambda first, then: message("runs.notes", first=first, then=then), notes) if notes else ""
    return Progress(done=done, deals=deals, best=best, note=note)


def wait_in_words(seconds: float) -> str:
    if not round(seconds):
        return message("census.at_once")
    hours, minutes = divmod(round(seconds / 60), 60)
    time = f"{seconds:.0f} s" if seconds < 120 else f"{hours} h {minutes} min" if hours else f"{minutes} min"
    return message("census.about", time=time)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C raises this in `census`, `search` or `endless`. `so_far` is the answer for the work done."""

    def __init__(self, so_far: Any) -> None:
        super().__init__()
        self.so_far = so_far
