"""The *table*: a record of one game's state, for the kernels that play one game at a time.

Each hand is a ring of card codes. `head` and `tail` only ever grow, and are wrapped when they are used:

    hands[seat]   . . K 4 7 9 . .       the top card is K; a won card goes in at the tail
                      ^head   ^tail

Between turns, the hands hold every card in play and the `pile` means nothing.
"""

from typing import Any, NamedTuple

import numpy as np

from bataille.cards.chance import Stream
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.games.rules import Rules
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.deals import LANES, Deals
from bataille.kernels.draws import derive
from bataille.kernels.settings import fields, settings_for

Record = Any
RING = 1024
"""Places in a hand's ring buffer: more than any deal has cards."""
ROW = RING + 192
"""Padding lets a vector overrun a hand, and keeps the hands in different sets of the processor's cache."""
NOBODY = -1
_PLAY = int(Stream.PLAY)


_TABLE = np.dtype(
    [
        *fields(np.int64, "head tail face_up", MAX_PLAYERS),
        # Under `reshuffle`: how many cards at the bottom of each hand were won, and are not yet shuffled.
        *fields(np.int64, "won_pile", MAX_PLAYERS),
        *fields(np.int64, "leader"),
        *fields(np.uint64, "generator", 1),
        *fields(np.uint32, "hands", MAX_PLAYERS, ROW),
        *fields(np.uint32, "pile burned", MAX_CARDS),
        *fields(np.uint8, "laid_by", MAX_CARDS),
        *fields(np.int16, "row_starts", MAX_CARDS + 1),
        # A hash of the last turn's shape: who laid in each row, and who won each round.
        *fields(np.uint64, "shape"),
        # To tell equal cards apart, the pattern proof marks each with a number in this many low bits.
        *fields(np.int64, "mark_bits"),
        # With marked cards: which seats fought in each round of the turn, and the cards that they showed.
        *fields(np.int64, "rounds"),
        *fields(np.int16, "fighters", MAX_CARDS),
        *fields(np.uint32, "shown", MAX_CARDS, MAX_PLAYERS),
        # With marked cards: the size of a sorted pickup, and where each card lay before the sort.
        *fields(np.int64, "cards_sorted"),
        *fields(np.int16, "laid_at", MAX_CARDS),
        # In a variant's turn: the pile's size, the cards laid, the calls to the table, and whether it draws.
        *fields(np.int64, "seats size laid calls drawn"),
    ],
    align=True,
)


class KernelInput(NamedTuple):
    """The rules and the deals for one call to a kernel, as arrays that numba accepts."""

    settings: Array
    blocks: Array
    seeds: Array


def kernel_input(rules: Rules, deals: Deals) -> KernelInput:
    assert deals.seeds is not None or not rules.random, "random rules need a seed for each game"
    seeds = np.empty(0, np.int64) if deals.seeds is None else deals.seeds
    return KernelInput(settings_for(rules, deals.dealing), deals.blocks, seeds)


def new_tables(count: int) -> Array:
    return np.zeros(count, _TABLE)


@inline
def held(table: Record, seat: int) -> int:
    return int(table.tail[seat] - table.head[seat])


@inline
def take_top(table: Record, seat: int) -> int:
    table.head[seat] += 1
    return int(np.int64(table.hands[seat, (table.head[seat] - 1) & (RING - 1)]))


@inline
def put_under(table: Record, seat: int, card: int) -> None:
    table.hands[seat, table.tail[seat] & (RING - 1)] = card
    table.tail[seat] += 1


@inline
def holders(table: Record, seats: int) -> int:
    """A bit mask of the seats that still hold cards."""
    bits = 0
    for seat in range(seats):
        bits |= int(held(table, seat) > 0) << seat
    return bits


@inline
def card_in_hand(table: Record, seat: int, place: int) -> int:
    """Place 0 is the top of the hand."""
    return int(np.int64(table.hands[seat, (table.head[seat] + place) & (RING - 1)]))


@inline
def generator_for(batch: KernelInput, index: int) -> np.uint64:
    """The starting state of the random generator for one game's shuffles."""
    return derive(np.uint64(batch.seeds[index]), _PLAY)


@inner
def deal(table: Record, batch: KernelInput, index: int) -> None:
    rules, cards = batch.settings[0], batch.blocks[index // LANES]
    if rules.random:
        table.generator[0] = generator_for(batch, index)
    position = 0
    for seat in range(rules.seats):
        for place in range(rules.sizes[seat]):
            rank = cards[np.uint64(position + place), index % LANES]
            table.hands[seat, place] = rules.code_of[rank]
        table.head[seat], table.tail[seat] = 0, rules.sizes[seat]
        table.won_pile[seat] = 0
        position += rules.sizes[seat]
    table.leader = rules.leader


@inner
def copy_state(source: Record, target: Record, seats: int) -> None:
    for seat in range(seats):
        target.head[seat], target.tail[seat] = 0, held(source, seat)
        for place in range(held(source, seat)):
            target.hands[seat, place] = card_in_hand(source, seat, place)
    target.leader = source.leader


@inline
def same_state(one: Record, other: Record, seats: int) -> bool:
    differs = one.leader ^ other.leader
    for seat in range(seats):
        differs |= held(one, seat) ^ held(other, seat)
    if differs:
        return False
    for seat in range(seats):
        for place in range(held(one, seat)):
            if card_in_hand(one, seat, place) != card_in_hand(other, seat, place):
                return False
    return True
