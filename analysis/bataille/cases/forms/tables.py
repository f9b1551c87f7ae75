"""The rows of a table. A row is a whole deal, or else rows are gathered until their deal ends."""

import re
from collections.abc import Iterator
from itertools import chain

from bataille.cards.card import JOKER
from bataille.cards.state import MAX_CARDS
from bataille.cases.case_maker import RULE_FIELDS, CaseMaker
from bataille.cases.forms.found import FileDeal, Lines, Read, holds_one_deck, line_at_fault
from bataille.cases.forms.headers import Header, Row
from bataille.cases.lines import BadLine
from bataille.errors import BatailleError
from bataille.formats.tables import stored_names, stored_settings
from bataille.notation.forms import Split, by_label
from bataille.notation.labels import Labelled
from bataille.notation.tokens import cards_in, cards_in_any_spelling, respelled
from bataille.words.language import message

_ONE_CARD_OR_TWO = re.compile("jk|d(?:10|[2-9tjqka])", re.IGNORECASE)
"""Such a cell may be one joker or one diamond, depending on the rest of the deal."""


def read_table(lines: Lines, header: Header, maker: CaseMaker) -> Read:
    """The header, or else the first row of cards, tells whether a row is a whole deal."""
    rows = header.rows(lines)
    if header.by_seat:
        yield from _gathered(rows, header, maker)
        return
    undecided = len(header.cards) > 1 or bool(maker.dealt)
    unread: list[BadLine] = []
    for row in rows:
        if undecided and isinstance(row, Row) and (most := _most_cards(row.cells, maker)):
            if most == 1:
                yield from _gathered(chain(unread, [row], rows), header, maker)
                return
            yield from unread
            undecided, unread = False, []
        item = row if isinstance(row, BadLine) else _whole_deal(row, header, maker)
        if undecided and isinstance(item, BadLine) and len(unread) < MAX_CARDS:
            unread.append(item)
        else:
            yield from (*unread, item)
            undecided, unread = undecided and not unread, []
    yield from unread


def _most_cards(cells: list[str], maker: CaseMaker) -> int:
    if "JK" in map(str.upper, cells) and JOKER in maker.typed_rules.deck_in_use.cards:
        cells = ["Joker" if cell.upper() == "JK" else cell for cell in cells]
    # One sign is one card, even a sign for plain cards that only the whole deal explains.
    if max(map(len, cells)) == 1:
        return 1
    return max(map(cards_in, cells if cards_in(" , ".join(cells)) else respelled(cells)))


def _whole_deal(row: Row, header: Header, maker: CaseMaker) -> FileDeal | BadLine:
    hands = list(row.cells)
    while len(hands) > 2 and not hands[-1]:
        hands.pop()
    if hands == [""] and maker.column:
        return BadLine(row.line.number, message("files.empty_column", column=repr(maker.column)))
    fields = row.fields | stored_names(row.fields)
    if header.players:
        fields["names"] = list(header.players[: len(hands)])
    try:
        case = maker.stored_case(" / ".join(hands), stored_settings(row.fields, header.delimiter), fields)
    except BatailleError as error:
        return BadLine(row.line.number, error.message)
    return FileDeal(row.line.number, case, fields)


def _gathered(rows: Iterator[Row | BadLine], header: Header, maker: CaseMaker) -> Read:
    """Read a table whose rows are parts of deals. A bad row spoils each deal that it may belong to."""
    held: list[Row] = []
    game, spoilt, follows_bad_row = "", False, False
    for row in rows:
        if isinstance(row, BadLine):
            if not spoilt:
                yield row
            spoilt = follows_bad_row = True
            continue
        if row.game not in ("", game):
            # Rows above the first game's name may belong to that game, or to one of their own.
            unnamed = bool(held) and not game
            if unnamed:
                yield BadLine(held[0].line.number, message("files.no_game"))
            elif held and not spoilt:
                yield _deal_of(held, header, maker)
            if follows_bad_row and held:
                yield BadLine(row.line.number, message("files.long_block"))
            held, game, spoilt = [], row.game, follows_bad_row or unnamed
        elif held and not (game or spoilt) and (deal := _deal_ending_above(row, held, header, maker)):
            yield deal
            held = []
        follows_bad_row = False
        if len(held) < MAX_CARDS:
            held.append(row)
        elif not spoilt:
            # A slip in an early row may be why no deal has ended.
            deal = _deal_of(held[: MAX_CARDS // len(header.cards)], header, maker)
            yield (
                deal
                if isinstance(deal, BadLine)
                else BadLine(row.line.number, message("files.many_rows", most=MAX_CARDS))
            )
            spoilt = True
    if held and not spoilt:
        yield _deal_of(held, header, maker)


def _deal_ending_above(
    row: Row, held: list[Row], header: Header, maker: CaseMaker
) -> FileDeal | BadLine | None:
    """An empty row ends a deal of one deck, and so does a seat's second hand. Both together end any deal."""
    second_hand = header.by_seat and _is_several(row.cells[0]) and any(row.seat == each.seat for each in held)
    if not (second_hand or row.line.after_blank):
        return None
    deal = _deal_of(held, header, maker)
    return deal if holds_one_deck(deal) or (second_hand and row.line.after_blank) else None


def _deal_of(rows: list[Row], header: Header, maker: CaseMaker) -> FileDeal | BadLine:
    split = _hands_by_seat(rows) if header.by_seat else _hands_by_column(rows, header)
    if isinstance(split, BadLine):
        return split
    # A column tells of the deal if its filled cells agree. A rule's cells are all kept, to be warned of.
    values = {
        name: list(dict.fromkeys(filter(None, (row.fields[name] for row in rows)))) for name in rows[0].fields
    }
    agreed = {
        name: "/".join(cells[:3]) for name, cells in values.items() if len(cells) < 2 or name in RULE_FIELDS
    }
    fields = agreed | stored_names(agreed)
    try:
        case = maker.stored_case(split, stored_settings(agreed, header.delimiter), fields)
    except BatailleError as error:
        return line_at_fault([row.line for row in rows], error)
    return FileDeal(rows[0].line.number, case, fields)


def _hands_by_seat(rows: list[Row]) -> Split | BadLine:
    """A row with no seat goes on from the row above, as under a merged cell."""
    hands: dict[str, list[str]] = {}
    labels: dict[str, str] = {}
    seat = ""
    for row in rows:
        if not (seat := row.seat or seat):
            return BadLine(row.line.number, message("files.no_seat"))
        hand = hands.setdefault(labels.setdefault(seat.casefold(), seat), [])
        if hand and any(map(_is_several, (hand[0], row.cells[0]))):
            return BadLine(row.line.number, message("files.second_hand", seat=repr(seat)))
        hand += filter(None, row.cells)
    if len(hands) < 2:
        return BadLine(rows[0].line.number, message("files.one_seat", seat=repr(seat)))
    try:
        return by_label([Labelled(label, " , ".join(hand)) for label, hand in hands.items()])
    except BatailleError as error:
        return BadLine(rows[0].line.number, error.message)


def _hands_by_column(rows: list[Row], header: Header) -> Split | BadLine:
    hands: list[list[str]] = [[] for _ in header.cards]
    # If the cards can be read as they are spelled, `D9` is no diamond but two cards.
    as_spelled = cards_in(" , ".join(cell for row in rows for cell in row.cells))
    for above, row in enumerate(rows):
        for seat, cell in enumerate(row.cells):
            if _is_several(cell) or (as_spelled and cards_in(cell) > 1 and cell.upper() != "JK"):
                return BadLine(row.line.number, message("files.several_cards", cell=repr(cell)))
            if cell and len(hands[seat]) < above:
                return BadLine(row.line.number, message("files.below_empty_cell", seat=seat + 1))
            hands[seat] += [cell] if cell else []
    if len(header.players) > 2 and any(map(_numbers_the_rows, hands)):
        return BadLine(rows[0].line.number, message("files.unclear_columns"))
    return Split([" , ".join(hand) for hand in hands], names=header.players)


def _is_several(cell: str) -> bool:
    return cards_in_any_spelling(cell) > 1 and not _ONE_CARD_OR_TWO.fullmatch(cell)


def _numbers_the_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and any(
        cells == [str(first + row) for row in range(len(cells))] for first in (0, 1)
    )
