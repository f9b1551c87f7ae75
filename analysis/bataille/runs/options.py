"""The options that all long commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bataille.runs.progress import Progress


@dataclass(frozen=True)
class RunOptions:
    """Where a run works, saves and reports. None of this changes its result."""

    workers: int | None = None
    scheduler: str | None = None
    run_file: Path | None = None
    progress: Callable[[Progress], None] | None = None
