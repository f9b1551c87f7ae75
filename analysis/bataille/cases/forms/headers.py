"""Which column of a table is what: by its header, by `--column`, or by its first row of cards."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bataille.cards.state import MAX_PLAYERS
from bataille.cases.case_maker import RULE_FIELDS
from bataille.cases.forms.found import Lines
from bataille.cases.forms.titles import is_title, mostly_cards
from bataille.cases.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.notation.labels import MARK, RESULT_WORDS
from bataille.notation.reading import MAX_LINE
from bataille.notation.tokens import cards_in, cards_in_any_spelling, without_exponents
from bataille.words.language import message

_PLAYER = re.compile(r"(?:player|joueur|joueuse|hand|main|seat|p|j)_?([0-9]{1,2})_?:?")
_WHOLE_NUMBER = re.compile(r"([0-9]+)\.00?")
_COLUMN_NUMBERS = ["0", "1"], ["1", "2"]
_SEAT_HEADINGS = "seat", "player", "joueur", "joueuse"
_CARD_HEADINGS = "card", "cards", "rank", "hand", "carte", "cartes", "main"
_GAME_HEADINGS = "game", "partie"
_NO_PLAYERS = {*_GAME_HEADINGS, *RULE_FIELDS, *RESULT_WORDS}
_DELIMITERS = "\t;,"


class Row(NamedTuple):
    line: Line
    cells: list[str]
    """The cells that hold cards, in the order of `Header.cards`."""
    fields: dict[str, str]
    """The other cells, by the names of their columns."""

    @property
    def seat(self) -> str:
        return next((self.fields[name] for name in _SEAT_HEADINGS if name in self.fields), "")

    @property
    def game(self) -> str:
        return next((self.fields[name] for name in _GAME_HEADINGS if name in self.fields), "")


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: tuple[str, ...]
    """Each column's heading, in lower case. It is blank where a column has none."""
    cards: tuple[int, ...]
    """The columns that hold cards: one for each player, or one alone."""
    players: tuple[str, ...] = ()
    """The players' names, if those head their columns."""
    by_seat: bool = False
    """Whether another column says whose each row's cards are."""
    strict: bool = False
    """Whether a filled cell under no heading is refused, since it could be a hand."""

    def rows(self, lines: Lines) -> Iterator[Row | BadLine]:
        """Where the header comes again, it counts as an empty row."""
        headings = [self.names[column] for column in self.cards] if self.names else []
        after_header = False
        for line in self._whole_rows(lines):
            row = line if isinstance(line, BadLine) else self._row(line)
            if isinstance(row, Row) and _are_headings(row.cells, headings):
                after_header = True
                continue
            if after_header and isinstance(row, Row):
                row = row._replace(line=row.line._replace(after_blank=True))
            after_header = False
            yield row

    def _row(self, line: Line) -> Row | BadLine:
        cells = cells_of(line.text, self.delimiter)
        if self.names and self.delimiter != " " and any(cells[len(self.names) :]):
            sizes = {"cells": len(cells), "columns": len(self.names)}
            return BadLine(line.number, message("files.wide_row", separator=repr(self.delimiter), **sizes))
        others = dict(enumerate(cells))
        cards = [others.pop(column, "") for column in self.cards]
        fields = {name: others.get(at, "") for at, name in enumerate(self.names) if at not in self.cards}
        if self.strict and any(cell and not self.names[column] for column, cell in others.items()):
            return BadLine(line.number, message("files.stray_column"))
        fields.pop("", None)
        return Row(line, cards, fields)

    def _whole_rows(self, lines: Lines) -> Lines:
        """Join the lines of a row that has line breaks in a quoted cell."""
        for row in lines:
            while isinstance(row, Line) and self._ends_in_quotes(row.text):
                more = next(lines, None)
                if isinstance(more, Line) and len(row.text) <= MAX_LINE:
                    row = row._replace(text=f"{row.text} {more.text}")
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
    """The header that numbers its players, has a `deal` column, or has a column of seats and one of cards."""
    for delimiter in sorted("\t;,|", key=lambda delimiter: delimiter not in text):
        names = tuple(map(_column_name, cells_of(text, delimiter)))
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
            return Header(delimiter, names, (names.index("deal"),))
        cards = tuple(column for column, name in enumerate(names) if name in _CARD_HEADINGS)
        if cards and _has_seats(names):
            if len(cards) > 1:
                raise BatailleError(
                    message("files.which_cards", first=names[cards[0]], second=names[cards[1]])
                )
            return Header(delimiter, names, cards, by_seat=True)
    return None


def column_by_name(text: str, name: str) -> Header | None:
    """The header that has the column which `--column` names."""
    for delimiter in _DELIMITERS + "| ":
        names = tuple(map(_column_name, cells_of(text, delimiter)))
        if names.count(wanted := _column_name(name)) > 1:
            raise BatailleError(message("files.heading_twice", name=repr(name)))
        # Split at its spaces, a title might hold the name too.
        if wanted in names and (delimiter != " " or not re.search("[,;]", text)):
            by_seat = wanted in _CARD_HEADINGS and _has_seats(names)
            return Header(delimiter, names, (names.index(wanted),), by_seat=by_seat)
    return None


def column_by_number(above: str, text: str, number: int, is_table: bool) -> Header | None:
    """The table whose first row this is, if the column which `--column` numbers holds cards.

    The delimiter is the one that puts the most cards there. The line above is the header if it is as wide.
    """

    def cards_under(delimiter: str) -> int:
        cells = cells_of(text, delimiter)
        if len(cells) < number or (len(cells) == 1 and delimiter != " " and not is_table):
            return 0
        return sum(map(cards_in_any_spelling, re.split("[/|]", cells[number - 1])))

    delimiter = max(_DELIMITERS + " ", key=cards_under)
    names = tuple(map(_column_name, cells_of(above, delimiter)))
    if len(names) != len(cells_of(text, delimiter)) or not is_title(" ".join(names).replace("_", " ")):
        names = ()
    if not (cards := cards_under(delimiter)) or (cards < 2 and not names):
        return None
    by_seat = bool(names) and names[number - 1] in _CARD_HEADINGS and _has_seats(names)
    return Header(delimiter, names, (number - 1,), by_seat=by_seat)


def _are_headings(cells: list[str], headings: list[str]) -> bool:
    return any(headings) and cells[0][:1].isalpha() and list(map(_column_name, cells)) == headings


def _has_seats(names: tuple[str, ...]) -> bool:
    return any(name in _SEAT_HEADINGS for name in names)


def unnamed_columns(text: str, is_table: bool, players: object) -> Header | None:
    """The table whose first row of cards this is. Outside a `.csv` file, commas separate only cards."""
    for delimiter in _DELIMITERS if is_table else "\t;":
        row = cells_of(text, delimiter)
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
            return Header(delimiter, ("",) * (columns[-1] + 1), columns, strict=True)
    return None


def named_columns(above: str, text: str, is_table: bool, may_spell_cards: bool = False) -> Header | None:
    """A table whose first row of cards stands under a row of the players' names."""
    for delimiter in _DELIMITERS:
        names, row = cells_of(above, delimiter), cells_of(text, delimiter)
        columns = _columns_of_players(names, row)
        players = tuple(names[column] for column in columns)
        if not 2 <= len(players) <= MAX_PLAYERS:
            continue
        # A heading such as `game` shows that the row is a header, even if the names in it spell cards.
        has_heading = len(players) < sum(map(bool, names)) and all(map(str.isalpha, players))
        are_names = all(map(_is_name, players)) and not all(map(cards_in_any_spelling, players))
        # A data frame numbers its rows in a first column that has no name.
        if not names[0] and row[:1] != [] and row[0].isdecimal():
            names[0] = "index"
        filled = {column for column, cell in enumerate(row) if cell}
        named = {column for column, name in enumerate(names) if name}
        if not (are_names or has_heading or may_spell_cards) or not filled <= named:
            continue
        counts = [cards_in_any_spelling(row[column]) if column in filled else 0 for column in columns]
        one_kind = len(columns) == 2 or min(counts) > 1 or max(counts) <= 2
        # With a slip in its first row it is still a table, and must not be read as a hand a line.
        has_a_card = any(
            count and not _is_name(row[column]) for column, count in zip(columns, counts, strict=True)
        )
        if not (all(counts) and one_kind):
            if not (has_a_card and len(row) > 1 and (is_table or delimiter != ",")):
                continue
            if len(columns) > 2:
                raise BatailleError(message("files.unclear_columns"))
        headings = tuple(map(_column_name, names))
        for column in columns:
            if headings[column] in _GAME_HEADINGS + _CARD_HEADINGS:
                raise BatailleError(message("files.no_player", name=repr(names[column])))
            if headings.count(headings[column]) > 1:
                raise BatailleError(message("files.heading_twice", name=repr(names[column])))
        return Header(delimiter, headings, columns, players, strict=True)
    return None


def _columns_of_players(names: list[str], row: list[str]) -> tuple[int, ...]:
    """Leave out columns such as `game` and `down`, unless they hold hands, as in `Winner,Loser`."""
    named = tuple(column for column, name in enumerate(names) if name)
    hands = {at for at, cell in enumerate(row) if not cell.isdecimal() and cards_in(cell) > 1}
    players = tuple(at for at in named if at in hands or _column_name(names[at]) not in _NO_PLAYERS)
    return players if len(players) > 1 else named


def words_that_spell_cards(text: str) -> list[str]:
    """The cells of a row such as `Ada,Jack`, which may be names or cards. Any other row gives none."""
    words = [word for word in re.split(r"""[\s"']*[\t;,][\s"']*""", text.strip(" \"'")) if word]
    spell = all(word.isalpha() and 1 < len(word) <= 10 and cards_in_any_spelling(word) for word in words)
    return words if spell and len(words) > 1 else []


def _is_name(cell: str) -> bool:
    """Whether a cell may be a name. Ada and Jack may, though they spell cards too."""
    return (
        cell[0].isalpha()
        and not MARK.search(cell.rstrip(":"))
        and (not mostly_cards(cell) or (cell.istitle() and cell[2:].isalpha()))
    )


def has_cards(text: str, header: Header) -> bool:
    return any(map(cards_in, cells_of(text, header.delimiter)))


def _has_hands(cell: str) -> bool:
    hands = re.split("[/|]", cell)
    is_date = re.fullmatch("[0-9]{1,4}(/[0-9]{1,4})+", cell)
    return len(hands) > 1 and not is_date and all(cards_in(hand) > 1 for hand in hands)


def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.lower()).replace("donne", "deal")


def cells_of(text: str, delimiter: str) -> list[str]:
    text = " ".join(text.split()) if delimiter == " " else text.replace("\r", " ")
    cells = csv.reader([text], delimiter=delimiter, skipinitialspace=True)
    row = [without_exponents(cell.strip()) if "+0" in cell else cell.strip() for cell in next(cells)]
    # A data frame writes 13.0 for 13 in a column that has an empty cell.
    return [whole[1] if (whole := _WHOLE_NUMBER.fullmatch(cell)) else cell for cell in row]
