"""What a strategy is allowed to see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bataille.games.rules import WarRules

Remembered = tuple[int | None, ...]
"""A hand from the top, with None for each card that the player does not know."""


@dataclass(frozen=True, slots=True)
class TakerView:
    """What a player knows after winning a table, before it goes under their hand.

    They see every face-up card, and all of each table that they take. They track those cards through the
    other player's pickups, except through a shuffle, a choice, or a sort of cards not all seen.
    """

    table: tuple[int, ...]
    """The ranks won, row by row, with seat 1's first in each row."""
    laid_by: tuple[int, ...]
    """The seat that laid each card of `table`."""
    seat: int
    """The taker's seat, 1 or 2."""
    own: Remembered
    """The taker's hand, without the cards just won."""
    other: Remembered
    rules: WarRules
    """A seat that chooses has the pickup `random` here, since neither can be foreseen."""

    @property
    def sizes(self) -> tuple[int, int]:
        """The sizes of `own` and `other`."""
        return len(self.own), len(self.other)


Strategy = Callable[[TakerView], Sequence[int]]
"""Returns the won cards in the order in which they go under: the first will be played first."""


def name_of(strategy: Strategy) -> str:
    return str(getattr(strategy, "__name__", type(strategy).__name__))
