"""What the taker of a table may know."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bataille.games.rules import WarRules

Remembered = tuple[int | None, ...]
"""A hand from the top: a rank where the player has seen the card and knows its place, and None elsewhere."""


@dataclass(frozen=True, slots=True)
class TakerView:
    """All that a player may know once they have won a table, and before it goes under their hand.

    They see every face-up card, and the whole of each table that they take. They follow what they have
    seen through the other's pickup, unless that is a shuffle, a choice, or a sort of cards not all seen.
    """

    table: tuple[int, ...]
    """The ranks that they took, as laid: row by row, and seat 1's first in each row."""
    laid_by: tuple[int, ...]
    """For each card of the table, the seat that laid it."""
    seat: int
    """The taker's: 1 or 2."""
    own: Remembered
    """Their hand, without the table."""
    other: Remembered
    rules: WarRules
    """The pickup of a seat that chooses is given as `random`: nobody can foresee either."""

    @property
    def sizes(self) -> tuple[int, int]:
        """How many cards the taker holds without the table, and how many the other player does."""
        return len(self.own), len(self.other)


Strategy = Callable[[TakerView], Sequence[int]]
"""Gives the table in the order in which it goes under: the first card comes back first."""


def name_of(strategy: Strategy) -> str:
    return str(getattr(strategy, "__name__", type(strategy).__name__))
