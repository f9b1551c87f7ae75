"""Keeping the lanes of `war_steps` busy: deals go in as games end, and outcomes come out.

Cycles are found by Brent's method. Whenever the hands are rewound, a game that has grown by a quarter saves
its state, and each step compares with that. So the first return gives the least period.
"""

import numpy as np

from bataille.cards.chance import Stream
from bataille.cards.deck import Dealing
from bataille.games.rules import WarRules
from bataille.games.shortcuts import TUNED_WAR
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.deals import ENDLESS, LANES, NO_PERIOD, UNPLAYED, Deals, Outcomes
from bataille.kernels.draws import derive
from bataille.kernels.play.lanes import ALL_LANES, GAMES, get, new_lanes, put, signed, unsigned
from bataille.kernels.play.mesh import meshes
from bataille.kernels.play.war_columns import play_turn
from bataille.kernels.play.war_steps import (
    FIRST_TOP,
    LAST_TOP,
    MOST_CARDS,
    card_bits,
    cards_at,
    plan_for,
    step,
    war_lanes_of,
)
from bataille.kernels.settings import settings_for
from bataille.kernels.table import Record, new_tables
from bataille.kernels.vectors import lane_bits, lowest_bit, resized, where

_PLAY = int(Stream.PLAY)
_NOT_SAVED = 255
_NO_SEEDS = np.empty(0, np.int64)


def can_play(rules: WarRules, dealing: Dealing) -> bool:
    return TUNED_WAR.applies(rules) and len(dealing.cards) <= MOST_CARDS


def play(
    rules: WarRules,
    deals: Deals,
    budget: int,
    outcomes: Outcomes,
    period: bool = True,
    first_hands: Array | None = None,
) -> None:
    """For an endless deal this gives the period, but not the lead-in: `turns` and `cards` run past it.

    `first_hands` says how many of each deal's cards are seat 1's, where that varies.
    """
    if first_hands is None:
        first_hands = np.full(deals.count, deals.sizes[0], np.uint8)
    settings, plan = settings_for(rules, deals.dealing), plan_for(rules, sum(deals.sizes))
    seeds = _NO_SEEDS if deals.seeds is None else deals.seeds
    lanes = new_lanes(war_lanes_of(np.uint8 if settings["code_of"].max() < 16 else np.uint16))
    _play(settings, plan, deals.blocks, first_hands, seeds, budget, period, outcomes, lanes, new_tables(1))


@kernel
def _play(
    settings: Array,
    plans: Array,
    blocks: Array,
    first_hands: Array,
    seeds: Array,
    budget: int,
    period: bool,
    outcomes: Outcomes,
    all_lanes: Array,
    tables: Array,
) -> None:
    """`laid` counts two cards for each step. A game's cards are that and its own `cards`, modulo 2³²."""
    rules, plan, lanes = settings[0], plans[0], all_lanes[0]
    # Given a constant `top`, numba would compile all that takes it once more.
    free, busy, dealt, top, laid = ALL_LANES, 0, 0, signed(FIRST_TOP), 0
    while True:
        busy &= ~free
        while free and dealt < len(first_hands):
            lane, free = lowest_bit(free), free & (free - 1)
            ranks = blocks[dealt // LANES, : plan.cards, dealt % LANES]
            _deal(lanes, rules, ranks, first_hands[dealt], lane, top)
            if rules.random:
                lanes.generator[lane] = derive(np.uint64(seeds[dealt]), _PLAY)
            lanes.index[lane], lanes.cards[lane] = dealt, -laid
            busy, dealt = busy | 1 << lane, dealt + 1
        if not busy:
            return
        saved = 0
        if top == LAST_TOP:
            top, saved = signed(FIRST_TOP), _rewind(lanes, plan.cards)
            free = busy & lane_bits(get(lanes.turns) > budget)
        stuck, repeats = step(lanes, rules, plan, top, busy & ~saved)
        may_mesh = saved if rules.can_mesh and not period else 0
        waiting = (stuck | repeats | may_mesh) & busy & ~free
        while waiting:
            lane, waiting = lowest_bit(waiting), waiting & (waiting - 1)
            index, outcome, is_stuck = lanes.index[lane], UNPLAYED, stuck >> lane & 1
            if may_mesh >> lane & 1 and _saved_state_meshes(lanes, rules, plan.cards, lane, tables[0]):
                outcome, outcomes.period[index] = ENDLESS, NO_PERIOD
            elif repeats >> lane & 1:
                # Unless it is stuck, the lane has already begun the next turn.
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
    """A step adds to `new_turns`, a row of bytes, and each rewind carries those over."""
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
        lanes.ready[seat, lane] = len(hand)
    lanes.held[lane], lanes.saved_held[lane] = held, _NOT_SAVED
    lanes.turns[lane] = lanes.new_turns[lane] = lanes.saved_turns[lane] = lanes.wait[lane] = 0


@inner
def _rewind(lanes: Record, cards: int) -> int:
    """Move the hands back, and save the states that are due. Returns the lanes of those."""
    turns = get(lanes.turns) + resized(get(lanes.new_turns), 32)
    due = (get(lanes.wait) == 0) & (turns * 4 > get(lanes.saved_turns) * 5)
    put(lanes.turns, turns)
    put(lanes.new_turns, get(lanes.new_turns) & 0)
    put(lanes.saved_turns, where(due, turns, get(lanes.saved_turns)))
    put(lanes.saved_held, where(due, get(lanes.held), get(lanes.saved_held)))
    # The hands of a waiting lane start further down.
    furthest = 0
    for lane in range(GAMES):
        furthest = max(furthest, lanes.wait[lane])
    for seat, held in enumerate((get(lanes.held), (get(lanes.held) & 0) + cards - get(lanes.held))):
        for row in range(FIRST_TOP // 2 - 1, (FIRST_TOP + furthest + cards) // 2 + 1):
            put(lanes.hands[row, seat], get(lanes.hands[row + (LAST_TOP - FIRST_TOP) // 2, seat]))
        for place in range(cards):
            saved = lanes.saved[place, seat]
            put(saved, where(due, cards_at(lanes, seat, signed(FIRST_TOP), held, place), get(saved)))
    return int(lane_bits(due))


@inner
def _saved_state_meshes(lanes: Record, rules: Record, cards: int, lane: int, table: Record) -> bool:
    table.tail[0], table.tail[1] = lanes.saved_held[lane], cards - lanes.saved_held[lane]
    for seat in range(2):
        for place in range(table.tail[seat]):
            table.hands[seat, place] = lanes.saved[place, seat, lane]
    return meshes(rules, table)
