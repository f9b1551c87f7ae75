"""A step plays many games of Beggar-my-neighbour for two on to their next court card, with no branch.

Plain cards are only counted. A hand is a queue with a byte for each court card, which holds the *gap* of
plain cards before it in the low bits, and the *kind* of its demand in the high ones:

    hand     - - K - J A - - -       held = 9, courts = 3, tail = 3
    queue    2:K 1:J 0:A

The rows go by role, not by seat. The *claimant* laid the last court card, and the *payer* must answer it.

The invariant: between steps, a court card has just been laid, and behind each queue lies a copy of the
pile's, since a court card is written behind both as it is laid. So taking the pile changes only the taker's
counts. docs/kernels.md works a step through.
"""

import numpy as np

from bataille.kernels.compiling import Array, inline
from bataille.kernels.play.lanes import get, put, rows_of, unsigned
from bataille.kernels.table import Record
from bataille.kernels.vectors import Vector, maximum, minimum, saturating_add, where

MOST_COURTS = 36
"""With more court cards than this, it is quicker to lay one card at a time, as `corse.lanes` does."""
MOST_KINDS = 16
CLAIMANT, PAYER = range(2)
GIVEN_UP = 3
"""The `winner` of a game that is left to another kernel, as when a count overflows."""
_NO_COURT = 200
"""The gap of a hand that has no court card: too large to be reached."""

BEGGAR_LANES = np.dtype(
    rows_of(np.uint8, "queue", shape=(MOST_COURTS + 1, 2))
    + rows_of(np.uint8, "courts", "held", "tail", shape=(2,))
    + rows_of(np.uint8, "demand", "claimant_seat", "winner", "new_turns", "new_cards")
    + rows_of(np.uint16, "turns", "cards")
    + rows_of(np.int64, "index")
    # The remaining rows are constants, with the same value in every lane.
    + rows_of(np.uint8, "all_cards", "all_courts", "gap_bits", "all_bits")
    + rows_of(np.uint8, "kinds", "demands", shape=(MOST_KINDS,))
    + rows_of(np.uint8, "places", shape=(MOST_COURTS,))
)


@inline
def step(lanes: Record, plan: Record) -> None:
    """Play every game on to its next court card. `c_` names are the claimant's, and `p_` the payer's."""
    p_courts, c_courts = get(lanes.courts[PAYER]), get(lanes.courts[CLAIMANT])
    p_held, c_held = get(lanes.held[PAYER]), get(lanes.held[CLAIMANT])
    p_tail, c_tail = get(lanes.tail[PAYER]), get(lanes.tail[CLAIMANT])
    p_head, c_head = get(lanes.queue[0, PAYER]), get(lanes.queue[0, CLAIMANT])
    gap_bits, all_courts = get(lanes.gap_bits), get(lanes.all_courts)
    p_gap, c_gap = where(p_courts == 0, _NO_COURT, p_head & gap_bits), c_head & gap_bits

    # If no court card comes in time, the claimant takes the pile, which ends with the cards paid.
    taken = p_gap >= get(lanes.demand)
    paid = where(taken, minimum(get(lanes.demand), p_held), 0)
    p_gap, p_held = p_gap - paid, p_held - paid
    c_held = where(taken, get(lanes.all_cards) - p_held, c_held)
    c_courts = where(taken, all_courts - p_courts, c_courts)
    c_tail = where(paid != 0, paid, c_tail)

    # Whoever took the pile leads, and both lay in turn until a court card comes. If it is the taker's own,
    # the taker stays the claimant.
    stays = taken & (c_gap <= p_gap)
    gap = where(stays, c_gap, p_gap)
    p_laid, c_laid = where(stays, gap, gap + 1), where(taken, gap + 1, 0)

    # The pile is copied behind each hand, so a new pile's first gap includes that hand's tail.
    pile_gap = p_laid + c_laid - 1
    p_entry, c_entry = pile_gap + where(taken, p_tail, 0), pile_gap + where(taken, c_tail, 0)

    # The game ends if the payer has paid their last card, or runs out before the next court card comes.
    alive, paid_out, runs_out = get(lanes.winner) == 0, p_held == 0, p_laid > p_held
    ends, seat = paid_out | runs_out, get(lanes.claimant_seat)
    turns = where(alive & taken, get(lanes.new_turns) + 1, get(lanes.new_turns))
    put(lanes.new_turns, where(alive & runs_out & ~paid_out, turns + 1, turns))
    after_paying = where(ends, where(paid_out, 0, p_held + p_held + 1), p_laid + c_laid)
    put(lanes.new_cards, saturating_add(get(lanes.new_cards), where(alive, paid + after_paying, 0)))
    winner = where(ends, seat, 0)
    if plan.gaps_overflow:
        winner = where(~ends & (maximum(p_entry, c_entry) > gap_bits), GIVEN_UP, winner)
    put(lanes.winner, where(alive, winner, get(lanes.winner)))

    # Whoever laid the court card becomes the claimant.
    changes = where(stays, 0, get(lanes.all_bits))
    kind = where(stays, c_head, p_head) & ~gap_bits
    demand = (kind >> plan.gap_width) + 1
    for odd in range(plan.odd_kinds):
        demand = where(kind == get(lanes.kinds[odd]), get(lanes.demands[odd]), demand)
    put(lanes.demand, demand)
    put(lanes.claimant_seat, seat ^ changes & 3)
    p_entry, c_entry = _swapped(changes, p_entry | kind, c_entry | kind)
    p_courts, c_courts = _swapped(changes, p_courts, c_courts)
    _put_both(lanes.courts, (p_courts, c_courts - 1))
    _put_both(lanes.held, _swapped(changes, p_held - p_laid, c_held - c_laid))
    _put_both(lanes.tail, _swapped(changes, p_tail, c_tail))

    # The queue of whoever laid the court card moves up by one, and that card goes at the end of both.
    p_end, c_end = all_courts - c_courts, all_courts - p_courts - 1
    p_next = where(stays, p_head - paid - p_laid, c_head - c_laid)
    # Four places at a time, so that the compiler unrolls the inner loop.
    for first in range(0, plan.courts, 4):
        for offset in range(4):
            place = unsigned(first + offset)
            put(lanes.queue[place, PAYER], where(p_end == get(lanes.places[place]), p_entry, p_next))
            below = lanes.queue[place + unsigned(1)]
            p_next, c_next = _swapped(changes, get(below[PAYER]), get(below[CLAIMANT]))
            put(lanes.queue[place, CLAIMANT], where(c_end == get(lanes.places[place]), c_entry, c_next))


@inline
def _swapped(changes: Vector, payers: Vector, claimants: Vector) -> tuple[Vector, Vector]:
    """Exchange the payer's and the claimant's values in the games where the two change roles.

    The mask `changes` must not be built from a constant, or LLVM would use blends, which are slower.
    """
    difference = (payers ^ claimants) & changes
    return payers ^ difference, claimants ^ difference


@inline
def _put_both(rows: Array, values: tuple[Vector, Vector]) -> None:
    put(rows[PAYER], values[0])
    put(rows[CLAIMANT], values[1])
