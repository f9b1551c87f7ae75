"""Files of deals. The first lines tell the form, and then its reader streams the rest, at any length."""

from collections.abc import Iterable
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bataille.deals.forms.blocks import closing_brackets, labelled_blocks
from bataille.deals.forms.counted import read_counted
from bataille.deals.forms.decks import read_decks
from bataille.deals.forms.found import FileDeal, Lines, Read
from bataille.deals.forms.hand_lines import one_line, read_single_lines
from bataille.deals.forms.headers import has_cards, named_columns, read_header, unnamed_columns
from bataille.deals.forms.json_values import (
    OBJECT,
    ONLY_BRACKETS,
    json_object,
    read_spread_json,
    starts_spread_json,
)
from bataille.deals.forms.tables import read_table
from bataille.deals.forms.titles import is_title, mostly_cards
from bataille.deals.lines import BadLine, Line, numbered_lines, read_lines
from bataille.errors import BatailleError
from bataille.notation.forms import is_simple
from bataille.notation.labels import PLAYER_LABEL
from bataille.words.language import message

if TYPE_CHECKING:
    from bataille.deals.request import Request

__all__ = ["FileDeal", "json_object", "read_file", "read_text"]

MAX_TITLE_LINES = 20


class _Start(NamedTuple):
    """A line that may be the first of a form."""

    above: list[Line | BadLine]
    line: Line
    below: Lines
    request: "Request"
    is_table: bool
    """Whether the file's name says so."""

    @property
    def from_here(self) -> Lines:
        return chain([self.line], self.below)

    @property
    def mistyped(self) -> Lines:
        """The lines above are a title, except for those that were meant as deals."""
        texts = (item for item in self.above if isinstance(item, Line))
        return (line for line in texts if ("/" in line.text or "|" in line.text) and mostly_cards(line.text))


def read_file(path: Path, request: "Request") -> Read:
    """Each deal of a file, or what is wrong with its line. A file with neither is refused."""
    lines = read_lines(path, encoding=request.encoding, in_pieces=True)
    source = message("files.standard_input") if str(path) == "-" else str(path)
    return _not_empty(lines, request, path.suffix.lower() in (".csv", ".tsv"), source)


def read_text(texts: Iterable[str], request: "Request") -> Read:
    """The same, for the lines of a file that is already open or was pasted."""
    return _not_empty(numbered_lines(texts), request, False, message("files.text"))


def _not_empty(lines: Lines, request: "Request", is_table: bool, source: str) -> Read:
    request.validate()
    empty = True
    for item in _read_any_form(lines, request, is_table):
        empty = False
        yield item
    if empty:
        raise BatailleError(message("files.no_deal", path=source))


def _read_any_form(lines: Lines, request: "Request", is_table: bool) -> Read:
    above: list[Line | BadLine] = []
    while len(above) <= MAX_TITLE_LINES and (line := next(lines, None)):
        if isinstance(line, Line):
            opening = [line, *islice(lines, 3 if ONLY_BRACKETS.fullmatch(line.text) else 0)]
            lines = chain(opening[1:], lines)
            if starts_spread_json([each.text for each in opening if isinstance(each, Line)]):
                return read_spread_json(chain([line], lines), request)
            start = _Start(above, line, lines, request, is_table)
            try:
                for form in () if OBJECT.match(line.text) else _FORMS:
                    if read := form(start):
                        return read
            except BatailleError as error:
                return iter([BadLine(line.number, error.message)])
        above.append(line)
        if isinstance(line, Line) and _settles_it(line, request):
            break
    titled = dropwhile(lambda item: isinstance(item, Line) and is_title(item.bare), chain(above, lines))
    return _read_lines(titled, request)


def _settles_it(line: Line, request: "Request") -> bool:
    """Below a good deal, no header is looked for."""
    plain = is_simple(line.bare) or line.text.lstrip().startswith("@") or OBJECT.match(line.text)
    return bool(plain) and isinstance(one_line(line, request), FileDeal)


def _read_lines(lines: Lines, request: "Request") -> Read:
    if request.dealt:
        return read_decks(closing_brackets(lines), request)
    read = read_counted if request.counted else read_single_lines
    return read(labelled_blocks(closing_brackets(lines), request), request)


def _under_a_header(start: _Start) -> Read | None:
    if not (header := read_header(start.line.text)):
        return None
    # Under the lone word "deal", the lines are as in any text file.
    if header.names == ("deal",):
        return _read_lines(chain(start.mistyped, start.below), start.request)
    return chain(_read_lines(start.mistyped, start.request), read_table(start.below, header, start.request))


def _under_player_one(start: _Start) -> Read | None:
    if not PLAYER_LABEL.search(start.line.bare):
        return None
    return _read_lines(chain(start.mistyped, start.from_here), start.request)


def _in_columns(start: _Start) -> Read | None:
    """A table with no header that we know: perhaps with a row of names."""
    request, last = start.request, start.above[-1] if start.above else None
    names = last.text if isinstance(last, Line) else ""
    if header := not request.dealt and named_columns(names, start.line.text, start.is_table):
        return chain(_read_lines(start.mistyped, request), read_table(start.from_here, header, request))
    if request.dealt or request.counted:
        return None
    if not (header := unnamed_columns(start.line.bare, start.is_table, request.options.get("players"))):
        return None
    if has_cards(names, header):
        return read_table(chain(start.above, start.from_here), header, request)
    above = (item for item in start.above if isinstance(item, BadLine) or not is_title(item.bare))
    return chain(_read_lines(above, request), read_table(start.from_here, header, request))


_FORMS = _under_a_header, _under_player_one, _in_columns
