"""Other ways to write a deal: one deck (`--dealt`), sizes first (`--counted`), or bottom first (`--top`)."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from bataille.cards.deck import Dealing
from bataille.cards.state import MAX_PLAYERS, Hand
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.notation.tokens import (
    Tokens,
    cards_in,
    cards_in_any_spelling,
    respelled,
    tokens_of,
    without_exponents,
)
from bataille.words.language import message


class Dealt(StrEnum):
    HALVES = "halves"
    """Cut into hands, the top one for seat 1."""
    ALTERNATE = "alternate"
    """Dealt one card to each player in turn, with each player's first card on top."""
    STACKED = "stacked"
    """Dealt one card to each player in turn, with each player's last card on top."""


class Top(StrEnum):
    """Which end of a written hand or deck is its top."""

    FIRST = "first"
    LAST = "last"


def deal_out(deck: Hand, how: Dealt, rules: Rules) -> tuple[list[Hand], Hand]:
    """The hands, and the cards from the bottom that are set aside."""
    dealing = Dealing(deck, rules.hands or rules.even_hands(len(deck)))
    sizes, dealt = dealing.sizes, sum(dealing.sizes)
    if not (rules.hands or all(sizes)):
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


class CountedHands(NamedTuple):
    """One way to read the first `rows` lines as hands after their sizes, as in `2 K 4 2 9 J`."""

    hands: Tokens
    rows: int
    has_total: bool


def counted_row(line: str) -> list[str]:
    """Split a line into sizes and cards. Tokens are respelled one by one, since `2 ♠K ♥4` mixes both."""
    tokens = tokens_of(without_exponents(line))
    return tokens if cards_in(line) else tokens_of(" , ".join(respelled([token])[0] for token in tokens))


def without_sizes(hands: Sequence[str], players: int | None) -> list[str]:
    """Drop the sizes from one deal: `2 K 4 2 9 J` and `2 K 4 / 2 9 J` both give `K 4` and `9 J`."""
    lines = hands if len(hands) > 1 else hands[0].splitlines()
    rows = list(filter(None, map(counted_row, lines)))
    found = [fit for fit in fits(rows) if fit.rows == len(rows)]
    if len(hands) > 1:
        found = [fit for fit in found if len(fit.hands) + fit.has_total == len(hands)]
    found = [fit for fit in found if len(fit.hands) == players] or found
    if len(found) != 1:
        raise BatailleError(message("notation.total_or_size" if found else "notation.sizes_do_not_fit"))
    return [" ".join(hand) or "." for hand in found[0].hands]


def fits(rows: Tokens) -> Iterator[CountedHands]:
    """Each way to read rows as hands after their sizes: with no total, then with the first row as one."""
    yield from (CountedHands(hands, used, False) for hands, used in _hands_ending_a_row(rows))
    if rows and len(rows[0]) == 1:
        for hands, used in _hands_ending_a_row(rows[1:]):
            if sum(_cards(token) for hand in hands for token in hand) == _size(rows[0][0]):
                yield CountedHands(hands, used + 1, True)


def _hands_ending_a_row(rows: Tokens) -> Iterator[tuple[Tokens, int]]:
    tokens = [token for row in rows for token in row]
    rows_up_to = {end: used for used, end in enumerate(accumulate(map(len, rows)), start=1)}
    hands: Tokens = []
    at = 0
    while at < len(tokens) and len(hands) < MAX_PLAYERS and (due := _size(tokens[at])) is not None:
        start = at = at + 1
        while due > 0 and at < len(tokens):
            due -= _cards(tokens[at])
            at += 1
        if due:
            return
        hands = [*hands, tokens[start:at]]
        if len(hands) > 1 and at in rows_up_to:
            yield hands, rows_up_to[at]


def _size(token: str) -> int | None:
    return int(token) if token.isdecimal() and len(token) <= 3 else None


def _cards(token: str) -> int:
    """How many cards a token stands for. A mistyped card counts as one, so that the error names it."""
    if token == "+":
        return 0
    return 1 if token.upper() == "JK" else max(cards_in_any_spelling(token), 1)
