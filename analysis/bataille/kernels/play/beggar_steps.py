"""Two players and no slaps: a game in each byte of a vector, played with no branch.

A hand is a queue with one byte for each court card: 4 × (the plain cards before it) + (its demand - 1).
All card counts are kept times four to match. The *claimant* (C) laid the last court card and the *payer*
(P) must answer it; a step plays on to the next court card, with the end of a trick folded in. Each court
card is written behind both hands as it is laid, so taking the pile only changes the taker's counts.
"""

from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.deals import LANES
from bataille.kernels.vectors import Vector, load, minimum, saturating_add, store, where

MAX_COURTS = 16
_FAR = 252
"""The queue entry of a hand with no court card."""

# The games are rows of `LANES` bytes. A TAIL is the plain cards at the end of a hand.
C_QUEUE, P_QUEUE = 0, MAX_COURTS * LANES
C_COURTS, C_CARDS, C_TAIL, P_COURTS, P_CARDS, P_TAIL, DEMAND, C_SEAT = range(
    2 * P_QUEUE, 2 * P_QUEUE + 8 * LANES, LANES
)
# What steps have done since these rows were cleared. WINNER is 0 in the games that go on.
TRICKS, LAID, WINNER = range(C_SEAT + LANES, C_SEAT + 4 * LANES, LANES)
ONES, SIZE = WINNER + LANES, WINNER + 2 * LANES
"""A row of 255. Given a constant, LLVM would turn `_swapped` into blends, which are slower."""


@inner
def step(s: Array, courts: int, cards: int) -> None:
    p_courts, c_courts = load(s, P_COURTS, LANES), load(s, C_COURTS, LANES)
    p_cards, c_cards = load(s, P_CARDS, LANES), load(s, C_CARDS, LANES)
    p_tail, c_tail = load(s, P_TAIL, LANES), load(s, C_TAIL, LANES)
    demand, seat = load(s, DEMAND, LANES), load(s, C_SEAT, LANES)
    tricks, laid, winner = load(s, TRICKS, LANES), load(s, LAID, LANES), load(s, WINNER, LANES)
    zero = demand & 0
    p_head, c_head = where(p_courts == 0, _FAR, load(s, P_QUEUE, LANES)), load(s, C_QUEUE, LANES)

    # If no court card comes in time, the claimant takes the pile, which is already behind their hand.
    taken = p_head >= demand
    paid = where(taken, minimum(demand, p_cards), 0)
    p_head, p_cards = p_head - paid, p_cards - paid
    c_cards = where(taken, (zero + cards) - p_cards, c_cards)
    c_courts = where(taken, (zero + courts) - p_courts, c_courts)
    c_tail = where(paid != 0, paid, c_tail)

    # A new trick alternates from the claimant, until the first court card or the payer's last card.
    p_gap, c_gap = p_head & 252, c_head & 252
    stays = taken & (c_gap <= p_gap)
    gap = where(stays, c_gap, p_gap)
    p_laid, c_laid = where(stays, gap, gap + 4), where(taken, gap + 4, 0)

    alive, paid_out = winner == 0, p_cards == 0
    ends = paid_out | (p_laid > p_cards)
    tricks = where(alive & taken, tricks + 1, tricks)
    tricks = where(alive & ends & ~paid_out, tricks + 1, tricks)
    after_paying = where(ends, where(paid_out, 0, p_cards + p_cards + 4), p_laid + c_laid)
    laid = saturating_add(laid, where(alive, (paid + after_paying) >> 2, 0))
    winner = where(alive & ends, seat + 1, winner)

    # Whoever laid the court card becomes the claimant.
    changes = where(stays, 0, load(s, ONES, LANES))
    rank = where(stays, c_head, p_head) & 3
    entry = p_laid + c_laid - 4 + rank
    p_entry, c_entry = _swapped(changes, entry + where(taken, p_tail, 0), entry + where(taken, c_tail, 0))
    p_cards, c_cards = _swapped(changes, p_cards - p_laid, c_cards - c_laid)
    p_courts, c_courts = _swapped(changes, p_courts, c_courts)
    p_tail, c_tail = _swapped(changes, p_tail, c_tail)
    p_slot, c_slot = (zero + courts) - c_courts, (zero + (courts - 1)) - p_courts
    c_courts, demand, seat = c_courts - 1, (rank << 2) + 4, seat ^ changes & 1

    state = c_courts, c_cards, c_tail, p_courts, p_cards, p_tail, demand, seat, tricks, laid, winner
    for at, value in enumerate(state):
        store(s, C_COURTS + at * LANES, value)

    # The claimant's queue moves up, and the card goes behind both.
    p_next = where(stays, p_head - p_laid, c_head - c_laid)
    for slot in range(MAX_COURTS):
        row, below = slot * LANES, (slot + 1) * LANES
        store(s, P_QUEUE + row, where(p_slot == slot, p_entry, p_next))
        p_next, c_next = _swapped(changes, load(s, P_QUEUE + below, LANES), load(s, C_QUEUE + below, LANES))
        store(s, C_QUEUE + row, where(c_slot == slot, c_entry, c_next))


@inline
def _swapped(changes: Vector, payers: Vector, claimants: Vector) -> tuple[Vector, Vector]:
    """The payer's and the claimant's values, exchanged where the claimant changes."""
    difference = (payers ^ claimants) & changes
    return payers ^ difference, claimants ^ difference
