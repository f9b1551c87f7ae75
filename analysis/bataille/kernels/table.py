"""One game's state, as a record that a kernel can play on.

Each hand is a ring of card codes. `head` and `tail` only ever grow, and are wrapped when they are used:

    hands[seat]   . . K 4 7 9 . .       the top card is K; a won card goes in at the tail
                      ^head   ^tail

Between turns, the hands hold every card in play and the `pile` means nothing.
"""

from typing import Any

import numpy as np

from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.deals import LANES

Record = Any
RING = 1024
"""A hand is a ring of this many places, more than any deal has cards."""
ROW = RING + 192
"""The spare places let a vector overrun a hand, and keep the hands from sharing cache sets."""
NOBODY = -1


def table_fields(card: type, seats: int, cards: int) -> list[Any]:
    """A seat's hand runs from its `head` to its `tail`. The `pile` is what the turn has laid."""
    return [
        ("head", np.int64, seats),
        ("tail", np.int64, seats),
        ("leader", np.int64),
        ("generator", np.uint64, 1),
        ("face_up", np.int64, seats),
        ("won_pile", np.int64, seats),  # Under `reshuffle`, how many of a hand's last cards are won ones.
        ("hands", card, (seats, ROW)),
        ("pile", card, cards),
        ("burned", card, cards),
        ("laid_by", np.uint8, cards),
        ("row_starts", np.int16, cards + 1),
        ("shape", np.uint64),  # A hash of the last turn's shape.
        ("mark_bits", np.int64),  # If not 0, so many low bits of each card say which card it is.
        ("rounds", np.int64),  # With marked cards, each round of the last turn is noted:
        ("fighters", np.int16, cards),
        ("shown", card, (cards, seats)),
    ]


_TABLE = np.dtype(table_fields(np.uint32, MAX_PLAYERS, MAX_CARDS), align=True)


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
    """One bit for each seat that holds cards."""
    bits = 0
    for seat in range(seats):
        bits |= int(held(table, seat) > 0) << seat
    return bits


@inner
def deal(table: Record, rules: Record, blocks: Array, index: int) -> None:
    cards = blocks[index // LANES]
    position = 0
    for seat in range(rules.seats):
        for place in range(rules.sizes[seat]):
            rank = cards[position + place, index % LANES]
            table.hands[seat, place] = rules.code_of[rank] if rules.recoded else rank
        table.head[seat], table.tail[seat] = 0, rules.sizes[seat]
        table.won_pile[seat] = 0
        position += rules.sizes[seat]
    table.leader = rules.leader


@inner
def copy_state(source: Record, target: Record, seats: int) -> None:
    for seat in range(seats):
        target.head[seat], target.tail[seat] = 0, held(source, seat)
        for place in range(held(source, seat)):
            target.hands[seat, place] = source.hands[seat, (source.head[seat] + place) & (RING - 1)]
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
            here, there = (one.head[seat] + place) & (RING - 1), (other.head[seat] + place) & (RING - 1)
            if one.hands[seat, here] != other.hands[seat, there]:
                return False
    return True
