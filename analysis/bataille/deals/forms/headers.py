"""CSV and TSV: which column is what, with a header or without one."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bataille.cards.state import MAX_PLAYERS
from bataille.deals.forms.titles import mostly_cards
from bataille.deals.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.notation.labels import MARK
from bataille.notation.reading import MAX_LINE
from bataille.notation.tokens import cards_in, cards_in_any_spelling, without_exponents
from bataille.words.language import message

_PLAYER = re.compile(r"(?:player|joueur|joueuse|hand|main|seat|p|j)_?([0-9]{1,2})_?:?")
_WHOLE_NUMBER = re.compile(r"([0-9]+)\.00?")
_NUMBERED_COLUMN = re.compile(r"""["']?([^\W\d]+[ .-]?)([0-9]{1,3})["']?""")
_COLUMN_NUMBERS = ["0", "1"], ["1", "2"]


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: tuple[str, ...]
    hands: tuple[int, ...]
    """The column of each player, or none if one column holds whole deals."""
    players: tuple[str, ...] = ()
    """Their names, if the header is a row of those."""

    def row(self, text: str) -> tuple[list[str], dict[str, str]]:
        """A row's cell for each hand, and all its cells by name."""
        row = _cells(text, self.delimiter)
        if any(row[len(self.names) :]):
            sizes = {"cells": len(row), "columns": len(self.names)}
            raise BatailleError(message("files.wide_row", separator=repr(self.delimiter), **sizes))
        row += [""] * (len(self.names) - len(row))
        if not any(self.names) and any(cell for column, cell in enumerate(row) if column not in self.hands):
            raise BatailleError(message("files.stray_column"))
        return [row[column] for column in self.hands], dict(zip(self.names, row, strict=False))

    def whole_rows(self, lines: Iterator[Line | BadLine]) -> Iterator[Line | BadLine]:
        """Join the lines of a row that has line breaks in a quoted cell."""
        for row in lines:
            while isinstance(row, Line) and self._ends_in_quotes(row.text):
                more = next(lines, None)
                if isinstance(more, Line) and len(row.text) <= MAX_LINE:
                    row = Line(row.number, f"{row.text} {more.text}")
                else:
                    yield BadLine(row.number, message("files.open_quote"))
                    return
            yield row

    def _ends_in_quotes(self, text: str) -> bool:
        if text.count('"') % 2 == 0:
            return False
        reader = csv.reader([text[:MAX_LINE], ""], delimiter=self.delimiter, skipinitialspace=True)
        next(reader)
        return reader.line_num > 1 or len(text) > MAX_LINE


def read_header(text: str) -> Header | None:
    """A header names two players or more, or a `deal` column."""
    for delimiter in sorted("\t;,|", key=lambda delimiter: delimiter not in text):
        names = tuple(map(_column_name, _cells(text, delimiter)))
        seats = sorted(
            (int(found[1]), at) for at, name in enumerate(names) if (found := _PLAYER.fullmatch(name))
        )
        first = int(not seats or seats[0][0] != 0)
        in_order = [seat for seat, _ in seats] == list(range(first, first + len(seats)))
        # J1;J2 names two French players, while J2;J3 and J1|J2 are cards.
        are_cards = all(map(cards_in, names)) and (delimiter == "|" or not in_order)
        if len(seats) > 1 and not are_cards:
            if not in_order:
                raise BatailleError(message("files.header_seats"))
            return Header(delimiter, names, tuple(column for _, column in seats))
        if "deal" in names:
            return Header(delimiter, names, ())
    return None


def unnamed_columns(text: str, is_table: bool, players: object) -> Header | None:
    """A table with no header that we know, if this line is cells of cards. Commas alone could be one hand."""
    for delimiter in "\t;," if is_table else "\t;":
        row = _cells(text, delimiter)
        columns = tuple(column for column, cell in enumerate(row) if cell)
        filled = [row[column] for column in columns]
        if len(filled) > 1 and any(map(_has_hands, filled)):
            raise BatailleError(message("files.deal_beside_cells"))
        if len(filled) > 1 and all(counts := list(map(cards_in_any_spelling, filled))):
            # More single cards than there are players can only be one hand.
            if (
                1 in counts
                and max(counts) <= 2
                and (len(filled) > MAX_PLAYERS or players not in (None, len(filled)))
            ):
                return None
            if len(filled) > 2 and 1 in counts:
                raise BatailleError(message("files.unclear_columns"))
            if filled in _COLUMN_NUMBERS:
                raise BatailleError(message("files.cards_or_header", first=filled[0], second=filled[1]))
            return Header(delimiter, ("",) * (columns[-1] + 1), columns)
    return None


def named_columns(above: str, text: str, is_table: bool) -> Header | None:
    """A table whose first row of cards stands under a row of the players' names."""
    for delimiter in "\t;,":
        names, row = _cells(above, delimiter), _cells(text, delimiter)
        columns = tuple(column for column, name in enumerate(names) if name)
        players = tuple(names[column] for column in columns)
        if not 2 <= len(players) <= MAX_PLAYERS or not all(map(_is_name, players)):
            continue
        filled = tuple(column for column, cell in enumerate(row) if cell)
        # A data frame numbers its rows in a first column that has no name.
        indexed = not names[0] and row[:1] != [] and row[0].isdecimal()
        if all(map(cards_in_any_spelling, players)) or not set(filled[indexed:]) <= set(columns):
            continue
        counts = [cards_in_any_spelling(row[column]) if column in filled else 0 for column in columns]
        one_kind = len(columns) == 2 or min(counts) > 1 or max(counts) <= 2
        header = Header(delimiter, ("index",) * indexed + ("",) * (len(names) - indexed), columns, players)
        if all(counts) and one_kind:
            return header
        # With a slip in its first row it is still a table, and must not be read as a hand a line.
        has_a_card = any(
            count and not _is_name(row[column]) for column, count in zip(columns, counts, strict=True)
        )
        if has_a_card and len(row) > 1 and (is_table or delimiter != ","):
            if len(columns) > 2:
                raise BatailleError(message("files.unclear_columns"))
            return header
    return None


def numbers_its_columns(text: str) -> bool:
    """Whether a line is a header such as `c0,c1,c2`. `C1,C2,C3` is three clubs."""
    if not _NUMBERED_COLUMN.match(text):
        return False
    cells = [_NUMBERED_COLUMN.fullmatch(cell.strip()) for cell in re.split("[\t;,]", text)]
    found = [(cell[1], int(cell[2])) if cell else ("", 0) for cell in cells]
    word, first = found[0]
    in_order = found == [(word, first + column) for column in range(len(found))]
    return len(found) > 1 and first <= 1 and in_order and not cards_in_any_spelling(text)


def _is_name(cell: str) -> bool:
    """Ada and Jack are names, though they could be cards too."""
    return (
        cell[0].isalpha()
        and not MARK.search(cell.rstrip(":"))
        and (not mostly_cards(cell) or (cell.istitle() and cell[2:].isalpha()))
    )


def has_cards(text: str, header: Header) -> bool:
    return any(map(cards_in, _cells(text, header.delimiter)))


def _has_hands(cell: str) -> bool:
    hands = re.split("[/|]", cell)
    is_date = re.fullmatch("[0-9]{1,4}(/[0-9]{1,4})+", cell)
    return len(hands) > 1 and not is_date and all(cards_in(hand) > 1 for hand in hands)


def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.lower()).replace("donne", "deal")


def _cells(text: str, delimiter: str) -> list[str]:
    cells = csv.reader([text.replace("\r", " ")], delimiter=delimiter, skipinitialspace=True)
    row = [without_exponents(cell.strip()) if "+0" in cell else cell.strip() for cell in next(cells)]
    # A data frame writes 13.0 for 13 in a column that has an empty cell.
    return [whole[1] if (whole := _WHOLE_NUMBER.fullmatch(cell)) else cell for cell in row]
