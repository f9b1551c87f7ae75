"""Read deals from a table. A row holds a whole deal, or one hand, or one card of one hand or of each."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from bataille.cards.card import JOKER
from bataille.cards.state import MAX_CARDS
from bataille.cases.case import Case
from bataille.cases.lines import BadLine, FileDeal, Line, Lines, Read, deal_on, holds_one_deck, joined, warned
from bataille.cases.options import RULE_FIELDS, CaseMaker
from bataille.formats.tables import stored_names, stored_settings
from bataille.notation.forms import Split, by_label
from bataille.notation.names import folded, usual_spellings
from bataille.notation.reading import MAX_LINE
from bataille.notation.tokens import cards_in, cards_in_any_spelling, respelled, without_exponents
from bataille.words.language import message

SEAT_WORDS = "seat", "player", "joueur", "joueuse"
GAME_WORDS = "game", "partie"

_GAMES_AHEAD = 1000
_POINT_ZERO = re.compile(r"^([0-9]+)\.00?$")
_ONE_CARD_OR_TWO = re.compile("jk|d(?:10|[2-9tjqka])", re.IGNORECASE)
"""One card or two: `JK` is a joker or J K, and `D9` is a diamond or a queen (dame) and a 9."""


def separators(text: str, known: str = "\t;,") -> list[str]:
    """Those of the `known` separators that occur in the text outside quotes, in the order of `known`."""
    unquoted = "".join(text.split('"')[::2]) if '"' in text else text
    return [separator for separator in known if separator in unquoted]


def cells_of(text: str, separator: str) -> list[str]:
    """Cut a line into cells. If `separator` is "", use a tab, `;` or `,`: the first that the line has."""
    separator = separator or [*separators(text), "\t"][0]
    text = " ".join(text.split()) if separator == " " else text.replace("\r", " ")
    quoted = csv.reader([text], delimiter=separator, skipinitialspace=True) if '"' in text else None
    cells = list(map(str.strip, next(quoted) if quoted else text.split(separator)))
    # A data frame writes 13.0 for 13 in a column that has an empty cell.
    return [_POINT_ZERO.sub(r"\1", without_exponents(cell)) if "." in cell else cell for cell in cells]


def heading_of(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", folded(cell).strip(",;")).replace("donne", "deal")


@lru_cache(maxsize=256)
def is_several(cell: str) -> bool:
    return cards_in_any_spelling(cell) > 1 and not _ONE_CARD_OR_TWO.fullmatch(cell)


class _Row(NamedTuple):
    line: Line
    cells: list[str]
    """The cells that hold cards, in the order of `Table.columns`."""
    fields: dict[str, str]
    """The other cells, by their headings."""

    def under(self, headings: Sequence[str]) -> str:
        return next(filter(None, map(self.fields.get, headings)), "")

    def with_fault(self, key: str, **values: object) -> "_Row":
        return self._replace(line=self.line.with_fault(key, **values))


@dataclass
class Table:
    maker: CaseMaker
    separator: str
    headings: Sequence[str]
    """A heading for each column, perhaps blank. If the list is empty, rows may have any width."""
    columns: Sequence[int]
    """The indices of the columns that hold cards: one for each player, or a single one."""
    names: Sequence[str] = ()
    """The players' names, if the header gives them."""
    by_seat: bool = False
    """Whether a column such as `seat` says which player holds each row's cards."""
    strict: bool = False
    """Whether a filled cell under no heading is refused, since it could be a hand."""
    doubtful: set[str] = field(default_factory=set)
    """The `names` above columns of numbers that may not be cards, such as row numbers."""

    def deals(self, lines: Lines) -> Read:
        """Read a deal from each row, or from several if they go by seat or start with one card to a cell."""
        rows, ahead, most = self._rows(lines), [], 0
        for row in islice(rows, MAX_CARDS if self.columns[1:] or self.maker.dealt else 0):
            ahead.append(row)
            if not row.line.fault and (most := self._most_cards(row.cells)):
                break
        if self.by_seat or most == 1:
            return _unless_scattered(self._gathered(chain(ahead, rows)))
        return (self._deal([row], row.cells) for row in chain(ahead, rows))

    def _rows(self, lines: Lines) -> Iterator[_Row]:
        """Cut the lines into rows. A repeat of the header counts as a blank line."""
        header = [self.headings[column] for column in self.columns if self.headings]
        first_letter, is_header = "".join(header)[:1] or None, False
        for line in lines:
            # A quoted cell may hold line breaks.
            while not line.fault and self._ends_in_quotes(line.text):
                if not (more := next(lines, None)) or more.fault or len(line.text) > MAX_LINE:
                    yield _Row(line.with_fault("files.open_quote"), [""] * len(self.columns), {})
                    return
                line = line._replace(text=f"{line.text} {more.text}")
            row = self._row(line._replace(after_blank=True) if is_header else line)
            is_header = row.cells[0][:1].lower() == first_letter and [*map(heading_of, row.cells)] == header
            if not is_header:
                yield row

    def _ends_in_quotes(self, text: str) -> bool:
        if text.count('"') % 2 == 0:
            return False
        reader = csv.reader([text[:MAX_LINE], ""], delimiter=self.separator or ",", skipinitialspace=True)
        next(reader)
        return reader.line_num > 1 or len(text) > MAX_LINE

    def _row(self, line: Line) -> _Row:
        cells, width = cells_of(line.text, self.separator), len(self.headings)
        if width and self.separator != " " and any(cells[width:]):
            sizes = {"cells": len(cells), "columns": width}
            line = line.with_fault("files.wide_row", separator=repr(self.separator), **sizes)
        cells += [""] * (max(width, self.columns[0] + 1) - len(cells))
        cards = [cells[column] for column in self.columns]
        others = [(heading, cells[at]) for at, heading in enumerate(self.headings) if at not in self.columns]
        if self.strict and any(cell and not heading for heading, cell in others):
            line = line.with_fault("files.stray_column")
        return _Row(line, cards, {heading: cell for heading, cell in others if heading})

    def _most_cards(self, cells: list[str]) -> int:
        if "JK" in map(str.upper, cells) and JOKER in self.maker.typed_rules.deck_in_use.cards:
            cells = ["Joker" if cell.upper() == "JK" else cell for cell in cells]
        # A single character is one card, even one such as `x` that may stand for a plain card.
        if max(map(len, cells)) == 1:
            return 1
        return max(map(cards_in, cells if cards_in(" , ".join(cells)) else respelled(cells)))

    def _gathered(self, rows: Iterator[_Row]) -> Iterator[tuple[str, FileDeal | BadLine]]:
        """Group rows into deals, each with its `game` cell. A bad row spoils any deal that it may be in."""
        held: list[_Row] = []
        game, follows_bad_row = "", False
        for row in rows:
            is_bad = bool(row.line.fault)
            named = "" if is_bad else row.under(GAME_WORDS)
            if named and held and not game:
                held[0] = held[0].with_fault("files.no_game")
            elif held and named not in ("", game) and folded(named) != folded(game):
                yield game, self._deal_of(held)
                held, row = [], row.with_fault("files.long_block") if follows_bad_row else row
            elif held and not (game or held[-1].line.fault) and (deal := self._deal_ending_above(row, held)):
                yield game, deal
                held = []
            game, follows_bad_row = named or game, is_bad
            if len(held) < MAX_CARDS:
                held.append(row)
            elif not held[-1].line.fault:
                held.append(row.with_fault("files.many_rows", most=MAX_CARDS))
        if held:
            yield game, self._deal_of(held)

    def _deal_ending_above(self, row: _Row, held: list[_Row]) -> FileDeal | BadLine | None:
        """The deal in the `held` rows, or None if `row` goes on with it.

        A blank line or a seat's second hand ends a deal that holds a whole deck. Together they end any deal.
        """
        seats = (folded(each.under(SEAT_WORDS)) for each in held)
        second_hand = self.by_seat and is_several(row.cells[0]) and folded(row.under(SEAT_WORDS)) in seats
        if not (second_hand or row.line.after_blank):
            return None
        deal = self._deal_of(held)
        return deal if holds_one_deck(deal) or (second_hand and row.line.after_blank) else None

    def _deal_of(self, rows: list[_Row]) -> FileDeal | BadLine:
        # A mistyped row may be why the deal ran past `MAX_CARDS` rows, so report such a row first.
        if line := next((row.line for row in rows[:MAX_CARDS] if row.line.fault), None):
            return BadLine(line.number, line.fault)
        return self._deal_by_seat(rows) if self.by_seat else self._deal_by_column(rows)

    def _deal_by_seat(self, rows: list[_Row]) -> FileDeal | BadLine:
        # A row with an empty seat cell belongs to the seat above, as with a spreadsheet's merged cells.
        seat = ""
        seats = [seat := row.under(SEAT_WORDS) or seat for row in rows]
        if not seats[0]:
            return rows[0].line.bad("files.no_seat")
        hands: dict[str, list[_Row]] = {}
        for row, seat in zip(rows, usual_spellings(seats), strict=True):
            hand = hands.setdefault(seat, [])
            if hand and (is_several(hand[0].cells[0]) or is_several(row.cells[0])):
                return row.line.bad("files.second_hand", seat=repr(seat))
            hand += [row] if row.cells[0] else []
        if len(hands) < 2:
            return rows[0].line.bad("files.one_seat", seat=repr(seats[0]))
        warnings = _sort_by_position(list(hands.values()))
        texts = [" , ".join(row.cells[0] for row in hand) for hand in hands.values()]
        deal = self._deal(rows, texts, list(hands))
        lone = [repr(seat) for seat, hand in hands.items() if len(hand) == 1]
        if 0 < len(lone) < len(hands) and holds_one_deck(deal):
            warnings += [message("files.single_row", seat=seat) for seat in lone]
        return warned(deal, warnings)

    def _deal_by_column(self, rows: list[_Row]) -> FileDeal | BadLine:
        warnings = _sort_by_position([in_order := list(rows)])
        hands: list[list[str]] = [[] for _ in self.columns]
        # If every cell can be read with no suit first, `D9` is no diamond but a queen (dame) and a 9.
        as_spelled = cards_in(" , ".join(cell for row in rows for cell in row.cells))
        for above, row in enumerate(in_order):
            for seat, cell in enumerate(row.cells):
                if is_several(cell) or (as_spelled and cards_in(cell) > 1 and cell.upper() != "JK"):
                    return row.line.bad("files.several_cards", cell=repr(cell))
                if cell and len(hands[seat]) < above:
                    return row.line.bad("files.below_empty_cell", seat=seat + 1)
                hands[seat] += [cell] if cell else []
        for name, hand in zip(self.names, hands, strict=False):
            holds_seats = folded(name) in SEAT_WORDS and _counts(sorted(set(hand)))
            if holds_seats or (len(self.names) > 2 and _counts(hand)):
                self.doubtful.add(name)
        return warned(self._deal(rows, [" , ".join(hand) for hand in hands], seats=[]), warnings)

    def _deal(self, rows: list[_Row], hands: list[str], seats: list[str] | None = None) -> FileDeal | BadLine:
        """`seats` has the label of each hand, or is [] if they have none, or None if one row is the deal."""
        line = joined([row.line for row in rows])
        fields = _agreed_fields(rows) if rows[1:] else rows[0].fields
        names = [name for name in self.names if name not in self.doubtful]
        if self.doubtful:
            hands = [hand for name, hand in zip(self.names, hands, strict=True) if name in names]
        while seats is None and len(hands) > 2 and not hands[-1]:
            hands = hands[:-1]
        if hands == [""] and self.maker.column:
            return line.bad("files.empty_column", column=repr(self.maker.column))
        fields = fields | stored_names(fields) | ({"names": names[: len(hands)]} if names else {})

        def read() -> Case:
            text = " / ".join(hands) if seats is None else Split(hands)
            deal = by_label(seats, hands) if seats else text
            return self.maker.stored_case(deal, stored_settings(fields, self.separator), fields)

        deal = deal_on(line, read, fields) if names[1:] or not self.doubtful else None
        if not deal or (self.doubtful and isinstance(deal, FileDeal) and not holds_one_deck(deal)):
            return line.bad("files.unclear_column", name=repr(min(self.doubtful, key=self.names.index)))
        return deal


def _agreed_fields(rows: list[_Row]) -> dict[str, Any]:
    """The fields on which a deal's rows agree. A rule's differing values are kept too, joined by `/`."""
    cells = {name: sorted({row.fields.get(name, "") for row in rows} - {""}) for name in rows[0].fields}
    return {name: "/".join(each) for name, each in cells.items() if len(each) < 2 or name in RULE_FIELDS}


def _counts(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2... or 1, 2, 3..."""
    numbers = list(map(str, range(len(cells) + 1)))
    return len(cells) > 1 and cells in (numbers[:-1], numbers[1:])


def _sort_by_position(hands: list[list[_Row]]) -> list[str]:
    """Sort each hand's rows by `position`, if all have distinct ones. Return a warning if only most do."""
    places = [{row.fields.get("position", "") for row in hand} for hand in hands]
    distinct = sum(place.isdecimal() and len(place) < 10 for hand in places for place in hand)
    if distinct < (rows := sum(map(len, hands))):
        return [message("files.unsorted")] if 2 * distinct > rows > 2 * len(hands) else []
    for hand in hands:
        hand.sort(key=lambda row: int(row.fields["position"]))
    return []


def _unless_scattered(deals: Iterator[tuple[str, FileDeal | BadLine]]) -> Read:
    """Refuse a game whose rows are not all together, as in a `game` column that reads 1, 1, 2, 1.

    A deal that is not one whole deck is held back, in case more of its rows come later.
    """
    waiting: deque[tuple[str, FileDeal | BadLine]] = deque()
    parts, refused = set[str](), set[str]()
    for game, deal in deals:
        if (key := folded(game)) not in parts:
            is_part = key and not holds_one_deck(deal)
            parts.update([key] if is_part else [])
            waiting.append((key if is_part else "", deal))
        elif key not in refused:
            refused.add(key)
            waiting = deque(each for each in waiting if each[0] != key)
            waiting.append(("", BadLine(deal.line, message("files.game_comes_back", game=repr(game)))))
        while waiting and (len(waiting) > _GAMES_AHEAD or not waiting[0][0]):
            yield waiting.popleft()[1]
    yield from (deal for _, deal in waiting)
