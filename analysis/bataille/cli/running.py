"""What `census`, `search` and `endless` share: options, and what Ctrl-C prints."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Exit, Option

from bataille.cli.output import INTERRUPTED, print_json, progress_bar, tell
from bataille.explore.census.answer import Census
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.answer import Search
from bataille.runs.progress import Interrupted

A = TypeVar("A", Census, Search, EndlessDeals)

Run = Annotated[
    Path | None,
    Option(metavar="FILE", help="Save progress and finds here. The same command resumes from it."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
]


def run_and_print(
    work: Callable[..., A], lines: Callable[[A], Iterable[str]], json: bool, stopped: str
) -> None:
    """Call `work(progress=...)` and print its answer or, after Ctrl-C, the answer so far and `stopped`."""

    def show(answer: A) -> None:
        if json:
            print_json(answer.to_json())
        else:
            print(*lines(answer), sep="\n")

    try:
        with progress_bar() as bar:
            answer = work(progress=bar)
    except Interrupted as interrupted:
        show(interrupted.so_far)
        tell(stopped)
        raise Exit(INTERRUPTED) from None
    show(answer)


def how_to_resume(run: Path | None) -> str:
    if run:
        return f"Stopped. Progress is saved in {run}: run the same command again to resume."
    return "Stopped. With --run FILE, the same command would resume where it left off."
