"""How a command is declared: its options are the parameters of its public function."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from bataille.games.rules import OPTIONS, PRESETS

Asked = dict[str, Any]
"""The arguments for a public function, by name."""


class Help(NamedTuple):
    metavar: str
    text: str
    many: bool = False
    """Whether the option takes several values, which are passed as a list."""


class Argument(Help):
    """The help of a value that is typed without a flag."""


SHARED_HELP: dict[str, Help | str] = {
    "deal": Argument(
        "DEAL", 'The hands, top card first, such as "K 4 7 / 9 J 7", or @name from the catalogue.', many=True
    ),
    "rules": Help("NAME", f"A preset: {', '.join(PRESETS)}. Default: bataille."),
    "seed": Help("N", "Fixes the dealing and all chance. Default: one is drawn and reported."),
    "names": Help("A,B", "The players' names, in seat order."),
    "vary": Help(
        "OPTION=A,B",
        "A table, with a row for each value of a rule option. The name alone tries all its choices. "
        "Give it twice for every pair.",
        many=True,
    ),
    "turns": Help("N", "The agreed limit: count the cards after this turn."),
    "minutes": Help("M", "The agreed limit: count the cards after this much play."),
    "pace": Help("SECONDS", "Time to lay a card, for --minutes. Default: 1."),
    "max_turns": Help("N", "Play at most this many turns. Default: 1,000,000."),
    "period": "Stop at the first proof that a game never ends, even with no period.",
    "lang": Help("en|fr", "The language of answers and messages. Default: $BATAILLE_LANG, or en."),
    "json": "Print JSON, and nothing else, on standard output.",
    "separator": Help("SIGN", "Between the cells of --csv: ',' (default), tab, or ';' with decimal commas."),
    "dealt": Help("HOW", "It is one deck, to deal: halves, alternate, stacked."),
    "counted": "Each hand follows its own size.",
    "top": Help("first|last", "Which end of a written hand is its top. Default: first."),
    "column": Help("NAME|N", "The deal is in this column of a table, or this field of a line."),
    "encoding": Help("NAME", "That of --file, such as cp1252. Default: UTF-8."),
    "workers": Help("N", "Threads to use. Default: every core."),
    "run": Help("FILE", "Save progress and finds here. The same command resumes from it."),
    "scheduler": Help("ADDRESS", "Run on the Dask scheduler at this address."),
    "shard": Help("I/N", "Do only part I of N, for a job array. 'merge' joins the parts' JSON."),
    **{
        name: Help(rule.metavar, rule.help.format(choices=", ".join(rule.kind.choices)))
        for name, rule in OPTIONS.items()
    },
}
ENCODING_OF_FILES = Help("NAME", "That of the files, such as cp1252. Default: UTF-8, 16 or 32.")

_FLAGS = {"all_deals": "--all", "start": "--from", "period": "--no-period", "browser": "--no-browser"}
"""The flags that are not named after their parameter. A --no- flag sets its parameter to False."""
_NOT_OPTIONS = ("progress", "ready")


class CommandOption(NamedTuple):
    name: str
    flag: str
    kind: object
    """The type that the option's text is parsed as: bool, int, float, str, Path or list[str]."""
    help: Help
    required: bool


@dataclass
class Command:
    function: Callable[..., object]
    main: Callable[..., None]
    helps: Mapping[str, Help | str]
    first: list[str]

    def options(self) -> list[CommandOption]:
        """The options in `--help` order: those in `first`, then `function`'s parameters, then `main`'s."""
        passed, own = _parameters(self.function), self._own()
        hints = {name: each.annotation for name, each in passed.items() if name not in own} | own
        if unknown := {*self.helps, *self.first} - hints.keys():
            raise TypeError(f"{self.function.__name__} has no parameter {min(unknown)}")
        options = []
        for name in dict.fromkeys([*self.first, *hints]):
            if not (line := self.helps.get(name) or SHARED_HELP.get(name)):
                raise TypeError(f"{self.function.__name__}'s {name} needs a line of help in @command")
            shown = Help("", line) if isinstance(line, str) else line
            flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
            required = name in passed and passed[name].default is Parameter.empty
            kind = list[str] if shown.many else _kind(hints[name])
            options.append(CommandOption(name, flag, kind, shown, required))
        return options

    def __call__(self, given: Mapping[str, object]) -> None:
        """Run `main` with the options that were typed. The others keep the function's defaults."""
        asked = {
            name: given.get(name, each.default)
            for name, each in _parameters(self.function).items()
            if name in given or name not in OPTIONS
        }
        own = {name: given.get(name, False if hint is bool else None) for name, hint in self._own().items()}
        self.main(asked, **own)

    def _own(self) -> dict[str, object]:
        _, *own = signature(self.main).parameters.values()
        return {each.name: each.annotation for each in own}


def command(
    function: Callable[..., object], first: str = "", **helps: Help | str
) -> Callable[[Callable[..., None]], Command]:
    """Make `main(asked, ...)` the command for a public function. The docstring of `main` heads `--help`.

    `asked` holds the function's arguments. The other parameters of `main` are options too, False or None
    unless given. Each option needs a line in `helps` or `SHARED_HELP`: a `Help`, or plain text for a switch.
    `first` names the options that `--help` lists first, separated by spaces.
    """
    return lambda main: Command(function, main, helps, first.split())


def _parameters(function: Callable[..., object]) -> dict[str, Parameter]:
    """The function's parameters that are options, with `**options: Unpack[...]` expanded into its keys."""
    found = {name: each for name, each in signature(function).parameters.items() if name not in _NOT_OPTIONS}
    if options := found.pop("options", None):
        # The rule options keep the order and the types of their own declarations.
        rules = {name: rule.kind.typed for name, rule in OPTIONS.items()}
        for name, hint in (rules | get_type_hints(*get_args(options.annotation)) | rules).items():
            found[name] = Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=hint)
    return found


def _kind(hint: object) -> type:
    """Of the types that a parameter takes, the one to parse its text as."""
    taken = {get_origin(each) or each for each in get_args(hint) or [hint]}
    if taken & {Path, os.PathLike}:
        return Path
    return next((kind for kind in (str, bool, float, int) if kind in taken), str)
