"""The command line that gives a result again."""

import shlex

from bataille.formats.results import Result
from bataille.formats.written_rules import write_flags
from bataille.referee.ruling import DEFAULT_MAX_TURNS


def check_command(result: Result) -> str:
    limits = result.limits
    options = {
        "--seed": result.seed if result.rules.random else None,
        "--turns": limits.turns,
        "--minutes": limits.minutes,
        "--pace": limits.minutes and limits.pace,
        "--max-turns": None if limits.max_turns == DEFAULT_MAX_TURNS else limits.max_turns,
    }
    given = [word for option, value in options.items() if value is not None for word in (option, str(value))]
    return shlex.join(["bataille", "check", *write_flags(result.rules), *given, result.deal])
