"""The values that rule options choose between."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf
from typing import NamedTuple

from bataille.cards.card import ACE, JOKER, rank_name


class Pickup(StrEnum):
    """The order in which the table goes under the taker's hand."""

    TABLE = "table"
    BY_PLAYER = "by-player"
    WINNER_FIRST = "winner-first"
    LOSER_FIRST = "loser-first"
    NATURAL = "natural"
    SORTED = "sorted"
    RANDOM = "random"
    WINNER_PILE = "winner-pile"
    LOSER_PILE = "loser-pile"
    RESHUFFLE = "reshuffle"


class PickupPair(NamedTuple):
    """One pickup order for a turn without a war, and another for a turn with one."""

    quiet: Pickup
    after_war: Pickup

    def __str__(self) -> str:
        return "+".join(self)


class Order(StrEnum):
    """Which card is best. A joker always is."""

    HIGH = "high"
    LOW = "low"
    ACE_LOW = "ace-low"
    ONE_HIGH = "one-high"

    def worth(self, rank: int) -> tuple[bool, float]:
        """A key that sorts ranks from the worst to the best."""
        moved = {(Order.ACE_LOW, ACE): -inf, (Order.ONE_HIGH, 1): inf}
        return rank == JOKER, moved.get((self, rank), -rank if self is Order.LOW else rank)


class Upset(NamedTuple):
    """The rank `low` wins whenever the best card shown is of the rank `high`, as a 2 may beat an ace."""

    low: int
    high: int

    def __str__(self) -> str:
        return ":".join(map(rank_name, self))


class Ties(StrEnum):
    """What happens when the best card of a turn's first row is shared."""

    WAR = "war"
    DISCARD = "discard"
    BACK = "back"


class Short(StrEnum):
    """What happens to a player who runs out of cards in a war."""

    LAST_CARD = "last-card"
    LOSE = "lose"
    DRAW = "draw"
    MATCH = "match"


class Slap(StrEnum):
    DOUBLE = "double"
    SANDWICH = "sandwich"
    BIG_MAC = "big-mac"
    TOP_BOTTOM = "top-bottom"
    RUN = "run"
    MARRIAGE = "marriage"
    TENS = "tens"


FRENCH_SLAPS = Slap.DOUBLE, Slap.SANDWICH, Slap.BIG_MAC, Slap.TOP_BOTTOM, Slap.RUN, Slap.MARRIAGE
"""The slap patterns of the French rules, which `--slaps all` stands for."""


class RankSlap(NamedTuple):
    """Any card of this rank may be slapped."""

    rank: int

    def __str__(self) -> str:
        return f"rank:{rank_name(self.rank)}"


AnySlap = Slap | RankSlap


class Slapper(StrEnum):
    NEXT = "next"
    LAYER = "layer"
    FIRST = "first"
    REFLEX = "reflex"


class Debt(StrEnum):
    """What happens to a demand whose payer runs out of cards."""

    ENDS = "ends"
    PASSES = "passes"


@dataclass(frozen=True)
class Habit:
    """When a player slaps blind, before seeing the card. By default, never."""

    after_court: bool = False
    """Whether the player slaps whatever card follows a court card."""
    from_pile: int = 0
    """If not 0, the player slaps every card once the pile has this many."""

    def __str__(self) -> str:
        return "court" if self.after_court else f"pile:{self.from_pile}" if self.from_pile else "sight"
