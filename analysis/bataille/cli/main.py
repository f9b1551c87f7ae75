"""The `bataille` command: its subcommands, and how it ends."""

import errno
import logging
import signal
import sys
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from inspect import Parameter, Signature
from math import inf
from typing import Annotated

import typer

from bataille.cli.parsing import Commands, DealCommand, UsageError, usage_fault
from bataille.commands.declaring import Argument, Command, CommandOption
from bataille.commands.terminal import BAD_INPUT, INTERRUPTED, choose_language, leave, tell, tell_error
from bataille.errors import BatailleError
from bataille.words.language import Message, message
from bataille.words.notices import logger, system_cause

COMMANDS = (
    *("app", "check", "play", "odds", "deals", "diagnose", "census", "report", "catalogue"),
    *("search", "endless", "graph", "solve", "tournament", "verify", "merge"),
)
"""Each command is the `main` function of the module with that name in `commands/`."""


def build_app(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(cls=Commands, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_bataille)
    for name in commands:
        app.command(name, cls=DealCommand)(for_typer(import_module(f"bataille.commands.{name}").main))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"bataille {version('bataille')}")
        raise typer.Exit


def _bataille(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """The card games that the deal decides: Bataille (War), Bataille Corse and Beggar-my-neighbour."""


class _Notices(logging.Handler):
    """Prints log messages. It looks up `sys.stderr` each time, which a progress bar may have redirected."""

    def emit(self, record: logging.LogRecord) -> None:
        text = record.msg if isinstance(record.msg, Message) else record.getMessage()
        tell(message("command.warning", cause=text) if record.levelno >= logging.WARNING else text)


class _CtrlC:
    """Treats a burst of Ctrl-C as one. Unix's `timeout` signals twice, which would lose the answer so far."""

    BURST_SECONDS = 2
    _pressed = -inf

    def __call__(self, *_: object) -> None:
        if time.monotonic() - self._pressed > self.BURST_SECONDS:
            self._pressed = time.monotonic()
            raise KeyboardInterrupt


def main() -> None:
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _CtrlC())
    logger.addHandler(_Notices())
    logger.setLevel(logging.INFO)
    try:
        try:
            # Loading only the command that was asked for keeps `check` quick to start.
            app = build_app([name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS)
            status = app(sys.argv[1:] or ["--help"], prog_name="bataille", standalone_mode=False)
        except SystemExit as stop:
            # typer ends with 1, and no message, when the pipe that it writes to is closed.
            status = 0 if _is_closed_pipe(stop.__context__) else stop.code
        sys.stdout.flush()
    except UsageError as error:
        tell_error(usage_fault(error))
        status = BAD_INPUT
    except (BatailleError, OSError) as error:
        status = 0 if _is_closed_pipe(error) else BAD_INPUT
        if status:
            tell_error(_cause(error))
    except KeyboardInterrupt:
        status = INTERRUPTED
    leave(status if isinstance(status, int) else 0)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        cause = system_cause(error)
        return message("command.about", about=error.filename, cause=cause) if error.filename else cause
    return error.message if isinstance(error, BatailleError) else str(error)


def _is_closed_pipe(error: BaseException | None) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument, with no file name."""
    on_windows = sys.platform == "win32" and isinstance(error, OSError) and not error.filename
    return isinstance(error, BrokenPipeError) or (on_windows and getattr(error, "errno", 0) == errno.EINVAL)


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
        # Parse --lang first, so that errors in the other options are in the chosen language.
        shown.is_eager, shown.callback = True, choose_language
        shown.default, shown.envvar, shown.show_envvar = "en", "BATAILLE_LANG", False
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=shown, annotation=option.kind)
