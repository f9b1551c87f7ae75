"""A cycle as a ring of its positions: card by card if it is short, and otherwise as the spokes of a wheel."""

from cmath import rect
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from math import ceil, pi, tau

from bataille.cards.state import State
from bataille.reports.pictures.cards import CARD_HEIGHT, CARD_WIDTH, INK
from bataille.reports.pictures.figures import SEAT_COLOURS
from bataille.reports.pictures.sheet import GAP, SHEET_WIDTH, Sheet

MOST_SPOKES = 160
_MOST_HANDS, _LONGEST_HAND = 24, 12
"""A ring of real cards has room for this many hands in all, of this many cards each."""
_HUB, _RIM = 88, 240
_CENTRE = complex(SHEET_WIDTH / 2, 292)


def fits_in_cards(period: int, holders: int, longest_hand: int) -> bool:
    return period > 1 and period * holders <= _MOST_HANDS and longest_hand <= _LONGEST_HAND


def draw_ring(sheet: Sheet, positions: Mapping[int, State], has_leader: bool) -> None:
    """The positions after those turns, clockwise from the top left: down one column and up the other."""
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
        # An arrow keeps to the left of its line, so that two positions get two arrows.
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
