"""The pattern proof of `referee.pattern`, compiled, and the look for a lap to try it on.

The lookout keeps a hash of each turn's shape. Read from the newest backwards, the shapes of a locked game
repeat for as far back as its lead-in:

    turn     1 2 3 4 5 6 7 8 9
    shape    x y z a b a b a b        a lap of 2 turns, after a lead-in of 3

Such a lap is played on marked cards, `code << MARK_BITS | place`, twice. The first time gives the
permutation of the places. The second follows each meeting round it.
"""

from math import gcd
from typing import NamedTuple

import numpy as np

from bataille.cards.state import MAX_PLAYERS
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.deals import TOO_LONG, Outcomes
from bataille.kernels.play.war import SORTED, TIED, pick_up, war_contest, war_turn
from bataille.kernels.table import NOBODY, RING, Record, copy_state, deal, held, holders
from bataille.kernels.vectors import count_bits, lowest_bit
from bataille.referee.lookout import LONGEST_LAP, SHAPES_KEPT
from bataille.referee.pattern import MOST_IMAGES

MARK_BITS = 10
_PLACE = 2**MARK_BITS - 1
_IN_A_ROUND, _BY_SORTING = 1, 2
_LONGEST_PERIOD = 2**62


class LockSpace(NamedTuple):
    """Room to work in. Only what a game's length calls for is ever touched."""

    shapes: Array
    """A ring, by turn."""
    borders: Array
    codes: Array
    """The card at each place when the lap starts."""
    source: Array
    followed: Array
    """[place, place]: the kinds of meeting between the two that are known to repeat."""
    scratch: Array

    @classmethod
    def for_games(cls, cards: int, budget: int) -> "LockSpace":
        kept = min(2 ** budget.bit_length(), SHAPES_KEPT)
        codes, source = np.empty((2, cards), np.int64)
        return cls(
            *(np.empty(kept, np.uint64), np.empty(kept + 1, np.int32), codes, source),
            *(np.empty((cards, cards), np.uint8), np.empty((3, max(cards, MAX_PLAYERS)), np.int64)),
        )


@inner
def find_lock(
    rules: Record, tables: Array, space: LockSpace, turns: int, blocks: Array, index: int, outcomes: Outcomes
) -> bool:
    """Try each lap that the latest shapes show twice, as `lookout._repeats` finds them.

    The game is on `tables[0]`. On success its cycle is written to the outcomes.
    """
    shapes, borders, ring = space.shapes, space.borders, len(space.shapes) - 1
    kept = min(turns, len(shapes))
    border, borders[1] = 0, 0
    for size in range(1, kept + 1):
        shape = shapes[(turns - size) & ring]
        if size == kept or shape != shapes[(turns - border) & ring]:
            lap = size - border
            # Most laps are false, and the position in hand shows that without a replay.
            seems_locked = (
                lap <= min(border, LONGEST_LAP) and _lap_cards(rules, tables[0], tables[3], space, lap) > 0
            )
            if seems_locked and _record_lock(
                rules, tables, space, turns - size, lap, blocks, index, outcomes
            ):
                return True
            while border and shape != shapes[(turns - border) & ring]:
                border = borders[border]
        border += shape == shapes[(turns - border) & ring]
        borders[min(size + 1, kept)] = border
    return False


@inner
def _record_lock(
    rules: Record,
    tables: Array,
    space: LockSpace,
    lead_in: int,
    lap: int,
    blocks: Array,
    index: int,
    outcomes: Outcomes,
) -> bool:
    """Play the lead-in again, and prove the lap from there."""
    deal(tables[2], rules, blocks, index)
    cards = 0
    for _ in range(lead_in):
        cards += war_turn(tables[2], rules)[1]
    lap_cards = _lap_cards(rules, tables[2], tables[3], space, lap)
    if lap_cards:
        laps = _laps_to_period(space, _LONGEST_PERIOD // lap_cards)
        outcomes.turns[index], outcomes.cards[index] = lead_in + laps * lap, cards + laps * lap_cards
        outcomes.period[index], outcomes.period_cards[index] = (
            laps * lap if laps else TOO_LONG,
            laps * lap_cards,
        )
        outcomes.lap[index], outcomes.lap_cards[index] = lap, lap_cards
    return lap_cards > 0


@inner
def _lap_cards(rules: Record, start: Record, marked: Record, space: LockSpace, lap: int) -> int:
    """The cards laid in a lap from that position, or 0 unless its shapes repeat for ever."""
    cards = 0
    for following in (False, True):
        _mark(rules, start, marked, space)
        for _ in range(lap):
            taker, laid, rows = war_contest(marked, rules)
            if taker == NOBODY:
                return 0
            for at in range(laid):
                space.scratch[2, marked.pile[at] & _PLACE] = at
            pick_up(marked, rules, taker, laid, rows)
            pickups = rules.pickup if rows == 1 else rules.pickup_after_war
            cards_sorted = laid if taker != TIED and pickups[taker] == SORTED else 0
            if following and not _meetings_repeat(rules, marked, space, cards_sorted):
                return 0
            if count_bits(holders(marked, rules.seats)) < 2:
                return 0
            cards += laid * following
        place = 0
        for seat in range(rules.seats):
            if held(marked, seat) != held(start, seat):
                return 0
            for at in range(marked.head[seat], marked.tail[seat]):
                space.source[place] = marked.hands[seat, at & (RING - 1)] & _PLACE
                place += 1
        # The places of any cards that were discarded before the lap stay where they are.
        for unused in range(place, len(space.source)):
            space.source[unused] = unused
        space.followed[:] = 0
    return cards


@inline
def _mark(rules: Record, start: Record, marked: Record, space: LockSpace) -> None:
    copy_state(start, marked, rules.seats)
    marked.mark_bits, place = MARK_BITS, 0
    for seat in range(rules.seats):
        for at in range(held(marked, seat)):
            space.codes[place] = marked.hands[seat, at]
            marked.hands[seat, at] = space.codes[place] << MARK_BITS | place
            place += 1


@inner
def _meetings_repeat(rules: Record, marked: Record, space: LockSpace, cards_sorted: int) -> bool:
    """Those of the turn just played. A sorted table is still in `pile`."""
    places, laid_at = space.scratch[0], space.scratch[2]
    for fought in range(marked.rounds):
        seats, fighters, best = marked.fighters[fought], 0, 0
        while seats:
            places[fighters], seats = marked.shown[fought, lowest_bit(seats)] & _PLACE, seats & (seats - 1)
            best = max(best, space.codes[places[fighters]] << MARK_BITS | places[fighters])
            fighters += 1
        if rules.upset_low >= 0 and rules.upset_high >= 0 and fighters > 2:
            if not _round_repeats(rules, space, fighters):
                return False
            continue
        for fighter in range(fighters):
            if not _pair_repeats(rules, space, best & _PLACE, places[fighter], _IN_A_ROUND):
                return False
    for at in range(1, cards_sorted):
        one, other = marked.pile[at - 1] & _PLACE, marked.pile[at] & _PLACE
        earlier, later = (one, other) if laid_at[one] < laid_at[other] else (other, one)
        if not _pair_repeats(rules, space, earlier, later, _BY_SORTING):
            return False
    return True


@inner
def _pair_repeats(rules: Record, space: LockSpace, one: int, other: int, kind: int) -> bool:
    outcome = _compared(rules, space.codes[one], space.codes[other], kind)
    while not space.followed[one, other] & kind:
        space.followed[one, other] |= kind
        one, other = space.source[one], space.source[other]
        if _compared(rules, space.codes[one], space.codes[other], kind) != outcome:
            return False
    return True


@inline
def _compared(rules: Record, one: int, other: int, kind: int) -> int:
    if kind == _BY_SORTING:
        return int(one >= other)
    upset = min(one, other) == rules.upset_low and max(one, other) == rules.upset_high
    return (int(one > other) - int(one < other)) * (-1 if upset else 1)


@inner
def _round_repeats(rules: Record, space: LockSpace, fighters: int) -> bool:
    """Under an upset, three cards or more are followed together."""
    places, images, first_winners = space.scratch[0], space.scratch[1], 0
    for fighter in range(fighters):
        images[fighter] = places[fighter]
    for _ in range(MOST_IMAGES):
        best, winners, upsetting, is_back = -1, 0, 0, True
        for fighter in range(fighters):
            card = space.codes[images[fighter]]
            winners, best = winners * (card <= best) | (card >= best) << fighter, max(best, card)
            upsetting |= (card == rules.upset_low) << fighter
            images[fighter] = space.source[images[fighter]]
            is_back &= images[fighter] == places[fighter]
        winners = upsetting if upsetting and best == rules.upset_high else winners
        first_winners = first_winners or winners
        if is_back or winners != first_winners:
            return winners == first_winners
    return False


@inner
def _laps_to_period(space: LockSpace, most: int) -> int:
    """The least common multiple of the orbits' least rotations, or 0 if it is above `most`."""
    ranks, seen, laps = space.scratch[0], space.scratch[1], 1
    seen[:] = 0
    for first in range(len(space.source)):
        size, place = 0, first
        while not seen[place]:
            ranks[size], seen[place], place, size = space.codes[place], 1, space.source[place], size + 1
        rotation, at = 1, 0
        while rotation < size and (size % rotation or at + rotation < size):
            matches = size % rotation == 0 and ranks[at] == ranks[at + rotation]
            rotation, at = (rotation, at + 1) if matches else (rotation + 1, 0)
        more = rotation // gcd(laps, rotation)
        if laps > most // more:
            return 0
        laps *= more
    return laps
