"""How a deal's cards are laid out in its text, and the hands that dealing one deck gives."""

from enum import StrEnum
from typing import NamedTuple

from bataille.cards.deck import Dealing
from bataille.cards.state import Hand
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.words.language import message


class Dealt(StrEnum):
    HALVES = "halves"
    """The deck is cut into hands, and seat 1 gets the top one."""
    ALTERNATE = "alternate"
    """The deck is dealt round, and the first card that a player gets is on top."""
    STACKED = "stacked"
    """The deck is dealt round, and the last card that a player gets is on top."""


class Top(StrEnum):
    """Which end of a written hand or deck is its top."""

    FIRST = "first"
    LAST = "last"


class Layout(NamedTuple):
    """What `--dealt`, `--counted` and `--top` say of a text."""

    dealt: Dealt | None = None
    counted: bool = False
    top: Top = Top.FIRST


AS_OUTPUT = Layout()


def deal_out(deck: Hand, how: Dealt, rules: Rules) -> tuple[list[Hand], Hand]:
    """The hands, and the cards from the bottom that are set aside."""
    dealing = Dealing(deck, rules.hands or rules.even_hands(len(deck)))
    sizes, dealt = dealing.sizes, sum(dealing.sizes)
    if not all(sizes):
        raise BatailleError(message("options.few_cards", players=rules.seats, cards=len(deck)))
    if dealing.aside < 0 or (dealing.aside and rules.deals_every_card):
        key = "options.overdealt" if dealing.aside < 0 else "options.underdealt"
        raise BatailleError(message(key, dealt=dealt, cards=len(deck)))
    if how is Dealt.HALVES:
        return list(dealing.deal(deck).hands), deck[dealt:]
    hands: list[list[int]] = [[] for _ in sizes]
    seats = (seat for held in range(max(sizes)) for seat, size in enumerate(sizes) if held < size)
    for seat, card in zip(seats, deck, strict=False):
        hands[seat].append(card)
    return [tuple(hand[:: -1 if how is Dealt.STACKED else 1]) for hand in hands], deck[dealt:]
