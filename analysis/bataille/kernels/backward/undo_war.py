"""Undoing one turn of War for two: the taker's hand ends with the table, which is handed back.

    after    9 J 5 7 7 Q 3 / 8 2        seat 1 took the table 7 7 Q 3, in the order `table`, none down
    before   7 Q 9 J 5 / 7 3 8 2

Invariant: every state that leads to the given one is appended to the next level, once. There are two
exceptions, and both leave a mark. Young states are left out when the walk asks for it, and `how.cut` is set
when a war has more layouts than there is room or patience for.

A state is *young* if it must lie within a lap of its deal. Counted from the bottom, a hand that has been
played through is made of pairs in the order of its owner's pickup, except for those that a war hid.
"""

from itertools import product

import numpy as np

from bataille.cards.state import MAX_CARDS
from bataille.games.backwards import places_in_pickup
from bataille.games.choices import Pickup, Short
from bataille.games.rules import WarRules
from bataille.kernels.backward.levels import FIRST_SIZE, LAID_SHIFT, YOUNG, card_at, copy_cards
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.settings import number_of
from bataille.kernels.table import Record

_LAST_CARD, _LOSE, _MATCH = map(number_of, (Short.LAST_CARD, Short.LOSE, Short.MATCH))
_TIE, _WIN = 1, 2
"""Bits: how the last round of a turn may have gone for the taker."""

_ORDER = np.dtype([(name, np.int64) for name in ("sorted", "by_seat", "last_first", "first_seat")])
"""A pickup: `sorted`, or else seat by seat or row by row, from which row, and with which seat first."""
_SLOT = np.dtype([(name, np.int64) for name in ("place", "card", "ways", "firsts", "seconds")])
"""A place in the earlier state, and which card of a sorted table has it. If that card completes a round,
the ways that it may go, and the places of the two cards that fight it.
"""
UNDOING = np.dtype(
    [(name, np.int64) for name in ("cards", "round", "short", "patience", "cut", "slot", "steps")]
    + [
        # By taker:
        ("quiet_place", np.int64, 2),  # Where seat 1's card lies in a table of one row.
        ("war_order", _ORDER, 2),
        ("rising", np.int64, 2),  # The sign of a won pair's first card minus its second that cannot be, or 0.
        ("lag", np.int64, 2),  # How many pairs after a tie may have it all the same.
        # Scratch, for the war that is being undone:
        ("face_up", np.int64, (MAX_CARDS, 2)),  # By round and seat: the row that was fought with.
        ("slots", _SLOT, MAX_CARDS),
        ("used", np.int64, MAX_CARDS),  # Whether a slot has taken that card of the table.
    ]
)


def describe_war(how: Record, rules: WarRules) -> None:
    """Fill in a record of `UNDOING` from the plain rules."""
    how["round"], how["short"] = rules.down + 1, number_of(rules.short)
    for taker in (0, 1):
        quiet, war = (_order_of(rules.pickup_for(taker, rows), taker) for rows in (1, 2))
        is_sorted, by_seat, last_first, first_seat = how["war_order"][taker] = war
        how["quiet_place"][taker] = quiet[-1]
        hides_pairs = rules.down and not is_sorted
        if first_seat == quiet[-1] and not by_seat and not (last_first and hides_pairs):
            how["rising"][taker] = -1 if first_seat == taker else 1
            how["lag"][taker] = hides_pairs and rules.down


def _order_of(pickup: Pickup, taker: int) -> tuple[int, ...]:
    """The fields of `_ORDER` that give the plain rules' order."""
    if pickup is Pickup.SORTED:
        return 1, 0, 0, taker
    for traits in product((0, 1), repeat=3):
        order = np.rec.array([(0, *traits)], _ORDER)[0]
        place = _place.py_func  # type: ignore[attr-defined]
        places = tuple(tuple(place(order, seat, row, 2, 3) for row in range(2 + seat)) for seat in (0, 1))
        if places == places_in_pickup((2, 3), pickup, taker):
            return 0, *traits
    raise NotImplementedError(f"_place cannot lay out the pickup {pickup}")


@inline
def _place(order: Record, seat: int, row: int, first_laid: int, second_laid: int) -> int:
    """Where a card lies in the table, when the two seats have laid so many."""
    own, others = (second_laid, first_laid) if seat else (first_laid, second_laid)
    comes_second = int(seat != order.first_seat)
    own_before = own - 1 - row if order.last_first else row
    if order.by_seat:
        return own_before + others * comes_second
    if order.last_first:
        return own_before + max(others - 1 - row + comes_second, 0)
    return own_before + min(row + comes_second, others)


@inline
def undo_war(
    how: Record, rows: Array, start: int, note: int, out: Array, notes: Array, count: int, keep_young: bool
) -> int:
    """Append the predecessors of the state at `start`, and return the new count. It needs room for two."""
    first = note & FIRST_SIZE
    for taker in range(2):
        held = how.cards - first if taker else first
        count = _undo_quiet_turn(how, taker, rows, start, held, note, out, notes, count, keep_young)
    for taker in range(2):
        held, end = (how.cards - first, start + how.cards) if taker else (first, start + first)
        if held >= 2 and _may_end_with_war(how, taker, rows, end, held):
            count = _undo_wars(how, taker, rows, start, note, out, notes, count, keep_young)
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
    cards, first = how.cards, note & FIRST_SIZE
    table, place = max(start + first * taker + held - 2, 0), how.quiet_place[taker]
    mine, yours = card_at(rows, table + place), card_at(rows, table + 1 - place)
    to, size = count * cards, max(first - 1 + 2 * taker, 0)
    # A hand of even size has a new pair on top. With cards down, a pair further in is the one to judge.
    young = (size & 1 == 0) & ((mine - card_at(rows, start)) * how.rising[0] > 0)
    young |= ((cards - size) & 1 == 0) & ((yours - card_at(rows, start + first)) * how.rising[1] > 0)
    copy_cards(rows, start, out, to + 1, cards)
    copy_cards(rows, start + first, out, to + size + 1, cards)
    out[np.uint64(to)], out[np.uint64(to + size)] = mine, yours
    if how.round > 1:
        young = _is_young(how, out, to, size, 1)
    note = _earlier(note, size, young, 2)
    notes[np.uint64(count)] = note
    return count + ((held >= 2) & ((mine - yours) * (1 - 2 * taker) > 0) & (keep_young | (note & YOUNG == 0)))


@inline
def _may_end_with_war(how: Record, taker: int, rows: Array, end: int, held: int) -> bool:
    """A quick test of the last cards, which most hands fail under the two orders that allow one."""
    order, last, before = how.war_order[taker], card_at(rows, end - 1), card_at(rows, end - 2)
    if order.sorted and held > 3 and held < how.cards:
        third, fourth = card_at(rows, end - 3), card_at(rows, end - 4)
        return (last <= before) & (before <= third) & (third <= fourth)
    return last == before or order.by_seat != 0 or not order.last_first


@inner
def _undo_wars(
    how: Record,
    taker: int,
    rows: Array,
    start: int,
    note: int,
    out: Array,
    notes: Array,
    count: int,
    keep_young: bool,
) -> int:
    """Try each number of cards that the two seats can have laid."""
    order, first = how.war_order[taker], note & FIRST_SIZE
    held, end = (how.cards - first, start + how.cards) if taker else (first, start + first)
    reach = _sorted_reach(rows, end, held) if order.sorted else held

    def undone(own: int, others: int, count: int) -> int:
        laid = (others, own) if taker else (own, others)
        return _undo_table(how, taker, laid, rows, start, note, out, notes, count, keep_young)

    if held == how.cards:
        # The game is over, so either player may have run out anywhere.
        for table in range(2, reach + 1):
            for own in range(1, table):
                count = undone(own, table - own, count)
        return count
    for laid in range(1 + how.round, reach // 2 + 1, how.round):
        # The tie that lies deepest in the hand. Row by row, every longer war has a tie there too.
        if _ties(order, rows, end, (laid, laid), (laid - 1 - how.round) * order.last_first):
            count = undone(laid, laid, count)
        elif not order.by_seat:
            break
    # A taker who ran short holds nothing but the table.
    if reach < held or not (order.by_seat or _ties(order, rows, end, (1, held - 1), 0)):
        return count
    if how.short == _MATCH and held % 2 == 0 and (held // 2 - 1) % how.round:
        count = undone(held // 2, held // 2, count)
    if how.short == _LAST_CARD:
        for others in range(1 + how.round, held, how.round):
            if 2 * others > held:
                count = undone(held - others, others, count)
    return count


@inline
def _sorted_reach(rows: Array, end: int, held: int) -> int:
    """How many of a hand's last cards are in falling order, or 0 if no two of those tie."""
    reach, ties = 1, False
    while reach < held and card_at(rows, end - reach - 1) >= card_at(rows, end - reach):
        ties |= card_at(rows, end - reach - 1) == card_at(rows, end - reach)
        reach += 1
    return reach * ties


@inline
def _ties(order: Record, rows: Array, end: int, laid: tuple[int, int], row: int) -> bool:
    """Whether that row of the table can be a tie."""
    table = end - laid[0] - laid[1]
    first, second = _place(order, 0, row, *laid), _place(order, 1, row, *laid)
    return order.sorted != 0 or card_at(rows, table + first) == card_at(rows, table + second)


@inner
def _undo_table(
    how: Record,
    taker: int,
    laid: tuple[int, int],
    rows: Array,
    start: int,
    note: int,
    out: Array,
    notes: Array,
    count: int,
    keep_young: bool,
) -> int:
    """Append the states before every war that `taker` took, and in which the seats laid so many cards."""
    order, cards, first, total = how.war_order[taker], how.cards, note & FIRST_SIZE, laid[0] + laid[1]
    table, size = start + (cards if taker else first) - total, first + laid[0] - total * (1 - taker)
    last_round, endings = _find_rounds(how, taker, laid, (size, cards - size))
    for round_ in range(0 if order.sorted else last_round + 1):
        firsts = card_at(rows, table + _place(order, 0, how.face_up[round_, 0], *laid))
        seconds = card_at(rows, table + _place(order, 1, how.face_up[round_, 1], *laid))
        if not _went(firsts - seconds, taker) & (endings if round_ == last_round else _TIE):
            return count
    if not endings or count >= len(notes):
        how.cut |= endings != 0
        return count
    to = count * cards
    copy_cards(rows, start, out, to + laid[0], cards)
    copy_cards(rows, start + first, out, to + size + laid[1], cards)
    if order.sorted:
        _list_slots(how, laid, size, last_round, endings)
    else:
        for seat in range(2):
            for row in range(laid[seat]):
                out[to + seat * size + row] = rows[table + _place(order, seat, row, *laid)]
    while not order.sorted or _next_layout(how, taker, total, rows, table, out, to):
        notes[count] = _earlier(note, size, _is_young(how, out, to, size, max(laid)), total)
        count += keep_young or not notes[count] & YOUNG
        if not order.sorted or count == len(notes):
            break
        copy_cards(out, to, out, count * cards, cards)
        to = count * cards
    return count


@inline
def _went(lead: int, taker: int) -> int:
    """How a round went for the taker, from seat 1's card minus seat 2's."""
    return _TIE if lead == 0 else _WIN * (lead * (1 - 2 * taker) > 0)


@inline
def _find_rounds(how: Record, taker: int, laid: tuple[int, int], sizes: tuple[int, int]) -> tuple[int, int]:
    """Fill in `face_up` for a war between hands of these sizes, which stops once they have laid so many.

    Returns its last round, and how that may have gone. With no way, there is no such war.
    """
    other, own, others, round_ = 1 - taker, 1, 1, 0
    while own <= laid[taker] and others <= laid[other]:
        how.face_up[round_, taker], how.face_up[round_, other] = own - 1, others - 1
        left, others_left = sizes[taker] - own, sizes[other] - others
        needed = how.round if how.short == _LOSE else 1 if how.short == _MATCH else 0
        loses_short = others_left < min(needed, left)
        if own == laid[taker] and others == laid[other]:
            return round_, _WIN * (round_ > 0) + _TIE * (loses_short and not others_left)
        if loses_short:
            return round_, _TIE * (own + others_left == laid[taker] and others + others_left == laid[other])
        due = min(how.round, left, others_left) if how.short == _MATCH else how.round
        if (how.short != _LAST_CARD and min(left, others_left) < due) or not min(due, left + others_left):
            break
        own, others, round_ = own + min(due, left), others + min(due, others_left), round_ + 1
    return 0, 0


@inline
def _list_slots(how: Record, laid: tuple[int, int], size: int, last_round: int, endings: int) -> None:
    """Set out the places of a sorted table's cards, in the order in which they were laid."""
    at = round_ = 0
    for row in range(max(laid)):
        for seat in range(2):
            if row < laid[seat]:
                slot = how.slots[at]
                slot.place, slot.ways, slot.card, how.used[at] = seat * size + row, 0, -1, False
                at += 1
        if round_ <= last_round and row == max(how.face_up[round_, 0], how.face_up[round_, 1]):
            slot = how.slots[at - 1]
            slot.firsts, slot.seconds = how.face_up[round_, 0], size + how.face_up[round_, 1]
            slot.ways = endings if round_ == last_round else _TIE
            round_ += 1
    how.slot, how.steps = 0, how.patience * at


@inner
def _next_layout(how: Record, taker: int, total: int, rows: Array, table: int, out: Array, to: int) -> bool:
    """Give each slot in turn a card of a sorted table, going back when none fits. False once none is left."""
    at = how.slot
    while 0 <= at < total and how.steps:
        slot, how.steps = how.slots[at], how.steps - 1
        if slot.card >= 0:
            how.used[slot.card] = False
        chosen, tried = -1, card_at(rows, table + slot.card) if slot.card >= 0 else -1
        for place in range(slot.card + 1, total):
            # Of equal cards only the first that is free is tried, so no layout comes twice.
            if not how.used[place] and card_at(rows, table + place) != tried:
                out[np.uint64(to + slot.place)] = tried = card_at(rows, table + place)
                if not slot.ways or slot.ways & _went(
                    card_at(out, to + slot.firsts) - card_at(out, to + slot.seconds), taker
                ):
                    chosen, how.used[place] = place, True
                    break
        slot.card = chosen
        at += 1 if chosen >= 0 else -1
    how.slot = at - 1
    how.cut |= 0 <= at < total
    return bool(at == total)


@inline
def _earlier(note: int, size: int, young: bool, laid: int) -> int:
    return size | note & YOUNG | young * YOUNG | ((note >> LAID_SHIFT) + laid) << LAID_SHIFT


@inner
def _is_young(how: Record, out: Array, start: int, first: int, laid: int) -> bool:
    """Whether, among the rows just put back, a pair is out of order with no tie before it to excuse that."""
    for seat in range(2):
        top, end = (start + first, start + how.cards) if seat else (start, start + first)
        newest = top + ((end - top) & 1)
        for pair in range(newest + 2 * how.lag[seat], min(top + laid + 2 * how.lag[seat], end - 1), 2):
            broken = (card_at(out, pair) - card_at(out, pair + 1)) * how.rising[seat] > 0
            for before in range(pair - 2 * how.lag[seat], pair, 2):
                broken &= card_at(out, before) != card_at(out, before + 1)
            if broken:
                return True
    return False
