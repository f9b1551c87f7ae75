"""Every long command takes the same options for its workers, its run file and its progress."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bataille.runs.progress import Progress


@dataclass(frozen=True)
class RunOptions:
    """These options say where a run works, saves and reports. None of them changes the result."""

    workers: int | None = None
    scheduler: str | None = None
    run_file: Path | None = None
    progress: Callable[[Progress], None] | None = None
