"""A step lays one row of cards in each of many games of War for two, with no branch.

Both hands of every game give up a card at each step, so all their top cards are at the same position, `top`.
Cards are won two at a time, and are kept so: a hand is cut into pairs from its bottom up. In one lane:

    position      top
    seat 1      [. K] [4 7] [9 2]        held = 5
    seat 2        [5 4] [2 J]            the other cards

The invariant: where `wait` is 0, a turn starts at `top`, and the hands are exactly those of the game.

Whoever takes a row gets a pair behind their hand in the same step. A war of one round is read ahead when it
starts. Its cards are queued in `won`, in the order of the pickup, and go under a pair at a step while `wait`
counts down. Any other turn is left to `rare_turns`. docs/kernels.md works a step through.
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
from bataille.kernels.settings import fields
from bataille.kernels.table import Record
from bataille.kernels.vectors import Vector, lane_bits, load, maximum, minimum, resized, where

MOST_CARDS = 128
FIRST_TOP, LAST_TOP = 4, 124
"""The position of the top cards moves from the first of these to the last, and the hands are then moved back.
Position 0 takes the writes of games that won nothing.
"""
_MOST_WAR_ROWS = 8
_SORTED = 2 * _MOST_WAR_ROWS
_NO_TAKER = 2
_LANE_NUMBERS = np.arange(GAMES, dtype=np.uint16)
_NEVER, _ALWAYS, _IF_BETTER, _BY_CHANCE = range(4)
_SWAPS = {Pickup.SORTED: _IF_BETTER, Pickup.RANDOM: _BY_CHANCE}
_PLAN = np.dtype(
    [
        *fields(np.int64, "cards war_rows as_laid sorts tosses"),
        # For each taker, this says when seat 2's card goes under first after a turn without a war.
        ("swaps", np.int64, 2),
        # For each taker, a war's cards are read from this offset of `table`: as laid, or sorted.
        ("ranked", np.uint64, 2),
        # For each taker and number of rows, this lists the cards in the order of the pickup, each by its
        # place in the order laid. Any sorting or shuffling comes afterwards.
        ("orders", np.uint8, (2, MOST_CARDS, 2 * MOST_CARDS)),
    ]
)


@cache
def war_lanes_of(pair: type) -> np.dtype[Any]:
    """Declare the record that holds all the games. A `pair` of cards is a byte, or two above 16 ranks."""
    return np.dtype(
        # The hands are indexed by half a card's position, since a value holds two cards, and then by seat.
        rows_of(pair, "hands", shape=(LAST_TOP // 2 + MOST_CARDS + 1, 2))
        # `table` holds the next cards of both hands as a war would lay them, and then the same cards sorted.
        + rows_of(np.uint8, "table", shape=(2 * _SORTED,))
        + rows_of(np.uint8, "won", shape=(2 * _MOST_WAR_ROWS + 2,))
        + rows_of(np.uint8, "held", "wait", "taker", "new_turns", "saved_held")
        # Under `reshuffle`, each seat can lay so many cards before it must shuffle those that it has won.
        + rows_of(np.uint8, "ready", shape=(2,))
        + rows_of(pair, "pair")
        + rows_of(np.uint16, "target")
        + rows_of(np.uint64, "generator")
        + rows_of(np.uint32, "turns", "saved_turns", "cards", "index")
        + rows_of(np.uint8, "saved", shape=(MOST_CARDS, 2))
        + [("pile", np.uint8, MOST_CARDS + 1)]
    )


@lru_cache(maxsize=64)
def plan_for(rules: WarRules, cards: int) -> Array:
    """Write the rules' pickups as tables for a step. `war_rows` is 1 if a step leaves all wars unplayed."""
    plan = np.zeros(1, _PLAN)
    no_war, after_war = ([rules.pickup_for(taker, rows) for taker in (0, 1)] for rows in (1, 2))
    rows = rules.down + 2 if rules.down + 2 <= _MOST_WAR_ROWS and Pickup.RANDOM not in after_war else 1
    plan["cards"], plan["war_rows"] = cards, rows
    plan["as_laid"] = set(no_war + after_war) == {Pickup.TABLE}
    plan["sorts"], plan["tosses"] = Pickup.SORTED in after_war, Pickup.RANDOM in no_war
    for taker, laid in product((0, 1), range(1, cards)):
        pickup = rules.pickup_for(taker, laid)
        table = [{0: 2 * row, 1: 2 * row + 1} for row in range(laid)]
        order = fixed_order(table, Pickup.TABLE if pickup is Pickup.SORTED else pickup, taker, seats=2)
        plan["orders"][0, taker, laid, : 2 * laid] = order
    for taker in (0, 1):
        fixed = _ALWAYS if plan["orders"][0, taker, 1, 0] else _NEVER
        plan["swaps"][0, taker] = _SWAPS.get(no_war[taker], fixed)
        plan["ranked"][0, taker] = _SORTED if after_war[taker] is Pickup.SORTED else 0
    return plan


@inline
def card_bits(lanes: Record) -> int:
    """Return the bits that a card takes in a pair. The first card is in the low bits."""
    return int(bits_of(lanes.pair) // 2)


@inline
def cards_at(lanes: Record, seat: int, top: int, held: Vector, place: int) -> Vector:
    """Return, for each game, the card so many places down a seat's hand. Past its end, any value comes."""
    first = get(lanes.hands[unsigned(top + place >> 1), seat])
    second = get(lanes.hands[unsigned(top + place - 1 >> 1), seat]) >> card_bits(lanes)
    return resized(where((held & 1 == 0) ^ (place & 1), first & (1 << card_bits(lanes)) - 1, second), 8)


@inline
def step(lanes: Record, rules: Record, plan: Record, top: int, watched: int) -> tuple[int, int]:
    """Lay a row in every game. Return the lanes left unplayed, and the `watched` ones that have cycled."""
    # Wars with three cards down or none get their own copies of the code, whose loops are unrolled.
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

    # A turn is decided by the top cards or, if those tie, by the face-up cards of the war that follows.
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

    if plan.as_laid:  # The default pickup keeps the cards as they were laid, so no order is looked up.
        for place in range(2 * rows):
            put(lanes.won[place], where(starts, get(table[place]), get(lanes.won[place + 2])))
    else:
        _queue_wars(lanes, plan, rows, starts, second_takes)
        _queue_pairs(lanes, plan, plays & ~tie, second_takes)
    bits = bits_of(lanes.pair)
    put(lanes.pair, resized(get(lanes.won[0]), bits) | resized(get(lanes.won[1]), bits) << card_bits(lanes))
    behind = where(taker == 0, held, others) + top
    rows_to_write = resized(where(taker == _NO_TAKER, 0, behind & 254 | taker), 16)
    put(lanes.target, rows_to_write * GAMES + load(_LANE_NUMBERS, 0, GAMES))
    # Each game writes its won pair to a different row, which no vector instruction can do.
    hands = lanes.hands[0, 0]
    for lane in range(GAMES):
        hands[lanes.target[lane]] = lanes.pair[lane]
    return lane_bits(starts & ~plays), repeats


@inline
def _queue_wars(lanes: Record, plan: Record, rows: int, starts: Vector, second_takes: Vector) -> None:
    """Move each game's queue of won cards up by a pair. Where a turn starts, fill it as a war would."""
    if plan.sorts:
        _sort_table(lanes.table, rows)
    first_table, second_table = lanes.table[plan.ranked[0] :], lanes.table[plan.ranked[1] :]
    for place in range(2 * rows):
        if_first = get(first_table[plan.orders[0, rows, place]])
        card = where(second_takes, get(second_table[plan.orders[1, rows, place]]), if_first)
        put(lanes.won[place], where(starts, card, get(lanes.won[place + 2])))


@inline
def _queue_pairs(lanes: Record, plan: Record, no_war: Vector, second_takes: Vector) -> None:
    """Put the two cards of each turn without a war at the front of `won`, in the order of the pickup."""
    mine, yours = get(lanes.table[0]), get(lanes.table[1])
    swaps = where(second_takes, (mine & 0) + plan.swaps[1], plan.swaps[0])
    swapped = (swaps == _ALWAYS) | (swaps == _IF_BETTER) & (mine < yours)
    if plan.tosses:
        # Shuffling two cards takes one random number, whose highest bit says whether they stay as they are.
        tosses = no_war & (swaps == _BY_CHANCE)
        generator = where(tosses, get(lanes.generator) + GAMMA, get(lanes.generator))
        put(lanes.generator, generator)
        swapped |= tosses & (mix(generator) >> 63 == 0)
    put(lanes.won[0], where(no_war, where(swapped, yours, mine), get(lanes.won[0])))
    put(lanes.won[1], where(no_war, where(swapped, mine, yours), get(lanes.won[1])))


@inline
def _sort_table(table: Array, rows: int) -> None:
    """Sort the cards of each game's war, best first, by merging in one row after another."""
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
    # The better card is found by exclusive-or, which some processors do faster than a maximum.
    worse = minimum(one, other)
    return one ^ other ^ worse, worse


@inline
def _repeats(lanes: Record, plan: Record, top: int, held: Vector, others: Vector, watched: int) -> int:
    """Return the `watched` lanes whose hands are as they were last saved. Two rows rule out nearly all."""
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
