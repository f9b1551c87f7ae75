"""Cards laid out to show a deal, a mesh, some laps, which cards meet, or a whole cycle."""

from cmath import rect
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from math import ceil, pi, tau
from string import ascii_uppercase

from bataille.cards.card import JOKER, PLAIN, face_of
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.games.rules import WarRules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.games.war import WarContest
from bataille.notation.spelling import is_numeric
from bataille.telling.cycles import Meetings, Pass, marks
from bataille.telling.pictures.cards import (
    CARD_HEIGHT,
    CARD_WIDTH,
    GAP,
    INK,
    SHEET_WIDTH,
    Picture,
    Sheet,
    in_rows,
    with_suits,
)
from bataille.telling.pictures.figures import SEAT_COLOURS
from bataille.words.language import Language

_FELT = "#1f6145"
COLUMNS = 10
"""Cards to a line."""
_SQUARE_WIDTH, _SQUARE_HEIGHT, _MARGIN = 56, 76, 34
_NARROWEST_BOX = 138
"""Wide enough for the labels in any font."""
_SMALL = 0.8
"""The scale of a card in a group."""
MOST_SPOKES = 160
_MOST_HANDS, _LONGEST_HAND = 24, 12
"""`draw_ring` has room for this many hands in all, of this many cards each."""
_HUB, _RIM = 88, 240
_CENTRE = complex(SHEET_WIDTH / 2, 292)


def draw_position(sheet: Sheet, state: State, has_leader: bool) -> None:
    for seat in state.holders:
        hand, key = state.hands[seat], "hand_leads" if has_leader and seat == state.leader else "hand"
        sheet.heading(seat, sheet.words.say(f"reason.{key}", name=sheet.players[seat].name, cards=len(hand)))
        sheet.point_to_top()
        # A hand takes few rows, so that many hands still fit on a printed page.
        sheet.spread(hand, 2 if len(state.holders) == 2 and len(hand) > 16 else 1)


def piece_letter(number: int) -> str:
    return ascii_uppercase[number % len(ascii_uppercase)]


def draw_pieces(sheet: Sheet, first: Pass) -> None:
    """Draw the long hand with a row for each piece (see `Pass`), and then the two-card hand."""
    say, owner, other = sheet.words.say, first.start.leader, first.other
    for number, piece in enumerate(first.pieces):
        is_last = number == len(first.pieces) - 1
        key = "reason.last_piece" if is_last else "reason.piece"
        sheet.heading(owner, say(key, letter=piece_letter(number), cards=len(piece)))
        sheet.spread(piece + first.start.hands[owner][-1:] if is_last else piece)
    sheet.heading(other, say("reason.hand", name=sheet.players[other].name, cards=2))
    sheet.spread(first.start.hands[other])


def draw_mesh(sheet: Sheet, state: State, strong_top: int) -> None:
    """Draw the hands with their strong places dark. The seat `strong_top` has a strong place on top."""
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
    """Draw a column for each round of each lap. Winners are on dark squares, and `safe` cards get a star."""
    seats, x = start.holders, float(_MARGIN)
    line_height = 50 + len(seats) * _SQUARE_HEIGHT + GAP
    for number, lap in enumerate(laps, 1):
        columns = [
            ("+" if depth else str(turn), fought.face_up, winners)
            for turn, contest in enumerate(lap, 1)
            for depth, (fought, winners) in enumerate(zip(contest.rounds, contest.winners, strict=True))
        ]
        for lines_before, line in enumerate(in_rows(columns, COLUMNS)):
            if x > _MARGIN and (len(columns) > COLUMNS or x + len(line) * _SQUARE_WIDTH > SHEET_WIDTH):
                x, sheet.y = _MARGIN, sheet.y + line_height
            tops = {seat: sheet.y + 50 + row * _SQUARE_HEIGHT for row, seat in enumerate(seats)}
            if x == _MARGIN:
                for seat, top in tops.items():
                    sheet.seat_badge(_MARGIN / 2, top + _SQUARE_HEIGHT / 2, seat)
            if not lines_before:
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
    """Draw a box for each group of cards that meet, winners on top. `safe` cards show their owner's seat."""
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
            for row in in_rows(places, a_row):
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


def fits_in_cards(period: int, holders: int, longest_hand: int) -> bool:
    return period > 1 and period * holders <= _MOST_HANDS and longest_hand <= _LONGEST_HAND


def draw_ring(sheet: Sheet, positions: Mapping[int, State], has_leader: bool) -> None:
    """Draw the positions, keyed by turn, clockwise from the top left: down one column and up the other."""
    seats = sorted({seat for state in positions.values() for seat in state.holders})
    longest = max(max(state.sizes) for state in positions.values())
    scale, width, between = 0.72, 270, 44
    row_height, card_width = CARD_HEIGHT * scale + 5, CARD_WIDTH * scale
    step = min(card_width + 3, (width - 44 - card_width) / max(longest - 1, 1))
    height, rows = 32 + len(seats) * row_height, ceil(len(positions) / 2)
    cells = [(0, 0), *((1, row) for row in range(len(positions) // 2))]
    cells += [(0, row) for row in range(rows - 1, 0, -1)]
    corners = [complex(GAP + column * (width + between), GAP + row * (height + 30)) for column, row in cells]
    for (turn, state), corner in zip(positions.items(), corners, strict=True):
        x, y = corner.real, corner.imag
        sheet.box(x, y, width, height)
        sheet.text(x + GAP, y + 21, sheet.words.say("reason.after" if turn else "reason.dealt", turn=turn))
        for line, seat in enumerate(seats):
            top = y + 29 + line * row_height
            sheet.seat_badge(x + 18, top + 20, seat)
            if has_leader and seat == state.leader:
                sheet.add(f'<path d="M{x + 11:.0f} {top + 37:.0f}v16l16-8z"/>')
            for column, card in enumerate(state.hands[seat]):
                sheet.card(x + 36 + column * step, top, card, scale)
    for before, after in pairwise([*corners, corners[0]]):
        middle, way = (before + after + complex(width, height)) / 2, after - before
        heading = way / abs(way)
        # Shift each arrow to its left, so that the two arrows of a two-position cycle do not overlap.
        _arrow(sheet, middle - 16j * heading, heading)
    sheet.y = GAP + rows * (height + 30) - 30


def draw_wheel(
    sheet: Sheet, positions: Mapping[int, State], period: int, courts: Container[int], arcs: Mapping[int, str]
) -> None:
    """A spoke for each position, with the cards from the hub outwards, hand after hand.

    `arcs` has the turn at which each labelled stretch of the rim starts.
    """
    first = min(positions)

    def at(turn: float, radius: float) -> complex:
        return _CENTRE + rect(radius, tau * (turn - first) / period - pi / 2)

    thickness = min(0.85 * tau * _HUB / len(positions), 24)
    for turn, state in positions.items():
        turned = f"translate({_xy(_CENTRE)})rotate({360 * (turn - first) / period:.1f})"
        sheet.add(f'<g transform="{turned}" stroke-width="{thickness:.1f}">{_spoke(state, courts)}</g>')
    starts = [*arcs, min(arcs) + period] if arcs else []
    for start, stop in pairwise(starts):
        tail, tip = at(start, _RIM + 12), at(stop - 0.6, _RIM + 12)
        sweep = f"A{_RIM + 12} {_RIM + 12} 0 {int(stop - start - 0.6 > period / 2)} 1"
        sheet.add(f'<path d="M{_xy(tail)}{sweep} {_xy(tip)}" fill="none" stroke="{INK}" stroke-width="3"/>')
        middle = at((start + stop - 0.6) / 2, _RIM + 12)
        sheet.badge(middle.real, middle.imag, arcs[start])
    for turn in _spaced(list(arcs or positions), period):
        label = at(turn, _RIM + 35)
        sheet.text(
            label.real, label.imag + 6, sheet.words.number(first + (turn - first) % period), anchor="middle"
        )
    sheet.text(_CENTRE.real, _CENTRE.imag + 8, sheet.words.say("reason.turns", turns=period), 22, "middle")
    for quarter in (0, 0.5):
        spot = at(first + quarter * period, _HUB - 26)
        _arrow(sheet, spot, 1j * (spot - _CENTRE) / abs(spot - _CENTRE))
    sheet.y = 2 * _CENTRE.imag
    for seat in sorted({seat for state in positions.values() for seat in state.holders}):
        sheet.add(f'<path d="M{GAP} {sheet.y + 12:.0f}h40" stroke-width="14" {_tint(seat)}/>')
        sheet.text(GAP + 50, sheet.y + 19, sheet.players[seat].name)
        sheet.y += 26


def _spoke(state: State, courts: Container[int]) -> str:
    """One position as an upright spoke. Hands are one card apart, and each court card is a dark bar."""
    cell = (_RIM - _HUB) / (len(state.cards) + len(state.hands) - 1)
    radius, hands, bars = float(_HUB), "", ""
    for seat, hand in enumerate(state.hands):
        hands += f'<path d="M0-{radius:.1f}v-{len(hand) * cell:.1f}" {_tint(seat)}/>'
        places = (place for place, card in enumerate(hand) if card in courts)
        bars += "".join(f"M0-{radius + (place + 0.2) * cell:.1f}v-{0.6 * cell:.1f}" for place in places)
        radius += (len(hand) + 1) * cell
    return f'{hands}<path d="{bars}" stroke="{INK}"/>'


def _tint(seat: int) -> str:
    """Seats are pale and strong by turns, so that neighbours differ in black and white too."""
    return f'stroke="{SEAT_COLOURS[seat]}" opacity="{(0.25, 0.75)[seat % 2]}"'


def _spaced(turns: Sequence[int], period: int) -> list[int]:
    """The turns that are far enough apart to have a label on the rim."""
    spaced = [turns[0]]
    for turn in turns:
        if min(turn - spaced[-1], turns[0] + period - turn) >= period / 13:
            spaced.append(turn)
    return spaced


def _arrow(sheet: Sheet, middle: complex, heading: complex) -> None:
    outline = [-12 - 2j, -2j, -8j, 13, 8j, 2j, -12 + 2j]
    sheet.add(f'<path d="M{" ".join(_xy(middle + heading * corner) for corner in outline)}z"/>')


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def layout_of(case: Case, words: Language) -> Picture:
    """The hands as they are dealt, with a caption that says how to lay them out at home."""
    suited = with_suits(case)
    draw_position(sheet := Sheet(suited, words), suited.deal, case.rules.has_leader)
    faces = [face_of(card) for card in case.deal.cards]
    ranks = tuple({*faces} - {PLAIN, JOKER})
    if not is_numeric(ranks):
        cards = "pick_cards"
    else:
        # A real pack's 13 ranks can stand in for numbered cards only if nothing but their order matters.
        rules = case.rules
        only_order = isinstance(rules, WarRules) and not rules.upset and GENERAL_KERNEL.applies(rules)
        cards = "numbered_cards" if only_order and len(ranks) <= 13 else "write_slips"
    caption = [words.say(f"page.{cards}"), words.say("page.lay_out")]
    if case.rules.plain_alike and PLAIN in faces:
        caption.append(words.say("page.blank_cards"))
    return sheet.picture("deal", caption)
