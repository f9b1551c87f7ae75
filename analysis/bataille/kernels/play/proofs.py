"""The pattern proof and the mesh proof that a game of War is endless, compiled.

`referee.pattern` and `referee.mesh` explain why they hold, and define *shape*, *lap* and *meeting*.

The pattern proof needs a lap to try, so the kernel keeps a hash of each turn's shape. Read from the newest
backwards, the shapes of an endless game repeat as far back as the start of its cycle:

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
from bataille.kernels.play.war_turn import war_turn
from bataille.kernels.settings import NO_MESH, RANKS
from bataille.kernels.table import (
    NOBODY,
    KernelInput,
    Record,
    card_in_hand,
    copy_state,
    deal,
    held,
    holders,
    new_tables,
)
from bataille.kernels.vectors import count_bits, lowest_bit
from bataille.referee.lookout import LONGEST_LAP, SHAPES_KEPT
from bataille.referee.pattern import MOST_IMAGES

MARK_BITS = 10
_PLACE = 2**MARK_BITS - 1
_IN_A_ROUND, _BY_SORTING = 1, 2
_LONGEST_PERIOD = 2**62
PLAYED, SAVED, _REPLAYED, _MARKED = range(4)
"""`Workspace.tables`: the game, its last saved state, and two for the pattern proof."""


class Workspace(NamedTuple):
    """Working memory for the general kernel. A short game touches little of it."""

    tables: Array
    shapes: Array
    """A ring buffer with a hash of each recent turn's shape."""
    borders: Array
    codes: Array
    """The card at each place when the lap starts. Places are numbered through all the hands in turn."""
    source: Array
    """The lap's permutation: for each place, where the card that ends there began."""
    followed: Array
    """For each pair of places, a bit for each kind of comparison known to go the same way in every lap."""
    scratch: Array

    @classmethod
    def for_games(cls, cards: int, budget: int) -> "Workspace":
        kept = min(2 ** budget.bit_length(), SHAPES_KEPT)
        codes, source = np.empty((2, cards), np.int64)
        return cls(
            *(new_tables(4), np.empty(kept, np.uint64), np.empty(kept + 1, np.int32), codes, source),
            *(np.empty((cards, cards), np.uint8), np.empty((2, max(cards, MAX_PLAYERS)), np.int64)),
        )


@inner
def find_lock(
    rules: Record, space: Workspace, turns: int, batch: KernelInput, index: int, outcomes: Outcomes
) -> bool:
    """Try the pattern proof on each lap that the latest turns have gone through twice.

    The laps are found as in `referee.lookout`. If a proof holds, the cycle is written to the outcomes.
    """
    shapes, borders, ring = space.shapes, space.borders, len(space.shapes) - 1
    kept = min(turns, len(shapes))
    border, borders[1] = 0, 0
    for size in range(1, kept + 1):
        shape = shapes[(turns - size) & ring]
        if size == kept or shape != shapes[(turns - border) & ring]:
            lap = size - border
            # Most laps fail the proof, so try the current state first, which needs no replay.
            likely = (
                lap <= min(border, LONGEST_LAP) and _lap_cards(rules, space.tables[PLAYED], space, lap) > 0
            )
            if likely and _record_lock(space, (turns - size, lap), batch, index, outcomes):
                return True
            while border and shape != shapes[(turns - border) & ring]:
                border = borders[border]
        border += shape == shapes[(turns - border) & ring]
        borders[min(size + 1, kept)] = border
    return False


@inner
def _record_lock(
    space: Workspace, cycle: tuple[int, int], batch: KernelInput, index: int, outcomes: Outcomes
) -> bool:
    """Replay a game to where its cycle seems to start, prove the lap from there, and record the cycle."""
    rules, table, (lead_in, lap) = batch.settings[0], space.tables[_REPLAYED], cycle
    deal(table, batch, index)
    cards = 0
    for _ in range(lead_in):
        cards += war_turn(rules, table)[1]
    lap_cards = _lap_cards(rules, table, space, lap)
    if lap_cards:
        laps = _laps_to_period(space, _LONGEST_PERIOD // lap_cards)
        outcomes.turns[index], outcomes.cards[index] = lead_in + laps * lap, cards + laps * lap_cards
        outcomes.period[index] = laps * lap if laps else TOO_LONG
        outcomes.period_cards[index] = laps * lap_cards
        outcomes.lap[index], outcomes.lap_cards[index] = lap, lap_cards
    return lap_cards > 0


@inner
def _lap_cards(rules: Record, start: Record, space: Workspace, lap: int) -> int:
    """The cards laid in a lap from `start`, if the pattern proof shows that it repeats for ever, else 0."""
    marked, cards = space.tables[_MARKED], 0
    for following in (False, True):
        _mark(rules, start, marked, space)
        for _ in range(lap):
            taker, laid = war_turn(rules, marked)
            if taker == NOBODY or (following and not _meetings_repeat(rules, marked, space)):
                return 0
            if count_bits(holders(marked, rules.seats)) < 2:
                return 0
            cards += laid if following else 0
        place = 0
        for seat in range(rules.seats):
            if held(marked, seat) != held(start, seat):
                return 0
            for at in range(held(marked, seat)):
                space.source[place] = card_in_hand(marked, seat, at) & _PLACE
                place += 1
        # Cards discarded before the lap leave places unused. Map each to itself, so that `source` stays
        # a permutation.
        for unused in range(place, len(space.source)):
            space.source[unused] = unused
        for one in range(len(space.source)):
            for other in range(len(space.source)):
                space.followed[one, other] = 0
    return cards


@inline
def _mark(rules: Record, start: Record, marked: Record, space: Workspace) -> None:
    copy_state(start, marked, rules.seats)
    marked.mark_bits, place = MARK_BITS, 0
    for seat in range(rules.seats):
        for at in range(held(marked, seat)):
            space.codes[place] = marked.hands[seat, at]
            marked.hands[seat, at] = space.codes[place] << MARK_BITS | place
            place += 1


@inner
def _meetings_repeat(rules: Record, marked: Record, space: Workspace) -> bool:
    """Whether every comparison of cards in the turn just played goes the same way in all later laps."""
    places, laid_at = space.scratch[0], marked.laid_at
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
    for at in range(1, marked.cards_sorted):
        one, other = marked.pile[at - 1] & _PLACE, marked.pile[at] & _PLACE
        earlier, later = (one, other) if laid_at[one] < laid_at[other] else (other, one)
        if not _pair_repeats(rules, space, earlier, later, _BY_SORTING):
            return False
    return True


@inner
def _pair_repeats(rules: Record, space: Workspace, one: int, other: int, kind: int) -> bool:
    """Whether the cards that come to two places compare the same way in every lap."""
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
def _round_repeats(rules: Record, space: Workspace, fighters: int) -> bool:
    """Whether a round of three cards or more has the same winners in every lap, under `--upset`.

    Who wins then depends on all the cards at once, so they cannot be followed in pairs.
    """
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
def _laps_to_period(space: Workspace, most: int) -> int:
    """Count the laps after which every place holds its first rank again, or return 0 if above `most`.

    The lap moves cards round closed orbits, so this is the least common multiple of the orbits' periods.
    """
    ranks, seen, laps = space.scratch[0], space.scratch[1], 1
    for place in range(len(seen)):
        seen[place] = 0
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


@inner
def meshes(rules: Record, table: Record) -> bool:
    """Whether the mesh proof shows that the game never ends."""
    seats = holders(table, rules.seats)
    if not rules.can_mesh or count_bits(seats) != 2:
        return False
    lower, higher = lowest_bit(seats), lowest_bit(seats & (seats - 1))
    starts = rules.starts_as_lower[lower], rules.starts_as_higher[higher]
    # Weak and strong places alternate, and the next pickup carries on from the bottom of the hand. So the
    # hand's size tells which kind its top card is.
    tops = (starts[0] + held(table, lower)) & 1, (starts[1] + held(table, higher)) & 1
    if NO_MESH in starts or tops[0] == tops[1]:
        return False
    best_weak, worst_strong, lesser_best = -1, RANKS, RANKS
    for seat, strong in (lower, tops[0]), (higher, tops[1]):
        best = -1
        for place in range(held(table, seat)):
            card = card_in_hand(table, seat, place)
            worst_strong = min(worst_strong, card) if strong else worst_strong
            best_weak = best_weak if strong else max(best_weak, card)
            best, strong = max(best, card), 1 - strong
        lesser_best = min(lesser_best, best)
    return (best_weak <= worst_strong or rules.loose_mesh != 0) and best_weak < lesser_best
