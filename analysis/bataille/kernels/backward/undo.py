"""Undo one turn of a game for two: list the states that lead to a given one.

A walk backwards starts from a root state, and a *level* is all the states so many turns before it. A state is
a *row* of card codes, the first hand and then the second, each from its top card on, and an integer *note*.
In the Corse family the first hand is the leader's.

    rows    | K 4 7 9 J | 4 7 9 J K | ...        notes   | cards laid since | flags | first hand's size |

Each `undo_` function appends a state's predecessors, once each and while there is room, to the `count` states
of the level `earlier`, and returns the new count. Rows are copied a vector at a time, which overruns them. So
they are written in order, each over the overrun of the last, and the buffer has room to spare.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from bataille.cards.state import MAX_CARDS
from bataille.games.backwards import places_in_pickup
from bataille.games.choices import Pickup, Short, Slapper
from bataille.games.rules import Rules, WarRules
from bataille.kernels.compiling import Array, by_field, inline, inner
from bataille.kernels.play.corse_turn import slappable
from bataille.kernels.settings import fields, number_of
from bataille.kernels.table import Record
from bataille.kernels.vectors import load, store

_CHUNK = 64
FIRST_SIZE, EARLY, SECOND_SEAT_LEADS = 2**10 - 1, 2**10, 2**11
"""Masks for a note: the first hand's size, whether the state is early (see `undo_war`), and who leads."""
LAID_SHIFT = 12
"""The note's remaining bits count the cards laid between the state and the root."""

_NEXT, _FIRST = map(number_of, (Slapper.NEXT, Slapper.FIRST))

_LAST_CARD, _LOSE, _MATCH = map(number_of, (Short.LAST_CARD, Short.LOSE, Short.MATCH))
_TIE, _WIN = 1, 2
"""Bit flags for how a round may have gone for the turn's taker."""

_ORDER = np.dtype(fields(np.int64, "sorted by_seat last_first first_seat"))
"""A pickup's order: sorted, seat by seat or row by row, from the first or last row and from either seat."""
_SLOT = np.dtype(fields(np.int64, "place card ways firsts seconds"))
"""A `place` in the earlier state, and the `card` of a sorted pickup that is being tried there. If that card
completes a round: the `ways` that the round may go, and the places of its two face-up cards.
"""
_PLAN = [
    *fields(np.int64, "cards round short keep_early most_layouts cut slot steps"),
    # By taker of a turn without a war: 1 if seat 1's card goes under second, else 0.
    *fields(np.int64, "first_seat_place", 2),
    ("war_order", _ORDER, 2),
    # By seat: +1 if its pickup never puts a pair's higher card first, -1 if never second, else 0.
    *fields(np.int64, "never", 2),
    # By seat: how many pairs after a tie were face down, and so can be in either order.
    *fields(np.int64, "lag", 2),
    # By round of the war being undone: the row of the card that each seat showed.
    *fields(np.int64, "face_up", MAX_CARDS, 2),
]
_SORTING = [("slots", _SLOT, MAX_CARDS), *fields(np.int64, "used", MAX_CARDS)]
"""Extra fields to undo a sorted pickup, by trying each card in every place that it may have come from."""


class Level(NamedTuple):
    rows: Array
    notes: Array
    cards: int


class Stored(NamedTuple):
    """One state of a level. Its cards begin at `rows[start]`."""

    rows: Array
    start: int
    note: int


class _Trick(NamedTuple):
    pile: int
    """Where the pile starts in the level's rows. It runs to the end of the taker's hand."""
    taker_led: bool
    taker_laid: int


class _War(NamedTuple):
    taker: int
    laid: tuple[int, int]
    size: int
    """Seat 1's hand size before the war."""
    last_round: int
    endings: int


def new_level(states: int, cards: int, code: np.dtype[np.generic]) -> Level:
    return Level(np.zeros((states + 4) * cards + 2 * _CHUNK, code), np.zeros(states, np.int64), cards)


@inline
def copy_cards(source: Array, start: int, target: Array, to: int, count: int) -> None:
    store(target, to, load(source, start, _CHUNK))
    step = _CHUNK
    while step < count:
        store(target, to + step, load(source, start + step, _CHUNK))
        step += _CHUNK


@inline
def card_at(rows: Array, place: int) -> int:
    # The index is unsigned to save numba's test for a negative one.
    return int(np.int64(rows[np.uint64(place)]))


@inner
def undo_paid_trick(rules: Record, state: Stored, earlier: Level, count: int) -> int:
    """Undo a trick without slaps, in an unfinished game. Read the pile backwards, by court cards.

    after    A - K - J - / Q -          the pile may have been - K - J -, the last card paying the jack
    before   - - J A / K - Q -          (leader first). It may also have begun at the K, the - or the J.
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
        copy_cards(rows, start, out, takers + taker_laid, kept)
    copy_cards(rows, end, out, others + other_laid, start + cards - end)
    if not taker_led:
        copy_cards(rows, start, out, takers + taker_laid, kept)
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


def plan_for(rules: Rules) -> Array:
    """What `undo_war` needs of the rules, as an array of one record."""
    sorts = isinstance(rules, WarRules) and Pickup.SORTED in rules.pickups_used
    # The extra fields go first, or numba would take this record for a plain `_PLAN` and reuse that code.
    plans = np.zeros(1, _SORTING + _PLAN if sorts else _PLAN)
    plans["cards"] = sum(rules.dealing.sizes)
    if isinstance(rules, WarRules):
        _describe_war(plans[0], rules)
    return plans


def _describe_war(plan: Record, rules: WarRules) -> None:
    plan["round"], plan["short"] = rules.down + 1, number_of(rules.short)
    for taker in (0, 1):
        no_war, war = (_order_of(rules.pickup_for(taker, rows), taker) for rows in (1, 2))
        is_sorted, by_seat, last_first, first_seat = plan["war_order"][taker] = war
        plan["first_seat_place"][taker] = no_war[-1]
        hides_pairs = rules.down and not is_sorted
        if first_seat == no_war[-1] and not by_seat and not (last_first and hides_pairs):
            plan["never"][taker] = -1 if first_seat == taker else 1
            plan["lag"][taker] = hides_pairs and rules.down


def _order_of(pickup: Pickup, taker: int) -> tuple[int, ...]:
    """Find the values of an `_ORDER` that put cards under in the same order as the plain rules do."""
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
    """Where a seat's card of that row lies in a pickup, given how many cards each seat laid."""
    own, others = (second_laid, first_laid) if seat else (first_laid, second_laid)
    comes_second = int(seat != order.first_seat)
    own_before = own - 1 - row if order.last_first else row
    if order.by_seat:
        return own_before + others * comes_second
    if order.last_first:
        return own_before + max(others - 1 - row + comes_second, 0)
    return own_before + min(row + comes_second, others)


@inline
def undo_war(plan: Record, state: Stored, earlier: Level, count: int) -> int:
    """Undo a turn of War by handing back the cards that end the taker's hand. Needs room for two states.

        after    9 J 5 7 7 Q 3 / 8 2        seat 1 took the table 7 7 Q 3, in the order `table`, none down
        before   7 Q 9 J 5 / 7 3 8 2

    Once the dealt cards have been played, a hand consists of pairs in the order of its owner's pickup,
    counted from the bottom, except for those that were face down in a war. Any other state is *early*, and is
    left out unless `plan.keep_early` is set. If a war could have been laid in too many ways, some are left
    out and `plan.cut` is set.
    """
    first, start = state.note & FIRST_SIZE, state.start
    for taker in range(2):
        count = _undo_single_row(plan, taker, state, earlier, count)
    for taker in range(2):
        held, end = (plan.cards - first, start + plan.cards) if taker else (first, start + first)
        if held >= 2 and _may_end_with_war(plan, taker, state.rows, end, held):
            count = _undo_wars(plan, taker, state, earlier, count)
    return count


@inline
def _undo_single_row(plan: Record, taker: int, state: Stored, earlier: Level, count: int) -> int:
    """Undo a turn without a war. To avoid branches, an impossible state is written too, but not counted."""
    (rows, start, note), (out, notes, cards), first = state, earlier, state.note & FIRST_SIZE
    held = cards - first if taker else first
    table, place = max(start + first * taker + held - 2, 0), plan.first_seat_place[taker]
    mine, yours = card_at(rows, table + place), card_at(rows, table + 1 - place)
    to, size = count * cards, max(first - 1 + 2 * taker, 0)
    # If a hand now has an even size, its top two cards are a new pair, which may show that the state is
    # early. Where wars have cards face down, a pair further into the hand must be tested instead.
    early = (size & 1 == 0) & ((mine - card_at(rows, start)) * plan.never[0] > 0)
    early |= ((cards - size) & 1 == 0) & ((yours - card_at(rows, start + first)) * plan.never[1] > 0)
    copy_cards(rows, start, out, to + 1, cards)
    copy_cards(rows, start + first, out, to + size + 1, cards)
    out[np.uint64(to)], out[np.uint64(to + size)] = mine, yours
    if plan.round > 1:
        early = _is_early(plan, out, to, size, 1)
    note = _earlier(note, size, early, 2)
    notes[np.uint64(count)] = note
    wanted = (plan.keep_early != 0) | (note & EARLY == 0)
    return count + int((held >= 2) & ((mine - yours) * (1 - 2 * taker) > 0) & wanted)


@inline
def _may_end_with_war(plan: Record, taker: int, rows: Array, end: int, held: int) -> bool:
    """Rule out most hands by their last cards alone, if the pickup is sorted or ends with a war's tie."""
    order, last, before = plan.war_order[taker], card_at(rows, end - 1), card_at(rows, end - 2)
    if order.sorted and held > 3 and held < plan.cards:
        third, fourth = card_at(rows, end - 3), card_at(rows, end - 4)
        return (last <= before) & (before <= third) & (third <= fourth)
    return last == before or order.by_seat != 0 or not order.last_first


@inner
def _undo_wars(plan: Record, taker: int, state: Stored, earlier: Level, count: int) -> int:
    """Undo every war that a seat may just have taken, trying each number of cards that it can have had."""
    rows, start, note = state
    order, first = plan.war_order[taker], note & FIRST_SIZE
    held, end = (plan.cards - first, start + plan.cards) if taker else (first, start + first)
    reach = _sorted_reach(rows, end, held) if order.sorted else held

    if held == plan.cards:
        # The game is over, so either player may have run out anywhere.
        for table in range(2, reach + 1):
            for own in range(1, table):
                count = _undo_table(plan, taker, (own, table - own), state, earlier, count)
        return count
    for laid in range(1 + plan.round, reach // 2 + 1, plan.round):
        # Test only the tie deepest in the hand. If the pickup goes row by row, a longer war would need the
        # same tie, so without it the search ends.
        if _ties(order, rows, end, (laid, laid), (laid - 1 - plan.round) * order.last_first):
            count = _undo_table(plan, taker, (laid, laid), state, earlier, count)
        elif not order.by_seat:
            break
    # A taker who ran short of cards during the war holds nothing but the cards that it won.
    if reach < held or not (order.by_seat or _ties(order, rows, end, (1, held - 1), 0)):
        return count
    if plan.short == _MATCH and held % 2 == 0 and (held // 2 - 1) % plan.round:
        count = _undo_table(plan, taker, (held // 2, held // 2), state, earlier, count)
    if plan.short == _LAST_CARD:
        for others in range(1 + plan.round, held, plan.round):
            if 2 * others > held:
                count = _undo_table(plan, taker, (held - others, others), state, earlier, count)
    return count


@inline
def _sorted_reach(rows: Array, end: int, held: int) -> int:
    """Count a hand's last cards that are in falling order. Return 0 if they hold no tie, and so no war."""
    reach, ties = 1, False
    while reach < held and card_at(rows, end - reach - 1) >= card_at(rows, end - reach):
        ties |= card_at(rows, end - reach - 1) == card_at(rows, end - reach)
        reach += 1
    return reach if ties else 0


@inline
def _ties(order: Record, rows: Array, end: int, laid: tuple[int, int], row: int) -> bool:
    """Whether that row can have been a tie, in a war whose cards end this hand."""
    table = end - laid[0] - laid[1]
    first, second = _place(order, 0, row, *laid), _place(order, 1, row, *laid)
    return order.sorted != 0 or card_at(rows, table + first) == card_at(rows, table + second)


@inner
def _undo_table(
    plan: Record, taker: int, cards: tuple[int, int], state: Stored, earlier: Level, count: int
) -> int:
    """Append each state one turn before this one, if the taker laid `cards[0]`, the loser `cards[1]`."""
    (rows, start, note), laid = state, (cards[1], cards[0]) if taker else cards
    order, first, total = plan.war_order[taker], note & FIRST_SIZE, laid[0] + laid[1]
    table, size = start + (plan.cards if taker else first) - total, first + laid[0] - total * (1 - taker)
    last_round, endings = _find_rounds(plan, taker, laid, (size, plan.cards - size))
    for round_ in range(0 if order.sorted else last_round + 1):
        firsts = card_at(rows, table + _place(order, 0, plan.face_up[round_, 0], *laid))
        seconds = card_at(rows, table + _place(order, 1, plan.face_up[round_, 1], *laid))
        if not _went(firsts - seconds, taker) & (endings if round_ == last_round else _TIE):
            return count
    if not endings or count >= len(earlier.notes):
        plan.cut |= endings != 0
        return count
    out, to = earlier.rows, count * plan.cards
    copy_cards(rows, start, out, to + laid[0], plan.cards)
    copy_cards(rows, start + first, out, to + size + laid[1], plan.cards)
    if order.sorted:
        war = _War(taker, laid, size, last_round, endings)
        return _append_if_sorted(plan, war, Stored(rows, table, note), earlier, count)
    for seat in range(2):
        for row in range(laid[seat]):
            out[to + seat * size + row] = rows[table + _place(order, seat, row, *laid)]
    return _append(plan, laid, size, note, earlier, count)


@inline
def _append(plan: Record, laid: tuple[int, int], size: int, note: int, earlier: Level, count: int) -> int:
    """Write the note of a state whose cards are already in place, and count it unless it is left out."""
    is_early = _is_early(plan, earlier.rows, count * plan.cards, size, max(laid))
    earlier.notes[count] = note = _earlier(note, size, is_early, laid[0] + laid[1])
    return count + int(plan.keep_early != 0 or not note & EARLY)


@inline
def _append_layouts(plan: Record, war: _War, pickup: Stored, earlier: Level, count: int) -> int:
    """Append a state for each way in which the cards of a sorted pickup can have been laid."""
    out, to, total = earlier.rows, count * plan.cards, war.laid[0] + war.laid[1]
    _list_slots(plan, war.laid, war.size, war.last_round, war.endings)
    while _next_layout(plan, war.taker, total, pickup.rows, pickup.start, out, to):
        count = _append(plan, war.laid, war.size, pickup.note, earlier, count)
        if count == len(earlier.notes):
            break
        copy_cards(out, to, out, count * plan.cards, plan.cards)
        to = count * plan.cards
    return count


@inline
def _never_sorted(*_: object) -> int:
    return 0


_append_if_sorted = by_field("slots", _append_layouts, _never_sorted)


@inline
def _went(lead: int, taker: int) -> int:
    """`_TIE`, `_WIN` for the taker, or 0 for a loss. `lead` is seat 1's card minus seat 2's."""
    return _TIE if lead == 0 else _WIN if lead * (1 - 2 * taker) > 0 else 0


@inline
def _find_rounds(plan: Record, taker: int, laid: tuple[int, int], sizes: tuple[int, int]) -> tuple[int, int]:
    """Fill `plan.face_up` for a war in which hands of these `sizes` put down `laid` cards each.

    Return its last round, and the ways that this may have gone: 0 if there is no such war.
    """
    other, own, others, round_ = 1 - taker, 1, 1, 0
    while own <= laid[taker] and others <= laid[other]:
        plan.face_up[round_, taker], plan.face_up[round_, other] = own - 1, others - 1
        left, others_left = sizes[taker] - own, sizes[other] - others
        needed = plan.round if plan.short == _LOSE else 1 if plan.short == _MATCH else 0
        loses_short = others_left < min(needed, left)
        if own == laid[taker] and others == laid[other]:
            return round_, (_WIN if round_ else 0) | (_TIE if loses_short and not others_left else 0)
        if loses_short:
            fits = own + others_left == laid[taker] and others + others_left == laid[other]
            return round_, _TIE if fits else 0
        due = min(plan.round, left, others_left) if plan.short == _MATCH else plan.round
        if (plan.short != _LAST_CARD and min(left, others_left) < due) or not min(due, left + others_left):
            break
        own, others, round_ = own + min(due, left), others + min(due, others_left), round_ + 1
    return 0, 0


@inline
def _list_slots(plan: Record, laid: tuple[int, int], size: int, last_round: int, endings: int) -> None:
    """List the places that the cards of a sorted pickup may have come from, in the order of laying."""
    at = round_ = 0
    for row in range(max(laid)):
        for seat in range(2):
            if row < laid[seat]:
                slot = plan.slots[at]
                slot.place, slot.ways, slot.card, plan.used[at] = seat * size + row, 0, -1, False
                at += 1
        if round_ <= last_round and row == max(plan.face_up[round_, 0], plan.face_up[round_, 1]):
            slot = plan.slots[at - 1]
            slot.firsts, slot.seconds = plan.face_up[round_, 0], size + plan.face_up[round_, 1]
            slot.ways = endings if round_ == last_round else _TIE
            round_ += 1
    plan.slot, plan.steps = 0, plan.most_layouts * at


@inner
def _next_layout(plan: Record, taker: int, total: int, rows: Array, table: int, out: Array, to: int) -> bool:
    """Find, by backtracking, the next way that a sorted pickup's cards can have been laid, if any is left."""
    at = plan.slot
    while 0 <= at < total and plan.steps:
        slot, plan.steps = plan.slots[at], plan.steps - 1
        if slot.card >= 0:
            plan.used[slot.card] = False
        chosen, tried = -1, card_at(rows, table + slot.card) if slot.card >= 0 else -1
        for place in range(slot.card + 1, total):
            # Among equal cards only the first free one is tried, so that no earlier state is made twice.
            if not plan.used[place] and card_at(rows, table + place) != tried:
                out[np.uint64(to + slot.place)] = tried = card_at(rows, table + place)
                lead = card_at(out, to + slot.firsts) - card_at(out, to + slot.seconds)
                if not slot.ways or slot.ways & _went(lead, taker):
                    chosen, plan.used[place] = place, True
                    break
        slot.card = chosen
        at += 1 if chosen >= 0 else -1
    plan.slot = at - 1
    plan.cut |= 0 <= at < total
    return bool(at == total)


@inline
def _earlier(note: int, size: int, early: bool, laid: int) -> int:
    return size | note & EARLY | early * EARLY | ((note >> LAID_SHIFT) + laid) << LAID_SHIFT


@inner
def _is_early(plan: Record, out: Array, start: int, first: int, laid: int) -> bool:
    """Whether the cards just handed back form a pair that no pickup gives, and that no war explains."""
    for seat in range(2):
        top, end = (start + first, start + plan.cards) if seat else (start, start + first)
        newest = top + ((end - top) & 1)
        for pair in range(newest + 2 * plan.lag[seat], min(top + laid + 2 * plan.lag[seat], end - 1), 2):
            broken = (card_at(out, pair) - card_at(out, pair + 1)) * plan.never[seat] > 0
            for before in range(pair - 2 * plan.lag[seat], pair, 2):
                broken &= card_at(out, before) != card_at(out, before + 1)
            if broken:
                return True
    return False
