"""A trick of the Corse family for two is undone by handing back the pile that ends the leader's hand.

    after    A - K - J - / Q -          the pile may have been - K - J -, the last card paying for the jack
    before   - - J A / K - Q -          (leader first). It may also have begun at the K, the - or the J.

Invariant: each state that leads to the given one is appended to the next level, once, while there is room.
"""

from typing import NamedTuple

import numpy as np

from bataille.games.choices import Slapper
from bataille.kernels.backward import levels
from bataille.kernels.backward.levels import FIRST_SIZE, LAID_SHIFT, SECOND_SEAT_LEADS, Level, Stored, card_at
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.play.corse_turn import slappable
from bataille.kernels.settings import number_of
from bataille.kernels.table import Record

_NEXT, _FIRST = map(number_of, (Slapper.NEXT, Slapper.FIRST))


class _Trick(NamedTuple):
    pile: int
    """Where the pile starts in the level's rows. It runs to the end of the taker's hand."""
    taker_led: bool
    taker_laid: int


@inner
def undo_paid_trick(rules: Record, state: Stored, earlier: Level, count: int) -> int:
    """Append a state's predecessors to the `count` states of `earlier`, and return the new count.

    The game must have no slaps, and not be over. The pile is read from its end, a court card at a time.
    """
    rows, start, held = state.rows, state.start, state.note & FIRST_SIZE
    end = start + held
    paid = 0
    while paid < held and not card_at(rows, end - 1 - paid):
        paid += 1
    if paid == held or _demand(rules, rows, end - 1 - paid) != paid:
        return count
    # `court` is the earliest court card of the pile so far, and `by_taker` says whether the taker laid it.
    # `takers` counts the cards that the taker laid from that card on.
    court, by_taker, takers = end - 1 - paid, True, 1
    while True:
        # The trick may have begun at that court card, or at any of the plain cards just before it.
        opening = 0
        while True:
            taker_led = by_taker == (opening & 1 == 0)
            taker_laid = takers + (opening + (not by_taker)) // 2
            pile = court - opening
            count = _hand_back(rules, state, _Trick(pile, taker_led, taker_laid), earlier, count)
            if pile == start or card_at(rows, pile - 1):
                break
            opening += 1
        # The plain cards may instead have been paid to an earlier court card, if that one demands more.
        court -= opening + 1
        if court < start or opening >= _demand(rules, rows, court):
            return count
        takers += opening if by_taker else 1
        by_taker = not by_taker


@inner
def undo_any_trick(rules: Record, state: Stored, earlier: Level, count: int) -> int:
    """Like `undo_paid_trick`, but allows slaps and a finished game, by replaying each possible pile."""
    (rows, start, note), cards, held = state, earlier.cards, state.note & FIRST_SIZE
    end = start + held
    for pile in range(end - 1, start - 1, -1):
        # Side 0 is whoever led the trick, and has laid `led` cards. `due` is the side that lays next.
        place, due, layer, led, owed, slapped, paid = pile, 0, 0, 0, 0, False, False
        while place < end and not slapped and not paid:
            layer, led, demand = due, led + 1 - due, _demand(rules, rows, place)
            place += 1
            slapped = rules.slaps != 0 and slappable(rules, rows[pile:place], place - pile)
            due, owed, paid = (1 - due, demand, False) if demand or not owed else (due, owed - 1, owed == 1)
        if place < end:
            # A slap in mid-pile rules out every longer pile too, unless its pattern uses the bottom card.
            if slapped and rows[place - 1] != rows[pile]:
                break
            continue
        for taker in range(2):
            if not slapped:
                takes = taker != due and (paid or held == cards)
            elif rules.slapper == _FIRST:
                takes = not note & SECOND_SEAT_LEADS
            else:
                takes = taker == layer ^ (rules.slapper == _NEXT)
            taker_laid = end - pile - led if taker else led
            if takes and 0 < pile - start + taker_laid < cards:
                count = _hand_back(rules, state, _Trick(pile, taker == 0, taker_laid), earlier, count)
    return count


@inline
def _demand(rules: Record, rows: Array, place: int) -> int:
    return card_at(rules.demand_of, card_at(rows, place))


@inline
def _hand_back(rules: Record, state: Stored, trick: _Trick, earlier: Level, count: int) -> int:
    """Append the state in which the trick's cards are back on top of the hands that laid them."""
    (rows, start, note), (pile, taker_led, taker_laid), (out, notes, cards) = state, trick, earlier
    if count == len(notes):
        return count
    end, kept, to = start + (note & FIRST_SIZE), pile - start, count * cards
    size, other_laid = kept + taker_laid, end - pile - taker_laid
    takers, others = (to, to + size) if taker_led else (to + cards - size, to)
    if taker_led:
        levels.copy_cards(rows, start, out, takers + taker_laid, kept)
    levels.copy_cards(rows, end, out, others + other_laid, start + cards - end)
    if not taker_led:
        levels.copy_cards(rows, start, out, takers + taker_laid, kept)
    here, there, paying = (takers if taker_led else others), (others if taker_led else takers), False
    for place in range(pile, end):
        out[np.uint64(here)] = card_at(rows, place)
        court = _demand(rules, rows, place) != 0
        passes = court | (not paying)
        paying |= court
        here, there = (there if passes else here + 1), (here + 1 if passes else there)
    seats_differ = (rules.slapper == _FIRST) & (rules.slaps != 0)
    leader = note & SECOND_SEAT_LEADS ^ (SECOND_SEAT_LEADS if seats_differ and not taker_led else 0)
    laid = (note >> LAID_SHIFT) + end - pile
    notes[count] = (size if taker_led else cards - size) | leader | laid << LAID_SHIFT
    return count + 1
