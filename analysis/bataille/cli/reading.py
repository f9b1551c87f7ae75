"""The options that say how a deal or a file is written."""

import inspect
from collections.abc import Callable
from typing import Annotated, TypeVar, get_args

from typer import Option

Command = TypeVar("Command", bound=Callable[..., None])

Names = Annotated[str | None, Option(metavar="A,B", help="The players' names, in seat order.")]

_OPTIONS = {
    "dealt": Annotated[
        str | None,
        Option(metavar="HOW", help="It is one deck, to deal: halves, alternate, stacked."),
    ],
    "counted": Annotated[bool, Option("--counted", help="Each hand follows its own size.")],
    "top": Annotated[
        str | None,
        Option(metavar="first|last", help="Which end of a written hand is its top. Default: first."),
    ],
    "column": Annotated[
        str | None,
        Option(metavar="NAME|N", help="The deal is in this column of a table, or this field of a line."),
    ],
    "encoding": Annotated[
        str | None,
        Option(metavar="NAME", help="That of --file, such as cp1252. Default: UTF-8."),
    ],
}


def reads_deals(command: Command) -> Command:
    """Show typer those of these options that the type of the command's `**options` has."""
    signature = inspect.signature(command)
    *own, options = signature.parameters.values()
    (keywords,) = get_args(options.annotation)
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if name == "counted" else None,
            annotation=shown,
        )
        for name, shown in _OPTIONS.items()
        if name in keywords.__annotations__
    ]
    vars(command)["__signature__"] = signature.replace(parameters=[*own, *added, options])
    return command
