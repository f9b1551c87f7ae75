"""What a long call reports while it works, and when it is stopped."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from bataille.formats.catalogue import known_record
from bataille.formats.results import Result
from bataille.words.language import message


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How a long call is going."""

    done: float | None
    """The share of the work or of its budget that is spent, from 0 to 1. None if no total is known."""
    deals: int = 0
    """Played so far, earlier launches of a saved run included."""
    best: Result | None = None
    """The longest game so far, in a census or a search."""
    note: str
    """This says in a few words, for a person, how the call is going."""
    so_far: Any = None
    """This is the answer for the work done so far, from the calls that can give one at any time."""


def run_progress(done: float, deals: int, rate: float, best: Result | None, by: str | None) -> Progress:
    """`rate` is in deals a second, and `by` is what a search maximises: a census is after no record."""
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
    """Ctrl-C in `census`, `search` or `endless`. `so_far` is that function's answer for the work done."""

    def __init__(self, so_far: Any) -> None:
        super().__init__()
        self.so_far = so_far
