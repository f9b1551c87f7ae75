"""Many games of War for two without chance, side by side. A step lays one row of cards in each.

Both hands of every game give up a card at each step, so all their top cards are at the same position, `top`.
Cards are won two at a time, and are kept so: a hand is cut into pairs from its bottom up. In one lane:

    position      top
    seat 1      [. K] [4 7] [9 2]        held = 5
    seat 2        [5 4] [2 J]            the other cards

The invariant: where `wait` is 0, a turn starts at `top`, and the hands are exactly those of the game.

Whoever takes a row gets a pair behind their hand in the same step. A war of one round is read ahead when it
starts, and its cards go under a pair at a step while `wait` counts down. Unless the pickup keeps them as they
were laid, they are queued meanwhile in `won`. Any other war is a *rare turn*, played card by card.
docs/kernels.md works a step through.

Cycles are found by Brent's method. Now and then a game that has grown by a quarter saves its state, and every
step compares the game with that. So the first return to it gives the least period.
"""

from functools import cache, lru_cache
from itertools import product
from typing import Any

import numpy as np

from bataille.cards.deck import Dealing
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.shortcuts import TUNED_WAR
from bataille.games.war import fixed_order
from bataille.kernels.compiling import Array, Arrays, by_field, inline, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, LANES, NO_PERIOD, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.lanes import (
    ALL_LANES,
    GAMES,
    bits_of,
    get,
    new_lanes,
    put,
    rows_of,
    signed,
    unsigned,
)
from bataille.kernels.play.proofs import meshes
from bataille.kernels.play.war_turn import LAST_CARD, SHORT_DRAWS, SHORT_MATCHES, SORTED
from bataille.kernels.settings import fields
from bataille.kernels.table import KernelInput, Record, kernel_input, new_tables
from bataille.kernels.vectors import Vector, lane_bits, lowest_bit, minimum, resized, scatter, where

MOST_CARDS = 128
FIRST_TOP, LAST_TOP = 4, 124
"""`top` runs between these, then the hands move back. Games that won nothing write to position 0."""
_MOST_WAR_ROWS = 8
_SORTED = 2 * _MOST_WAR_ROWS
_NO_TAKER = 2
_NEVER, _ALWAYS, _IF_BETTER = range(3)
_PLAN = np.dtype(
    [
        *fields(np.int64, "cards war_rows sorts"),
        # By taker: when seat 2's card goes under first, after a turn without a war.
        ("swaps", np.int64, 2),
        # By taker: the offset in `lanes.table` of a war's cards, either as laid or sorted.
        ("ranked", np.uint64, 2),
        ("orders", np.uint8, (2, MOST_CARDS, 2 * MOST_CARDS)),
    ]
)

_NOT_SAVED = 255


def can_play(rules: WarRules, dealing: Dealing) -> bool:
    return TUNED_WAR.applies(rules) and not rules.random and len(dealing.cards) <= MOST_CARDS


def play(
    rules: WarRules,
    deals: Deals,
    budget: int,
    outcomes: Outcomes,
    period: bool,
    first_hands: Array | None = None,
) -> None:
    """Decide the deals. An endless one gets its period, but `turns` and `cards` run past its first repeat.

    `first_hands` gives the size of seat 1's hand in each deal, if that varies.
    """
    if first_hands is None:
        first_hands = np.full(deals.count, deals.sizes[0], np.uint8)
    batch, plan = kernel_input(rules, deals), _plan(rules, sum(deals.sizes))
    pair = np.uint8 if batch.settings["code_of"].max() < 16 else np.uint16
    lanes = new_lanes(_lanes_of(pair, reorders=set(rules.pickups_used) != {Pickup.TABLE}))
    _play(batch, first_hands, budget, period, outcomes, (plan, lanes, new_tables(1)))


@kernel
def _play(
    batch: KernelInput, first_hands: Array, budget: int, period: bool, outcomes: Outcomes, space: Arrays
) -> None:
    """Play all the deals. Each step lays two cards in every game, so `laid` counts them once for all.

    A game's own `cards` holds only its difference from that count, modulo 2³².
    """
    rules, plan, lanes, table = batch.settings[0], space[0][0], space[1][0], space[2][0]
    free, busy, dealt, top, laid = ALL_LANES, 0, 0, FIRST_TOP, 0
    while True:
        busy &= ~free
        while free and dealt < len(first_hands):
            lane, free = lowest_bit(free), free & (free - 1)
            ranks = batch.blocks[dealt // LANES, : plan.cards, dealt % LANES]
            _deal(lanes, rules, ranks, first_hands[dealt], lane, top)
            lanes.index[lane], lanes.cards[lane] = dealt, -laid
            busy, dealt = busy | 1 << lane, dealt + 1
        if not busy:
            return
        saved = 0
        if top == LAST_TOP:
            top, saved = FIRST_TOP, _rewind(lanes, plan.cards)
            free = busy & lane_bits(get(lanes.turns) > budget)
        stuck, repeats = _step(lanes, rules, plan, top, busy & ~saved)
        may_mesh = saved if rules.can_mesh and not period else 0
        waiting = (stuck | repeats | may_mesh) & busy & ~free
        while waiting:
            lane, waiting = lowest_bit(waiting), waiting & (waiting - 1)
            index, outcome, is_stuck = lanes.index[lane], UNPLAYED, stuck >> lane & 1
            if may_mesh >> lane & 1 and _saved_state_meshes(lanes, rules, plan.cards, lane, table):
                outcome, outcomes.period[index] = ENDLESS, NO_PERIOD
            elif repeats >> lane & 1:
                # Unless the game is stuck, the step has already counted a turn past the repeated state.
                outcome = ENDLESS
                outcomes.period[index] = _turns(lanes, lane) - (1 - is_stuck) - lanes.saved_turns[lane]
            elif is_stuck and lanes.held[lane] in (0, plan.cards):
                outcome = 1 if lanes.held[lane] else 2
            elif is_stuck:
                outcome = _play_rare_turn(lanes, rules, plan, lane, top)
            if outcome != UNPLAYED:
                free |= 1 << lane
                if _turns(lanes, lane) <= budget:
                    outcomes.outcome[index], outcomes.turns[index] = outcome, _turns(lanes, lane)
                    outcomes.cards[index] = np.uint32(lanes.cards[lane] + laid)
        top, laid = top + 1, laid + 2


@inline
def _turns(lanes: Record, lane: int) -> int:
    """A game's turns so far. Steps count them in the byte `new_turns`, which `_rewind` adds to `turns`."""
    return int(np.int64(lanes.turns[lane]) + lanes.new_turns[lane])


@inline
def _deal(lanes: Record, rules: Record, ranks: Array, held: int, lane: int, top: int) -> None:
    for seat, hand in enumerate((ranks[:held], ranks[held:])):
        odd, bits = len(hand) & 1, card_bits(lanes)
        pairs = lanes.hands[unsigned(top + odd >> 1) :, seat, lane]
        if odd:
            lanes.hands[unsigned(top - 1 >> 1), seat, lane] = rules.code_of[hand[0]] << bits
        for pair in range(len(hand) >> 1):
            first, second = hand[unsigned(2 * pair + odd)], hand[unsigned(2 * pair + odd + 1)]
            pairs[pair] = rules.code_of[first] | rules.code_of[second] << bits
    lanes.held[lane], lanes.saved_held[lane] = held, _NOT_SAVED
    lanes.turns[lane] = lanes.new_turns[lane] = lanes.saved_turns[lane] = lanes.wait[lane] = 0


@inner
def _rewind(lanes: Record, cards: int) -> int:
    """Move the hands to the start of their buffer. Save the games that are due, and return their lanes."""
    turns = get(lanes.turns) + resized(get(lanes.new_turns), 32)
    due = (get(lanes.wait) == 0) & (turns * 4 > get(lanes.saved_turns) * 5)
    put(lanes.turns, turns)
    put(lanes.new_turns, get(lanes.new_turns) & 0)
    put(lanes.saved_turns, where(due, turns, get(lanes.saved_turns)))
    put(lanes.saved_held, where(due, get(lanes.held), get(lanes.saved_held)))
    # Hands reach further into the buffer in the middle of a war.
    furthest = 0
    for lane in range(GAMES):
        furthest = max(furthest, lanes.wait[lane])
    for seat, held in enumerate((get(lanes.held), (get(lanes.held) & 0) + cards - get(lanes.held))):
        for row in range(FIRST_TOP // 2 - 1, (FIRST_TOP + furthest + cards) // 2 + 1):
            put(lanes.hands[row, seat], get(lanes.hands[row + (LAST_TOP - FIRST_TOP) // 2, seat]))
        for place in range(cards):
            saved = lanes.saved[place, seat]
            put(saved, where(due, cards_at(lanes, seat, FIRST_TOP, held, place), get(saved)))
    return int(lane_bits(due))


@inner
def _saved_state_meshes(lanes: Record, rules: Record, cards: int, lane: int, table: Record) -> bool:
    table.tail[0], table.tail[1] = lanes.saved_held[lane], cards - lanes.saved_held[lane]
    for seat in range(2):
        for place in range(table.tail[seat]):
            table.hands[seat, place] = lanes.saved[place, seat, lane]
    return meshes(rules, table)


@cache
def _lanes_of(pair: type, reorders: bool) -> np.dtype[Any]:
    """The record that holds all the games. A `pair` of cards takes one byte, or two above 16 ranks."""
    # Indexed by [position // 2, seat], since each value holds two cards.
    rows = rows_of(pair, "hands", shape=(LAST_TOP // 2 + MOST_CARDS + 1, 2))
    rows += rows_of(np.uint8, "held", "wait", "taker", "new_turns", "saved_held")
    rows += rows_of(np.uint32, "turns", "saved_turns", "cards", "index")
    rows += rows_of(np.uint8, "saved", shape=(MOST_CARDS, 2))
    if reorders:
        # `table` holds the next cards of both hands as a war would lay them, and then the same cards sorted.
        rows += rows_of(np.uint8, "table", shape=(2 * _SORTED,))
        rows += rows_of(np.uint8, "won", shape=(2 * _MOST_WAR_ROWS + 2,))
    return np.dtype(rows + fields(np.uint8, "pile", MOST_CARDS + 1))


@lru_cache(maxsize=64)
def _plan(rules: WarRules, cards: int) -> Array:
    """Tabulate the pickups. `war_rows` is the rows of a turn with one war, or 1 if too many for a step."""
    plan = np.zeros(1, _PLAN)
    no_war, after_war = ([rules.pickup_for(taker, rows) for taker in (0, 1)] for rows in (1, 2))
    rows = rules.down + 2 if rules.down + 2 <= _MOST_WAR_ROWS else 1
    plan["cards"], plan["war_rows"] = cards, rows
    plan["sorts"], plan["orders"] = Pickup.SORTED in after_war, pickup_orders(rules, cards)
    for taker in (0, 1):
        fixed = _ALWAYS if plan["orders"][0, taker, 1, 0] else _NEVER
        plan["swaps"][0, taker] = _IF_BETTER if no_war[taker] is Pickup.SORTED else fixed
        plan["ranked"][0, taker] = _SORTED if after_war[taker] is Pickup.SORTED else 0
    return plan


def pickup_orders(rules: WarRules, cards: int) -> Array:
    """By [taker, rows]: the cards laid, each numbered 2 * row + seat, in the order of the pickup.

    A pickup that sorts or shuffles starts from the order in which the cards were laid.
    """
    orders = np.zeros((2, MOST_CARDS, 2 * MOST_CARDS), np.uint8)
    for taker, rows in product((0, 1), range(1, cards)):
        pickup = rules.pickup_for(taker, rows)
        table = [{0: 2 * row, 1: 2 * row + 1} for row in range(rows)]
        order = fixed_order(table, Pickup.TABLE if pickup is Pickup.SORTED else pickup, taker, seats=2)
        orders[taker, rows, : 2 * rows] = order
    return orders


@inline
def second_wins(rules: Record, first: Vector, second: Vector) -> Vector:
    """Whether seat 2's card beats seat 1's. Takes two cards, or two vectors of cards."""
    wins, low, high = first < second, rules.upset_low, rules.upset_high
    if min(low, high) >= 0:
        wins ^= (first == low) & (second == high) | (first == high) & (second == low)
    return wins


@inline
def card_bits(lanes: Record) -> int:
    """How many bits one card of a pair takes. The first card is in the low bits."""
    return int(bits_of(lanes.hands) // 2)


@inline
def cards_at(lanes: Record, seat: int, top: int, held: Vector, place: int) -> Vector:
    """Each game's card at that place in a seat's hand, or garbage if the hand is shorter."""
    first = get(lanes.hands[unsigned(top + place >> 1), seat])
    second = get(lanes.hands[unsigned(top + place - 1 >> 1), seat]) >> card_bits(lanes)
    return resized(where((held & 1 == 0) ^ (place & 1), first & (1 << card_bits(lanes)) - 1, second), 8)


@inline
def _step(lanes: Record, rules: Record, plan: Record, top: int, watched: int) -> tuple[int, int]:
    """Lay a row in every game. Return the lanes that need a rare turn, and the `watched` ones that cycled."""
    held, wait, rows = get(lanes.held), get(lanes.wait), plan.war_rows
    others, starts, last = (held & 0) + plan.cards - held, wait == 0, rows - 1
    mine, yours = cards_at(lanes, 0, top, held, 0), cards_at(lanes, 1, top, others, 0)
    my_last, your_last = cards_at(lanes, 0, top, held, last), cards_at(lanes, 1, top, others, last)
    fewest = minimum(held, others)
    # The hand sizes and three cards rule out nearly every game that is not back at its saved state.
    differs = held ^ get(lanes.saved_held) | mine ^ get(lanes.saved[0, 0]) | yours ^ get(lanes.saved[0, 1])
    differs |= where(fewest > last, my_last ^ get(lanes.saved[unsigned(last), 0]), 0)
    repeats = _repeats(lanes, plan, top, held, others, watched & lane_bits(differs | wait == 0))

    # A turn is decided by the top cards or, if those tie, by the face-up cards of the war that follows.
    tie = mine == yours
    first, second = where(tie, my_last, mine), where(tie, your_last, yours)
    second_takes = second_wins(rules, first, second)
    more_rows = where(tie, last, held & 0)
    plays = starts & (first != second) & (fewest > more_rows)

    taker = where(starts, where(plays, resized(second_takes, 8), _NO_TAKER), get(lanes.taker))
    put(lanes.taker, taker)
    put(lanes.wait, where(starts, where(plays, more_rows, 0), wait - 1))
    put(lanes.new_turns, get(lanes.new_turns) + resized(plays, 8))
    put(lanes.held, where(taker == 0, held + 1, where(taker == 1, held - 1, held)))

    shown, sizes = (mine, yours, my_last, your_last), (held, others)
    first, second = _pair_won(lanes, plan, top, shown, sizes, starts, second_takes)
    bits, behind = bits_of(lanes.hands), where(taker == 0, held, others) + top
    pairs = resized(first, bits) | resized(second, bits) << card_bits(lanes)
    scatter(lanes.hands, 1, resized(where(taker == _NO_TAKER, 0, behind & 254 | taker), 16) * GAMES, pairs)
    return lane_bits(starts & ~plays), repeats


@inline
def _pair_as_laid(lanes: Record, plan: Record, top: int, shown: Vector, *_: Vector) -> tuple[Vector, Vector]:
    return shown[0], shown[1]


@inline
def _pair_reordered(
    lanes: Record, plan: Record, top: int, shown: Vector, sizes: Vector, starts: Vector, second_takes: Vector
) -> tuple[Vector, Vector]:
    """The two cards that go under the taker's hand in each game, for a pickup that reorders them.

    `shown` has both players' top cards, and the cards that they would turn up in a war.
    """
    (mine, yours, my_last, your_last), last = shown, plan.war_rows - 1
    put(lanes.table[0], mine)
    put(lanes.table[1], yours)
    for row in range(1, last):
        put(lanes.table[2 * row], cards_at(lanes, 0, top, sizes[0], row))
        put(lanes.table[2 * row + 1], cards_at(lanes, 1, top, sizes[1], row))
    put(lanes.table[unsigned(2 * last)], my_last)
    put(lanes.table[unsigned(2 * last + 1)], your_last)
    # Wars with three cards down or none get their own copies of the code, whose loops are unrolled.
    if plan.war_rows == 2:
        _queue_wars(lanes, plan, 2, starts, second_takes)
    elif plan.war_rows == 5:
        _queue_wars(lanes, plan, 5, starts, second_takes)
    else:
        _queue_wars(lanes, plan, plan.war_rows, starts, second_takes)
    swaps, no_war = where(second_takes, (mine & 0) + plan.swaps[1], plan.swaps[0]), starts & (mine != yours)
    swapped = (swaps == _ALWAYS) | (swaps == _IF_BETTER) & (mine < yours)
    first, second = where(swapped, yours, mine), where(swapped, mine, yours)
    return where(no_war, first, get(lanes.won[0])), where(no_war, second, get(lanes.won[1]))


_pair_won = by_field("won", _pair_reordered, _pair_as_laid)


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
    # Some processors do exclusive-or faster than a maximum.
    worse = minimum(one, other)
    return one ^ other ^ worse, worse


@inline
def _repeats(lanes: Record, plan: Record, top: int, held: Vector, others: Vector, watched: int) -> int:
    """Return those of the `watched` lanes whose hands equal their saved ones."""
    place, saved = 1, lanes.saved
    while watched and place < plan.cards:
        differs = where(held > place, cards_at(lanes, 0, top, held, place) ^ get(saved[place, 0]), 0)
        differs |= where(others > place, cards_at(lanes, 1, top, others, place) ^ get(saved[place, 1]), 0)
        watched, place = watched & lane_bits(differs == 0), place + 1
    return watched


@inline
def _play_rare_turn(lanes: Record, rules: Record, plan: Record, lane: int, top: int) -> int:
    """Play a war of several rounds, or one in which a hand runs short. Return the outcome or `UNPLAYED`.

    The turn is played whole, and the lane then waits for the steps to pass the rows that it used.
    """
    held = signed(lanes.held[lane]), plan.cards - lanes.held[lane]
    ends = top + held[0], top + held[1]
    mine = yours = 0
    due = 1
    while True:
        mine, yours, outcome = lay_round(rules, held, mine, yours, due)
        first = _card(lanes, lane, 0, ends[0], top + mine - 1)
        second = _card(lanes, lane, 1, ends[1], top + yours - 1)
        if first != second or outcome != UNPLAYED:
            break
        due = rules.down + 1
    taker, rows = int(second_wins(rules, first, second)), max(mine, yours)
    if outcome == UNPLAYED and (mine == held[0] if taker else yours == held[1]):
        outcome = taker + 1
    lanes.turns[lane] += 1
    # Each step counts two cards even for a game that waits, so take those off.
    lanes.cards[lane] += mine + yours - 2 * rows * (outcome == UNPLAYED)
    if outcome != UNPLAYED:
        return outcome

    laid = 0
    for place in plan.orders[taker, rows, : 2 * rows]:
        row, seat = signed(place) >> 1, place & 1
        lanes.pile[unsigned(laid)] = _card(lanes, lane, seat, ends[1] if seat else ends[0], top + row)
        laid += row < (yours if seat else mine)
    pickup = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker]
    if pickup == SORTED:
        sort_cards(lanes.pile, laid)
    # A taker who ran short holds only the pile, whose top must line up with that of the other hand.
    _write(lanes, lane, taker, ends[taker] + rows + (mine if taker else yours), laid)
    lanes.held[lane] += -mine if taker else yours
    lanes.wait[lane] = rows - 1
    return UNPLAYED


@inline
def lay_round(rules: Record, held: tuple[int, int], mine: int, yours: int, due: int) -> tuple[int, int, int]:
    """Have both seats lay the cards that are due, as far as their hands and the rule `--short` allow.

    Return how many cards each has now laid in the turn, and the outcome if a short hand ends the game.
    """
    left, outcome = (held[0] - mine, held[1] - yours), UNPLAYED
    if rules.short == SHORT_MATCHES:
        due = min(due, left[0] or due, left[1] or due)
    if max(left) == 0 or (min(left) < due and rules.short != LAST_CARD):
        due = min(left)
        outcome = DRAW if left[0] == left[1] or rules.short == SHORT_DRAWS else 1 + (left[1] > due)
    return mine + min(due, left[0]), yours + min(due, left[1]), outcome


@inline
def _card(lanes: Record, lane: int, seat: int, end: int, position: int) -> int:
    """The card at a position of a hand. Its distance from `end` tells which half of a pair it is."""
    is_second = (end - position) & 1
    pair = signed(lanes.hands[unsigned(position - is_second >> 1), unsigned(seat), lane])
    return int(pair >> card_bits(lanes) * is_second & (1 << card_bits(lanes)) - 1)


@inline
def _write(lanes: Record, lane: int, seat: int, end: int, count: int) -> None:
    """Write the `pile` as the last cards of a hand. An odd number of cards must be the whole hand."""
    for at in range(count - 2, -2, -2):
        pair = lanes.pile[max(at, 0)] | lanes.pile[unsigned(at + 1)] << card_bits(lanes)
        lanes.hands[unsigned(end - count + at >> 1), unsigned(seat), lane] = pair


@inline
def sort_cards(pile: Array, count: int) -> None:
    for last in range(1, count):
        card = pile[last]
        for place in range(last):
            pile[place], card = max(pile[place], card), min(pile[place], card)
        pile[last] = card
