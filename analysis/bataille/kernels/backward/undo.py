"""Undoing one turn of a two-player game, for a whole level of states.

A state is a row of cards, the first hand and then the second, with a *note*: the first hand's size, the
cards laid since, and whether it is *young*. In the Corse family the first hand is the leader's.
Rows are copied a vector at a time, so they are written in order and the buffer has room to spare.
"""

import numpy as np

from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.table import Record
from bataille.kernels.usual_demands import demand
from bataille.kernels.vectors import load, store

CHUNK = 64
SIZE, YOUNG, LAID = 2**10 - 1, 2**10, 11
"""The fields of a note: two masks and a shift."""
MAX_ROWS, MAX_SHAPES = 24, 16

SHAPE = np.dtype([("rows", np.int64), ("places", np.uint8, (2, MAX_ROWS))], align=True)
"""A table as it lies at the end of a hand: where each seat's cards are in it."""
UNDOING = np.dtype(
    [
        ("cards", np.int64),
        ("round", np.int64),  # The rows in a round of a war.
        ("sorted", np.int64, 2),
        ("ends_in_tie", np.int64, 2),  # Whether the table of every war does.
        ("rising", np.int64, 2),  # How a quiet turn leaves its pair: 1, -1, or 0 if no pruning is sound.
        ("lag", np.int64, 2),  # How many pairs after a tie may break that order.
        ("shape_count", np.int64, 2),
        ("shapes", SHAPE, (2, MAX_SHAPES)),
    ],
    align=True,
)


@inline
def _copy(source: Array, start: int, target: Array, to: int, count: int) -> None:
    store(target, to, load(source, start, CHUNK))
    step = CHUNK
    while step < count:
        store(target, to + step, load(source, start + step, CHUNK))
        step += CHUNK


@inline
def _at(cards: Array, place: int) -> int:
    return int(np.int64(cards[np.uint64(place)]))


@inline
def undo_war(
    how: Record, rows: Array, start: int, note: int, out: Array, notes: Array, count: int, keep_young: bool
) -> int:
    """Append the predecessors of the state at `start`. Returns the new count, which has room for them."""
    first, siblings = note & SIZE, count
    count = _undo_quiet_turn(how, 0, rows, start, first, note, out, notes, count, keep_young)
    count = _undo_quiet_turn(how, 1, rows, start, how.cards - first, note, out, notes, count, keep_young)
    for taker in range(2):
        held, end = (how.cards - first, start + how.cards) if taker else (first, start + first)
        if held < 4 or (how.ends_in_tie[taker] and _at(rows, end - 1) != _at(rows, end - 2)):
            continue
        if not how.sorted[taker] or _falls(rows, end - 4, 4):
            count = _undo_wars(how, taker, rows, start, held, note, out, notes, siblings, count, keep_young)
    return count


@inline
def _undo_quiet_turn(
    how: Record,
    taker: int,
    rows: Array,
    start: int,
    held: int,
    note: int,
    out: Array,
    notes: Array,
    count: int,
    keep_young: bool,
) -> int:
    """With no branch: a state that is not wanted is written all the same, and then overwritten."""
    cards, first = how.cards, note & SIZE
    table = max(start + first * taker + held - 2, 0)
    place = how.shapes[taker, 0].places[0, 0]
    mine, yours = _at(rows, table + place), _at(rows, table + 1 - place)
    to, size = count * cards, first - 1 + 2 * taker
    # An even hand has a new pair on top. With cards down, a pair further in is the one to judge.
    young = (size & 1 == 0) & ((mine - _at(rows, start)) * how.rising[0] > 0)
    young |= ((cards - size) & 1 == 0) & ((yours - _at(rows, start + first)) * how.rising[1] > 0)
    _copy(rows, start, out, to + 1, cards)
    _copy(rows, start + first, out, to + size + 1, cards)
    out[np.uint64(to)], out[np.uint64(to + size)] = mine, yours
    if how.round > 1:
        young = _is_young(how, out, to, size, 1)
    note = _earlier(note, size, young, 1)
    notes[np.uint64(count)] = note
    return count + ((held >= 2) & ((mine - yours) * (1 - 2 * taker) > 0) & (keep_young | (note & YOUNG == 0)))


@inner
def _undo_wars(
    how: Record,
    taker: int,
    rows: Array,
    start: int,
    held: int,
    note: int,
    out: Array,
    notes: Array,
    siblings: int,
    count: int,
    keep_young: bool,
) -> int:
    cards, first = how.cards, note & SIZE
    for kind in range(1, how.shape_count[taker]):
        shape = how.shapes[taker, kind]
        laid, table = shape.rows, start + first * taker + held - 2 * shape.rows
        if 2 * laid > held or not _is_war(how, shape, taker, rows, table):
            continue
        to, size = count * cards, first - laid + 2 * laid * taker
        _copy(rows, start, out, to + laid, cards)
        _copy(rows, start + first, out, to + size + laid, cards)
        for row in range(laid):
            out[to + row] = _at(rows, table + shape.places[0, row])
            out[to + size + row] = _at(rows, table + shape.places[1, row])
        notes[count] = _earlier(note, size, _is_young(how, out, to, size, laid), laid)
        if (keep_young or not notes[count] & YOUNG) and not _repeats(out, cards, siblings, count):
            count += 1
    return count


@inline
def _earlier(note: int, size: int, young: bool, rows: int) -> int:
    return size | note & YOUNG | young * YOUNG | ((note >> LAID) + 2 * rows) << LAID


@inline
def _falls(rows: Array, start: int, cards: int) -> bool:
    falls = True
    for place in range(start, start + cards - 1):
        falls &= _at(rows, place) >= _at(rows, place + 1)
    return falls


@inline
def _is_war(how: Record, shape: Record, taker: int, rows: Array, table: int) -> bool:
    row = 0
    while row < shape.rows - 1:
        if _at(rows, table + shape.places[0, row]) != _at(rows, table + shape.places[1, row]):
            return False
        row += how.round
    lead = _at(rows, table + shape.places[0, row]) - _at(rows, table + shape.places[1, row])
    return lead * (1 - 2 * taker) > 0 and (not how.sorted[taker] or _falls(rows, table, 2 * shape.rows))


@inner
def _repeats(out: Array, cards: int, siblings: int, newest: int) -> bool:
    """Equal ranks let two shapes of a sorted table undo to the same state."""
    for sibling in range(siblings, newest):
        place = 0
        while place < cards and out[sibling * cards + place] == out[newest * cards + place]:
            place += 1
        if place == cards:
            return True
    return False


@inner
def _is_young(how: Record, out: Array, start: int, first: int, laid: int) -> bool:
    """Whether the cards just put back cannot have been won: such a state is within a lap of its deal.

    Counted from its bottom, a hand that has been played through is made of pairs in the pickup's order,
    except for those that were hidden in a war.
    """
    for seat in range(2):
        top, end = (start + first, start + how.cards) if seat else (start, start + first)
        newest = top + ((end - top) & 1)
        for pair in range(newest + 2 * how.lag[seat], min(top + laid + 2 * how.lag[seat], end - 1), 2):
            broken = (_at(out, pair) - _at(out, pair + 1)) * how.rising[seat] > 0
            for before in range(pair - 2 * how.lag[seat], pair, 2):
                broken &= _at(out, before) != _at(out, before + 1)
            if broken:
                return True
    return False


@inner
def undo_trick(cards: int, rows: Array, start: int, note: int, out: Array, notes: Array, count: int) -> int:
    """The same for a game without slaps. The leader's hand ends with the pile: try each length of it."""
    held = note & SIZE
    end = start + held
    paid = 0
    while paid < held and not demand(_at(rows, end - 1 - paid)):
        paid += 1
    if paid == held or demand(_at(rows, end - 1 - paid)) != paid:
        return count
    # `court` is the pile's first court card. `by_taker` says who laid it, `takers` what the taker laid since.
    court, by_taker, takers = end - 1 - paid, True, 1
    while True:
        opening = 0
        while True:
            if count < len(notes):
                taker_led = by_taker == (opening & 1 == 0)
                taker_laid = takers + (opening + (not by_taker)) // 2
                _hand_back(
                    cards, rows, start, held, court - opening, taker_led, taker_laid, out, count * cards
                )
                size = court - opening - start + taker_laid
                laid = (note >> LAID) + end - court + opening
                notes[count] = (size if taker_led else cards - size) | laid << LAID
                count += 1
            if court - opening == start or demand(_at(rows, court - opening - 1)):
                break
            opening += 1
        court -= opening + 1
        if court < start or opening >= demand(_at(rows, court)):
            return count
        takers += opening if by_taker else 1
        by_taker = not by_taker


@inline
def _hand_back(
    cards: int,
    rows: Array,
    start: int,
    held: int,
    pile: int,
    taker_led: bool,
    taker_laid: int,
    out: Array,
    to: int,
) -> None:
    end, kept = start + held, pile - start
    other_laid = end - pile - taker_laid
    takers = to if taker_led else to + cards - kept - taker_laid
    others = to + kept + taker_laid if taker_led else to
    if taker_led:
        _copy(rows, start, out, takers + taker_laid, kept)
    _copy(rows, end, out, others + other_laid, cards - held)
    if not taker_led:
        _copy(rows, start, out, takers + taker_laid, kept)
    here, there, paying = (takers if taker_led else others), (others if taker_led else takers), False
    for place in range(pile, end):
        card = _at(rows, place)
        out[np.uint64(here)] = card
        passes = (card != 0) | (not paying)
        paying |= card != 0
        here, there = (there if passes else here + 1), (here + 1 if passes else there)
