"""What `census`, `search` and `endless` share: options, and what Ctrl-C prints."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Exit, Option

from bataille.cli.output import INTERRUPTED, print_json, progress_bar, tell
from bataille.runs.progress import Interrupted
from bataille.saving import showing_anyway
from bataille.words.language import message

A = TypeVar("A")

Run = Annotated[
    Path | None,
    Option(metavar="FILE", help="Save progress and finds here. The same command resumes from it."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
]
VaryOption = Annotated[
    list[str] | None,
    Option(
        metavar="OPTION=A,B",
        help="A table, with a row for each value of a rule option. The name alone tries all its choices. "
        "Give it twice for every pair.",
    ),
]
ShardOption = Annotated[
    str | None,
    Option(metavar="I/N", help="Do only part I of N, for a job array. 'merge' joins the parts' JSON."),
]


def run_and_print(
    work: Callable[..., A], lines: Callable[[A], Iterable[str]], json: bool, stopped: str
) -> None:
    """Call `work(progress=...)` and print its answer or, after Ctrl-C, the answer so far and `stopped`."""

    def show(answer: Any) -> None:
        if json:
            print_json(answer.to_json())
        else:
            print(*lines(answer), sep="\n")

    run_and_show(work, show, stopped)


def run_and_show(work: Callable[..., A], show: Callable[[A], None], stopped: str) -> None:
    try:
        with showing_anyway(show), progress_bar() as bar:
            answer = work(progress=bar)
    except Interrupted as interrupted:
        show(interrupted.so_far)
        tell(stopped)
        raise Exit(INTERRUPTED) from None
    show(answer)


def how_to_resume(run: Path | None) -> str:
    return message("runs.stopped_saved", path=run) if run else message("runs.stopped")
