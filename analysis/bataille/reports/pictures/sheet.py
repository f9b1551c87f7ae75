"""A sheet of SVG on which cards are laid out, from the top down. It is narrow enough for a telephone."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple
from xml.sax.saxutils import escape

from bataille.cases.case import Case
from bataille.reports.commentary.replay import card_namer
from bataille.reports.pictures.cards import CARD_HEIGHT, CARD_WIDTH, FONT, INDEX_WIDTH, INK, SHAPES, card_face
from bataille.reports.pictures.figures import SEAT_COLOURS
from bataille.words.language import Language

SHEET_WIDTH = 600
GAP = 8


class Picture(NamedTuple):
    name: str
    """The file name, with its extension."""
    caption: str
    content: bytes


class Sheet:
    def __init__(self, case: Case, words: Language) -> None:
        self.words, self.players = words, words.players(case.rules.seats, case.names)
        self.y: float = GAP
        """How far down the sheet is filled."""
        self._name: Callable[[int], str] = card_namer(case)
        self._parts: list[str] = []

    def add(self, markup: str) -> None:
        self._parts.append(markup)

    def text(self, x: float, y: float, text: str, size: int = 20, anchor: str = "start") -> None:
        """Sizes under 20 are too small on a phone."""
        self.add(
            f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" text-anchor="{anchor}" fill="{INK}">'
            f"{escape(text)}</text>"
        )

    def box(
        self, x: float, y: float, width: float, height: float, fill: str = "#f1f1ec", line: str = "#777"
    ) -> None:
        self.add(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" rx="7" fill="{fill}" '
            f'stroke="{line}"/>'
        )

    def badge(self, x: float, y: float, label: str, ring: str = INK) -> None:
        self.add(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="12" fill="#fff" stroke="{ring}" stroke-width="3"/>')
        self.text(x, y + 7, label, anchor="middle")

    def seat_badge(self, x: float, y: float, seat: int) -> None:
        self.badge(x, y, str(seat + 1), SEAT_COLOURS[seat])

    def star(self, x: float, y: float) -> None:
        style = f'fill="#f2c94c" stroke="{INK}"'
        self.add(f'<use href="#card_star" transform="translate({x:.0f} {y:.0f})scale(1.5)" {style}/>')

    def card(self, x: float, y: float, card: int, scale: float = 1) -> None:
        resized = "" if scale == 1 else f"scale({scale})"
        face = card_face(self._name(card), self.words)
        self.add(f'<g transform="translate({x:.0f} {y:.0f}){resized}">{face}</g>')

    def heading(self, seat: int, text: str) -> None:
        self.seat_badge(GAP + 11, self.y + 14, seat)
        self.text(GAP + 30, self.y + 21, text)
        self.y += 32

    def point_to_top(self) -> None:
        """Label the first card of the hand that is spread next."""
        self.add(f'<path d="M{GAP + 4} {self.y + 6:.0f}h20l-10 15z"/>')
        self.text(GAP + 30, self.y + 18, self.words.say("reason.top"))
        self.y += 24

    def spread(self, cards: Sequence[int], rows: int = 1) -> None:
        """Overlap the cards to fit in `rows` rows, or in more if their corners would be hidden."""
        room = SHEET_WIDTH - 2 * GAP - CARD_WIDTH
        a_row = min(max(ceil(len(cards) / rows), 9), room // INDEX_WIDTH + 1)
        for first in range(0, len(cards), a_row):
            for column, card in enumerate(cards[first : first + a_row]):
                self.card(GAP + column * room / (a_row - 1), self.y, card)
            self.y += CARD_HEIGHT + GAP

    def picture(self, name: str, caption: Sequence[str]) -> Picture:
        return Picture(f"{name}.svg", " ".join(caption), self._svg())

    def _svg(self) -> bytes:
        height = f"{self.y + GAP:.0f}"
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{SHEET_WIDTH}" height="{height}" '
                f'viewBox="0 0 {SHEET_WIDTH} {height}" {FONT}>',
                f'<defs>{SHAPES}</defs><rect width="100%" height="100%" fill="#fff"/>',
                *self._parts,
                "</svg>\n",
            ]
        ).encode()
