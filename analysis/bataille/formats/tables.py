"""The table of results that `check --csv` writes for a spreadsheet, and its settings read back."""

import csv
import re
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.formats.options import read_rules_label, rules_label
from bataille.formats.results import Result, Settings
from bataille.games.rules import Rules
from bataille.referee.ruling import Limits
from bataille.words.language import message

COLUMNS = (
    *("line", "deal", "verdict", "winner", "turns", "cards"),
    *("lead_in_turns", "lead_in_cards", "period_turns", "period_cards"),
    *("count_turns", "count_hands", "count_winner"),
    *("hash", "rules", "seed", "limit_turns", "limit_minutes", "pace", "max_turns", "period"),
    *("proof_kind", "proof_turn", "proof_rank", "final", "name", "names"),
)
_LIMIT_COLUMNS = {
    "limit_turns": "turns",
    "limit_minutes": "minutes",
    "pace": "pace",
    "max_turns": "max_turns",
}
_DECIMAL_COMMA = re.compile(",(?=[0-9]{1,2}$)")
"""A comma is a decimal point only before one or two digits: before three, it may mark thousands."""
_THOUSANDS_POINT = re.compile(r"\.[0-9]{3}$")
_PERIOD = dict.fromkeys(("", "yes", "true", "oui", "vrai"), True) | dict.fromkeys(
    ("no", "false", "non", "faux"), False
)
TEXT_MARK = "'"
"""A prefix that makes a spreadsheet treat a cell as text, never as a formula, a number or a date."""


def stored_settings(row: dict[str, str], delimiter: str) -> Settings:
    """The rules, limits and seed of a row that `table_row` wrote."""
    # Another program's table may have a `period` column that means something else.
    period = row.get("period", "") if "max_turns" in row else ""
    limits = _limits(tuple(row.get(column, "") for column in _LIMIT_COLUMNS), period, delimiter)
    seed = _number("seed", row.get("seed", ""))
    return _rules(row.get("rules", "")), limits, None if seed is None else chosen_seed(seed)


def stored_names(row: dict[str, str]) -> dict[str, Any]:
    name, names = (row.get(column, "").removeprefix(TEXT_MARK) for column in ("name", "names"))
    return {"name": name, "names": next(csv.reader([names], skipinitialspace=True)) if names else []}


def table_row(line: int | None, result: Result) -> list[object]:
    cycle, count, limits = result.cycle, result.count, result.limits
    return [
        *(line, TEXT_MARK + result.deal, result.verdict, result.winner, result.turns, result.cards),
        *((cycle.lead_in.turns, cycle.lead_in.cards) if cycle else (None, None)),
        *((cycle.period.turns, cycle.period.cards) if cycle else (None, None)),
        *((count.turns, TEXT_MARK + "-".join(map(str, count.hands)), count.winner) if count else (None,) * 3),
        *(
            TEXT_MARK + result.hash,
            _rules_cell(result.rules),
            None if result.seed is None else f"{TEXT_MARK}{result.seed}",
        ),
        *(limits.turns, limits.minutes, limits.pace, limits.max_turns, "yes" if limits.period else "no"),
        *(astuple(result.proof) if result.proof else (None,) * 3),
        result.final and TEXT_MARK + result.final,
        _as_text(result.name or ""),
        _as_text(", ".join(map(_listed, result.names))),
    ]


def _as_text(text: str) -> str:
    """Mark a name as text, unless it starts with a letter and has no digit, which is safe as it is."""
    return text if not text or (text[0].isalpha() and not re.search("[0-9]", text)) else TEXT_MARK + text


def _listed(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search('[,"]', name) else name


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
def _limits(row: tuple[str, ...], period: str, delimiter: str) -> Limits | None:
    given = {}
    for (column, field), cell in zip(_LIMIT_COLUMNS.items(), row, strict=True):
        decimal_comma = delimiter == ";" and field in ("minutes", "pace")
        if cell:
            given[field] = _number(column, cell.replace(",", ".") if decimal_comma else cell)
    if period.lower() not in _PERIOD:
        raise BatailleError(message("files.period_cell", cell=repr(period)))
    return Limits(**given, period=_PERIOD[period.lower()]) if given or period else None


def _number(column: str, cell: str) -> Any:
    text = _DECIMAL_COMMA.sub(".", cell.removeprefix(TEXT_MARK))
    try:
        if column in ("limit_turns", "max_turns") and _THOUSANDS_POINT.search(text):
            raise ValueError
        return None if not text else int(text) if text.isdecimal() else float(text)
    except ValueError:
        raise BatailleError(message("files.number_cell", cell=repr(cell), column=column)) from None
