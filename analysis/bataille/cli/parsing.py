"""What the command line takes beyond typer's own parsing, and its mistakes in the reader's language."""

import os
import re
from itertools import pairwise
from typing import Any, get_type_hints

import typer
from typer.core import TyperCommand

from bataille.api.notices import logger
from bataille.cli.help import PlainHelp
from bataille.words.language import LANGUAGES, Message, message

UsageError: Any = typer.BadParameter.__base__
"""typer exports only this one kind of it."""

_OPTION = re.compile(r"--[a-z]+(-[a-z]+)*(=.*)?|-[a-z]", re.DOTALL)
_CARDS = re.compile("[-jqkavdr]+")
_DECIMAL_COMMA = re.compile(r"[0-9]+,([0-9]{1,2}|[0-9]{4,})|0,[0-9]{3}")
"""Before three digits, a comma may mark thousands instead."""


class DealCommand(PlainHelp, TyperCommand):
    """Lets a deal start with dashes, as every published record does, and a number have a decimal comma."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        hints = get_type_hints(self.callback)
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
                options += flag, _checked(ctx, flag, value if joined else next(words, None), kinds[flag])
            else:
                options.append(word)
        return super().parse_args(ctx, [*options, "--", *positional])


def _checked(ctx: Any, flag: str, text: str | None, kind: object) -> str:
    if text is None:
        raise UsageError(message("options.no_value", option=flag), ctx)
    if text == "0,1" and flag in ("--miss", "--wrong"):
        logger.warning(message("command.two_seats", option=flag))
    for number in int, float:
        if kind in (number, number | None):
            written = text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text
            try:
                is_whole = float(written).is_integer()
            except ValueError:
                raise UsageError(
                    message("command.not_a_number", option=flag, given=repr(text)), ctx
                ) from None
            if number is int and not (is_whole and re.fullmatch(r"[-+\d_ ]+(\.0*)?", written)):
                raise UsageError(message("command.not_whole", option=flag, given=repr(text)), ctx)
            return written
    return text


def language_asked(args: list[str]) -> str:
    """Looked up before the parsing, whose own mistakes are to be told in that language."""
    words = [part for arg in args for part in arg.split("=", 1)]
    asked = [
        os.environ.get("BATAILLE_LANG", ""),
        *(value for flag, value in pairwise(words) if flag == "--lang"),
    ]
    return code if (code := asked[-1].strip().lower()) in LANGUAGES else "en"


def usage_fault(error: Any) -> str:
    cause = error.message if isinstance(error.message, Message) else error.format_message().removesuffix(".")
    if hasattr(error, "possibilities"):
        key = "command.misspelt_option" if error.possibilities else "command.no_such_option"
        cause = message(key, option=error.option_name, near=", ".join(sorted(error.possibilities or ())))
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
