"""The one spelling that output uses. It reads back to the same state."""

from bataille.cards.card import ACE, JACK, KING, LETTERS, PLAIN, QUEEN, suit_of
from bataille.cards.state import Hand, State
from bataille.games.rules import Rules

_DASHES = bytes.maketrans(bytes([PLAIN, JACK, QUEEN, KING, ACE]), b"-JQKA")


def is_numeric(cards: Hand) -> bool:
    """Whether some rank is not on an ordinary card, so that all are written as integers."""
    return min(cards) < 2 or max(cards) > ACE


def write_card(card: int, numeric: bool = False) -> str:
    return f"{card:d}" if numeric else LETTERS.get(card, f"{card:d}") + suit_of(card)


def write_deal(state: State, rules: Rules) -> str:
    if rules.plain_alike:
        between = "/"
        hands = [bytes(hand).translate(_DASHES).decode() or "." for hand in state.hands]
    else:
        between, numeric = " / ", is_numeric(state.cards)
        hands = [" ".join([write_card(card, numeric) for card in hand]) or "." for hand in state.hands]
    if state.leader:
        hands[state.leader] = "+" + hands[state.leader]
    return between.join(hands)
