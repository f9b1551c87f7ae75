"""The command lines that reproduce a result or a run."""

import re
import shlex
import sys
from collections.abc import Iterable
from typing import Any

from bataille.errors import BatailleError
from bataille.formats.options import read_rules, write_flags
from bataille.formats.results import Result
from bataille.games.rules import PRESETS
from bataille.referee.ruling import DEFAULT_MAX_TURNS


def check_command(result: Result) -> str:
    if result.rules.name not in PRESETS:
        return f"bataille.check({result.deal!r}, bataille.variant({result.rules.name!r}, ...))"
    limits = result.limits
    options = {
        "--seed": result.seed if result.rules.random else None,
        "--turns": limits.turns,
        "--minutes": limits.minutes,
        "--pace": limits.minutes and limits.pace,
        "--max-turns": limits.max_turns,
    }
    return shell_line(["bataille", "check", *write_flags(result.rules), *_flags(options), result.deal])


def run_command(settings: dict[str, Any]) -> str | None:
    """The command that does a stored run afresh.

    There is none for a sampled search, whose course may depend on the clock, for a user's variant, or
    for settings that are damaged.
    """
    command, whole_deck = settings.get("command"), settings.get("all")
    if not (whole_deck or (command == "census" and settings.get("deals"))):
        return None
    names = ["by", "shard"] if whole_deck else ["deals", "seed", "shard"]
    options = {f"--{name}": settings.get(name) for name in (*names, "turns", "minutes", "pace")}
    options["--max-turns"] = None if command == "endless" else settings.get("max_turns")
    # Allow only harmless characters: the run file may come from anybody, and this goes into a shell.
    if not all(re.fullmatch(r"[\w/.]+", str(value)) for value in (command, *options.values())):
        return None
    try:
        rules = read_rules(settings.get("rules"))
    except BatailleError:
        return None
    if rules.name not in PRESETS:
        return None
    flags = write_flags(rules)
    if whole_deck:
        flags.append("--all")
    if command == "census" and settings.get("period") is False:
        flags.append("--no-period")
    return shell_line(["bataille", str(command), *flags, *_flags(options)])


def shell_line(words: Iterable[str]) -> str:
    """Quoted for this system's shell: cmd.exe knows only double quotes, which suit PowerShell too."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w+=:./-]+", word) else f'"{word}"' for word in words)


def _flags(options: dict[str, Any]) -> list[str]:
    given = [
        each for each in options.items() if each[1] is not None and each != ("--max-turns", DEFAULT_MAX_TURNS)
    ]
    return [str(word) for option in given for word in option]
