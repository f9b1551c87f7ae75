"""Giving the ranks of a deck to positions, some of which must hold higher cards than others.

    order[upper, lower]     a  b  c  d         copies   2 2       (two ranks, of two cards each)
                         a  .  >  .  .
                         b  .  .  .  =         ranks    a b c d
                         c  .  .  .  >                  1 0 1 0
                         d  .  =  .  .

Ranks are given from the lowest up. Invariant: a position gets a rank only if all that it must beat have a
lower one already, and all that it must not be below get this one at the latest. So every packing is sound.
"""

from bataille.kernels.compiling import Array, inner
from bataille.kernels.draws import below

UNRELATED, NOT_BELOW, ABOVE = range(3)
"""What `order[upper, lower]` holds. Two cards tie when each is not below the other."""
TRIES = 32
_UNRANKED = -1


@inner
def pack(order: Array, copies: Array, generator: Array, urgency: Array, ranks: Array) -> int:
    """Write rankings that respect the order into the rows of `ranks`. Returns how many.

    The tries are greedy, so a failure proves nothing.
    """
    # Most orders fail on their direct ties, which spares the cost of closing them.
    if _most_tied(order) > max(copies):
        return 0
    _close(order)
    if _most_tied(order) > max(copies):
        return 0
    packed = 0
    for _ in range(TRIES):
        # Uneven weights free a few upper cards early, to fill the rank that the lower ones leave short.
        urgency[:] = 0
        for upper in range(len(order)):
            weight = 1 << below(generator, 40)
            for lower in range(len(order)):
                urgency[lower] += weight * (order[upper, lower] == ABOVE)
        packed += _fill_ranks(order, copies, urgency, ranks[packed])
        if packed == len(ranks):
            break
    return packed


@inner
def _most_tied(order: Array) -> int:
    """The largest number of cards that are known to tie with one card, that one included."""
    most = 0
    for card in range(len(order)):
        tied = 0
        for other in range(len(order)):
            tied += (other == card) | ((order[card, other] != UNRELATED) & (order[other, card] != UNRELATED))
        most = max(most, tied)
    return most


@inner
def _close(order: Array) -> None:
    """Add every relation that follows from the others, by Warshall's method."""
    cards = len(order)
    for middle in range(cards):
        order[middle, middle] = NOT_BELOW
        under = order[middle]
        for upper in range(cards):
            link, known = order[upper, middle], order[upper]
            if link != UNRELATED:
                for lower in range(cards):
                    known[lower] = max(known[lower], max(link, under[lower]) * (under[lower] != UNRELATED))


@inner
def _fill_ranks(order: Array, copies: Array, urgency: Array, ranks: Array) -> bool:
    """From the lowest rank up, place the most urgent cards that fit."""
    cards = len(order)
    aside = sum(copies) - cards
    ranks[:cards] = _UNRANKED
    for rank in range(len(copies)):
        room = copies[rank]
        while room:
            best = -1
            for card in range(cards):
                better = best < 0 or urgency[card] > urgency[best]
                if ranks[card] == _UNRANKED and better and _fits(order[card], ranks, rank, room):
                    best = card
            if best < 0:
                break
            for card in range(cards):
                if order[best, card] != UNRELATED and ranks[card] == _UNRANKED:
                    ranks[card] = rank
                    room -= 1
        aside -= room
        if aside < 0:
            return False
    return True


@inner
def _fits(under: Array, ranks: Array, rank: int, room: int) -> bool:
    """Whether a card can have this rank, along with the unranked cards that it must not be below."""
    for other in range(len(under)):
        if under[other] == ABOVE and ranks[other] in (_UNRANKED, rank):
            return False
        room -= under[other] == NOT_BELOW and ranks[other] == _UNRANKED
    return room >= 0
