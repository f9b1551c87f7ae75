"""The rules as a kernel reads them: one record of numbers and lookup tables.

A kernel plays on *codes*, not ranks. In War the greater code always wins, so the order of the ranks is
settled once, when the cards are dealt. In the other families a card's code is its rank.
"""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import Any

import numpy as np

from bataille.cards.card import JOKER
from bataille.cards.deck import Dealing
from bataille.cards.state import MAX_PLAYERS
from bataille.games.choices import AnySlap, Debt, Pickup, RankSlap, Slap
from bataille.games.options import for_seat
from bataille.games.rules import CorseRules, Rules, WarRules
from bataille.games.shortcuts import PATTERN_PROOF
from bataille.games.variant import TableRules
from bataille.kernels.compiling import Array
from bataille.referee.lookout import can_mesh
from bataille.referee.mesh import starts_strong

RANKS = JOKER + 1
HIGHEST_BYTE = 255
NO_CODE = -1
WEAK, STRONG, NO_MESH = range(3)
"""Which kind of place a seat's pickup fills first, if it alternates them as `referee.mesh` requires."""
_STARTS = {False: WEAK, True: STRONG, None: NO_MESH}
RANK_SLAPS = 1 << len(Slap)
"""In a bit mask of slaps, the bit shared by all those like `rank:7`. The table `slapped` has their ranks."""


def number_of(choice: Enum) -> int:
    """Kernels know a rule's choice by its position in its enum."""
    return list(type(choice)).index(choice)


def bit_of(slap: AnySlap) -> int:
    return RANK_SLAPS if isinstance(slap, RankSlap) else 1 << number_of(slap)


def fields(kind: type, names: str, *shape: int) -> list[Any]:
    """Declare NumPy record fields of one type, from names separated by spaces."""
    return [(name, kind, shape) for name in names.split()]


_FIELDS = [
    *fields(np.int64, "seats random leader slaps slapper debt_passes burn function"),
    *fields(np.int64, "down short ties reshuffles upset_low upset_high can_lock can_mesh loose_mesh"),
    *fields(np.int64, "sizes after_court from_pile", MAX_PLAYERS),
    *fields(np.int64, "pickup pickup_after_war starts_as_lower starts_as_higher", MAX_PLAYERS),
    *fields(np.float64, "reaction spread miss wrong", MAX_PLAYERS),
    *fields(np.uint16, "code_of rank_of demand_of slapped", RANKS),
]


@lru_cache(maxsize=64)
def settings_for(rules: Rules, dealing: Dealing) -> Array:
    """Write the rules as an array of one record, whose type names their family for `by_family`."""
    seats = range(len(dealing.sizes))
    settings = np.zeros(1, np.dtype([*_FIELDS, (f"is_{rules.family}", np.uint8)], align=True))
    codes = codes_for(rules, dealing)
    settings["code_of"][0, list(codes)] = list(codes.values())
    settings["rank_of"][0, list(codes.values())] = list(codes)
    settings["demand_of"][0, list(rules.demand_of)] = list(rules.demand_of.values())
    shared = {"seats": len(seats), "random": rules.random, "sizes": dealing.sizes, "leader": dealing.leader}
    for name, value in (shared | _FAMILY_SETTINGS[rules.family](rules, seats, codes)).items():
        if isinstance(value, list | tuple):
            settings[name][0, : len(value)] = value
        else:
            settings[name] = value
    return settings


def codes_for(rules: Rules, dealing: Dealing) -> dict[int, int]:
    """Map the deck's ranks to codes. Ranks are kept if they already rise with strength and fit a byte."""
    ranks = sorted(set(map(int, dealing.cards)), key=rules.strengths.__getitem__)
    stay = rules.has_leader or (ranks == sorted(ranks) and ranks[-1] <= HIGHEST_BYTE)
    return {rank: rank if stay else place for place, rank in enumerate(ranks)}


def _war(rules: WarRules, seats: range, codes: dict[int, int]) -> dict[str, Any]:
    upset_low, upset_high = (codes.get(rank, NO_CODE) for rank in rules.upset or (NO_CODE, NO_CODE))
    return {
        "down": rules.down,
        "short": number_of(rules.short),
        "ties": number_of(rules.ties),
        "pickup": [number_of(rules.pickup_for(seat, rows=1)) for seat in seats],
        "pickup_after_war": [number_of(rules.pickup_for(seat, rows=2)) for seat in seats],
        "reshuffles": Pickup.RESHUFFLE in rules.pickups_used,
        "can_lock": PATTERN_PROOF.applies(rules),
        "can_mesh": can_mesh(rules),
        "loose_mesh": Pickup.LOSER_PILE in rules.pickups_used,
        "starts_as_lower": [_STARTS[starts_strong(rules, seat, is_lower_seat=True)] for seat in seats],
        "starts_as_higher": [_STARTS[starts_strong(rules, seat, is_lower_seat=False)] for seat in seats],
        "upset_low": upset_low,
        "upset_high": upset_high,
    }


def _corse(rules: CorseRules, seats: range, codes: dict[int, int]) -> dict[str, Any]:
    reflexes = "reaction", "spread", "miss", "wrong"
    return {name: [for_seat(getattr(rules, name), seat) for seat in seats] for name in reflexes} | {
        "slaps": sum(set(map(bit_of, rules.slaps))),
        "slapped": [RankSlap(rank) in rules.slaps for rank in range(RANKS)],
        "slapper": number_of(rules.slapper),
        "debt_passes": rules.debt is Debt.PASSES,
        "burn": rules.burn,
        "after_court": [for_seat(rules.habit, seat).after_court for seat in seats],
        "from_pile": [for_seat(rules.habit, seat).from_pile for seat in seats],
    }


def _table(rules: TableRules, seats: range, codes: dict[int, int]) -> dict[str, Any]:
    from bataille.kernels.play.variant_turn import compiled  # That module needs this one.

    address = compiled(rules).address
    assert address, "only the referee plays a function that does not compile"
    return {"function": address}


_FAMILY_SETTINGS: dict[str, Callable[..., dict[str, Any]]] = {"war": _war, "corse": _corse, "table": _table}
