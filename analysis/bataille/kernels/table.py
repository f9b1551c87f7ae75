"""The rules and one game's state, as records that a kernel can read."""

from functools import lru_cache
from typing import Any

import numpy as np

from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.games.rules import CorseRules, Debt, Pickup, Rules, Short, Slap, Slapper, WarRules, for_seat
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.deals import LANES

Record = Any
RING = 1024
"""A hand is a ring of this many places, more than any deal has cards."""
ROW = RING + 192
"""The spare places let a vector overrun a hand, and keep the hands from sharing cache sets."""
NOBODY = -1

# A choice is its place in its enum.
TABLE, BY_PLAYER, WINNER_FIRST, LOSER_FIRST, NATURAL, SORTED, RANDOM = range(len(Pickup))
LAST_CARD, SHORT_LOSES, SHORT_DRAWS = range(len(Short))
DOUBLE, SANDWICH, BIG_MAC, TOP_BOTTOM, RUN, MARRIAGE = (1 << place for place in range(len(Slap)))
NEXT, LAYER, FIRST, REFLEX = range(len(Slapper))

_NUMBERS = "seats", "war", "random", "down", "short", "slaps", "slapper", "debt_passes", "burn"
_SETTINGS = np.dtype(
    [(name, np.int64) for name in _NUMBERS]
    + [(name, np.int64, MAX_PLAYERS) for name in ("sizes", "pickup", "after_court", "from_pile")]
    + [(name, np.float64, MAX_PLAYERS) for name in ("reaction", "spread", "miss", "wrong")],
    align=True,
)


def table_fields(card: type, seats: int, cards: int) -> list[Any]:
    """A seat's hand runs from its `head` to its `tail`. The `pile` is what the turn has laid."""
    return [
        ("head", np.int64, seats),
        ("tail", np.int64, seats),
        ("leader", np.int64),
        ("generator", np.uint64, 1),
        ("face_up", np.int64, seats),
        ("hands", card, (seats, ROW)),
        ("pile", card, cards),
        ("burned", card, cards),
        ("laid_by", np.uint8, cards),
        ("row_starts", np.int16, cards + 1),
    ]


_TABLE = np.dtype(table_fields(np.uint16, MAX_PLAYERS, MAX_CARDS), align=True)


def new_tables(count: int) -> Array:
    return np.zeros(count, _TABLE)


@lru_cache(maxsize=64)
def settings_for(rules: Rules, sizes: tuple[int, ...]) -> Array:
    """An array of one record."""
    seats = range(len(sizes))
    values: dict[str, Any] = {"seats": len(sizes), "random": rules.random}
    by_seat: dict[str, Any] = {"sizes": sizes}
    if isinstance(rules, WarRules):
        values |= {"war": True, "down": rules.down, "short": list(Short).index(rules.short)}
        by_seat["pickup"] = [list(Pickup).index(for_seat(rules.pickup, seat)) for seat in seats]
    elif isinstance(rules, CorseRules):
        values["slaps"] = sum(1 << list(Slap).index(pattern) for pattern in rules.slaps)
        values["slapper"] = list(Slapper).index(rules.slapper)
        values |= {"debt_passes": rules.debt is Debt.PASSES, "burn": rules.burn}
        players = [for_seat(rules.reflexes, seat) for seat in seats]
        for name in ("reaction", "spread", "miss", "wrong"):
            by_seat[name] = [getattr(player, name) for player in players]
        for name in ("after_court", "from_pile"):
            by_seat[name] = [getattr(player.habit, name) for player in players]
    settings = np.zeros(1, _SETTINGS)
    for name, value in values.items():
        settings[name] = value
    for name, value in by_seat.items():
        settings[name][0, : len(sizes)] = value
    return settings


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
            table.hands[seat, place] = cards[position + place, index % LANES]
        table.head[seat], table.tail[seat] = 0, rules.sizes[seat]
        position += rules.sizes[seat]
    table.leader = 0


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
