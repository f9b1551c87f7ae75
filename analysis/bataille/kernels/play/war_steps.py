"""Two-player War in lanes: a step lays one row of cards in every game, with no branch.

Both hands of every game give up a card at each step, so all their top cards are at the same position, `top`.
Cards are won two at a time, and are kept so: a hand is cut into pairs from its bottom up. In one lane:

    position      top
    seat 1      [. K] [4 7] [9 2]        held = 5
    seat 2        [5 4] [2 J]            the other cards

The invariant: where `wait` is 0, a turn starts at `top`, and the hands are exactly those of the game.

Whoever takes a row gets a pair behind their hand in the same step. A war of one round is read ahead when it
starts. Its cards are queued in `won`, in the order of the pickup, and go under a pair at a step while `wait`
counts down. Any other turn is left to `war_columns`. docs/kernels.md works a step through.
"""

from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np

from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.war import fixed_order
from bataille.kernels.compiling import Array, inline
from bataille.kernels.draws import GAMMA, mix
from bataille.kernels.play.lanes import GAMES, bits_of, get, put, rows_of, signed, unsigned
from bataille.kernels.table import Record
from bataille.kernels.vectors import Vector, lane_bits, load, maximum, minimum, resized, where

MOST_CARDS = 128
FIRST_TOP, LAST_TOP = 4, 124
"""The hands creep from one to the other, and are then moved back. Unwanted pairs go to position 0."""
_MOST_WAR_ROWS = 8
_SORTED = 2 * _MOST_WAR_ROWS
_NO_TAKER = 2
_LANE_NUMBERS = np.arange(GAMES, dtype=np.uint16)
_NEVER, _ALWAYS, _IF_BETTER, _BY_CHANCE = range(4)
_SWAPS = {Pickup.SORTED: _IF_BETTER, Pickup.RANDOM: _BY_CHANCE}
_PLAN = np.dtype(
    [
        *((name, np.int64) for name in ("cards", "war_rows", "as_laid", "sorts", "tosses")),
        ("swaps", np.int64, 2),  # By taker: when seat 2's card goes first after a turn of one row.
        ("ranked", np.uint64, 2),  # By taker: where in `table` the cards of a war are read from.
        # By taker and rows: the pickup, as places in the order laid. Sorting or shuffling comes after it.
        ("orders", np.uint8, (2, MOST_CARDS, 2 * MOST_CARDS)),
    ]
)


@cache
def war_lanes_of(pair: type) -> np.dtype[Any]:
    """The record of the games. A `pair` is one byte, which is quicker, or two for a deck of over 16 ranks."""
    return np.dtype(
        rows_of(pair, "hands", shape=(LAST_TOP // 2 + MOST_CARDS + 1, 2))  # By half a position, then by seat.
        # The next rows, as they would be laid, and then the same cards sorted.
        + rows_of(np.uint8, "table", shape=(2 * _SORTED,))
        + rows_of(np.uint8, "won", shape=(2 * _MOST_WAR_ROWS + 2,))
        + rows_of(np.uint8, "held", "wait", "taker", "new_turns", "saved_held")
        + rows_of(np.uint8, "ready", shape=(2,))  # Under `reshuffle`, the cards above each seat's won pile.
        + rows_of(pair, "pair")
        + rows_of(np.uint16, "target")
        + rows_of(np.uint64, "generator")
        + rows_of(np.uint32, "turns", "saved_turns", "cards", "index")
        + rows_of(np.uint8, "saved", shape=(MOST_CARDS, 2))
        + [("pile", np.uint8, MOST_CARDS + 1)]
    )


@lru_cache(maxsize=64)
def plan_for(rules: WarRules, cards: int) -> Array:
    """The plain rules' pickups, as a step reads them. `war_rows` is 1 if it plays no war."""
    plan = np.zeros(1, _PLAN)
    quiet, after_war = ([rules.pickup_for(taker, rows) for taker in (0, 1)] for rows in (1, 2))
    rows = rules.down + 2 if rules.down + 2 <= _MOST_WAR_ROWS and Pickup.RANDOM not in after_war else 1
    plan["cards"], plan["war_rows"] = cards, rows
    plan["as_laid"] = set(quiet + after_war) == {Pickup.TABLE}
    plan["sorts"], plan["tosses"] = Pickup.SORTED in after_war, Pickup.RANDOM in quiet
    for taker, laid in product((0, 1), range(1, cards)):
        pickup = rules.pickup_for(taker, laid)
        table = [{0: 2 * row, 1: 2 * row + 1} for row in range(laid)]
        order = fixed_order(table, Pickup.TABLE if pickup is Pickup.SORTED else pickup, taker, seats=2)
        plan["orders"][0, taker, laid, : 2 * laid] = order
    for taker in (0, 1):
        fixed = _ALWAYS if plan["orders"][0, taker, 1, 0] else _NEVER
        plan["swaps"][0, taker] = _SWAPS.get(quiet[taker], fixed)
        plan["ranked"][0, taker] = _SORTED * (after_war[taker] is Pickup.SORTED)
    return plan


@inline
def card_bits(lanes: Record) -> int:
    """The first card of a pair is in so many low bits, and the second above them."""
    return int(bits_of(lanes.pair) // 2)


@inline
def cards_at(lanes: Record, seat: int, top: int, held: Vector, place: int) -> Vector:
    """The cards at that place in a seat's hands. Past the end of a hand, they mean nothing."""
    first = get(lanes.hands[unsigned(top + place >> 1), seat])
    second = get(lanes.hands[unsigned(top + place - 1 >> 1), seat]) >> card_bits(lanes)
    return resized(where((held & 1 == 0) ^ (place & 1), first & (1 << card_bits(lanes)) - 1, second), 8)


@inline
def step(lanes: Record, rules: Record, plan: Record, top: int, watched: int) -> tuple[int, int]:
    """Returns the lanes that it could not play, and the `watched` ones that were at their saved state."""
    # The usual wars get copies of the code, in which the loops over their rows are unrolled.
    if plan.war_rows == 5:
        return _step(lanes, rules, plan, top, watched, signed(5))
    if plan.war_rows == 2:
        return _step(lanes, rules, plan, top, watched, signed(2))
    return _step(lanes, rules, plan, top, watched, plan.war_rows)


@inline
def _step(lanes: Record, rules: Record, plan: Record, top: int, watched: int, rows: int) -> tuple[int, int]:
    held, wait, table = get(lanes.held), get(lanes.wait), lanes.table
    others, starts, last = (held & 0) + plan.cards - held, wait == 0, rows - 1
    for row in range(max(rows, 2)):
        put(table[2 * row], cards_at(lanes, 0, top, held, row))
        put(table[2 * row + 1], cards_at(lanes, 1, top, others, row))
    repeats = 0 if rules.random else _repeats(lanes, plan, top, held, others, watched & lane_bits(starts))

    # The cards that decide the turn: the top ones or, after a tie, the last of one round of war.
    mine, yours = get(table[0]), get(table[1])
    tie = mine == yours
    first, second = where(tie, get(table[2 * last]), mine), where(tie, get(table[2 * last + 1]), yours)
    second_takes = first < second
    if min(rules.upset_low, rules.upset_high) >= 0:
        second_takes ^= (minimum(first, second) == rules.upset_low) & (
            maximum(first, second) == rules.upset_high
        )
    fewest = minimum(get(lanes.ready[0]), get(lanes.ready[1])) if rules.reshuffles else minimum(held, others)
    more_rows = where(tie, last, held & 0)
    plays = starts & (first != second) & (fewest > more_rows)

    taker = where(starts, where(plays, resized(second_takes, 8), _NO_TAKER), get(lanes.taker))
    put(lanes.taker, taker)
    put(lanes.wait, where(starts, where(plays, more_rows, 0), wait - 1))
    put(lanes.new_turns, get(lanes.new_turns) + resized(plays, 8))
    put(lanes.held, where(taker == 0, held + 1, where(taker == 1, held - 1, held)))
    if rules.reshuffles:
        for seat in range(2):
            put(lanes.ready[seat], get(lanes.ready[seat]) - resized(taker != _NO_TAKER, 8))

    if plan.as_laid:  # The usual pickup, for which no order need be looked up.
        for place in range(2 * rows):
            put(lanes.won[place], where(starts, get(table[place]), get(lanes.won[place + 2])))
    else:
        _queue_wars(lanes, plan, rows, starts, second_takes)
        _queue_pairs(lanes, plan, plays & ~tie, second_takes)
    first, second = get(lanes.won[0]), get(lanes.won[1])
    put(
        lanes.pair,
        resized(first, bits_of(lanes.pair)) | resized(second, bits_of(lanes.pair)) << card_bits(lanes),
    )

    behind = where(taker == 0, held, others) + top
    put(
        lanes.target,
        resized(where(taker == _NO_TAKER, 0, behind & 254 | taker), 16) * GAMES
        + load(_LANE_NUMBERS, 0, GAMES),
    )
    # Each lane writes to a row of its own, which no vector can do. This loop takes a third of the time.
    hands = lanes.hands[0, 0]
    for lane in range(GAMES):
        hands[lanes.target[lane]] = lanes.pair[lane]
    return lane_bits(starts & ~plays), repeats


@inline
def _queue_wars(lanes: Record, plan: Record, rows: int, starts: Vector, second_takes: Vector) -> None:
    """Move `won` up by a pair. Where a turn starts, fill it with the pickup that a war would have."""
    if plan.sorts:
        _sort_table(lanes.table, rows)
    first_table, second_table = lanes.table[plan.ranked[0] :], lanes.table[plan.ranked[1] :]
    for place in range(2 * rows):
        if_first = get(first_table[plan.orders[0, rows, place]])
        card = where(second_takes, get(second_table[plan.orders[1, rows, place]]), if_first)
        put(lanes.won[place], where(starts, card, get(lanes.won[place + 2])))


@inline
def _queue_pairs(lanes: Record, plan: Record, quiet: Vector, second_takes: Vector) -> None:
    """Where a turn is of one row, put its pickup at the front of `won`."""
    mine, yours = get(lanes.table[0]), get(lanes.table[1])
    swaps = where(second_takes, (mine & 0) + plan.swaps[1], plan.swaps[0])
    swapped = (swaps == _ALWAYS) | (swaps == _IF_BETTER) & (mine < yours)
    if plan.tosses:
        # A shuffle of two cards is one draw, whose highest bit says whether they stay as they are.
        tosses = quiet & (swaps == _BY_CHANCE)
        generator = where(tosses, get(lanes.generator) + GAMMA, get(lanes.generator))
        put(lanes.generator, generator)
        swapped |= tosses & (mix(generator) >> 63 == 0)
    put(lanes.won[0], where(quiet, where(swapped, yours, mine), get(lanes.won[0])))
    put(lanes.won[1], where(quiet, where(swapped, mine, yours), get(lanes.won[1])))


@inline
def _sort_table(table: Array, rows: int) -> None:
    """Best card first, by merging in one row after another."""
    ranked = table[_SORTED:]
    for end in range(0, 2 * rows, 2):
        better, worse = _in_order(get(table[end]), get(table[end + 1]))
        for place in range(0, end, 2):
            best, middle = _in_order(get(ranked[place]), better)
            other, worse = _in_order(get(ranked[place + 1]), worse)
            other, better = _in_order(other, middle)
            put(ranked[place], best)
            put(ranked[place + 1], other)
        put(ranked[end], better)
        put(ranked[end + 1], worse)


@inline
def _in_order(one: Vector, other: Vector) -> tuple[Vector, Vector]:
    # Some processors have fewer units for a maximum than for exclusive-or.
    worse = minimum(one, other)
    return one ^ other ^ worse, worse


@inline
def _repeats(lanes: Record, plan: Record, top: int, held: Vector, others: Vector, watched: int) -> int:
    """The watched lanes whose hands are the saved ones. The first two rows rule out nearly all."""
    differs, table, saved = held ^ get(lanes.saved_held), lanes.table, lanes.saved
    for seat in range(2):
        differs |= get(table[seat]) ^ get(saved[0, seat])
        differs |= where((held > 1) & (others > 1), get(table[2 + seat]) ^ get(saved[1, seat]), 0)
    for place in range(1, plan.cards):
        if not lane_bits(differs == 0) & watched:
            break
        differs |= where(held > place, cards_at(lanes, 0, top, held, place) ^ get(saved[place, 0]), 0)
        differs |= where(others > place, cards_at(lanes, 1, top, others, place) ^ get(saved[place, 1]), 0)
    return int(lane_bits(differs == 0) & watched)
