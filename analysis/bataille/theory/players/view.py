"""A strategy is given only what the taker of a table may know."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bataille.games.rules import WarRules

Remembered = tuple[int | None, ...]
"""A remembered hand is listed from the top, with a rank where the player knows the card, else None."""


@dataclass(frozen=True, slots=True)
class TakerView:
    """This is all that a player may know once they have won a table, and before it goes under their hand.

    They see every face-up card, and the whole of each table that they take. They follow what they have seen
    through the other's pickup, unless that is a shuffle, a choice, or a sort of cards not all seen.
    """

    table: tuple[int, ...]
    """These are the ranks that the player took, as laid: row by row, with seat 1's first in each row."""
    laid_by: tuple[int, ...]
    """For each card of the table, this is the seat that laid it."""
    seat: int
    """This is the taker's seat, 1 or 2."""
    own: Remembered
    """This is the taker's hand as they remember it, without the cards just won."""
    other: Remembered
    rules: WarRules
    """The pickup of a seat that chooses is given as `random`: nobody can foresee either."""

    @property
    def sizes(self) -> tuple[int, int]:
        """Count the taker's cards, without those just won, and the other player's cards."""
        return len(self.own), len(self.other)


Strategy = Callable[[TakerView], Sequence[int]]
"""A strategy returns the won cards in the order in which they go under, so its first is played first."""


def name_of(strategy: Strategy) -> str:
    return str(getattr(strategy, "__name__", type(strategy).__name__))
