"""War patterns played on positions instead of cards.

A pattern is a run of turns that leaves both hands at their size, so it permutes the positions. To repeat
for ever, what its turns ask of the cards must hold again after each such permutation.

A *slot* is a place on the table: 2 * row + seat, with rows counted from the start of the pattern. Here seat 1
takes the first turn and seat 2 the second, each putting the winning card under first:

    positions    a b c / d e f                          one lap later    c a d / f e b

    row 0        a  d       slots 0 1       a > d
    row 1        b  e       slots 2 3       e > b

A card that is laid from one slot is next laid from a slot that depends only on who took it, where in the
pickup it went, and that hand's size. Following a card so gives its *orbit* of slots.

Invariant: a pattern is dropped only if no ranking of whole orbits meets its needs. One that passes has its
needs written out for every lap, as an order between starting positions, which `packing` fills with ranks.
"""

from typing import NamedTuple

import numpy as np

from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.endless.packing import ABOVE, UNRELATED, pack

_PACKING_WORK = 2**27


class TurnKinds(NamedTuple):
    """The ways that one turn can go, those with fewer wars first."""

    taker: Array
    wars: Array
    rows: Array
    pickup: Array
    """[move, place]: the slots, in the order in which they go under the taker's hand."""
    needs: Array
    """[move, need]: two slots, and how the card of the first must compare with that of the second."""


class _Pattern(NamedTuple):
    taker: Array
    """For each slot, who takes its card."""
    place: Array
    """For each slot, how many cards that seat took before."""
    rival: Array
    """For each slot, the one that it beats or loses to, or -1."""
    needs: Array


def deals_from_patterns(
    moves: TurnKinds, counts: Array, numbers: range, copies: Array, cards: int, seed: int, most: int
) -> list[tuple[list[int], int]]:
    """Up to `most` positions that repeat one of these patterns: each card's rank from 0, and seat 1's size.

    `counts[turns, wars, lead]` is the number of ways to finish a pattern once seat 1 is `lead` cards up.
    Its last entry without a lead is the whole family, in which `numbers` picks the patterns.
    """

    def zeros(*shape: int) -> Array:
        return np.zeros(shape, np.int64)

    turns, generator = len(counts) - 1, np.array([seed], np.uint64)
    slots, found = turns * moves.pickup.shape[1], zeros(most, cards + 1)
    pattern = _Pattern(zeros(slots), zeros(slots), zeros(slots), zeros(turns * moves.needs.shape[1], 3))
    scratch, order = zeros(3, slots + cards), np.zeros((cards, cards), np.uint8)
    total = _scan(
        moves, counts, numbers.start, numbers.stop, copies, generator, pattern, scratch, order, found
    )
    return [(row[:-1], row[-1]) for row in found[:total].tolist()]


@kernel
def _scan(
    moves: TurnKinds,
    counts: Array,
    start: int,
    stop: int,
    copies: Array,
    generator: Array,
    pattern: _Pattern,
    scratch: Array,
    order: Array,
    found: Array,
) -> int:
    cards, total = len(order), 0
    for number in range(start, stop):
        rows, needed, least, most = _spell(moves, counts, number, cards, pattern)
        needs = pattern.needs[:needed]
        # Packing costs the cube of the cards, so a huge deck is tried only near equal hands.
        reach = rows * (_PACKING_WORK // cards**3 + 1)
        least, most = max(least, cards // 2 - reach), min(most, cards // 2 + reach)
        # Sizes that differ by the pattern's rows have the same orbits.
        for smallest in range(least, min(most + 1, least + rows)):
            orbits = _trace_orbits(pattern, rows, smallest, cards - smallest, scratch[0])
            if not orbits or not _orbits_rank(needs, scratch[0], scratch[1, :orbits], len(copies)):
                continue
            for size in range(smallest, most + 1, rows):
                _order_positions(pattern, needs, rows, size, scratch, order)
                packed = pack(order, copies, generator, scratch[0], found[total:])
                found[total : total + packed, cards] = size
                total += packed
                if total == len(found):
                    return total
    return total


@inline
def _spell(
    moves: TurnKinds, counts: Array, number: int, cards: int, pattern: _Pattern
) -> tuple[int, int, int, int]:
    """Write out a pattern. Returns its rows and needs, and the least and most that seat 1 can start with."""
    wars, leads = counts.shape[1] - 1, counts.shape[2]
    row = needed = lead = least = 0
    most = cards
    for turns in range(len(counts) - 2, -1, -1):
        move = 0
        while True:
            after = lead + (1 - 2 * moves.taker[move]) * moves.rows[move]
            ways = counts[turns, wars - moves.wars[move], after] if 0 <= after < leads else 0
            if number < ways:
                break
            number -= ways
            move += 1
        taker, rows = moves.taker[move], moves.rows[move]
        least, most = max(least, rows - lead), min(most, cards - lead - rows)
        for place in range(2 * rows):
            slot = 2 * row + moves.pickup[move, place]
            pattern.taker[slot] = taker
            pattern.place[slot] = row + (1 - 2 * taker) * lead + place
            pattern.rival[slot] = -1
        for upper, lower, relation in moves.needs[move]:
            if relation != UNRELATED:
                pattern.needs[needed, 0], pattern.needs[needed, 1] = 2 * row + upper, 2 * row + lower
                pattern.needs[needed, 2] = relation
                needed += 1
            if relation == ABOVE:
                pattern.rival[2 * row + upper] = 2 * row + lower
                pattern.rival[2 * row + lower] = 2 * row + upper
        row, wars, lead = row + rows, wars - moves.wars[move], after
    return row, needed, least, most


@inline
def _trace_orbits(pattern: _Pattern, rows: int, first: int, second: int, orbit: Array) -> int:
    """Number the orbits: the slots that one card goes through. Returns how many, or 0 on a clash.

    A card that beats another of its own orbit would, by following the orbit, end up above itself.
    Nearly every pattern fails here, within a few steps.
    """
    waits = first % rows, second % rows
    orbit[: 2 * rows] = -1
    orbits = 0
    for slot in range(2 * rows):
        if orbit[slot] < 0:
            while orbit[slot] < 0:
                if pattern.rival[slot] >= 0 and orbit[pattern.rival[slot]] == orbits:
                    return 0
                orbit[slot] = orbits
                taker = pattern.taker[slot]
                row = pattern.place[slot] + (waits[1] if taker else waits[0])
                slot = 2 * (row - rows if row >= rows else row) + taker
            orbits += 1
    return orbits


@inner
def _orbits_rank(needs: Array, orbit: Array, level: Array, ranks: int) -> bool:
    """Whether whole orbits can be ranked as the pattern needs, with no more ranks than the deck has."""
    level[:] = 0
    raised = True
    while raised:
        raised = False
        for need in range(len(needs)):
            upper, lower = orbit[needs[need, 0]], orbit[needs[need, 1]]
            wanted = level[lower] + (needs[need, 2] == ABOVE)
            if wanted == ranks or (upper == lower and needs[need, 2] == ABOVE):
                return False
            if level[upper] < wanted:
                level[upper], raised = wanted, True
    return True


@inner
def _order_positions(
    pattern: _Pattern, needs: Array, rows: int, size: int, scratch: Array, order: Array
) -> None:
    """Fill `order[upper, lower]` with what the endless repeat needs of each two starting positions."""
    cards = len(order)
    # queues[seat] lists the starting position of every card that the seat holds or will take.
    queues, source = scratch[:2], scratch[2]
    for position in range(cards):
        queues[0, position], queues[1, position] = position, size + position
    for slot in range(2 * rows):
        taker = pattern.taker[slot]
        queues[taker, (cards - size if taker else size) + pattern.place[slot]] = queues[slot % 2, slot // 2]
    for position in range(cards):
        source[position] = (
            queues[0, rows + position] if position < size else queues[1, rows + position - size]
        )
    order[:] = UNRELATED
    for need in range(len(needs)):
        first, second, relation = needs[need, 0], needs[need, 1], needs[need, 2]
        upper, lower = queues[first % 2, first // 2], queues[second % 2, second // 2]
        while order[upper, lower] < relation:
            order[upper, lower] = relation
            upper, lower = source[upper], source[lower]
