"""Two-player War in lanes: a step lays one row of cards in every game, with no branch.

Both hands of every game give up a card at each step, so all their top cards lie in the same row, `top`:

                    top
    hands[0]   . . . K 4 7 9 . . .      held = 4
    hands[1]   . . . 5 4 2 . . . .      the rest of the cards
                     rows →             (one lane is drawn)

The invariant: where `wait` is 0, a turn starts at `top`, and the hands are exactly those of the game.

Whoever takes a row gets two cards behind their hand in the same step. A war of one round is read ahead when
it starts. Its cards are queued in `won`, in the order of the pickup, and go under two at a step while `wait`
counts down. Any other turn is left to `war_columns`. docs/kernels.md works a step through.
"""

from functools import lru_cache

import numpy as np

from bataille.games.backwards import places_in_pickup
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array, inline
from bataille.kernels.draws import GAMMA, mix
from bataille.kernels.play.lanes import WIDTH, get, put, rows_of, unsigned
from bataille.kernels.table import Record
from bataille.kernels.vectors import Vector, lane_bits, load, maximum, minimum, resized, where

MOST_CARDS = 128
REWIND_AT = 64
"""The hands creep down their rows. At this row they are moved back."""
DEPTH = REWIND_AT + 2 * MOST_CARDS
MOST_WAR_ROWS = 8
SPARE = 2
"""A third seat, which takes the rows that nobody does. A war is sorted there too."""
_NEVER, _ALWAYS, _IF_BETTER, _BY_CHANCE = 0, 1, 2, 4

WAR_LANES = np.dtype(
    rows_of(np.uint8, "hands", shape=(SPARE + 1, DEPTH))
    + rows_of(np.uint8, "won", shape=(2 * MOST_WAR_ROWS + 2,))
    + rows_of(np.uint8, "held", "wait", "taker", "new_turns", "saved_held")
    + rows_of(np.uint8, "ready", shape=(2,))  # Under `reshuffle`, the cards above each seat's won pile.
    + rows_of(np.uint16, "target")
    + rows_of(np.uint64, "generator")
    + rows_of(np.uint32, "turns", "saved_turns", "cards", "index")
    + rows_of(np.uint8, "saved", shape=(2, MOST_CARDS))
)
_PLAN = np.dtype(
    [
        *((name, np.int64) for name in ("cards", "war_rows", "sorts", "tosses")),
        ("swaps", np.int64, 2),  # By taker: when seat 2's card goes first after a turn of one row.
        ("sources", np.int64, (2, 2 * MOST_WAR_ROWS)),  # By taker: where each card of a war's pickup lies.
    ]
)


@lru_cache(maxsize=64)
def plan_for(rules: WarRules, cards: int) -> Array:
    """The plain rules' pickups, as a step reads them. `war_rows` is 0 if it plays no war."""
    plan = np.zeros(1, _PLAN)
    quiet, after_war = ([rules.pickup_for(taker, rows) for taker in (0, 1)] for rows in (1, 2))
    rows = rules.down + 2 if rules.down + 2 <= MOST_WAR_ROWS and Pickup.RANDOM not in after_war else 0
    plan["cards"], plan["war_rows"] = cards, rows
    plan["sorts"], plan["tosses"] = Pickup.SORTED in after_war, Pickup.RANDOM in quiet
    for taker in (0, 1):
        swaps = {Pickup.SORTED: _IF_BETTER, Pickup.RANDOM: _BY_CHANCE}.get(quiet[taker])
        plan["swaps"][0, taker] = (
            swaps or (_NEVER, _ALWAYS)[places_in_pickup((1, 1), quiet[taker], taker)[0][0]]
        )
        if after_war[taker] is Pickup.SORTED:
            plan["sources"][0, taker, : 2 * rows] = SPARE * DEPTH + np.arange(2 * rows)
        else:
            for seat, places in enumerate(places_in_pickup((rows, rows), after_war[taker], taker)):
                plan["sources"][0, taker, list(places)] = seat * DEPTH + np.arange(rows)
    return plan


@inline
def step(lanes: Record, rules: Record, plan: Record, top: int) -> tuple[int, int]:
    """Returns the lanes that it could not play, and those that were back at their saved state."""
    mine, yours = _row(lanes, top), _row(lanes, DEPTH + top)
    held, wait = get(lanes.held), get(lanes.wait)
    others, starts = (held & 0) + plan.cards - held, wait == 0
    fewest = minimum(get(lanes.ready[0]), get(lanes.ready[1])) if rules.reshuffles else minimum(held, others)

    # The cards that decide the turn: the top ones or, after a tie, the last of one round of war.
    tie, last = mine == yours, top + max(plan.war_rows - 1, 0)
    first, second = where(tie, _row(lanes, last), mine), where(tie, _row(lanes, DEPTH + last), yours)
    second_takes = first < second
    if min(rules.upset_low, rules.upset_high) >= 0:
        second_takes ^= (minimum(first, second) == rules.upset_low) & (
            maximum(first, second) == rules.upset_high
        )
    plays = starts & (first != second) & (fewest > where(tie, (held & 0) + (last - top), 0))
    repeats = 0 if rules.random else _repeats(lanes, top, starts, held, others)

    taker = where(starts, where(plays, resized(second_takes, 8), SPARE), get(lanes.taker))
    put(lanes.taker, taker)
    put(lanes.wait, where(starts, where(plays & tie, wait + (last - top), 0), wait - 1))
    put(lanes.new_turns, get(lanes.new_turns) + resized(plays, 8))
    put(lanes.held, where(taker == 0, held + 1, where(taker == 1, held - 1, held)))
    if rules.reshuffles:
        for seat in range(2):
            put(lanes.ready[seat], get(lanes.ready[seat]) - resized(taker != SPARE, 8))

    _queue_wars(lanes, plan, top, plays & tie, second_takes)
    swaps = where(second_takes, (held & 0) + plan.swaps[1], plan.swaps[0])
    swapped = (swaps == _ALWAYS) | (swaps == _IF_BETTER) & (mine < yours)
    quiet = plays & ~tie
    if plan.tosses:
        # A shuffle of two cards is one draw, whose highest bit says whether they stay as they are.
        tosses = quiet & (swaps == _BY_CHANCE)
        generator = where(tosses, get(lanes.generator) + GAMMA, get(lanes.generator))
        put(lanes.generator, generator)
        swapped |= tosses & (mix(generator) >> 63 == 0)
    put(lanes.won[0], where(quiet, where(swapped, yours, mine), get(lanes.won[0])))
    put(lanes.won[1], where(quiet, where(swapped, mine, yours), get(lanes.won[1])))

    behind = where(taker == 0, held, where(taker == 1, others, 0))
    put(lanes.target, (resized(taker, 16) * DEPTH + resized(behind, 16) + top) * WIDTH)
    # Each lane writes to a row of its own, which no vector can do.
    hands = lanes.hands[0, 0]
    for lane in range(WIDTH):
        at = unsigned(lanes.target[lane] + lane)
        hands[at], hands[at + unsigned(WIDTH)] = lanes.won[0, lane], lanes.won[1, lane]
    return lane_bits(starts & ~plays), repeats


@inline
def _row(lanes: Record, row: int) -> Vector:
    """Counting on from one seat's rows to the next's."""
    return load(lanes.hands, row * WIDTH, WIDTH)


@inline
def _queue_wars(lanes: Record, plan: Record, top: int, begins: Vector, second_takes: Vector) -> None:
    """Move `won` up by two cards, and fill it where a war begins."""
    if plan.sorts:
        _sort_war(lanes, plan, top)
    for place in range(2 * plan.war_rows):
        if_first, if_second = (
            _row(lanes, top + plan.sources[0, place]),
            _row(lanes, top + plan.sources[1, place]),
        )
        put(
            lanes.won[place],
            where(begins, where(second_takes, if_second, if_first), get(lanes.won[place + 2])),
        )


@inline
def _sort_war(lanes: Record, plan: Record, top: int) -> None:
    """Into the spare seat's rows, best card first, by merging in one row of the war after another."""
    ranked = lanes.hands[SPARE, top:]
    for row in range(plan.war_rows):
        better, worse = _in_order(_row(lanes, top + row), _row(lanes, DEPTH + top + row))
        for place in range(0, 2 * row, 2):
            best, middle = _in_order(get(ranked[place]), better)
            other, worse = _in_order(get(ranked[place + 1]), worse)
            other, better = _in_order(other, middle)
            put(ranked[place], best)
            put(ranked[place + 1], other)
        put(ranked[2 * row], better)
        put(ranked[2 * row + 1], worse)


@inline
def _in_order(one: Vector, other: Vector) -> tuple[Vector, Vector]:
    # Some processors have fewer units for a maximum than for exclusive-or.
    worse = minimum(one, other)
    return one ^ other ^ worse, worse


@inline
def _repeats(lanes: Record, top: int, starts: Vector, held: Vector, others: Vector) -> int:
    """The lanes that start a turn from their saved state. Two cards of each hand rule out nearly all."""
    differs, place = where(starts, held ^ get(lanes.saved_held), 1), 0
    while place < 2 or (place < MOST_CARDS and lane_bits(differs == 0)):
        differs |= where(held > place, _row(lanes, top + place) ^ get(lanes.saved[0, place]), 0)
        differs |= where(others > place, _row(lanes, DEPTH + top + place) ^ get(lanes.saved[1, place]), 0)
        place += 1
    return int(lane_bits(differs == 0))
