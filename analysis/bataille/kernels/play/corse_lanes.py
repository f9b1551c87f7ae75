"""Many games of the Corse family side by side, a card at each step, for two players without chance.

A lane's two hands share a ring of 256 places, so that a place is a byte and wraps by itself. Seat 1 has the
even places and seat 2 the odd ones. One seat's places, with 4 and K on the pile:

    ring    . . 9 2 J 7 4 K . .
                ^top    ^a copy of the pile
                held = 4

The invariant: behind each hand lies a copy of the pile, since a card is written behind both as it is laid.
Taking the pile only changes the taker's `held`. The rows do not go by seat: row 0 is of the player who lays
next and row 1 of the other, and they are swapped when the play passes. docs/kernels.md works a step through.
"""

from functools import lru_cache

import numpy as np

from bataille.cards.card import ACE, KING, QUEEN
from bataille.cards.deck import Dealing
from bataille.games.choices import RankSlap, Slapper
from bataille.games.rules import CorseRules
from bataille.games.shortcuts import TUNED_CORSE
from bataille.kernels import vectors
from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.deals import ENDLESS, LANES, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.corse_turn import BIG_MAC, DOUBLE, MARRIAGE, RUN, SANDWICH, TENS, TOP_BOTTOM
from bataille.kernels.play.lanes import ALL_LANES, GAMES, fits_bytes, get, new_lanes, put, rows_of, unsigned
from bataille.kernels.settings import RANK_SLAPS, bit_of, fields
from bataille.kernels.table import Record
from bataille.kernels.vectors import Vector, lane_bits, lowest_bit, maximum, minimum, where

_MOST_CARDS = 127
_NO_CARD = 210
"""An empty place in the pile. No rank is next to this value, so it is never part of a run."""
_RING = 256
_FIRST_SAVE = 64
MOST_TURNS = 2**14
"""Longer games are left to the general kernel, so that twice their turns still fit 16 bits."""

_LANES = np.dtype(
    rows_of(np.uint8, "top", "held", "saved_top", shape=(2,))
    + rows_of(np.uint8, "pile", shape=(3,))  # The pile's last three cards, from the top down.
    + rows_of(np.uint8, "card", "bottom", "owed", "saved_held", "saved_card")
    + rows_of(np.uint16, "turns", "saved_turns", "next_save")
    + rows_of(np.int64, "index", "began")
    + fields(np.uint8, "rings saved", GAMES, _RING)
)
_PLAN = np.dtype(
    fields(np.int64, "cards first_hand slaps loses_slaps specials")
    + fields(np.uint8, "special effect", _MOST_CARDS)
)
_LOSES_SLAPS = {Slapper.NEXT: 0b11, Slapper.LAYER: 0b00, Slapper.FIRST: 0b10}
"""A bit mask of the seats that lose the pile when they lay a pattern, for each `--slapper`."""


def can_play(rules: CorseRules, dealing: Dealing) -> bool:
    # A step counts on every card of the deck being in play.
    fits = not dealing.aside and len(dealing.cards) <= _MOST_CARDS and fits_bytes(dealing.cards)
    return TUNED_CORSE.applies(rules) and fits


def play(rules: CorseRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool = True) -> Array:
    """Decide the deals. An endless one gets its period, but `turns` and `cards` overshoot its repeat.

    For each game that outlasts the budget, return the size of seat 1's hand one turn later.
    """
    lanes, held = new_lanes(_LANES), np.empty(deals.count, np.uint8)
    lanes["pile"] = lanes["bottom"] = _NO_CARD
    plan, budget = _plan(rules, deals.dealing), min(budget, MOST_TURNS)
    _play(plan, deals.blocks, deals.dealing.leader, budget, outcomes, lanes, held)
    return held


@lru_cache(maxsize=64)
def _plan(rules: CorseRules, dealing: Dealing) -> Array:
    """List the `special` ranks with their `effect`: the demand, plus `RANK_SLAPS` if the rank is slapped."""
    effects = {
        rank % 256: effect
        for rank in set(dealing.cards)
        if (effect := rules.demand_of.get(rank, 0) | (RANK_SLAPS if RankSlap(rank) in rules.slaps else 0))
    }
    plan = np.zeros(1, _PLAN)
    plan["cards"], plan["first_hand"], plan["specials"] = len(dealing.cards), dealing.sizes[0], len(effects)
    plan["slaps"] = sum(set(map(bit_of, rules.slaps)))
    plan["loses_slaps"] = _LOSES_SLAPS.get(rules.slapper, 0)
    plan["special"][0, : len(effects)] = list(effects)
    plan["effect"][0, : len(effects)] = list(effects.values())
    return plan


@kernel
def _play(
    plans: Array, blocks: Array, leader: int, budget: int, outcomes: Outcomes, all_lanes: Array, held: Array
) -> None:
    plan, lanes = plans[0], all_lanes[0]
    free, busy, dealt, steps = ALL_LANES, 0, 0, 0
    while True:
        busy &= ~free
        while free and dealt < len(outcomes.outcome):
            if outcomes.outcome[dealt] == UNPLAYED:
                lane, free = lowest_bit(free), free & (free - 1)
                _deal(lanes, plan, blocks[dealt // LANES, :, dealt % LANES], leader, lane)
                lanes.index[lane], lanes.began[lane] = dealt, steps
                lanes.next_save[lane] = min(_FIRST_SAVE, budget + 1)
                busy |= 1 << lane
            dealt += 1
        if not busy:
            return
        waiting, steps = _step(lanes, plan) & busy, steps + 1
        while waiting:
            lane, waiting = lowest_bit(waiting), waiting & (waiting - 1)
            index, turns, outcome = lanes.index[lane], lanes.turns[lane], UNPLAYED
            if turns > budget:
                held[index], free = lanes.held[lanes.top[0, lane] & 1, lane], free | 1 << lane
            elif not lanes.held[1, lane]:
                outcome = 1 + (lanes.top[0, lane] & 1)
            elif _is_saved_state(lanes, lane):
                outcome, outcomes.period[index] = ENDLESS, turns - lanes.saved_turns[lane]
            elif turns == lanes.next_save[lane]:
                _save(lanes, lane)
                lanes.next_save[lane] = min(2 * turns, budget + 1)
            if outcome != UNPLAYED:
                outcomes.outcome[index], outcomes.turns[index] = outcome, turns
                outcomes.cards[index], free = steps - lanes.began[lane], free | 1 << lane


@inline
def _deal(lanes: Record, plan: Record, ranks: Array, leader: int, lane: int) -> None:
    """Start a game in a free lane. The last game there stopped between two turns, so the pile is empty."""
    for seat, hand in enumerate((ranks[: plan.first_hand], ranks[plan.first_hand :])):
        for place in range(len(hand)):
            lanes.rings[lane, unsigned(2 * place + seat)] = hand[place]
        lanes.top[seat ^ leader, lane], lanes.held[seat ^ leader, lane] = seat, len(hand)
    lanes.turns[lane] = lanes.saved_held[lane] = 0


@inline
def _save(lanes: Record, lane: int) -> None:
    """Save a game's state, so that a cycle is found when it comes back (Brent's method).

    A step watches only for the leader's hand size and last card. A match is then compared in full.
    """
    vectors.store(lanes.saved[lane], 0, vectors.load(lanes.rings[lane], 0, _RING))
    lanes.saved_top[0, lane], lanes.saved_top[1, lane] = lanes.top[0, lane], lanes.top[1, lane]
    lanes.saved_held[lane], lanes.saved_card[lane] = lanes.held[0, lane], lanes.card[lane]
    lanes.saved_turns[lane] = lanes.turns[lane]


@inline
def _is_saved_state(lanes: Record, lane: int) -> bool:
    if lanes.held[0, lane] != lanes.saved_held[lane] or (lanes.top[0, lane] ^ lanes.saved_top[0, lane]) & 1:
        return False
    for player in range(2):
        now, then = lanes.top[player, lane], lanes.saved_top[player, lane]
        for place in range(0, 2 * lanes.held[player, lane], 2):
            if lanes.rings[lane, (now + place) % _RING] != lanes.saved[lane, (then + place) % _RING]:
                return False
    return True


@inline
def _step(lanes: Record, plan: Record) -> int:
    """Lay a card in every game. Return the lanes whose game has ended, is due a save, or may have cycled."""
    top, other_top = get(lanes.top[0]), get(lanes.top[1])
    held, other_held = get(lanes.held[0]), get(lanes.held[1])
    cards, owed = (held & 0) + plan.cards, get(lanes.owed)
    card = vectors.gather(lanes.rings, _RING, top)
    vectors.scatter(lanes.rings, _RING, top + (cards - other_held) * 2, card)
    vectors.scatter(lanes.rings, _RING, other_top + (cards - held) * 2, card)
    put(lanes.card, card)
    top, held = top + 2, held - 1

    effect = card & 0
    for special in range(plan.specials):
        effect = where(card == plan.special[special], plan.effect[special], effect)
    slapped = (_patterns(lanes, card) | effect & RANK_SLAPS) & plan.slaps != 0
    demand = effect & RANK_SLAPS - 1
    # A card that pays no debt passes the play on, or takes the pile if the other player has no card.
    pays = (demand == 0) & (owed != 0)
    paid_up = (owed == 1) | (held == 0)
    taken = slapped | where(pays, paid_up, other_held == 0)
    loses_slap = ((top & 1) + 1) & plan.loses_slaps != 0
    passes = where(slapped, loses_slap, where(pays, paid_up, other_held != 0))

    top, other_top = where(passes, other_top, top), where(passes, top, other_top)
    held, other_held = where(passes, other_held, held), where(passes, held, other_held)
    put(lanes.top[0], top)
    put(lanes.top[1], other_top)
    held = where(taken, cards - other_held, held)
    put(lanes.held[0], held)
    put(lanes.held[1], other_held)
    put(lanes.owed, where(taken, 0, where(pays, owed - 1, demand)))
    put(lanes.bottom, where(taken, _NO_CARD, where(get(lanes.pile[0]) == _NO_CARD, card, get(lanes.bottom))))
    put(lanes.pile[2], where(taken, _NO_CARD, get(lanes.pile[1])))
    put(lanes.pile[1], where(taken, _NO_CARD, get(lanes.pile[0])))
    put(lanes.pile[0], where(taken, _NO_CARD, card))
    turns = get(lanes.turns) + vectors.resized(taken, 16)
    put(lanes.turns, turns)
    may_repeat = (held == get(lanes.saved_held)) & (card == get(lanes.saved_card))
    return int(lane_bits(taken & ((other_held == 0) | may_repeat | (turns == get(lanes.next_save)))))


@inline
def _patterns(lanes: Record, card: Vector) -> Vector:
    """For each game, a bit mask of the patterns that `card` completes on the pile."""
    second, third, fourth = get(lanes.pile[0]), get(lanes.pile[1]), get(lanes.pile[2])
    rise, nothing = card - second, card & 0
    run = (second - third == rise) & (third - fourth == rise) & ((rise == 1) | (rise == 255))
    marriage = (minimum(card, second) == QUEEN) & (maximum(card, second) == KING)
    tens = vectors.saturating_add(where(card == ACE, 1, card), where(second == ACE, 1, second)) == 10
    return (
        where(card == second, DOUBLE, nothing)
        | where(card == third, SANDWICH, nothing)
        | where(card == fourth, BIG_MAC, nothing)
        | where(card == get(lanes.bottom), TOP_BOTTOM, nothing)
        | where(run, RUN, nothing)
        | where(marriage, MARRIAGE, nothing)
        | where(tens, TENS, nothing)
    )
