"""Keep `war.steps` busy: when a game ends, its outcome goes out and a new deal comes in.

Cycles are found by Brent's method. Now and then a game that has grown by a quarter saves its state, and every
step compares the game with that. So the first return to it gives the least period.
"""

import numpy as np

from bataille.cards.deck import Dealing
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.shortcuts import TUNED_WAR
from bataille.kernels.compiling import Array, Arrays, inline, inner, kernel
from bataille.kernels.deals import ENDLESS, LANES, NO_PERIOD, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.lanes import ALL_LANES, GAMES, get, new_lanes, put, unsigned
from bataille.kernels.play.war import steps
from bataille.kernels.play.war.proofs import meshes
from bataille.kernels.play.war.rare_turns import play_turn
from bataille.kernels.play.war.steps import FIRST_TOP, LAST_TOP, MOST_CARDS, card_bits, cards_at, step
from bataille.kernels.table import KernelInput, Record, kernel_input, new_tables
from bataille.kernels.vectors import lane_bits, lowest_bit, resized, where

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
    """Decide the deals. An endless one gets its period, but `turns` and `cards` overshoot its repeat.

    `first_hands` gives the size of seat 1's hand in each deal, if that varies.
    """
    if first_hands is None:
        first_hands = np.full(deals.count, deals.sizes[0], np.uint8)
    batch, plan = kernel_input(rules, deals), steps.plan_for(rules, sum(deals.sizes))
    pair = np.uint8 if batch.settings["code_of"].max() < 16 else np.uint16
    lanes = new_lanes(steps.war_lanes_of(pair, reorders=set(rules.pickups_used) != {Pickup.TABLE}))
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
        stuck, repeats = step(lanes, rules, plan, top, busy & ~saved)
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
                outcome = play_turn(lanes, rules, plan, lane, top)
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
