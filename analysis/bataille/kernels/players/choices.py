"""How a player orders the cards that it has won: the compiled twin of `theory.players.memory`.

A player knows the hands only through its *belief*, a table of its own that has `sense.unseen` for every card
that it cannot place. The real hands are never read here.

    belief, own hand      9 ? K           | the pile goes here
    belief, other hand    4 ? A 7 7 Q ...   `coming` starts as a copy, and grows by what the other should win
                              ^ the pile's first card meets coming[3]
"""

from typing import NamedTuple

import numpy as np

from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.table import Record, card_in_hand, held

FIXED, MEMORY, ACES = range(3)
UNFORESEEN = -1


class Senses(NamedTuple):
    """The tables of `CardSense`, indexed by card code, and each seat's strategy."""

    worth: Array
    beats: Array
    unseen: int
    """The code of any card that a player has not seen: one above the best card's."""
    players: Array
    """By seat: `FIXED`, `MEMORY` or `ACES`."""
    own_first: Array
    """By seat: 1 if its own card goes under first when there is no war, 0 if second, or `UNFORESEEN`."""
    coming: Array
    """A buffer for the cards that a player expects its opponent to lay."""


@inner
def choose(pile: Array, laid: int, belief: Record, seat: int, down: int, sense: Senses) -> None:
    for last in range(1, laid):
        for at in range(last, 0, -1):
            pile[at - 1], pile[at] = max(pile[at - 1], pile[at]), min(pile[at - 1], pile[at])
    if laid == 2:
        pile[0], pile[1] = pile[1], pile[0]
    own = held(belief, seat)
    if sense.players[seat] == ACES:
        if laid == 2 and sense.own_first[1 - seat] != UNFORESEEN:
            ace, strong = sense.unseen - 1, 1 - sense.own_first[1 - seat]
            meets_ace = (
                own + strong < held(belief, 1 - seat) and card_in_hand(belief, 1 - seat, own + strong) == ace
            )
            if (strong if pile[1] == ace and not meets_ace else 1 - strong) == 0:
                pile[0], pile[1] = pile[1], pile[0]
        return
    forecast = _forecast(belief, seat, down, sense)
    best = _gain(pile, laid, own, forecast, down, sense)
    for one in range(laid):
        for other in range(one + 1, laid):
            pile[one], pile[other] = pile[other], pile[one]
            gain = _gain(pile, laid, own, forecast, down, sense)
            if gain > best:
                best = gain
            else:
                pile[one], pile[other] = pile[other], pile[one]


@inline
def _forecast(belief: Record, seat: int, down: int, sense: Senses) -> tuple[int, int, int, int]:
    """Predict the turns until a player's present cards are used up, and fill `coming` on the way.

    Return how many cards of `coming` are filled. If a war is then under way, also return its face-down rows
    still due, and the worth of what each side has laid in it.
    """
    coming, unseen, own_first = sense.coming, sense.unseen, sense.own_first[1 - seat]
    filled = held(belief, 1 - seat)
    for place in range(filled):
        coming[place] = card_in_hand(belief, 1 - seat, place)
    hidden = own_stake = other_stake = rows = 0
    sure = True
    for row in range(held(belief, seat)):
        if row == filled:
            return 0, 0, 0, 0
        card, met = card_in_hand(belief, seat, row), coming[row]
        own_stake, other_stake, rows = own_stake + sense.worth[card], other_stake + sense.worth[met], rows + 1
        if hidden:
            hidden -= 1
        elif card == met and card != unseen:
            hidden = down
        else:
            sure &= card != unseen and met != unseen
            if rows == 1 and own_first != UNFORESEEN:
                coming[filled + own_first], coming[filled + 1 - own_first] = card, met
            else:
                for place in range(filled, filled + 2 * rows):
                    coming[place] = unseen
            filled += 2 * rows if sure and sense.beats[met, card] > 0 else 0
            own_stake = other_stake = rows = 0
    return filled, hidden, own_stake, other_stake


@inline
def _gain(
    pile: Array, laid: int, own: int, forecast: tuple[int, int, int, int], down: int, sense: Senses
) -> int:
    """Estimate what a player wins or loses with the pile in this order, against the cards that it expects."""
    filled, hidden, own_stake, other_stake = forecast
    gain = row = 0
    while row < laid or own_stake:
        card = np.int64(pile[row]) if row < laid else sense.unseen
        met = sense.coming[own + row] if own + row < filled else sense.unseen
        own_stake, other_stake, row = own_stake + sense.worth[card], other_stake + sense.worth[met], row + 1
        if hidden:
            hidden -= 1
        elif card == met and card != sense.unseen:
            hidden = down
        else:
            gain += sense.beats[card, met] * other_stake - sense.beats[met, card] * own_stake
            own_stake = other_stake = 0
    return gain
