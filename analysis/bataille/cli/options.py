"""The options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer import Argument, Option

from bataille.games.rules import PRESETS, Pickup, Slap

Deal = Annotated[
    list[str] | None,
    Argument(
        metavar="DEAL",
        help="The hands, top card first, such as 'K 4 7 / 9 J 7', or @name from the catalogue.",
    ),
]
Preset = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME",
        help=f"A preset: {', '.join(PRESETS)}. Default: bataille.",
        rich_help_panel="Rules",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else, on standard output.")]
Seed = Annotated[
    int | None,
    Option(metavar="N", help="Fixes the dealing and all chance. Default: one is drawn and reported."),
]
Lang = Annotated[str, Option(metavar="en|fr", help="The language of the answer. Default: en.")]
Workers = Annotated[int | None, Option(metavar="N", help="Threads to use. Default: every core.")]
Turns = Annotated[int | None, Option(metavar="N", help="The agreed limit: count the cards after this turn.")]
Minutes = Annotated[
    float | None, Option(metavar="M", help="The agreed limit: count the cards after this much play.")
]
Pace = Annotated[
    float | None, Option(metavar="SECONDS", help="Time to lay a card, for --minutes. Default: 1.")
]
MaxTurns = Annotated[
    int | None, Option(metavar="N", help="Call a game undecided after this many turns. Default: 1,000,000.")
]

_WAR, _CORSE, _REFLEX = (
    "Rules of War (each changes the preset)",
    "Rules of the Corse family (each changes the preset)",
    "Reflexes (one value, or one for each seat)",
)
_RULE_OPTIONS: dict[str, tuple[type, str, str, str]] = {
    "players": (int, "N", "Rules", "From 2 to 10. A typed deal brings its own."),
    "deck": (str, "DECK", "Rules", "52, 32, 104, ranks x copies (8x4), or the cards written out."),
    "hands": (str, "SIZES", "Rules", "Hand sizes to deal, such as 3,2. Default: equal."),
    "down": (int, "N", _WAR, "Cards laid face down in a war."),
    "pickup": (
        str,
        "ORDER",
        _WAR,
        f"How won cards go under: {', '.join(Pickup)}. A list gives one for each seat. "
        "The solve command takes random or chosen.",
    ),
    "short": (str, "RULE", _WAR, "Running out of cards in a war: last-card, lose or draw."),
    "slaps": (str, "LIST", _CORSE, f"all, none, or some of: {', '.join(Slap)}."),
    "slapper": (str, "WHO", _CORSE, "Who takes a pattern: next, layer, first or reflex."),
    "debt": (str, "RULE", _CORSE, "When a payer runs out, the debt: ends or passes."),
    "burn": (int, "N", _CORSE, "Cards that a wrong slap costs. Default: 1."),
    "reaction": (str, "MS", _REFLEX, "Mean time to slap, in milliseconds. Default: 400."),
    "spread": (str, "MS", _REFLEX, "Its standard deviation. Default: 80."),
    "miss": (str, "RATE", _REFLEX, "Share of patterns not noticed. Default: 0.1."),
    "wrong": (str, "RATE", _REFLEX, "Chance of slapping a card with no pattern. Default: 0.01."),
    "habit": (
        str,
        "HABIT",
        _REFLEX,
        "sight (default), or slap blind: court (after one), pile:N (from N cards).",
    ),
}


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer every rule option in place of the command's `**options`, which receives those given."""
    signature = inspect.signature(command)
    own = [parameter for parameter in signature.parameters.values() if parameter.name != "options"]
    shared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                kind | None, typer.Option(f"--{name}", metavar=metavar, help=text, rich_help_panel=panel)
            ],
        )
        for name, (kind, metavar, panel, text) in _RULE_OPTIONS.items()
    ]

    @wraps(command)
    def wrapper(**given: Any) -> None:
        command(
            **{key: value for key, value in given.items() if value is not None or key not in _RULE_OPTIONS}
        )

    wrapper.__signature__ = signature.replace(parameters=own + shared)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    return wrapper
