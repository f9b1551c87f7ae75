"""Playing cards as SVG, and a sheet to lay them on. Suits and figures are outlines, so they need no font."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar
from xml.sax.saxutils import escape

from bataille.cards.card import JOKER, PLAIN, Card, face_of, suit_of
from bataille.cases.case import Case
from bataille.notation.spelling import is_numeric
from bataille.telling.commentary.replay import FACELESS, card_namer
from bataille.telling.pictures.figures import SEAT_COLOURS
from bataille.words.language import Language

T = TypeVar("T")
CARD_WIDTH, CARD_HEIGHT = 60, 84
SHEET_WIDTH = 600
GAP = 8
INDEX_WIDTH = 26
"""The width of a card's corner, which must still show when cards overlap."""
INK, RED = "#1a1a1a", "#c3161c"
FONT = 'font-family="Helvetica,Arial,Liberation Sans,sans-serif"'

_SUITS = {"♠": "spade", "♥": "heart", "♦": "diamond", "♣": "club"}
_FIGURES = {"J": "jack", "Q": "queen", "K": "king"}
_FACE = '<circle cx="41" cy="47" r="8" fill="#fff"/><path d="M38 46v1m6-1v1"/>'
_ROBE = '<path d="M28 78q0-19 13-21q13 2 13 21z"/>'
_OUTLINED = 'stroke="currentColor" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"'

SHAPES = (
    f'<rect id="card_blank" x=".7" y=".7" width="58.6" height="82.6" rx="6" fill="#fff" stroke="{INK}" '
    'stroke-width="1.4"/>'
    # Each suit is 20 wide and high, around its centre.
    '<path id="card_spade" '
    'd="M0-10C3-5 9-2 9 3C9 8 3 8 1 5Q1 8 4 10H-4Q-1 8-1 5C-3 8-9 8-9 3C-9-2-3-5 0-10"/>'
    '<path id="card_heart" d="M0 10C-3 5-10 1-10-4C-10-10-2-11 0-5C2-11 10-10 10-4C10 1 3 5 0 10"/>'
    '<path id="card_diamond" d="M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10"/>'
    '<g id="card_club"><circle cy="-5" r="4.7"/><circle cx="-5.2" cy="2.5" r="4.7"/>'
    '<circle cx="5.2" cy="2.5" r="4.7"/><path d="M-2-1H2Q0 7 4 10H-4Q0 7-2-1"/></g>'
    '<path id="card_star" d="M0-10L2.6-3.2 10-3 4.2 1.6 6.2 9 0 4.8-6.2 9-4.2 1.6-10-3-2.6-3.2"/>'
    f'<g id="card_king" {_OUTLINED}>{_ROBE}{_FACE}<path d="M34 51q7 3 14 0l-7 11z" fill="#fff"/>'
    '<path d="M33 41l-3-15 6 7 5-10 5 10 6-7-3 15z" fill="#f2c94c"/><path d="M41 15v8m-3-5h6"/></g>'
    f'<g id="card_queen" {_OUTLINED}>{_ROBE}<path d="M33 41q-6 10-3 17h22q3-7-3-17z" fill="#fff"/>{_FACE}'
    '<path d="M34 41l-2-9 5 4 4-7 4 7 5-4-2 9z" fill="#f2c94c"/><path d="M39 51q2 1 4 0" fill="none"/>'
    '<path d="M32 30v.1M41 27v.1M50 30v.1" stroke-width="3.5"/></g>'
    f'<g id="card_jack" {_OUTLINED}>{_ROBE}{_FACE}<path d="M43 36q0-11 11-14q0 11-11 14" fill="#f2c94c"/>'
    '<path d="M30 42q1-9 12-8q8 0 9 8z"/><path d="M39 51h4"/></g>'
    '<g id="card_back"><use href="#card_blank"/>'
    '<rect x="5" y="5" width="50" height="74" rx="3" fill="#27496d"/>'
    '<path d="M30 12L49 42 30 72 11 42zM30 24L41 42 30 60 19 42z" fill="none" stroke="#fff" '
    'stroke-width="1.5"/></g>'
)
"""The shapes that `card_face` refers to. A picture or a page defines them once.

The underscore keeps their ids apart from those of the deals on a page, which never have one.
"""


def card_face(name: str, words: Language) -> str:
    """SVG for the card called `name`, with its corner at the origin and its rank in this language."""
    rank = name.rstrip("".join(_SUITS))
    suit = _SUITS.get(name[len(rank) :], "")
    colour = RED if suit in ("heart", "diamond") else INK
    printed = "".join(_print(rank, suit, words))
    return f'<g color="{colour}" fill="{colour}"><use href="#card_blank"/>{printed}</g>'


def _print(rank: str, suit: str, words: Language) -> Iterator[str]:
    if rank == FACELESS:
        yield '<path d="M7 15h12M32 56h18" stroke="#888" stroke-width="3"/>'
        return
    if rank == "Joker":
        yield '<text transform="translate(9 28)rotate(90)" font-size="14" font-weight="bold">JOKER</text>'
        yield _shape("star", 14, 14, 0.9) + _shape("star", 41, 54, 1.5)
        return
    size = {1: 23, 2: 20}.get(len(rank), 14)
    yield f'<text x="14" y="23" font-size="{size}" font-weight="bold" text-anchor="middle">'
    yield f"{words.cards(rank)}</text>"
    if figure := _FIGURES.get(rank):
        yield f'<use href="#card_{figure}"/>'
    elif not suit:
        yield '<circle cx="41" cy="60" r="10" fill="none" stroke="#bbb" stroke-width="3"/>'
    if suit:
        yield _shape(suit, 14, 37, 0.8)
        yield _shape(suit, 41, 70, 0.55, ' fill="#fff"') if figure else _shape(suit, 41, 60, 1.4)


def _shape(name: str, x: int, y: int, scale: float, style: str = "") -> str:
    return f'<use href="#card_{name}" transform="translate({x} {y})scale({scale})"{style}/>'


def with_suits(case: Case) -> Case:
    """Give suits to a deal that has none, so that a reader can tell equal ranks apart."""
    faces = [face_of(card) for card in case.deal.cards]
    if any(map(suit_of, case.deal.cards)) or is_numeric(tuple(filter(None, faces))):
        return case
    copies: Counter[int] = Counter()

    def suited(card: int) -> int:
        if (face := face_of(card)) in (PLAIN, JOKER):
            return card
        copies[face] += 1
        return Card(card, list(_SUITS)[(face + copies[face]) % len(_SUITS)], int(face))

    hands = tuple(tuple(map(suited, hand)) for hand in case.deal.hands)
    return case._replace(deal=case.deal._replace(hands=hands))


def in_rows(items: Sequence[T], a_row: int) -> list[Sequence[T]]:
    return [items[first : first + a_row] for first in range(0, len(items), a_row)]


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
        """Write a line of text. A `size` under 20 is too small on a phone."""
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
        for row in in_rows(cards, a_row):
            for column, card in enumerate(row):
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
