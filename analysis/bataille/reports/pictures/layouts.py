"""Cards laid out to show a position, a mesh, or who meets whom."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from bataille.cards.state import State
from bataille.reports.pictures.cards import CARD_HEIGHT, CARD_WIDTH
from bataille.reports.pictures.sheet import GAP, SHEET_WIDTH, Sheet
from bataille.theory.meetings import Meetings
from bataille.theory.pieces import Pass

PIECE_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_FELT = "#1f6145"
_MESH_COLUMNS = 10
_SMALL = 0.8
"""The scale of a card in a mesh or a circle."""


def draw_position(sheet: Sheet, state: State, has_leader: bool) -> None:
    for seat in state.holders:
        hand, key = state.hands[seat], "hand_leads" if has_leader and seat == state.leader else "hand"
        sheet.heading(seat, sheet.words.say(f"reason.{key}", name=sheet.players[seat].name, cards=len(hand)))
        # Few rows to a hand, so that many hands still fit on a printed page.
        sheet.spread(hand, 2 if len(state.holders) == 2 and len(hand) > 16 else 1)


def draw_pieces(sheet: Sheet, first: Pass) -> None:
    """The long hand with a row for each piece, and then the short one."""
    say, owner = sheet.words.say, first.start.leader
    for number, piece in enumerate(first.pieces):
        letter = PIECE_LETTERS[number % len(PIECE_LETTERS)]
        is_last = number == len(first.pieces) - 1
        sheet.heading(
            owner, say("reason.last_piece" if is_last else "reason.piece", letter=letter, cards=len(piece))
        )
        sheet.spread(piece + first.start.hands[owner][-1:] if is_last else piece)
    (other,) = set(first.start.holders) - {owner}
    sheet.heading(other, say("reason.hand", name=sheet.players[other].name, cards=2))
    sheet.spread(first.start.hands[other])


def draw_mesh(sheet: Sheet, state: State, strong_top: int) -> None:
    """One hand above the other, with the strong places dark: a mesh looks like a chessboard."""
    width, height, left = 56, 76, 34
    for first in range(0, max(state.sizes), _MESH_COLUMNS):
        for seat in state.holders:
            if cards := state.hands[seat][first : first + _MESH_COLUMNS]:
                sheet.seat_badge(left / 2, sheet.y + height / 2, seat)
                for column, card in enumerate(cards):
                    is_strong = ((first + column) % 2 == 0) == (seat == strong_top)
                    x = left + column * width
                    sheet.box(x, sheet.y, width, height, _FELT if is_strong else "#fff", "#bbb")
                    sheet.card(x + 5.5, sheet.y + 6.5, card, 0.75)
                sheet.y += height
        sheet.y += 2 * GAP


def draw_circles(sheet: Sheet, state: State, meetings: Meetings, keepers: Mapping[int, int]) -> None:
    """A box for each circle of cards, with those that win above those that lose. Boxes fill the lines."""
    say = sheet.words.say
    boxes = [
        [(say(f"reason.tier_{name}"), places) for name, places in circle._asdict().items() if places]
        for circle in meetings.circles
    ]
    boxes += [[(say("reason.tier_face_down"), meetings.face_down)]] * bool(meetings.face_down)
    card_width, row_height, label_height = CARD_WIDTH * _SMALL, CARD_HEIGHT * _SMALL + 5, 22
    step, x, line_height = card_width - 4, float(GAP), 0.0
    a_row = int((SHEET_WIDTH - 4 * GAP) // step)
    for tiers in boxes:
        width = max(min(max(len(places) for _, places in tiers), a_row), 2) * step + 2 * GAP + 4
        height = sum(label_height + ceil(len(places) / a_row) * row_height for _, places in tiers) + GAP
        if x + width > SHEET_WIDTH:
            x, sheet.y, line_height = GAP, sheet.y + line_height + GAP, 0
        sheet.box(x, sheet.y, width, height)
        y = sheet.y
        for label, places in tiers:
            sheet.text(x + GAP, y + label_height - 4, label, 16)
            y += label_height
            for row in _rows(places, a_row):
                for column, place in enumerate(row):
                    left = x + GAP + column * step
                    sheet.card(left, y, state.cards[place], _SMALL)
                    if place in keepers:
                        sheet.seat_badge(left + 11, y + row_height - 17, keepers[place])
                    if place in meetings.tying:
                        sheet.badge(left + 32, y + 12, "=")
                y += row_height
        x, line_height = x + width + GAP, max(line_height, height)
    sheet.y += line_height


def _rows(places: Sequence[int], a_row: int) -> Iterable[Sequence[int]]:
    return (places[first : first + a_row] for first in range(0, len(places), a_row))
