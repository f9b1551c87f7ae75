"""From a declared command to the function that typer expects."""

from collections.abc import Callable
from inspect import Parameter, Signature

import typer

from bataille.cli.declaring import Argument, Command, CommandOption
from bataille.cli.terminal import choose_language


def for_typer(command: Command) -> Callable[..., None]:
    options = command.options()
    negated = {option.name for option in options if option.flag.startswith("--no-")}

    def run(**parsed: object) -> None:
        # An option that was left out comes as None or False, which is not to be confused with 0.
        given = {name: value for name, value in parsed.items() if value is not None and value is not False}
        command(given | dict.fromkeys(negated & given.keys(), False))

    run.__doc__ = command.main.__doc__
    vars(run)["__signature__"] = Signature([_parameter(option) for option in options])
    return run


def _parameter(option: CommandOption) -> Parameter:
    metavar, text, _ = option.help
    default = ... if option.required else False if option.kind is bool else None
    if isinstance(option.help, Argument):
        shown = typer.Argument(default, metavar=metavar, help=text)
    else:
        shown = typer.Option(default, option.flag, metavar=metavar or None, help=text)
    if option.name == "lang":
        # It is read first, so that errors in the other options are in its language.
        shown.is_eager, shown.callback = True, choose_language
        shown.default, shown.envvar, shown.show_envvar = "en", "BATAILLE_LANG", False
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=shown, annotation=option.kind)
