"""Files of deals: one a line, labelled blocks, a table, or JSON Lines. They stream, at any length."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from bataille.cards.state import MAX_CARDS
from bataille.deals.case import Case
from bataille.deals.headers import Header, are_names, has_cards, mostly_cards, read_header, unnamed_columns
from bataille.deals.lines import BadLine, Line, read_lines
from bataille.deals.request import Request
from bataille.errors import BatailleError
from bataille.formats.results import read_question
from bataille.formats.tables import stored_names, stored_settings
from bataille.notation.reading import LABEL, MAX_LINE, BadToken, cards_in
from bataille.words.language import message

MAX_TITLE_LINES = 20
_JSON = re.compile(r'\s*\{\s*("[^"]*"\s*:|$)')
_WHOLE_JSON = re.compile(r'\s*(\{\s*$|\[\s*(\{\s*("[^"]*"\s*:|$)|$))')


class FileDeal(NamedTuple):
    line: int
    case: Case
    fields: Mapping[str, Any] = {}
    """All of its JSON object or of its table row, such as a `name`."""


Lines = Iterator[Line | BadLine]
Read = Iterator[FileDeal | BadLine]


def read_file(path: Path, request: Request) -> Read:
    """Each deal of a file, or what is wrong with its line. A file with neither is refused."""
    request.validate()
    empty = True
    for item in _read_any_form(read_lines(path), request, path.suffix.lower() in (".csv", ".tsv")):
        empty = False
        yield item
    if empty:
        source = message("files.standard_input") if str(path) == "-" else path
        raise BatailleError(message("files.no_deal", path=source))


def json_object(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BatailleError(message("files.json", cause=getattr(error, "msg", error))) from None


def _read_any_form(lines: Lines, request: Request, is_table: bool) -> Read:
    """The first line that makes sense tells the form. Above a header or a label, the others are a title."""
    above: list[Line | BadLine] = []
    for line in lines:
        if isinstance(line, Line):
            try:
                if read := _read_from(line, above, lines, request, is_table):
                    return read
            except BatailleError as error:
                return iter([BadLine(line.number, error.message)])
        above.append(line)
        if len(above) > MAX_TITLE_LINES or (
            isinstance(line, Line) and isinstance(_one_line(line, request), FileDeal)
        ):
            break
    return _read_text(chain(above, lines), request)


def _read_from(
    line: Line, above: list[Line | BadLine], rest: Lines, request: Request, is_table: bool
) -> Read | None:
    """The whole file, if this line starts a table or labelled blocks."""
    if _WHOLE_JSON.match(line.text):
        raise BatailleError("expected one JSON object a line, as `check --json` writes")
    if _JSON.match(line.text):
        return None
    text = _uncommented(line).text
    mistyped = (item for item in above if isinstance(item, Line) and _is_mistyped_deal(item.text))
    if header := read_header(line.text):
        # Under the lone word "deal", the lines are as in any text file.
        read = _read_table(rest, header, request) if header.names != ("deal",) else _read_text(rest, request)
        return chain(_read_text(mistyped, request), read)
    if seats := LABEL.findall(text):
        if 1 not in map(int, seats):
            raise BatailleError("in a file, each deal must start with the label 'Player 1:'")
        return _read_text(chain(mistyped, [line], rest), request)
    if header := unnamed_columns(text, is_table):
        last = above[-1] if above else None
        if isinstance(last, Line) and are_names(last.text, header):
            return chain(_read_text(mistyped, request), _read_table(chain([line], rest), header, request))
        if isinstance(last, Line) and has_cards(last.text, header):
            return _read_table(chain(above, [line], rest), header, request)
        return chain(_read_text(iter(above), request), _read_table(chain([line], rest), header, request))
    return None


def _is_mistyped_deal(text: str) -> bool:
    return ("/" in text or "|" in text) and mostly_cards(text)


def _uncommented(line: Line) -> Line:
    return Line(line.number, line.text.partition("#")[0].strip())


def _read_text(lines: Lines, request: Request) -> Read:
    block: list[Line] = []
    size = 0
    for line in lines:
        if isinstance(line, BadLine):
            if block:
                # The block is spoilt: answering it without this line would be answering another deal.
                size = MAX_LINE + 1
            yield line
            continue
        label = ":" in line.text and not _JSON.match(line.text) and LABEL.search(_uncommented(line).text)
        if not label and not block:
            yield _one_line(line, request)
            continue
        bare = _uncommented(line)
        continues = int(label[1]) != 1 if label else not re.search("[/|@{]", bare.text)
        if block and not continues:
            yield _block(block, size, line if label else None, request)
            block, size = [], 0
        if not label and not block:
            yield _one_line(line, request)
        elif size <= MAX_LINE:
            block.append(line if line.text.lstrip().startswith("#") else bare)
            size += len(line.text) + 1
    if block:
        yield _block(block, size, None, request)


def _one_line(line: Line, request: Request) -> FileDeal | BadLine:
    try:
        if _JSON.match(line.text):
            fields = json_object(line.text)
            return FileDeal(line.number, request.stored_case(*read_question(fields), fields), fields)
        return FileDeal(line.number, request.case(_uncommented(line).text or line.text))
    except BatailleError as error:
        return BadLine(line.number, error.message)


def _block(lines: list[Line], size: int, next_label: Line | None, request: Request) -> FileDeal | BadLine:
    if size > MAX_LINE:
        return BadLine(lines[0].number, message("files.long_block"))
    if next_label and _stands_as_title(lines, next_label):
        if mostly_cards(lines[-1].text):
            return BadLine(lines[-1].number, message("files.hand_or_title", text=repr(lines[-1].text)))
        lines = lines[:-1]
    return _spread_deal(" ".join(line.text for line in lines), lines, request)


def _stands_as_title(lines: list[Line], next_label: Line) -> bool:
    """Whether a block's last line is set apart from its hand, and touches the next block."""
    if len(lines) < 2 or LABEL.search(lines[-1].text) or lines[-2].text.endswith(":"):
        return False
    return lines[-2].number + 1 < lines[-1].number == next_label.number - 1


def _spread_deal(text: str, lines: list[Line], request: Request) -> FileDeal | BadLine:
    """A deal that takes several lines. An error names the one that holds its token."""
    try:
        return FileDeal(lines[0].number, request.case(text))
    except BatailleError as error:
        blamed = [line for line in lines if isinstance(error, BadToken) and error.token in line.text]
        return BadLine((blamed or lines)[0].number, error.message)


def _read_table(lines: Lines, header: Header, request: Request) -> Read:
    """A deal a row or, if the first row of cards has one a cell, one deal with a card a row."""
    lines = header.whole_rows(lines)
    undecided, spoilt = bool(header.hands), False
    for line in lines:
        if isinstance(line, BadLine):
            spoilt = True
            yield line
            continue
        try:
            hands, row = header.row(line.text)
            if undecided and (most := max(map(cards_in, hands))):
                undecided = False
                if most == 1:
                    # Without a row that could not be read, it would be another deal.
                    if not spoilt:
                        yield _read_columns(chain([line], lines), header, request)
                    return
            while len(hands) > 2 and not hands[-1]:
                hands.pop()
            deal = " / ".join(hands) if hands else row["deal"]
            case = request.stored_case(deal, *stored_settings(row, header.delimiter), stored_names(row))
            yield FileDeal(line.number, case, row)
        except BatailleError as error:
            if not _repeats(header, line):
                spoilt = True
                yield BadLine(line.number, error.message)


def _repeats(header: Header, line: Line) -> bool:
    try:
        return read_header(line.text) == header
    except BatailleError:
        return False


def _read_columns(lines: Lines, header: Header, request: Request) -> FileDeal | BadLine:
    hands: list[list[str]] = [[] for _ in header.hands]
    rows: list[Line] = []
    for line in lines:
        if isinstance(line, BadLine):
            return line
        try:
            for seat, cell in enumerate(header.row(line.text)[0]):
                if cards_in(cell) > 1:
                    raise BatailleError(message("files.several_cards", cell=repr(cell)))
                if cell and len(hands[seat]) < len(rows):
                    raise BatailleError(message("files.below_empty_cell", seat=seat + 1))
                hands[seat] += [cell] if cell else []
            if len(rows) >= MAX_CARDS:
                raise BatailleError(message("files.many_rows", most=MAX_CARDS))
        except BatailleError as error:
            return BadLine(line.number, error.message)
        rows.append(line)
    return _spread_deal(" / ".join(map(" ".join, hands)), rows, request)
