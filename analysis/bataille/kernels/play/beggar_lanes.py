"""Keeping the lanes of `beggar_steps` busy: deals go in as games end, and outcomes come out."""

import numpy as np

from bataille.cards.card import JACK, JOKER, PLAIN
from bataille.cards.deck import Dealing
from bataille.games.rules import CorseRules
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.deals import LANES, Deals, Outcomes
from bataille.kernels.play.beggar_steps import (
    C_CARDS,
    C_COURTS,
    C_QUEUE,
    C_TAIL,
    LAID,
    MAX_COURTS,
    ONES,
    P_CARDS,
    P_COURTS,
    P_QUEUE,
    P_TAIL,
    SIZE,
    TRICKS,
    WINNER,
    step,
)
from bataille.kernels.vectors import lane_bits, load, lowest_bit, prefetch, resized, shuffle, store, where

MOST_LANE_CARDS = 60
MAX_TRICKS = 1000
"""A game that lasts longer may be endless, and is left to the general kernel."""
STEPS_A_REFILL = 16
REFILL = 16
"""The most deals that go in at once: one shuffle's worth."""
SPREAD = 9
"""Deals wait in rows this many times as long as the lanes', the last part being spare."""
WAITING = (SPREAD - 1) * LANES
_KEEP = 128
TOTAL_TRICKS, TOTAL_CARDS = 0, LANES


def can_play(rules: CorseRules, dealing: Dealing) -> bool:
    deck = dealing.cards
    usual = rules.plain_alike and rules.usual_demands and JOKER not in deck and len(dealing.sizes) == 2
    return usual and len(deck) <= MOST_LANE_CARDS and len(deck) - deck.count(PLAIN) <= MAX_COURTS


def play(rules: CorseRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool = True) -> None:
    if deals.leader:
        return
    deck = deals.dealing.cards
    memory = np.zeros((1 + SPREAD) * SIZE + LANES + 64, np.uint8)
    # Starting on a cache line, so that no row straddles two.
    lanes, waiting, sources = np.split(memory[-memory.ctypes.data % 64 :], [SIZE, (1 + SPREAD) * SIZE])
    lanes[ONES:] = 255
    _play(
        *(deals.blocks, deals.sizes[0], len(deck) - deck.count(PLAIN), min(budget, MAX_TRICKS), outcomes),
        *(lanes, waiting, sources, np.zeros(2 * LANES, np.uint16), np.empty(LANES, np.uint64)),
    )


@kernel
def _play(
    blocks: Array,
    first_hand: int,
    courts: int,
    most_tricks: int,
    outcomes: Outcomes,
    lanes: Array,
    waiting: Array,
    sources: Array,
    totals: Array,
    playing: Array,
) -> None:
    """`playing` is each lane's deal, and `sources` the waiting deal that a free lane takes."""
    count = len(outcomes.outcome)
    busy = finished = dealt = encoded = 0
    while True:
        if dealt == encoded < count:
            encoded = min(dealt + WAITING, count)
            for start in range(dealt, encoded, LANES):
                _encode(blocks, start // LANES, first_hand, waiting, start - dealt)
        first, free = dealt, busy ^ (2**LANES - 1)
        store(sources, 0, load(sources, 0, LANES) | _KEEP)
        while free:
            lane, free = lowest_bit(free), free & (free - 1)
            if finished >> lane & 1:
                index = playing[lane]
                outcomes.outcome[index] = lanes[WINNER + lane]
                # The first step counts a trick that is only the opening.
                outcomes.turns[index] = totals[TOTAL_TRICKS + lane] - 1
                outcomes.cards[index] = totals[TOTAL_CARDS + lane]
            if dealt < min(encoded, first + REFILL):
                sources[lane], playing[lane] = dealt - first, dealt
                busy, dealt = busy | 1 << lane, dealt + 1
        if not busy:
            return
        _refill(lanes, totals, waiting, first % WAITING, sources)
        lanes[TRICKS:ONES] = 0
        for _ in range(STEPS_A_REFILL):
            step(lanes, courts, 4 * blocks.shape[1])

        tricks = load(totals, TOTAL_TRICKS, LANES) + resized(load(lanes, TRICKS, LANES), 16)
        store(totals, TOTAL_TRICKS, tricks)
        store(totals, TOTAL_CARDS, load(totals, TOTAL_CARDS, LANES) + resized(load(lanes, LAID, LANES), 16))
        # A byte of cards that fills up has lost count.
        busy &= ~lane_bits((tricks > most_tricks + 1) | (load(lanes, LAID, LANES) == 255))
        finished = busy & lane_bits(load(lanes, WINNER, LANES) != 0)
        busy ^= finished


@inline
def _refill(lanes: Array, totals: Array, waiting: Array, first: int, sources: Array) -> None:
    for row in range(0, TRICKS, LANES):
        # Loaded for each row, or LLVM would hoist the places out of the shuffles and so break them up.
        low, high = load(sources, 0, REFILL), load(sources, REFILL, REFILL)
        fresh = load(waiting, row * SPREAD + first, REFILL)
        store(lanes, row, where(low >= _KEEP, load(lanes, row, REFILL), shuffle(fresh, low & REFILL - 1)))
        row += REFILL
        store(lanes, row, where(high >= _KEEP, load(lanes, row, REFILL), shuffle(fresh, high & REFILL - 1)))
    keep = load(sources, 0, LANES) >= _KEEP
    # A step relies on the leader holding a court card. Without one, the deal is handed over.
    unplayable = resized(load(lanes, C_COURTS, LANES) == 0, 16) * 2 * MAX_TRICKS
    store(totals, TOTAL_TRICKS, where(keep, load(totals, TOTAL_TRICKS, LANES), unplayable))
    store(totals, TOTAL_CARDS, where(keep, load(totals, TOTAL_CARDS, LANES), 0))


@inner
def _encode(blocks: Array, block: int, first_hand: int, waiting: Array, column: int) -> None:
    """Seat 1 starts as the claimant of a demand of 0, so the first step opens the first trick."""
    cards, width = blocks.shape[1], SPREAD * LANES
    for queue, courts_row, cards_row, tail_row, top, bottom in (
        (C_QUEUE, C_COURTS, C_CARDS, C_TAIL, 0, first_hand),
        (P_QUEUE, P_COURTS, P_CARDS, P_TAIL, first_hand, cards),
    ):
        head_at = queue * SPREAD + column
        courts = tail = head = load(waiting, 0, LANES) & 0
        for position in range(bottom - 1, top - 1, -1):
            card = resized(load(blocks, (block * cards + position) * LANES, LANES), 8)
            prefetch(blocks, ((block + 1) * cards + position) * LANES)
            court, pushed = card != 0, head
            for at in range(head_at + width, head_at + min(bottom - position, MAX_COURTS) * width, width):
                entry = load(waiting, at, LANES)
                store(waiting, at, where(court, pushed, entry))
                pushed = entry
            head = where(court, card - JACK, head + 4)
            courts = where(court, courts + 1, courts)
            tail = where(courts == 0, tail + 4, tail)
        store(waiting, head_at, head)
        store(waiting, courts_row * SPREAD + column, courts)
        store(waiting, tail_row * SPREAD + column, tail)
        store(waiting, cards_row * SPREAD + column, (courts & 0) + 4 * (bottom - top))
