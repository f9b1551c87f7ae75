"""Reading what `--deck` is given."""

import re

from bataille.cards.deck import NAMED_DECKS, Deck, deck_of
from bataille.cards.state import MAX_CARDS
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.notation.reading import read_cards
from bataille.words.language import message


def read_deck(text: str, rules: Rules) -> Deck:
    """A deck by its size, as ranks x copies, or with its cards written out."""
    if text in NAMED_DECKS:
        return NAMED_DECKS[text]
    if grid := re.fullmatch(r"([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})", text):
        ranks, copies = int(grid[1]), int(grid[2])
        _check_size(ranks * copies)
        if ranks < min(rules.demand_of, default=0):
            raise BatailleError(message("options.deck_without_courts", deck=text))
        return deck_of(f"{ranks}x{copies}", range(1, ranks + 1), copies)
    if re.fullmatch("[1-9][0-9]{0,2}", text):
        raise BatailleError(message("options.deck_unknown", given=repr(text)))
    try:
        cards = read_cards(text, rules)
    except BatailleError as error:
        raise BatailleError(message("options.deck_unread", cause=error.message)) from None
    _check_size(len(cards))
    return deck_of(text, map(int, cards))


def _check_size(cards: int) -> None:
    if not 2 <= cards <= MAX_CARDS:
        raise BatailleError(message("options.deck_size", cards=cards, most=MAX_CARDS))
