"""The long commands share these options, and this way of printing their answer after Ctrl-C."""

from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

from typer import Exit, Option

from bataille.cli.output import INTERRUPTED, print_json, progress_bar, tell
from bataille.runs.progress import Interrupted
from bataille.saving import showing_anyway
from bataille.words.language import message

A = TypeVar("A")
Command = TypeVar("Command", bound=Callable[..., None])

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


def passes_on(options: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Show typer these options, by name and annotation. Their values reach the command in `**options`."""

    def decorate(command: Command) -> Command:
        added = [
            Parameter(
                name,
                Parameter.KEYWORD_ONLY,
                default=False if get_args(shown)[0] is bool else None,
                annotation=shown,
            )
            for name, shown in options.items()
        ]
        *own, rest = signature(command).parameters.values()
        listed = [*added, *(each.replace(kind=Parameter.KEYWORD_ONLY) for each in own), rest]
        vars(command)["__signature__"] = signature(command).replace(parameters=listed)
        return command

    return decorate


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
