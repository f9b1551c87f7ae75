"""The values that rule options choose between."""

from dataclasses import dataclass
from enum import StrEnum


class Pickup(StrEnum):
    """The order in which the table goes under the taker's hand."""

    TABLE = "table"
    BY_PLAYER = "by-player"
    WINNER_FIRST = "winner-first"
    LOSER_FIRST = "loser-first"
    NATURAL = "natural"
    SORTED = "sorted"
    RANDOM = "random"


class Short(StrEnum):
    """What happens to a player who runs out of cards in a war."""

    LAST_CARD = "last-card"
    LOSE = "lose"
    DRAW = "draw"


class Slap(StrEnum):
    """What may be slapped."""

    DOUBLE = "double"
    SANDWICH = "sandwich"
    BIG_MAC = "big-mac"
    TOP_BOTTOM = "top-bottom"
    RUN = "run"
    MARRIAGE = "marriage"


class Slapper(StrEnum):
    """Who takes a pattern."""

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
    """On the card that is laid on a court card."""
    from_pile: int = 0
    """If not 0, on every card once that many are laid."""

    def __str__(self) -> str:
        return "court" if self.after_court else f"pile:{self.from_pile}" if self.from_pile else "sight"
