"""Players of War who choose their pickups: what they may know, and the two that are built in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.war import best_seats, fixed_order

CHANCE_PICKUPS = Pickup.RANDOM, Pickup.RESHUFFLE

Remembered = tuple[int | None, ...]
"""A hand from the top, with None for each card that the player does not know."""


@dataclass(frozen=True, slots=True)
class TakerView:
    """What a player knows after winning a table, before it goes under their hand.

    They see every face-up card, and all of each table that they take. They track those cards through the
    other player's pickups, except through a shuffle, a choice, or a sort of cards not all seen.
    """

    table: tuple[int, ...]
    """The ranks won, row by row, with seat 1's first in each row."""
    laid_by: tuple[int, ...]
    """The seat that laid each card of `table`."""
    seat: int
    """The taker's seat, 1 or 2."""
    own: Remembered
    """The taker's hand, without the cards just won."""
    other: Remembered
    rules: WarRules
    """The rules, with `random` as the pickup of a seat that chooses, since a choice cannot be foreseen."""

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.own), len(self.other)


Strategy = Callable[[TakerView], Sequence[int]]
"""Returns the won cards in the order in which they go under: the first will be played first."""


def name_of(strategy: Strategy) -> str:
    return str(getattr(strategy, "__name__", type(strategy).__name__))


def aces(view: TakerView) -> list[int]:
    """A player who remembers only the opponent's aces (the deck's best rank).

    After a turn without a war, it places the winning card to meet a card that the opponent took as a loser.
    An ace is placed to meet one of their winners instead, unless that is known to be an ace too. After a war,
    the best card goes first.
    """
    order, own_first = _blind_order(view), puts_own_card_first(view.rules, 2 - view.seat)
    if len(order) != 2 or own_first is None:
        return order
    ace, strong = view.rules.key_card(view.rules.dealing.cards), int(not own_first)
    meets_ace = view.other[len(view.own) + strong :][:1] == (ace,)
    winner_goes = strong if order[1] == ace and not meets_ace else 1 - strong
    return order if winner_goes == 1 else order[::-1]


def memory(view: TakerView) -> list[int]:
    """A player who remembers every card seen.

    It starts from `_blind_order`, tries each swap of two cards once, and keeps those that raise `_gain`.
    """
    sense = card_sense(view.rules)
    outlook, order = _outlook(view, sense), _blind_order(view)
    best = _gain(order, outlook, sense, view.rules.down)
    for one, other in combinations(range(len(order)), 2):
        tried = order.copy()
        tried[one], tried[other] = order[other], order[one]
        if (gain := _gain(tried, outlook, sense, view.rules.down)) > best:
            order, best = tried, gain
    return order


BUILT_IN: dict[str, Strategy] = {"memory": memory, "aces": aces}


def rank_values(rules: WarRules, cards: Iterable[int]) -> dict[int, int]:
    """The r-th worst rank, from 0, is worth 12 + r²: a high card counts extra, since it wins other cards."""
    ranks = sorted(set(cards), key=rules.strengths.__getitem__)
    return {rank: 12 + place**2 for place, rank in enumerate(ranks)}


class CardSense(NamedTuple):
    """How the `memory` player values cards. An unseen card, None, is equally likely to be any rank.

    Both tables are scaled to integers, so that the kernel makes exactly the same choices.
    """

    worth: dict[int | None, int]
    beats: dict[tuple[int | None, int | None], int]
    """The chance that the first card beats the second."""


@lru_cache(maxsize=32)
def card_sense(rules: WarRules) -> CardSense:
    values = rank_values(rules, rules.dealing.cards)
    ranks = len(values)
    worth: dict[int | None, int] = {rank: ranks * value for rank, value in values.items()}
    worth[None] = sum(values.values())
    beats = dict.fromkeys(product(worth, worth), 0)
    for card, met in product(values, repeat=2):
        if best_seats({0: card, 1: met}, rules) == [0]:
            beats[card, met] += ranks**2
            beats[card, None] += ranks
            beats[None, met] += ranks
            beats[None, None] += 1
    return CardSense(worth, beats)


def puts_own_card_first(rules: WarRules, seat: int) -> bool | None:
    """Whether a seat, from 0, puts its own card under first when there is no war. None if it shuffles."""
    pickup = rules.pickup_for(seat, rows=1)
    if pickup in CHANCE_PICKUPS:
        return None
    return fixed_order([{each: int(each == seat) for each in (0, 1)}], pickup, seat, seats=2) == [1, 0]


class _Outlook(NamedTuple):
    """How a player expects the game to stand when the cards just won come up again."""

    coming: list[int | None]
    """The opponent's cards that the won cards will meet, as far as can be foreseen."""
    hidden: int = 0
    """Face-down rows still to lay, if a war is then under way."""
    own_stake: int = 0
    """The worth of the player's cards already in that war."""
    other_stake: int = 0


def _outlook(view: TakerView, sense: CardSense) -> _Outlook:
    """Play the remembered hands forward until the won cards come up, assuming that unseen cards never tie."""
    other, own_first = list(view.other), puts_own_card_first(view.rules, 2 - view.seat)
    hidden = own_stake = other_stake = rows = 0
    sure = True
    for row, card in enumerate(view.own):
        if row == len(other):
            return _Outlook([])
        met = other[row]
        own_stake, other_stake, rows = own_stake + sense.worth[card], other_stake + sense.worth[met], rows + 1
        if hidden:
            hidden -= 1
        elif card == met and card is not None:
            hidden = view.rules.down
        else:
            # After a turn whose winner is unknown, the opponent's later cards cannot be placed.
            sure = sure and None not in (card, met)
            if sure and sense.beats[met, card]:
                placed = rows == 1 and own_first is not None
                other += ([met, card] if own_first else [card, met]) if placed else [None] * 2 * rows
            own_stake = other_stake = rows = 0
    return _Outlook(other[len(view.own) :], hidden, own_stake, other_stake)


def _gain(order: list[int], outlook: _Outlook, sense: CardSense, down: int) -> int:
    """The worth that this order should win, less what it should lose, when its cards come up."""
    coming, hidden, own_stake, other_stake = outlook
    gain = row = 0
    while row < len(order) or own_stake:
        card = order[row] if row < len(order) else None
        met = coming[row] if row < len(coming) else None
        own_stake, other_stake, row = own_stake + sense.worth[card], other_stake + sense.worth[met], row + 1
        if hidden:
            hidden -= 1
        elif card == met and card is not None:
            hidden = down
        else:
            gain += sense.beats[card, met] * other_stake - sense.beats[met, card] * own_stake
            own_stake = other_stake = 0
    return gain


def _blind_order(view: TakerView) -> list[int]:
    """An order that does well against random pickups: best card first, but worst first if there are two."""
    return sorted(view.table, key=view.rules.strengths.__getitem__, reverse=len(view.table) > 2)
