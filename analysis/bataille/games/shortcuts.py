"""Every short cut, with the rules that it understands.

A short cut is any proof, kernel or solver that knows more about a game than `play_turn` tells. It names the
options that it understands, with their values. It applies only if every other option is at its default, so
a new option, or a new value of an old one, is left to the plain referee until a short cut is taught it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from bataille.games.choices import FRENCH_SLAPS, Debt, Pickup, PickupPair, Short, Slap, Slapper, Ties
from bataille.games.rules import Rules

Understood = Mapping[str, Collection[object] | None]
"""For each option, its values that are understood. "rank" stands for every value such as `rank:7`."""
ANY = None
"""Stands for all the values of an option, those that may be added later included."""


@dataclass(frozen=True, eq=False)
class Shortcut:
    families: Mapping[str, Understood]
    """What it understands of each family. It does not apply to the others."""
    same_for_all: bool = False
    """Whether it also needs every seat to play by the same values."""

    def applies(self, rules: Rules) -> bool:
        return _obstacle(self, rules) is None

    def obstacle(self, rules: Rules) -> str | None:
        """The first option that it does not understand, as a user types it. None if it applies."""
        return _obstacle(self, rules)


@lru_cache(maxsize=1024)
def _obstacle(shortcut: Shortcut, rules: Rules) -> str | None:
    if (understood := shortcut.families.get(rules.family)) is None:
        return rules.as_typed
    for name, value in rules.settings_in_play.items():
        kind = rules.options()[name].kind
        if name in understood:
            known = _all_known(value, understood[name])
        else:
            known = value == getattr(type(rules), name)
        if not known or (shortcut.same_for_all and kind.by_seat and len(set(value)) > 1):
            return f"--{name} {kind.spelled(value)}"
    return None


def _all_known(value: object, known: Collection[object] | None) -> bool:
    if known is ANY:
        return True
    if type(value) in (tuple, PickupPair):
        assert isinstance(value, tuple)
        return all(_all_known(part, known) for part in value)
    return value in known or str(value).partition(":")[0] in known


# Several short cuts share these sets. To teach one short cut a new value, put the value in its own
# declaration. Add it here only once all of them understand it.
_BLIND_TO_SEATS = {Pickup.WINNER_FIRST, Pickup.LOSER_FIRST, Pickup.NATURAL, Pickup.SORTED}
_BLIND_TO_SEATS |= {Pickup.WINNER_PILE, Pickup.LOSER_PILE}
_FIXED_PICKUPS = _BLIND_TO_SEATS | {Pickup.TABLE, Pickup.BY_PLAYER}
_SHUFFLES = {Pickup.RANDOM, Pickup.RESHUFFLE}
_FIXED_SLAPPERS = {Slapper.NEXT, Slapper.LAYER, Slapper.FIRST}

_WAR: dict[str, Collection[object] | None] = {
    "players": ANY,
    "down": ANY,
    "pickup": _FIXED_PICKUPS,
    "short": {Short.LAST_CARD, Short.LOSE, Short.DRAW, Short.MATCH},
    "order": ANY,  # An order acts only through `rules.strengths`.
}
"""War without chance, in which the better card always wins."""
_CORSE: dict[str, Collection[object] | None] = {
    "players": ANY,
    "slaps": {*FRENCH_SLAPS, Slap.TENS, "rank"},
    "slapper": _FIXED_SLAPPERS,
    "debt": {Debt.ENDS, Debt.PASSES},
    "burn": ANY,
    "demands": ANY,
}
"""The Corse family without chance."""
_TWO = {"players": {2}}
_UPSET = {"upset": ANY}
_TIES = {"ties": {Ties.WAR, Ties.DISCARD, Ties.BACK}}
_ANY_PICKUP = {"pickup": _FIXED_PICKUPS | _SHUFFLES}
_REFLEXES = {
    "slapper": _FIXED_SLAPPERS | {Slapper.REFLEX},
    "habit": {"sight", "court", "pile"},
    **dict.fromkeys(("reaction", "spread", "miss", "wrong"), ANY),
}

# Without a proof, the game is played out. Each proof has a compiled twin in the general kernel.
MESH_PROOF = Shortcut({"war": _WAR | {"down": {0}}})
PATTERN_PROOF = Shortcut({"war": _WAR | _UPSET | _TIES})

# Without a tuned kernel the general one plays, and without that the plain referee.
GENERAL_KERNEL = Shortcut(
    {"war": _WAR | _UPSET | _TIES | _ANY_PICKUP, "corse": _CORSE | _REFLEXES, "table": {"players": ANY}}
)
TUNED_WAR = Shortcut({"war": _WAR | _UPSET | _ANY_PICKUP | _TWO})
TUNED_WAR_FOR_MORE = Shortcut({"war": _WAR | _UPSET}, same_for_all=True)
TUNED_BEGGAR = Shortcut({"corse": _CORSE | _TWO | {"slaps": ()}})
TUNED_CORSE = Shortcut({"corse": _CORSE | _TWO})
QUICK_LEAD_INS = Shortcut({"war": _WAR | _TWO})

# Without these, every deal of a whole deck is played.
MIRRORED_SEATS = Shortcut(
    {
        # With three seats, a war that nobody can fight on goes to the lowest one.
        "war": _WAR | _UPSET | _TWO | {"pickup": _BLIND_TO_SEATS | _SHUFFLES},
        "corse": _CORSE | {"slapper": {Slapper.NEXT, Slapper.LAYER}},
    },
    same_for_all=True,
)
"""Rotating the seats, with the leader, leaves the game the same."""
SHARED_OPENINGS = Shortcut({"war": _WAR | _UPSET | _TWO})
PACKED_HANDS = Shortcut({"war": _WAR | _TWO})
PARTIAL_ORDERS = Shortcut({"war": _WAR | _TWO})

# Without these, `search` and `endless` only sample.
PLAYING_BACKWARDS = Shortcut({"war": _WAR | _TWO, "corse": _CORSE | _TWO})
STACKING = Shortcut({"war": _WAR})
LAP_SEARCH = Shortcut({"war": _WAR | _TWO})
PIECES = Shortcut({"corse": _CORSE | _TWO | {"slaps": ()}})

# Without these, `odds` only samples.
EXACT_ODDS = Shortcut({"war": _WAR | _ANY_PICKUP, "corse": _CORSE | _REFLEXES})
EXACT_ODDS_FOR_TWO = Shortcut({"war": _WAR | _UPSET | _ANY_PICKUP | _TWO})
"""With two players, an upset never breaks a tie."""

# Without this, `deals` searches even for a game that cannot be, such as a draw with distinct cards.
IMPOSSIBLE_GAMES = Shortcut({"war": _WAR | _UPSET | _TIES | _ANY_PICKUP, "corse": _CORSE | _REFLEXES})

# Without these, `diagnose` plays each set of rules apart.
SHARED_UNTIL_SHORT = Shortcut({"war": _WAR | _UPSET | _TIES})
"""The `short` rules give the same game until somebody runs short."""
PICKUPS_OF_ONE_ROW = Shortcut({"war": _WAR | _TIES | _TWO})
"""Where no war is fought, pickups that put a single row under in the same order give the same game."""

# Without these, `solve` refuses, and so does a `tournament` of players who choose their pickups.
SOLVERS = Shortcut({"war": _WAR | _UPSET | _ANY_PICKUP})
CHOOSING_PLAYERS = Shortcut({"war": _WAR | _UPSET | _ANY_PICKUP | _TWO})
