"""JSON: an object a line, or objects and arrays over any number of lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bataille.cases.case_maker import RULE_FIELDS, CaseMaker
from bataille.cases.forms.found import FileDeal, Lines, Read
from bataille.cases.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.formats.results import holds_results, read_settings
from bataille.notation.forms import Split
from bataille.notation.labels import RESULT_WORDS
from bataille.notation.reading import MAX_LINE, join_hands
from bataille.notation.values import split_value
from bataille.words.language import message

OBJECT = re.compile(r'\s*\{\s*("[^"]*"\s*:|$)')
ONLY_BRACKETS = re.compile(r"[\s\[{]+")
"""A line of opening brackets says too little for its form to be known."""
_ARRAY_OF_DEALS = re.compile(
    r'\s*\[\s*(\{\s*"[^"]*"\s*:|\[\s*\[|"[^"]*[/|@]|\[\s*"[^"]*[- ][^"]*"\s*,\s*"[^"]*"\s*\])'
)
_OPEN_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:.*[,:\[{]\s*')
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_SETTINGS = "format", "name", "names", "credit", "note", "rules", "limits", "seed"
_SHORT_LINE = 32
"""A value may take as many lines as would fill its limit at this length."""


def json_object(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BatailleError(message("files.json", cause=getattr(error, "msg", error))) from None


def json_line(line: Line, maker: CaseMaker) -> FileDeal | BadLine:
    try:
        return _deal_of(line.number, json_object(line.text), maker)
    except BatailleError as error:
        return BadLine(line.number, error.message)


def starts_spread_json(lines: list[str]) -> bool:
    """Whether a file's first lines start an array of deals, or an object that takes several lines."""
    text = " ".join(lines)
    spread_object = _OPEN_OBJECT.fullmatch(lines[0]) or (lines[0].strip() == "{" and OBJECT.match(text))
    return bool(spread_object or _ARRAY_OF_DEALS.match(text))


def read_spread_json(lines: Lines, maker: CaseMaker) -> Read:
    for item in json_values(lines):
        yield item if isinstance(item, BadLine) else _deal_of(*item, maker)


def json_values(lines: Lines, longest: int = MAX_LINE) -> Iterator[tuple[int, Any] | BadLine]:
    """Yield each value with the number of its line. An outer array gives its items, one at a time."""
    decoder, in_array = json.JSONDecoder(), False
    held, first, count = "", 0, 0
    for line in lines:
        if isinstance(line, BadLine):
            yield line
            yield BadLine(first or line.line, message("files.broken_json", cause=line.message))
            return
        first, count = (first, count + 1) if held else (line.number, 0)
        held += line.text + ("" if line.goes_on else "\n")
        # Decoding starts afresh each time, so it waits for a line that closes something.
        if 0 < count < longest // _SHORT_LINE and len(held) <= longest and not re.search(r"[\]}]", line.text):
            continue
        at = 0
        while (at := _end_of(_BETWEEN_VALUES, held, at)) < len(held):
            if held[at] == ("]" if in_array else "["):
                at, in_array = at + 1, not in_array
                continue
            try:
                value, at = decoder.raw_decode(held, at)
            except (ValueError, RecursionError) as error:
                unfinished = line.goes_on or getattr(error, "pos", 0) >= len(held.rstrip())
                if unfinished and len(held) - at <= longest and count < longest // _SHORT_LINE:
                    break
                cause = message("files.long_block") if unfinished else getattr(error, "msg", error)
                yield BadLine(line.number, message("files.broken_json", cause=cause))
                return
            yield first, value
            first, count = line.number, 0
        held = held[at:]
    if held or in_array:
        yield BadLine(first, message("files.unfinished_json"))


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at


def _deal_of(number: int, value: Any, maker: CaseMaker) -> FileDeal | BadLine:
    fields = value if isinstance(value, dict) else {"deal": value}
    try:
        deal = _deal_in(fields, maker.column)
        return FileDeal(number, maker.stored_case(deal, read_settings(fields), fields), fields)
    except BatailleError as error:
        return BadLine(number, error.message)


def _deal_in(fields: dict[str, Any], column: str | int | None) -> str | Split:
    """The field that `--column` names, `deal` or `hands`. Failing those, each player's field is a hand."""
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
