"""Many games of Beggar-my-neighbour for two, side by side. A step plays each on to its next court card.

Plain cards are only counted. A hand is a queue with a byte for each court card, which holds the *gap* of
plain cards before it in the low bits, and the *kind* of its demand in the high ones:

    hand     - - K - J A - - -       held = 9, courts = 3, tail = 3
    queue    2:K 1:J 0:A

The rows go by role, not by seat. The *claimant* laid the last court card, and the *payer* must answer it.

Between steps, a court card has just been laid, and behind each queue lies a copy of the pile's, since a court
card is written behind both as it is laid. So taking the pile changes only the taker's counts. docs/kernels.md
works a step through.

Steps come in rounds. A `busy` lane plays the deal `index`, which has had `turns` and `cards` up to the last
round. A game that ends stops counting, and gives its lane to a new deal once the round is over.
"""

from functools import lru_cache

import numpy as np

from bataille.cards.card import PLAIN
from bataille.cards.deck import Dealing
from bataille.games.rules import CorseRules
from bataille.games.shortcuts import TUNED_BEGGAR
from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.deals import LANES, Deals, Outcomes
from bataille.kernels.play.lanes import ALL_LANES, GAMES, fits_bytes, get, new_lanes, put, rows_of, unsigned
from bataille.kernels.settings import fields
from bataille.kernels.table import Record
from bataille.kernels.vectors import (
    Vector,
    lane_bits,
    load,
    lowest_bit,
    maximum,
    minimum,
    prefetch,
    resized,
    saturating_add,
    store,
    where,
)

MOST_COURTS = 36
"""With more court cards it is quicker to lay one card at a time, as `corse_lanes` does."""
MOST_KINDS = 16
CLAIMANT, PAYER = range(2)
GIVEN_UP = 3
"""The `winner` of a game that is left to another kernel, as when a count overflows."""
_NO_COURT = 200
"""The gap of a hand that has no court card: too large to be reached."""

_LANES = np.dtype(
    rows_of(np.uint8, "queue", shape=(MOST_COURTS + 1, 2))
    + rows_of(np.uint8, "courts", "held", "tail", shape=(2,))
    + rows_of(np.uint8, "demand", "claimant_seat", "winner", "new_turns", "new_cards")
    + rows_of(np.uint16, "turns", "cards")
    + rows_of(np.int64, "index")
    # The remaining rows are constants, with the same value in every lane.
    + rows_of(np.uint8, "all_cards", "all_courts", "gap_bits", "all_bits")
    + rows_of(np.uint8, "kinds", "demands", shape=(MOST_KINDS,))
    + rows_of(np.uint8, "places", shape=(MOST_COURTS,))
)

_MOST_CARDS = 112
"""A step can lay twice this many cards plus a demand, and that count must fit a byte."""
_MOST_TURNS = 1000
"""A longer game may be endless, so it is left to a kernel that finds cycles."""
_STEPS_A_ROUND = 8
_AT_ONCE = min(GAMES, LANES)
"""The deals that one vector takes from a block."""
_WAITING = np.dtype(
    rows_of(np.uint8, "ranks", shape=(_MOST_CARDS,))
    + rows_of(np.uint8, "queue", shape=(MOST_COURTS, 2))
    + rows_of(np.uint8, "courts", "tail", shape=(2,))
)
_PLAN = np.dtype(
    fields(np.int64, "first_hand courts odd_kinds gap_width gaps_overflow ranks")
    + fields(np.uint8, "rank kind", MOST_COURTS)  # Each court rank, and its kind.
)


def can_play(rules: CorseRules, dealing: Dealing) -> bool:
    # A step counts on every card of the deck being in play.
    if not TUNED_BEGGAR.applies(rules) or dealing.aside or not fits_bytes(dealing.cards):
        return False
    plain, kinds = dealing.cards.count(PLAIN), len(_demands(rules, dealing))
    gaps_fit = kinds <= MOST_KINDS and min(plain, max(dealing.sizes) - 1) < _gaps(kinds)
    return gaps_fit and len(dealing.cards) <= _MOST_CARDS and 0 < len(dealing.cards) - plain <= MOST_COURTS


def play(rules: CorseRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool = True) -> None:
    """Decide the games that end, if seat 1 leads and holds a court card. The rest stay `UNPLAYED`."""
    if not deals.dealing.leader:
        plan, blank = _plan_and_lanes(rules, deals.dealing)
        lanes = new_lanes(_LANES)
        lanes.view(np.uint8)[:] = blank.view(np.uint8)
        _play(plan, deals.blocks, min(budget, _MOST_TURNS), outcomes, lanes, new_lanes(_WAITING))


def _demands(rules: CorseRules, dealing: Dealing) -> list[int]:
    """The distinct demands of the deck's court cards. A court card's *kind* is an index into this list."""
    return sorted({rules.demand_of[card] for card in dealing.cards if card != PLAIN})


def _gaps(kinds: int) -> int:
    """How many gap sizes fit in the bits of a byte that the court card's kind leaves free."""
    return 256 >> max(kinds - 1, 1).bit_length()


@lru_cache(maxsize=64)
def _plan_and_lanes(rules: CorseRules, dealing: Dealing) -> tuple[Array, Array]:
    courts, demands = [card for card in dealing.cards if card != PLAIN], _demands(rules, dealing)
    gaps = _gaps(len(demands))
    plan, lanes = np.zeros(1, _PLAN), np.zeros(1, _LANES)
    # A step assumes that kind k demands k + 1 cards, so the exceptions are listed.
    odd_kinds = [(kind, demand) for kind, demand in enumerate(demands) if demand != kind + 1]
    plan["first_hand"], plan["courts"], plan["odd_kinds"] = dealing.sizes[0], len(courts), len(odd_kinds)
    plan["gap_width"], plan["gaps_overflow"] = gaps.bit_length() - 1, dealing.cards.count(PLAIN) >= gaps
    for at, rank in enumerate(set(courts)):
        plan["rank"][0, at], plan["kind"][0, at] = rank % 256, gaps * demands.index(rules.demand_of[rank])
    plan["ranks"] = len(set(courts))
    lanes["all_cards"], lanes["all_courts"] = len(dealing.cards), len(courts)
    lanes["gap_bits"], lanes["all_bits"] = gaps - 1, 255
    lanes["places"] = np.arange(MOST_COURTS)[:, None]
    for at, (kind, demand) in enumerate(odd_kinds):
        lanes["kinds"][0, at], lanes["demands"][0, at] = gaps * kind, demand
    return plan, lanes


@kernel
def _play(
    plans: Array, blocks: Array, budget: int, outcomes: Outcomes, all_lanes: Array, spare: Array
) -> None:
    plan, lanes, waiting = plans[0], all_lanes[0], spare[0]
    sizes = plan.first_hand, blocks.shape[1] - plan.first_hand
    free, busy, dealt = ALL_LANES, 0, 0
    while True:
        while free:
            lane, free = lowest_bit(free), free & (free - 1)
            if busy >> lane & 1:
                index = unsigned(lanes.index[lane])
                outcomes.outcome[index] = lanes.winner[lane]
                # The first step counts a turn, though nobody takes any cards in it.
                outcomes.turns[index], outcomes.cards[index] = lanes.turns[lane] - 1, lanes.cards[lane]
            busy &= ~(1 << lane)
            if dealt < len(outcomes.outcome):
                if dealt % GAMES == 0:
                    _pack(waiting, plan, blocks, dealt)
                _deal(lanes, lane, waiting, dealt % GAMES, sizes)
                lanes.index[lane], busy, dealt = dealt, busy | 1 << lane, dealt + 1
        if not busy:
            return
        # With few court cards a step lays many cards, so take fewer steps, or `new_cards` would fill up.
        for _ in range(min(_STEPS_A_ROUND, plan.courts)):
            _step(lanes, plan)

        turns, new_cards = get(lanes.turns) + resized(get(lanes.new_turns), 16), get(lanes.new_cards)
        put(lanes.turns, turns)
        put(lanes.cards, get(lanes.cards) + resized(new_cards, 16))
        put(lanes.new_turns, new_cards & 0)
        put(lanes.new_cards, new_cards & 0)
        # Leave a game to another kernel if it is too long, or if one of its byte counters overflowed.
        given_up = lane_bits((turns > budget + 1) | (new_cards == 255) | (get(lanes.winner) == GIVEN_UP))
        free = busy & (given_up | lane_bits(get(lanes.winner) != 0))
        busy &= ~given_up


@inline
def _pack(waiting: Record, plan: Record, blocks: Array, first: int) -> None:
    """Turn a row of deals into queues of court cards, reading each hand from the bottom up.

    deal      - - K - J | A - - Q -       seat 1's hand, then seat 2's
    waiting   2:K 1:J   | 0:A 2:Q         copied to whichever lane is free
    """
    cards = blocks.shape[1]
    for lane in range(0, min(GAMES, len(blocks) * LANES - first), _AT_ONCE):
        for position in range(cards):
            at = ((first + lane) // LANES * cards + position) * LANES + first % LANES
            store(waiting.ranks[position], lane, resized(load(blocks, at, _AT_ONCE), 8))
            prefetch(blocks, at + GAMES * cards)
    for seat, (top, bottom) in enumerate(((0, plan.first_hand), (plan.first_hand, cards))):
        courts = tail = head = get(waiting.ranks[0]) & 0
        deepest = 0  # No game in the row has shown more court cards than this so far.
        for position in range(bottom - 1, top - 1, -1):
            card = get(waiting.ranks[position])
            is_court, pushed = card != PLAIN, head
            for place in range(1, min(deepest + 1, plan.courts)):
                entry = get(waiting.queue[place, seat])
                put(waiting.queue[place, seat], where(is_court, pushed, entry))
                pushed = entry
            head += 1
            for court in range(plan.ranks):
                head = where(card == plan.rank[court], plan.kind[court], head)
            courts = where(is_court, courts + 1, courts)
            deepest += lane_bits(courts > deepest) != 0
            tail = where(courts == 0, tail + 1, tail)
        put(waiting.queue[0, seat], head)
        put(waiting.courts[seat], courts)
        put(waiting.tail[seat], tail)


@inline
def _deal(lanes: Record, lane: int, waiting: Record, source: int, sizes: tuple[int, int]) -> None:
    """Start a game in a lane. Seat 1 is a claimant owed 0 cards, so it takes an empty pile and leads."""
    for place in range(max(waiting.courts[0, source], waiting.courts[1, source])):
        for seat in range(2):
            lanes.queue[place, seat, lane] = waiting.queue[place, seat, source]
    for seat in range(2):
        lanes.courts[seat, lane] = waiting.courts[seat, source]
        lanes.tail[seat, lane] = waiting.tail[seat, source]
        lanes.held[seat, lane] = sizes[seat]
    lanes.demand[lane] = lanes.turns[lane] = lanes.cards[lane] = 0
    lanes.claimant_seat[lane] = 1
    # A step assumes that whoever takes a pile holds a court card, so other deals are given up.
    lanes.winner[lane] = 0 if waiting.courts[0, source] else GIVEN_UP


@inline
def _step(lanes: Record, plan: Record) -> None:
    """Play every game on to its next court card. `c_` names are the claimant's, and `p_` the payer's."""
    p_courts, c_courts = get(lanes.courts[PAYER]), get(lanes.courts[CLAIMANT])
    p_held, c_held = get(lanes.held[PAYER]), get(lanes.held[CLAIMANT])
    p_tail, c_tail = get(lanes.tail[PAYER]), get(lanes.tail[CLAIMANT])
    p_head, c_head = get(lanes.queue[0, PAYER]), get(lanes.queue[0, CLAIMANT])
    gap_bits, all_courts = get(lanes.gap_bits), get(lanes.all_courts)
    p_gap, c_gap = where(p_courts == 0, _NO_COURT, p_head & gap_bits), c_head & gap_bits

    # If no court card comes in time, the claimant takes the pile, which ends with the cards paid.
    taken = p_gap >= get(lanes.demand)
    paid = where(taken, minimum(get(lanes.demand), p_held), 0)
    p_gap, p_held = p_gap - paid, p_held - paid
    c_held = where(taken, get(lanes.all_cards) - p_held, c_held)
    c_courts = where(taken, all_courts - p_courts, c_courts)
    c_tail = where(paid != 0, paid, c_tail)

    # Whoever took the pile leads, and both lay in turn until a court card comes. If it is the taker's own,
    # the taker stays the claimant.
    stays = taken & (c_gap <= p_gap)
    gap = where(stays, c_gap, p_gap)
    p_laid, c_laid = where(stays, gap, gap + 1), where(taken, gap + 1, 0)

    # The pile is copied behind each hand, so a new pile's first gap includes that hand's tail.
    pile_gap = p_laid + c_laid - 1
    p_entry, c_entry = pile_gap + where(taken, p_tail, 0), pile_gap + where(taken, c_tail, 0)

    # The game ends if the payer has paid their last card, or runs out before the next court card comes.
    alive, paid_out, runs_out = get(lanes.winner) == 0, p_held == 0, p_laid > p_held
    ends, seat = paid_out | runs_out, get(lanes.claimant_seat)
    turns = where(alive & taken, get(lanes.new_turns) + 1, get(lanes.new_turns))
    put(lanes.new_turns, where(alive & runs_out & ~paid_out, turns + 1, turns))
    after_paying = where(ends, where(paid_out, 0, p_held + p_held + 1), p_laid + c_laid)
    put(lanes.new_cards, saturating_add(get(lanes.new_cards), where(alive, paid + after_paying, 0)))
    winner = where(ends, seat, 0)
    if plan.gaps_overflow:
        winner = where(~ends & (maximum(p_entry, c_entry) > gap_bits), GIVEN_UP, winner)
    put(lanes.winner, where(alive, winner, get(lanes.winner)))

    # Whoever laid the court card becomes the claimant.
    changes = where(stays, 0, get(lanes.all_bits))
    kind = where(stays, c_head, p_head) & ~gap_bits
    demand = (kind >> plan.gap_width) + 1
    for odd in range(plan.odd_kinds):
        demand = where(kind == get(lanes.kinds[odd]), get(lanes.demands[odd]), demand)
    put(lanes.demand, demand)
    put(lanes.claimant_seat, seat ^ changes & 3)
    p_entry, c_entry = _swapped(changes, p_entry | kind, c_entry | kind)
    p_courts, c_courts = _swapped(changes, p_courts, c_courts)
    _put_both(lanes.courts, (p_courts, c_courts - 1))
    _put_both(lanes.held, _swapped(changes, p_held - p_laid, c_held - c_laid))
    _put_both(lanes.tail, _swapped(changes, p_tail, c_tail))

    # The queue of whoever laid the court card moves up by one, and that card goes at the end of both.
    p_end, c_end = all_courts - c_courts, all_courts - p_courts - 1
    p_next = where(stays, p_head - paid - p_laid, c_head - c_laid)
    # Four places at a time, so that the compiler unrolls the inner loop.
    for first in range(0, plan.courts, 4):
        for offset in range(4):
            place = unsigned(first + offset)
            put(lanes.queue[place, PAYER], where(p_end == get(lanes.places[place]), p_entry, p_next))
            below = lanes.queue[place + unsigned(1)]
            p_next, c_next = _swapped(changes, get(below[PAYER]), get(below[CLAIMANT]))
            put(lanes.queue[place, CLAIMANT], where(c_end == get(lanes.places[place]), c_entry, c_next))


@inline
def _swapped(changes: Vector, payers: Vector, claimants: Vector) -> tuple[Vector, Vector]:
    """Exchange the payer's and the claimant's values in the games where the two change roles.

    The mask `changes` must not be built from a constant, or LLVM would use blends, which are slower.
    """
    difference = (payers ^ claimants) & changes
    return payers ^ difference, claimants ^ difference


@inline
def _put_both(rows: Array, values: tuple[Vector, Vector]) -> None:
    put(rows[PAYER], values[0])
    put(rows[CLAIMANT], values[1])
