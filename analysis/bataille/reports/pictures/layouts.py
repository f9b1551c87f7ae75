"""Cards laid out to show a position, a mesh, some laps, or which cards meet."""

from collections.abc import Container, Iterable, Mapping, Sequence
from math import ceil

from bataille.cards.state import State
from bataille.games.war import WarContest
from bataille.reports.pictures.cards import CARD_HEIGHT, CARD_WIDTH
from bataille.reports.pictures.sheet import GAP, SHEET_WIDTH, Sheet
from bataille.theory.cycles import marks
from bataille.theory.meetings import Meetings
from bataille.theory.pieces import Pass

PIECE_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_FELT = "#1f6145"
COLUMNS = 10
"""Cards to a line."""
_SQUARE_WIDTH, _SQUARE_HEIGHT, _MARGIN = 56, 76, 34
_NARROWEST_BOX = 138
"""Wide enough for the labels in any font."""
_SMALL = 0.8
"""The scale of a card in a group."""


def draw_position(sheet: Sheet, state: State, has_leader: bool) -> None:
    for seat in state.holders:
        hand, key = state.hands[seat], "hand_leads" if has_leader and seat == state.leader else "hand"
        sheet.heading(seat, sheet.words.say(f"reason.{key}", name=sheet.players[seat].name, cards=len(hand)))
        sheet.point_to_top()
        # A hand takes few rows, so that many hands still fit on a printed page.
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
    for first in range(0, max(state.sizes), COLUMNS):
        for seat in state.holders:
            if cards := state.hands[seat][first : first + COLUMNS]:
                sheet.seat_badge(_MARGIN / 2, sheet.y + _SQUARE_HEIGHT / 2, seat)
                for column, card in enumerate(cards):
                    is_strong = ((first + column) % 2 == 0) == (seat == strong_top)
                    _square(sheet, _MARGIN + column * _SQUARE_WIDTH, sheet.y, card, is_strong)
                sheet.y += _SQUARE_HEIGHT
        sheet.y += 2 * GAP


def draw_laps(sheet: Sheet, start: State, laps: Sequence[Sequence[WarContest]], safe: Container[int]) -> None:
    """A column for each round of the `Marked` turns from `start`, with the winning card on a dark square."""
    seats, x = start.holders, float(_MARGIN)
    line_height = 50 + len(seats) * _SQUARE_HEIGHT + GAP
    for number, lap in enumerate(laps, 1):
        columns = [
            ("+" if depth else str(turn), fought.face_up, winners)
            for turn, contest in enumerate(lap, 1)
            for depth, (fought, winners) in enumerate(zip(contest.rounds, contest.winners, strict=True))
        ]
        for first in range(0, len(columns), COLUMNS):
            line = columns[first : first + COLUMNS]
            if x > _MARGIN and (len(columns) > COLUMNS or x + len(line) * _SQUARE_WIDTH > SHEET_WIDTH):
                x, sheet.y = _MARGIN, sheet.y + line_height
            tops = {seat: sheet.y + 50 + row * _SQUARE_HEIGHT for row, seat in enumerate(seats)}
            if x == _MARGIN:
                for seat, top in tops.items():
                    sheet.seat_badge(_MARGIN / 2, top + _SQUARE_HEIGHT / 2, seat)
            if not first:
                sheet.text(x, sheet.y + 20, sheet.words.say("reason.lap_number", number=number), 22)
            for label, face_up, winners in line:
                sheet.text(x + _SQUARE_WIDTH / 2, sheet.y + 44, label, anchor="middle")
                for seat, card in zip(face_up, marks(face_up.values()), strict=True):
                    _square(sheet, x, tops[seat], start.cards[card.place], winners == [seat])
                    if card.place in safe:
                        sheet.star(x + 35, tops[seat] + 51)
                x += _SQUARE_WIDTH
            x += 3 * GAP
    sheet.y += line_height - GAP


def _square(sheet: Sheet, x: float, y: float, card: int, is_dark: bool) -> None:
    sheet.box(x, y, _SQUARE_WIDTH, _SQUARE_HEIGHT, _FELT if is_dark else "#fff", "#bbb")
    sheet.card(x + 5.5, y + 6.5, card, 0.75)


def draw_groups(sheet: Sheet, state: State, meetings: Meetings, safe: Mapping[int, int]) -> None:
    """A box for each group of cards, with those that win above those that lose. Boxes fill the lines."""
    say = sheet.words.say
    boxes = [
        [(say(f"reason.tier_{name}"), places) for name, places in group._asdict().items() if places]
        for group in meetings.groups
    ]
    if meetings.face_down:
        boxes.append([(say("reason.tier_face_down"), meetings.face_down)])
    card_width, row_height, label_height = CARD_WIDTH * _SMALL, CARD_HEIGHT * _SMALL + 5, 26
    step, x, line_height = card_width + 2, float(GAP), 0.0
    a_row = int((SHEET_WIDTH - 4 * GAP) // step)
    for tiers in boxes:
        width = max(min(max(len(places) for _, places in tiers), a_row) * step + 2 * GAP, _NARROWEST_BOX)
        height = sum(label_height + ceil(len(places) / a_row) * row_height for _, places in tiers) + GAP
        if x + width > SHEET_WIDTH:
            x, sheet.y, line_height = GAP, sheet.y + line_height + GAP, 0
        sheet.box(x, sheet.y, width, height)
        y = sheet.y
        for label, places in tiers:
            sheet.text(x + GAP, y + label_height - 6, label)
            y += label_height
            for row in _rows(places, a_row):
                for column, place in enumerate(row):
                    left = x + GAP + column * step
                    sheet.card(left, y, state.cards[place], _SMALL)
                    if place in safe:
                        sheet.seat_badge(left + 13, y + row_height - 18, safe[place])
                    if place in meetings.tying:
                        sheet.badge(left + 32, y + 32, "=")
                y += row_height
        x, line_height = x + width + GAP, max(line_height, height)
    sheet.y += line_height


def _rows(places: Sequence[int], a_row: int) -> Iterable[Sequence[int]]:
    return (places[first : first + a_row] for first in range(0, len(places), a_row))
