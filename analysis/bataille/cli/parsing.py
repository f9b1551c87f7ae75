"""Where we depart from typer: the layout of `--help`, deals and numbers as typed, and usage errors."""

import inspect
import re
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from bataille.games.rules import OPTIONS, PRESETS, CorseRules, Rules, WarRules
from bataille.words.language import Message, message
from bataille.words.notices import logger

UsageError: Any = typer.BadParameter.__base__
"""typer exports `BadParameter`, but not its base class, which all usage errors share."""

_OPTION = re.compile(r"--[a-z]+(-[a-z]+)*(=.*)?|-[a-z]", re.DOTALL)
_CARDS = re.compile("[-jqkavdr]+")
_WHOLE = re.compile(r"[-+]?([0-9_]+(\.0{1,2})?|[1-9][0-9]{0,2}([,\s][0-9]{3})+)")
_DECIMAL_COMMA = re.compile(r"[0-9]+,([0-9]{1,2}|[0-9]{4,})|0,[0-9]{3}")
"""A number with a decimal comma, such as 1,5. Not 1,500, where the comma may mark thousands."""
_CORSE_OPTIONS = [name for name in CorseRules.options() if name not in Rules.options()]
_PANELS = {
    "Rules": ["rules", *Rules.options()],
    "Rules of War (each changes the preset)": WarRules.options(),
    "Rules of the Corse family (each changes the preset)": [
        name for name in _CORSE_OPTIONS if not OPTIONS[name].needs
    ],
    "Reflexes in Bataille Corse (one value, or one for each seat)": _CORSE_OPTIONS,
    "Limits": ["turns", "max-turns", "no-period"],
    "Output": ["lang", "json", "csv", "separator", "plot", "final", "latex"],
    "Reading deals": ["column", "counted", "dealt", "top", "encoding"],
    "Long runs": ["workers", "run", "scheduler", "shard", "population"],
}
"""The sections of `--help`. An option goes in the first one that names it, or else in the main list."""
_COMMAND_PANELS = {
    "Start here": ["app", "check", "play", "odds"],
    "Exercises and handouts": ["deals", "diagnose", "report", "catalogue"],
}
"""Any other command goes under "Research"."""


class PlainHelp:
    """Makes `--help` omit typer's column of types and its defaults, which our help lines state themselves."""

    epilog: str | None
    _shows_corse = False

    def choose_family(self, ctx: Any, words: list[str]) -> None:
        """Show the Corse family's many options only if `words` name one of them, or one of its games."""
        named = {word.strip().lower().removeprefix("--") for word in words}
        self._shows_corse = any(PRESETS[name].has_leader for name in named & PRESETS.keys())
        self._shows_corse |= not named.isdisjoint(_CORSE_OPTIONS)
        if not self._shows_corse and any(param.name == "slaps" for param in self.get_params(ctx)):
            self.epilog = f"For slaps, demands and reflexes: {ctx.command_path} --rules corse --help"

    def get_params(self, ctx: Any) -> list[Any]:
        params: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            name = param.opts[0].removeprefix("--")
            param.show_default = False
            param.hidden = name in _CORSE_OPTIONS and not self._shows_corse
            param.rich_help_panel = next((title for title, names in _PANELS.items() if name in names), None)
            if isinstance(param, TyperArgument) or param.is_flag:
                # Blank the column of types, for which typer has no setting.
                vars(param)["display_type_rich"] = lambda ctx: None
        return sorted(params, key=lambda param: [None, *_PANELS].index(param.rich_help_panel))


class Commands(PlainHelp, TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if command := super().get_command(ctx, cmd_name):
            titles = (title for title, names in _COMMAND_PANELS.items() if cmd_name in names)
            vars(command)["rich_help_panel"] = next(titles, "Research")
        return command


class DealCommand(PlainHelp, TyperCommand):
    """Lets a deal start with dashes, as every published record does, and a number have a decimal comma."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        assert self.callback
        declared = inspect.signature(self.callback).parameters
        kinds = {param.opts[0]: declared[param.name or ""].annotation for param in self.params}
        options: list[str] = []
        positional: list[str] = []
        words = iter(args)
        for word in words:
            flag, joined, value = word.partition("=")
            if word == "--":
                positional += words
            elif not _OPTION.fullmatch(word) or _CARDS.fullmatch(word):
                positional.append(word)
            elif kinds.get(flag, bool) is not bool:
                if flag in options and kinds[flag] != list[str]:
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
    if kind is int:
        # Thousands may be grouped as answers print them. 10.000 could mean ten or ten thousand.
        if not _WHOLE.fullmatch(text.strip()):
            raise UsageError(message("command.not_whole", option=flag, given=repr(text)), ctx)
        return re.sub(r"[,\s]", "", text)
    if kind is float:
        written = text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text
        try:
            return str(float(written))
        except ValueError:
            raise UsageError(message("command.not_a_number", option=flag, given=repr(text)), ctx) from None
    return text


def usage_fault(error: Any) -> str:
    """typer's error, reworded as a message that can be translated."""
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
