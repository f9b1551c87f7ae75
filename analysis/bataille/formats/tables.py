"""The table of results that `check --csv` writes for a spreadsheet, and its settings read back."""

import re
from functools import lru_cache
from typing import Any

from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.formats.written_rules import read_rules_label, rules_label
from bataille.games.rules import Rules
from bataille.referee.ruling import Limits
from bataille.words.language import message

COLUMNS = (
    *("line", "deal", "verdict", "winner", "turns", "cards"),
    *("lead_in_turns", "lead_in_cards", "period_turns", "period_cards"),
    *("count_turns", "count_hands", "count_winner"),
    *("hash", "rules", "seed", "limit_turns", "limit_minutes", "pace", "max_turns"),
)
_LIMIT_COLUMNS = {
    "limit_turns": "turns",
    "limit_minutes": "minutes",
    "pace": "pace",
    "max_turns": "max_turns",
}
_DECIMAL_COMMA = re.compile(",(?=[0-9]{1,2}$)")
"""Before three digits, a comma may mark thousands instead."""
_TEXT = "'"
"""Spreadsheets take what follows it as text, never as a formula, a number or a date."""


def stored_settings(row: dict[str, str]) -> tuple[Rules | None, Limits | None, int | None]:
    """The rules, limits and seed of a row that `table_row` wrote."""
    limits = _limits(tuple(row.get(column, "") for column in _LIMIT_COLUMNS))
    seed = _number("seed", row.get("seed", ""))
    return _rules(row.get("rules", "")), limits, None if seed is None else chosen_seed(seed)


def table_row(line: int | None, result: Result) -> list[object]:
    cycle, count, limits = result.cycle, result.count, result.limits
    return [
        *(line, _TEXT + result.deal, result.verdict, result.winner, result.turns, result.cards),
        *((cycle.lead_in.turns, cycle.lead_in.cards) if cycle else (None, None)),
        *((cycle.period.turns, cycle.period.cards) if cycle else (None, None)),
        *((count.turns, _TEXT + "-".join(map(str, count.hands)), count.winner) if count else (None,) * 3),
        *(
            _TEXT + result.hash,
            _rules_cell(result.rules),
            None if result.seed is None else f"{_TEXT}{result.seed}",
        ),
        *(limits.turns, limits.minutes, limits.pace, limits.max_turns),
    ]


@lru_cache(maxsize=64)
def _rules_cell(rules: Rules) -> str:
    return rules_label(rules, exact=True)


@lru_cache(maxsize=64)
def _rules(cell: str) -> Rules | None:
    try:
        return read_rules_label(cell) if cell else None
    except ValueError:
        raise BatailleError(message("files.rules_cell", cell=repr(cell))) from None


@lru_cache(maxsize=64)
def _limits(row: tuple[str, ...]) -> Limits | None:
    given = {
        field: _number(column, cell)
        for (column, field), cell in zip(_LIMIT_COLUMNS.items(), row, strict=True)
    }
    return (
        Limits(**{field: value for field, value in given.items() if value is not None}) if any(row) else None
    )


def _number(column: str, cell: str) -> Any:
    text = _DECIMAL_COMMA.sub(".", cell.removeprefix(_TEXT))
    try:
        return None if not text else int(text) if text.isdecimal() else float(text)
    except ValueError:
        raise BatailleError(message("files.number_cell", cell=repr(cell), column=column)) from None
