"""The options that several commands share."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from glob import glob
from typing import Annotated, Any

from typer import Argument, Option

from bataille.cli.output import choose_language
from bataille.games.rules import OPTIONS, PRESETS

DealArgument = Annotated[
    list[str] | None,
    Argument(
        metavar="DEAL",
        help='The hands, top card first, such as "K 4 7 / 9 J 7", or @name from the catalogue.',
    ),
]
Preset = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME",
        help=f"A preset: {', '.join(PRESETS)}. Default: bataille.",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else, on standard output.")]
Seed = Annotated[
    int | None,
    Option(metavar="N", help="Fixes the dealing and all chance. Default: one is drawn and reported."),
]
Lang = Annotated[
    str,
    Option(
        metavar="en|fr",
        help="The language of answers and messages. Default: $BATAILLE_LANG, or en.",
        envvar="BATAILLE_LANG",
        show_envvar=False,
        is_eager=True,
        callback=choose_language,
    ),
]
Workers = Annotated[int | None, Option(metavar="N", help="Threads to use. Default: every core.")]
Turns = Annotated[int | None, Option(metavar="N", help="The agreed limit: count the cards after this turn.")]
Minutes = Annotated[
    float | None, Option(metavar="M", help="The agreed limit: count the cards after this much play.")
]
Pace = Annotated[
    float | None, Option(metavar="SECONDS", help="Time to lay a card, for --minutes. Default: 1.")
]
MaxTurns = Annotated[
    int | None, Option(metavar="N", help="Play at most this many turns. Default: 1,000,000.")
]
NoPeriod = Annotated[
    bool, Option("--no-period", help="Stop at the first proof that a game never ends, even with no period.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="That of the files, such as cp1252. Default: UTF-8, 16 or 32.")
]


def expand_wildcards(files: list[str]) -> list[str]:
    """The shells of Windows leave this to the program. typer would also expand the * that is a joker."""
    if sys.platform != "win32":
        return files
    # Square brackets are ordinary characters in a name there.
    return [found for name in files for found in sorted(glob(name.replace("[", "[[]"))) or [name]]  # noqa: PTH207


def _rule_parameter(name: str) -> inspect.Parameter:
    declared = OPTIONS[name]
    shown = Option(
        f"--{name}",
        metavar=declared.metavar,
        help=declared.help.format(choices=", ".join(declared.kind.choices)),
    )
    annotation = Annotated[declared.kind.typed | None, shown]  # type: ignore[name-defined]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer every rule option in place of the command's `**options`, which receives those given."""
    signature = inspect.signature(command)
    own = [parameter for parameter in signature.parameters.values() if parameter.name != "options"]
    shared = list(map(_rule_parameter, OPTIONS))

    @wraps(command)
    def wrapper(**given: Any) -> None:
        command(**{key: value for key, value in given.items() if value is not None or key not in OPTIONS})

    wrapper.__signature__ = signature.replace(parameters=own + shared)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    return wrapper
