"""Read deals from JSON: one object on each line, or objects and arrays spread over several lines."""

import json
import re
from functools import partial
from typing import Any

from bataille.cases.lines import BadLine, FileDeal, Line, Lines, Read, at_fault, deal_on
from bataille.cases.options import RULE_FIELDS, CaseMaker
from bataille.errors import BatailleError
from bataille.formats.results import holds_results, read_settings
from bataille.notation.forms import Split, split_value
from bataille.notation.names import RESULT_WORDS, refuse_namesakes
from bataille.notation.reading import MAX_LINE, join_hands
from bataille.words.language import message

OBJECT = re.compile(r'\s*\{\s*("[^"]*"\s*:|$)')
_ARRAY_OF_DEALS = re.compile(
    r'\s*\[\s*(\{\s*"[^"]*"\s*:|\[\s*\[|"[^"]*[/|@]|\[\s*"[^"]*[- ][^"]*"\s*,\s*"[^"]*"\s*\])'
)
_OPEN_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:.*[,:\[{]\s*')
_VALUE_START = re.compile(r"[^\s,]")
_SETTINGS = "format", "name", "names", "credit", "note", "rules", "limits", "seed"
_MOST_LINES = MAX_LINE // 32
"""The most lines that one deal's JSON may take."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dict, but refuse a player's name that is a key twice, since one hand would be lost."""
    if len(fields := dict(pairs)) < len(pairs) and "deal" not in fields:
        refuse_namesakes(key for key, _ in pairs if key not in _SETTINGS)
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def json_object(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        raise BatailleError(message("files.json", cause=getattr(error, "msg", error))) from None


def json_line(line: Line, maker: CaseMaker) -> FileDeal | BadLine:
    try:
        return _deal_of(line, json_object(line.text), maker)
    except BatailleError as error:
        return at_fault(line, error)


def starts_spread_json(line: str, below: list[str]) -> bool:
    """Whether a line starts an array of deals, or an object that takes several lines."""
    text = line if line.strip(" \t[{") else " ".join([line, *below])
    spread_object = _OPEN_OBJECT.fullmatch(line) or (line.strip() == "{" and OBJECT.match(text))
    return bool(spread_object or _ARRAY_OF_DEALS.match(text))


def read_spread_json(lines: Lines, maker: CaseMaker) -> Read:
    """Read each JSON value as a deal, or each item if an array holds them all. A value may span lines."""
    held, first, count, in_array = "", 0, 0, False
    for line in lines:
        if line.fault:
            yield BadLine(line.number, message("files.broken_json", cause=line.fault))
            return
        first, count = (first, count + 1) if held else (line.number, 0)
        held += line.text + ("" if line.goes_on else "\n")
        # Each try decodes `held` from its start, so to save time wait for a line with a `]` or a `}`.
        if 0 < count < _MOST_LINES and len(held) <= MAX_LINE and not re.search(r"[\]}]", line.text):
            continue
        at = 0
        while value_start := _VALUE_START.search(held, at):
            if held[at := value_start.start()] == ("]" if in_array else "["):
                at, in_array = at + 1, not in_array
                continue
            try:
                value, at = _DECODER.raw_decode(held, at)
            except (ValueError, RecursionError, BatailleError) as error:
                unfinished = line.goes_on or getattr(error, "pos", 0) >= len(held.rstrip())
                if unfinished and len(held) - at <= MAX_LINE and count < _MOST_LINES:
                    break
                cause = message("files.long_block") if unfinished else getattr(error, "msg", error.args[0])
                yield line.bad("files.broken_json", cause=cause)
                return
            yield _deal_of(Line(first, ""), value, maker)
            first, count = line.number, 0
        held = held[at:] if value_start else ""
    if held or in_array:
        yield BadLine(first, message("files.unfinished_json"))


def _deal_of(line: Line, value: Any, maker: CaseMaker) -> FileDeal | BadLine:
    fields = value if isinstance(value, dict) else {"deal": value}
    deal = partial(_deal_in, fields, maker.column)
    return deal_on(line, lambda: maker.stored_case(deal(), read_settings(fields), fields), fields)


def _deal_in(fields: dict[str, Any], column: str | int | None) -> str | Split:
    """The field that `--column` names, or `deal`, or `hands`, or else a field for each player's hand."""
    if column and column not in fields:
        raise BatailleError(message("files.no_such_field", column=repr(column)))
    others = {key: value for key, value in fields.items() if key not in _SETTINGS}
    if len(players := others.keys() - RULE_FIELDS - set(RESULT_WORDS)) > 1:
        others = {key: value for key, value in others.items() if key in players}
    deal = fields[str(column)] if column else fields.get("deal", fields.get("hands", others))
    if deal is others and (len(others) < 2 or holds_results(fields)):
        raise BatailleError(message("files.json_without_deal"))
    if isinstance(deal, list) and deal and all(isinstance(hand, str) for hand in deal):
        return join_hands(deal)
    return deal if isinstance(deal, str) else split_value(deal)
