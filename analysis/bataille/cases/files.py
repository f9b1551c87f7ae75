"""Read a file of deals. Its first lines show the layout (JSON, a table or text), and the rest is streamed."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, dropwhile, islice, tee, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Self

from bataille.cards.state import MAX_PLAYERS
from bataille.cases.blocks import closing_brackets, headed_hands, labelled_blocks, without_results
from bataille.cases.hand_lines import one_line, read_counted, read_decks, read_single_lines, unless_in_a_field
from bataille.cases.json_values import OBJECT, json_object, read_spread_json, starts_spread_json
from bataille.cases.lines import (
    BadLine,
    FileDeal,
    Line,
    Lines,
    Read,
    file_lines,
    holds_one_deck,
    is_title,
    markdown_as_tabs,
    mostly_cards,
    numbered_lines,
    warned,
)
from bataille.cases.options import RULE_FIELDS, CaseMaker
from bataille.cases.slips import are_one_deck
from bataille.cases.tables import (
    GAME_WORDS,
    SEAT_WORDS,
    Table,
    cells_of,
    heading_of,
    is_several,
    separators,
)
from bataille.errors import BatailleError
from bataille.notation.forms import is_simple
from bataille.notation.names import MARK, PLAYER_LABEL, RESULT_WORDS
from bataille.notation.reading import MAX_LINE
from bataille.notation.tokens import cards_in, cards_in_any_spelling
from bataille.words.language import message

__all__ = ["FileDeal", "Source", "json_object", "read_file", "read_text"]

MAX_TITLE_LINES = 20

_PLAYER = re.compile(r"(?:player|joueur|joueuse|hand|main|seat|p|j)_?([0-9]{1,2})_?:?")
_NUMBER = re.compile(r"-?[0-9]{1,9}([.,][0-9]+)?")
_CARD_WORDS = "card", "cards", "rank", "hand", "carte", "cartes", "main"
_ABOUT_CARDS = *_CARD_WORDS, "value", "valeur"
_NO_PLAYERS = {*GAME_WORDS, *RULE_FIELDS, *RESULT_WORDS, "position"}


class Source(NamedTuple):
    """The lines of a file or of a text, which have not been read yet."""

    lines: Lines
    name: str
    is_csv: bool = False
    """Whether the file is named `.csv` or `.tsv`."""

    @classmethod
    def of_file(cls, path: Path, encoding: str | None) -> Self:
        name = message("files.standard_input") if str(path) == "-" else str(path)
        lines = file_lines(path, MAX_LINE, encoding, is_json=False, cut=True)
        return cls(lines, name, path.suffix.lower() in (".csv", ".tsv"))

    @classmethod
    def of_text(cls, texts: Iterable[str]) -> Self:
        return cls(numbered_lines(texts), message("files.text"))

    def twice(self) -> tuple[Self, Self]:
        """Two sources with the same lines, even if those come through a pipe."""
        one, other = tee(self.lines)
        return self._replace(lines=one), self._replace(lines=other)

    def deals(self, maker: CaseMaker) -> Read:
        """Each deal, or what is wrong with its line. A source with neither is refused."""
        maker.validate()
        last = None
        for item in _read_any_layout(markdown_as_tabs(self.lines), maker, self.is_csv):
            if isinstance(item, FileDeal) and isinstance(last, FileDeal):
                one, other = last.case, item.case
                if are_one_deck(one.deal, other.deal, other.rules):
                    cards = len(one.deal.cards + other.deal.cards)
                    item = warned(item, [message("files.two_halves", cards=cards)])
            yield (last := item)
        if last is None:
            raise BatailleError(message("files.no_deal", path=self.name))


def read_file(path: Path, maker: CaseMaker) -> Read:
    return Source.of_file(path, maker.encoding).deals(maker)


def read_text(texts: Iterable[str], maker: CaseMaker) -> Read:
    return Source.of_text(texts).deals(maker)


class _Start(NamedTuple):
    """A line that may be a file's header or first deal, cut into cells, with the lines around it."""

    maker: CaseMaker
    is_csv: bool
    above: list[Line]
    line: Line
    below: Lines
    next_texts: list[str]
    separator: str
    cells: list[str]
    headings: list[str]
    next_row: list[str]
    """The next line's cells, padded to be at least as many as `cells`."""

    @property
    def mistyped(self) -> Lines:
        """The lines above that look like mistyped deals. The others are taken for a title."""
        return (line for line in self.above if re.search("[/|]", line.text) and mostly_cards(line.text))

    @property
    def has_columns(self) -> bool:
        """Outside a `.csv` file, commas alone do not show a table, since they also separate cards."""
        return self.separator in ("\t;," if self.is_csv else "\t;")

    def table(self, columns: list[int], **more: Any) -> Table:
        return Table(self.maker, self.separator, self.headings, columns, **more)

    def as_header(self, table: Table) -> Read:
        return chain(_read_lines(self.mistyped, self.maker), table.deals(self.below))

    def as_first_row(self, table: Table, is_row: Callable[[Line], bool]) -> Read:
        above = [line for line in self.above if line.fault or is_row(line)]
        return table.deals(chain(above, [self.line], self.below))

    def as_text(self) -> Read:
        return _read_below_title(chain(self.above, [self.line], self.below), self.maker)


def _read_any_layout(lines: Lines, maker: CaseMaker, is_csv: bool) -> Read:
    """Find the first line at which one of the `layouts` fits, and read the file in that layout."""
    headers = _numbered_players, _deal_column, _seat_and_cards, _player_labels, _names, _names_like_cards
    layouts = (_json, _chosen_column) if maker.column else (_json, *headers, _no_header, _a_deal_a_line)
    above: list[Line] = []
    while len(above) <= MAX_TITLE_LINES and (line := next(lines, None)):
        # A line of only `[` or `{` does not show the layout, so look further ahead.
        ahead = list(islice(lines, 1 if line.text.strip(" \t[{") else 3))
        lines, texts = chain(ahead, lines), [each.text for each in ahead] or [""]
        separator = _separator(line, texts[0], maker.column, is_csv)
        cells, next_cells = cells_of(line.text, separator), cells_of(texts[0], separator)
        headings, next_row = list(map(heading_of, cells)), next_cells + [""] * (len(cells) - len(next_cells))
        start = _Start(maker, is_csv, above, line, lines, texts, separator, cells, headings, next_row)
        try:
            for layout in () if line.fault else layouts:
                if read := layout(start):
                    return read
        except BatailleError as error:
            return iter([BadLine(line.number, error.message)])
        above.append(line)
    if maker.column and above:
        key = "files.no_column" if isinstance(maker.column, str) else "files.no_cards_in_column"
        raise BatailleError(message(key, column=repr(maker.column)))
    return _read_below_title(chain(above, lines), maker)


def _separator(line: Line, below: str, column: str | int | None, is_csv: bool) -> str:
    """Guess the separator of cells: usually a tab, or else `;` or `,`. A header prefers one also `below`."""
    text = line.text
    found = [*separators(below if line.is_title else ""), *separators(text)]
    if isinstance(column, int) and is_csv and (found or column == 1):
        return [*found, "\t"][0]
    if isinstance(column, int):
        # Outside a `.csv` file, `,` may separate cards. Choose what puts the most cards in `column`.
        rows = {each: (cells_of(text, each), cells_of(below, each)) for each in [*separators(text), " "]}
        return max(rows, key=lambda each: sum(_cards_at(row, column) for row in rows[each]))
    if column and not re.search("[,;|]", text):
        return "\t" if heading_of(column) in map(heading_of, cells_of(text, "\t")) else " "
    found = separators(text.strip("\t; "), "\t;,|") or separators(text) or ["\t"]
    return min(found, key=lambda each: each not in below and not cards_in_any_spelling(text))


def _read_lines(lines: Lines, maker: CaseMaker) -> Read:
    if maker.dealt:
        return read_decks(closing_brackets(lines), maker)
    read = read_counted if maker.counted else read_single_lines
    return read(labelled_blocks(without_results(closing_brackets(lines)), maker), maker)


def _read_below_title(lines: Lines, maker: CaseMaker) -> Read:
    lines = lines if maker.dealt or maker.counted else headed_hands(lines, maker)
    checked = (unless_in_a_field(line, maker) for line in lines)
    return _read_lines(dropwhile(lambda line: line.is_title, checked), maker)


def _json(start: _Start) -> Read | None:
    if starts_spread_json(start.line.text, start.next_texts):
        return read_spread_json(chain([start.line], start.below), start.maker)
    return start.as_text() if OBJECT.match(start.line.text) else None


def _chosen_column(start: _Start) -> Read | None:
    headings, column = start.headings, start.maker.column
    if not isinstance(column, int):
        found = [at for at, heading in enumerate(headings) if heading == heading_of(str(column))]
    elif _cards_at(start.cells, column) < 2:
        row = cells_of(start.next_texts[0], start.separator)
        fits = len(row) == len(headings) and _cards_at(row, column)
        found = [column - 1] if fits and is_title(" ".join(headings).replace("_", " ")) else []
    else:
        # An earlier line is a mistyped row, not a title, if its cell in this column is over half as long.
        def is_row(line: Line) -> bool:
            field = "".join(cells_of(line.text, start.separator)[column - 1 : column])
            return 2 * len(field) > len(start.cells[column - 1]) and not is_title(field)

        separator = "" if start.is_csv and start.separator != " " else start.separator
        return start.as_first_row(Table(start.maker, separator, (), [column - 1]), is_row)
    if len(found) > 1:
        raise BatailleError(message("files.heading_twice", name=repr(column)))
    by_seat = any(headings[at] in _ABOUT_CARDS for at in found) and not {*headings}.isdisjoint(SEAT_WORDS)
    return start.table(found, by_seat=by_seat).deals(start.below) if found else None


def _cards_at(cells: list[str], column: int) -> int:
    return sum(map(cards_in_any_spelling, re.split("[/|]", "".join(cells[column - 1 : column]))))


def _numbered_players(start: _Start) -> Read | None:
    players = enumerate(map(_PLAYER.fullmatch, start.headings))
    seats = sorted((int(player[1]), column) for column, player in players if player)
    in_order = any(all(seat == at for at, (seat, _) in enumerate(seats, first)) for first in (0, 1))
    # J1;J2 names two French players, while J2;J3 and J1|J2 are cards.
    if len(seats) < 2 or (all(map(cards_in, start.headings)) and (start.separator == "|" or not in_order)):
        return None
    if not in_order:
        raise BatailleError(message("files.header_seats"))
    return start.as_header(start.table([column for _, column in seats]))


def _deal_column(start: _Start) -> Read | None:
    # Under the lone word "deal", the lines are as in any text file.
    if start.headings == ["deal"]:
        return _read_lines(chain(start.mistyped, start.below), start.maker)
    return start.as_header(start.table([start.headings.index("deal")])) if "deal" in start.headings else None


def _seat_and_cards(start: _Start) -> Read | None:
    cards = [heading for heading in start.headings if heading in _CARD_WORDS]
    if not cards or {*start.headings}.isdisjoint(SEAT_WORDS):
        return None
    if len(cards) > 1:
        raise BatailleError(message("files.which_cards", first=cards[0], second=cards[1]))
    return start.as_header(start.table([start.headings.index(cards[0])], by_seat=True))


def _player_labels(start: _Start) -> Read | None:
    lines = chain(start.mistyped, [start.line], start.below)
    return _read_lines(lines, start.maker) if PLAYER_LABEL.search(start.line.bare) else None


def _names(start: _Start) -> Read | None:
    if not (table := _table_under_names(start)):
        return None
    names, row = table.names, [start.next_row[column] for column in table.columns]
    # A heading such as `game` shows that this line is a header, even if its names spell cards (`Ada`).
    has_heading = len(names) < sum(map(bool, start.cells)) and all(map(str.isalpha, names))
    if not (has_heading or (all(map(_is_name, names)) and not all(map(cards_in_any_spelling, names)))):
        return None
    if any(is_several(cell) and not _NUMBER.fullmatch(cell) for cell in row):
        numbers = (name for name, cell in zip(names, row, strict=True) if _NUMBER.fullmatch(cell))
        table.doubtful = {name for name in numbers if names[2:] or heading_of(name) in SEAT_WORDS}
    counts = zip(map(cards_in_any_spelling, row), names, strict=True)
    hands = [(count, name) for count, name in counts if name not in table.doubtful]
    (fewest, odd_one), (most, _) = min(hands), max(hands)
    if not fewest or (len(hands) > 2 and fewest == 1 and most > 2):
        # With a slip in its first row it is still a table, and must not be read as a hand a line.
        has_a_card = any(cards_in_any_spelling(cell) and not _is_name(cell) for cell in row)
        if not (has_a_card and start.has_columns and start.separator in start.next_texts[0]):
            return None
        if len(hands) > 2:
            raise BatailleError(message("files.unclear_column", name=repr(odd_one)))
    for name in names:
        if heading_of(name) in GAME_WORDS + _ABOUT_CARDS:
            raise BatailleError(message("files.no_player", name=repr(name)))
        if start.headings.count(heading_of(name)) > 1:
            raise BatailleError(message("files.heading_twice", name=repr(name)))
    return start.as_header(table)


def _names_like_cards(start: _Start) -> Read | None:
    """A first row such as `Ada,Jack` is a header if a whole deck stands below it. Otherwise it is cards."""
    words = list(filter(None, start.cells))
    spell = all(word.isalpha() and 1 < len(word) <= 10 and cards_in_any_spelling(word) for word in words)
    if not spell or start.maker.counted or not (table := _table_under_names(start)):
        return None
    below, tried = tee(start.below)
    start = start._replace(below=below)
    if holds_one_deck(next(table.deals(tried), None)):
        return start.as_header(table)
    read = _no_header(start) or start.as_text()
    doubt = [message("files.names_or_cards", names=", ".join(words))] if all(map(str.istitle, words)) else []
    return chain([deal if holds_one_deck(deal) else warned(deal, doubt) for deal in islice(read, 1)], read)


def _table_under_names(start: _Start) -> Table | None:
    """The table under this line, read as players' names. None if the next line is the real header."""
    headings, row = start.headings, start.next_row
    numbered = sum(bool(_PLAYER.fullmatch(heading_of(cell))) for cell in row) > 1
    if numbered or PLAYER_LABEL.search(start.next_texts[0]) or start.maker.dealt or start.separator == "|":
        return None
    named = [at for at, heading in enumerate(headings) if heading]
    # A data frame numbers its rows in a first column that has no name.
    if headings and headings[0] in ("", "#") and row[0].isdecimal():
        headings, named = ["index", *headings[1:]], [at for at in named if at]
    # A heading such as `game` or `down` is no player, unless it stands above a hand, as in `Winner,Loser`.
    hands = [at for at in named if cards_in(row[at]) > 1 and not row[at].isdecimal()]
    players = [at for at in named if at in hands or headings[at] not in _NO_PLAYERS]
    columns = players if len(players) > 1 else named
    names = [start.cells[at] for at in columns]
    is_wider = any(cell and not heading for cell, heading in zip_longest(row, headings))
    if is_wider or not 2 <= len(names) <= MAX_PLAYERS:
        return None
    return Table(start.maker, start.separator, headings, columns, names, strict=True)


def _is_name(cell: str) -> bool:
    """Whether a cell may be a player's name. `Ada` and `Jack` may, though they also spell cards."""
    is_word = not mostly_cards(cell) or (cell.istitle() and cell[2:].isalpha())
    return cell[0].isalpha() and not MARK.search(cell.rstrip(":")) and is_word


def _no_header(start: _Start) -> Read | None:
    """Read a table with no header: each cell is a hand or, with two columns, may be a single card."""
    maker, cells = start.maker, cells_of(start.line.bare, start.separator)
    filled = list(filter(None, cells))
    if maker.dealt or maker.counted or len(filled) < 2 or not start.has_columns:
        return None
    if any(map(_has_hands, filled)):
        raise BatailleError(message("files.deal_beside_cells"))
    counts = list(map(cards_in_any_spelling, filled))
    # More single cards than there are players can only be one hand.
    too_many = len(filled) > MAX_PLAYERS or maker.options.get("players") not in (None, len(filled))
    if not all(counts) or (1 in counts and max(counts) <= 2 and too_many):
        return None
    if len(filled) > 2 and 1 in counts:
        raise BatailleError(message("files.unclear_columns"))
    if filled in (["0", "1"], ["1", "2"]):
        raise BatailleError(message("files.cards_or_header", first=filled[0], second=filled[1]))

    def is_row(line: Line) -> bool:
        return not line.is_title or any(map(cards_in, cells_of(line.text, start.separator)))

    columns = [at for at, cell in enumerate(cells) if cell]
    table = Table(maker, start.separator, [""] * (columns[-1] + 1), columns, strict=True)
    return start.as_first_row(table, is_row)


def _has_hands(cell: str) -> bool:
    hands = re.split("[/|]", cell)
    is_date = re.fullmatch("[0-9]{1,4}(/[0-9]{1,4})+", cell)
    return len(hands) > 1 and not is_date and all(cards_in(hand) > 1 for hand in hands)


def _a_deal_a_line(start: _Start) -> Read | None:
    """Read the file as text if this line is already a valid deal, since no header can come after one."""
    is_plain = is_simple(start.line.bare) or start.line.bare.startswith("@")
    return start.as_text() if is_plain and isinstance(one_line(start.line, start.maker), FileDeal) else None
