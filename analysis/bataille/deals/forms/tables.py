"""The rows of a table: a deal a row, or one deal with a card a row."""

import re
from itertools import chain

from bataille.cards.card import JOKER
from bataille.cards.state import MAX_CARDS
from bataille.deals.forms.found import Asker, FileDeal, Lines, Read, deal_over
from bataille.deals.forms.headers import Header, read_header
from bataille.deals.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.formats.tables import stored_names, stored_settings
from bataille.notation.forms import Split
from bataille.notation.tokens import cards_in, cards_in_any_spelling, respelled
from bataille.words.language import message

_ONE_CARD_OR_TWO = re.compile("jk|d(?:10|[2-9tjqka])", re.IGNORECASE)
"""A joker or a diamond, depending on the rest of the deal."""


def read_table(lines: Lines, header: Header, asker: Asker) -> Read:
    """The first row of cards tells which: it has one a cell, or more."""
    lines = header.whole_rows(lines)
    undecided, spoilt = bool(header.hands), False
    for line in lines:
        if isinstance(line, BadLine):
            spoilt = True
            yield line
            continue
        try:
            hands, row = header.row(line.text)
            if undecided and (most := _most_cards(hands, asker)):
                undecided = False
                if most == 1:
                    # Without a row that could not be read, it would be another deal.
                    if not spoilt:
                        yield _read_columns(chain([line], lines), header, asker)
                    return
            while len(hands) > 2 and not hands[-1]:
                hands.pop()
            names = stored_names(row) | (
                {"names": list(header.players[: len(hands)])} if header.players else {}
            )
            case = asker.stored_case(
                " / ".join(hands) or row["deal"], stored_settings(row, header.delimiter), names
            )
            yield FileDeal(line.number, case, row | {"name": case.name})
        except BatailleError as error:
            if not _repeats(header, line):
                spoilt = True
                yield BadLine(line.number, error.message)


def _most_cards(cells: list[str], asker: Asker) -> int:
    if "JK" in map(str.upper, cells) and JOKER in asker.typed_rules.deck_in_use.cards:
        cells = ["Joker" if cell.upper() == "JK" else cell for cell in cells]
    return max(map(cards_in, cells if cards_in(" ".join(cells)) else respelled(cells)))


def _repeats(header: Header, line: Line) -> bool:
    try:
        return read_header(line.text) == header or tuple(header.row(line.text)[0]) == header.players != ()
    except BatailleError:
        return False


def _read_columns(lines: Lines, header: Header, asker: Asker) -> FileDeal | BadLine:
    hands: list[list[str]] = [[] for _ in header.hands]
    rows: list[Line] = []
    for line in lines:
        if isinstance(line, BadLine):
            return line
        try:
            for seat, cell in enumerate(header.row(line.text)[0]):
                if cards_in_any_spelling(cell) > 1 and not _ONE_CARD_OR_TWO.fullmatch(cell):
                    raise BatailleError(message("files.several_cards", cell=repr(cell)))
                if cell and len(hands[seat]) < len(rows):
                    raise BatailleError(message("files.below_empty_cell", seat=seat + 1))
                hands[seat] += [cell] if cell else []
            if len(rows) >= MAX_CARDS:
                raise BatailleError(message("files.many_rows", most=MAX_CARDS))
        except BatailleError as error:
            return BadLine(line.number, error.message)
        rows.append(line)
    cells = [cell for hand in hands for cell in hand]
    if cards_in(" ".join(cells)) and (
        run := next((cell for cell in cells if cards_in(cell) > 1 and cell.upper() != "JK"), None)
    ):
        number = next(line.number for line in rows if run in line.text)
        return BadLine(number, message("files.several_cards", cell=repr(run)))
    if len(header.players) > 2 and any(map(_numbers_the_rows, hands)):
        return BadLine(rows[0].number, message("files.unclear_columns"))
    return deal_over(rows, Split(list(map(" ".join, hands)), names=header.players), asker)


def _numbers_the_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and any(
        cells == [str(first + row) for row in range(len(cells))] for first in (0, 1)
    )
