"""What the command line takes beyond typer's own parsing, and its mistakes in the reader's language."""

import inspect
import re
from typing import Any, get_args

import typer
from typer.core import TyperCommand

from bataille.api.notices import logger
from bataille.cli.help import PlainHelp
from bataille.games.rules import OPTIONS
from bataille.words.language import Message, message

UsageError: Any = typer.BadParameter.__base__
"""typer exports `BadParameter`, but not its base class, which every mistake of usage shares."""

_OPTION = re.compile(r"--[a-z]+(-[a-z]+)*(=.*)?|-[a-z]", re.DOTALL)
_CARDS = re.compile("[-jqkavdr]+")
_WHOLE = re.compile(r"[-+]?([0-9_]+(\.0{1,2})?|[1-9][0-9]{0,2}([,\s][0-9]{3})+)")
_DECIMAL_COMMA = re.compile(r"[0-9]+,([0-9]{1,2}|[0-9]{4,})|0,[0-9]{3}")
"""Before three digits, a comma may mark thousands instead."""


class DealCommand(PlainHelp, TyperCommand):
    """Lets a deal start with dashes, as every published record does, and a number have a decimal comma."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        assert self.callback
        # Shared options are added to the signature, and from Python 3.14 a wrapper has no other annotations.
        declared = inspect.signature(self.callback).parameters.values()
        hints = {each.name: get_args(each.annotation)[0] for each in declared}
        kinds = {
            flag: hints.get(param.name or "")
            for param in self.params
            if not getattr(param, "is_flag", False)
            for flag in param.opts
        }
        options: list[str] = []
        positional: list[str] = []
        words = iter(args)
        for word in words:
            flag, joined, value = word.partition("=")
            if word == "--":
                positional += words
            elif not _OPTION.fullmatch(word) or _CARDS.fullmatch(word):
                positional.append(word)
            elif flag in kinds:
                if flag in options and kinds[flag] != list[str] | None:
                    logger.warning(message("command.given_twice", option=flag))
                options += flag, _checked(ctx, flag, value if joined else next(words, None), kinds[flag])
            else:
                options.append(word)
        self.choose_family(ctx, options)
        return super().parse_args(ctx, [*options, "--", *positional])


def _checked(ctx: Any, flag: str, text: str | None, kind: object) -> str:
    if text is None:
        raise UsageError(message("options.no_value", option=flag), ctx)
    if text == "0,1" and flag in ("--miss", "--wrong"):
        logger.warning(message("command.two_seats", option=flag))
    if kind in (int, int | None):
        # Thousands may be grouped as answers print them. 10.000 could mean ten or ten thousand.
        if not _WHOLE.fullmatch(text.strip()):
            raise UsageError(message("command.not_whole", option=flag, given=repr(text)), ctx)
        return re.sub(r"[,\s]", "", text)
    if kind in (float, float | None):
        written = text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text
        try:
            return str(float(written))
        except ValueError:
            raise UsageError(message("command.not_a_number", option=flag, given=repr(text)), ctx) from None
    return text


def usage_fault(error: Any) -> str:
    cause = error.message if isinstance(error.message, Message) else error.format_message().removesuffix(".")
    if hasattr(error, "possibilities"):
        value = error.option_name.lstrip("-")
        meant = [f"--{name} {value}" for name, option in OPTIONS.items() if value in option.kind.choices]
        near = ", ".join(meant or sorted(error.possibilities or ()))
        key = "command.misspelt_option" if near else "command.no_such_option"
        cause = message(key, option=error.option_name, near=near)
    elif hasattr(error, "option_name"):
        cause = message("command.no_value_wanted", option=error.option_name)
    elif hasattr(error, "param_type") and error.param:
        name = error.param.opts[0]
        cause = message("command.missing", name=name if name.startswith("-") else error.param.metavar)
    elif stray := re.match(
        r"No such command (\S+?)\.?( |$)|Got unexpected extra argument\S* \((.*)\)", cause
    ):
        cause = message(
            "command.no_such_command" if stray[1] else "command.extra", given=stray[1] or stray[3]
        )
    return message("command.usage", cause=cause, command=error.ctx.command_path if error.ctx else "bataille")
