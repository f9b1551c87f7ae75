"""CSV and TSV: which column is what, with a header or without one."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from bataille.deals.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.notation.reading import MAX_LINE, cards_in
from bataille.words.language import message

_PLAYER = re.compile(r"(?:player|joueur|joueuse|hand|main|seat|p|j)_?([0-9]{1,2})_?:?")
_COLUMN_NUMBERS = ["0", "1"], ["1", "2"]


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: tuple[str, ...]
    hands: tuple[int, ...]
    """The column of each player, or none if one column holds whole deals."""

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
        in_order = [seat for seat, _ in seats] == list(range(1, len(seats) + 1))
        # J1;J2 names two French players, while J2;J3 and J1|J2 are cards.
        are_cards = all(map(cards_in, names)) and (delimiter == "|" or not in_order)
        if len(seats) > 1 and not are_cards:
            if not in_order:
                raise BatailleError(message("files.header_seats"))
            return Header(delimiter, names, tuple(column for _, column in seats))
        if "deal" in names:
            return Header(delimiter, names, ())
    return None


def unnamed_columns(text: str, is_table: bool) -> Header | None:
    """A table with no header that we know, if this line is cells of cards. Commas alone could be one hand."""
    for delimiter in "\t;," if is_table else "\t;":
        row = _cells(text, delimiter)
        columns = tuple(column for column, cell in enumerate(row) if cell)
        filled = [row[column] for column in columns]
        if len(filled) > 1 and any(map(_is_whole_deal, filled)):
            raise BatailleError(message("files.deal_beside_cells"))
        if len(filled) > 1 and all(counts := list(map(cards_in, filled))):
            if len(filled) > 2 and 1 in counts:
                raise BatailleError(message("files.unclear_columns"))
            if filled in _COLUMN_NUMBERS:
                raise BatailleError(message("files.cards_or_header", first=filled[0], second=filled[1]))
            return Header(delimiter, ("",) * (columns[-1] + 1), columns)
    return None


def are_names(text: str, header: Header) -> bool:
    """Whether the line above unnamed columns names their players, in words of its own."""
    row = _cells(text, header.delimiter)
    names = [cell for column, cell in enumerate(row) if column in header.hands]
    return len(names) == len(header.hands) and all(
        name[:1].isalpha() and not mostly_cards(name) for name in names
    )


def has_cards(text: str, header: Header) -> bool:
    return any(map(cards_in, _cells(text, header.delimiter)))


def mostly_cards(text: str) -> bool:
    """Tells cards with a slip among them from a title with a number in it."""
    words = [word for word in text.split() if word not in ("/", "|")]
    return 2 * sum(bool(cards_in(word)) for word in words) > len(words)


def _is_whole_deal(cell: str) -> bool:
    hands = re.split("[/|]", cell)
    is_date = re.fullmatch("[0-9]{1,4}(/[0-9]{1,4})+", cell)
    return len(hands) > 1 and not is_date and all(cards_in(hand) > 1 for hand in hands)


def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.lower()).replace("donne", "deal")


def _cells(text: str, delimiter: str) -> list[str]:
    row = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    # A data frame writes 13.0 for 13 in a column that has an empty cell.
    return [cell[:-2] if cell.endswith(".0") and cell[:-2].isdecimal() else cell for cell in row]
