"""The totals that a census and a search both keep."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bataille.kernels.play.sums import Sums


@dataclass(frozen=True)
class Totals:
    """Integer sums and a total order, so they merge the same way in any order."""

    outcomes: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    periods: Counter[int] = field(default_factory=Counter)
    cards: int = 0
    cards_squared: int = 0
    longest: tuple[int, int] = (0, 0)
    """Its turns, and minus its number: the first of equals wins."""

    @classmethod
    def of(cls, sums: Sums, longest: tuple[int, int] = (0, 0)) -> "Totals":
        return cls(sums.outcomes, sums.lengths, sums.periods, sums.cards, sums.cards_squared, longest)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Totals":
        outcomes, lengths, periods = (
            Counter({int(key): count for key, count in stored[name].items()})
            for name in ("outcomes", "lengths", "periods")
        )
        return cls(
            outcomes, lengths, periods, stored["cards"], stored["cards_squared"], tuple(stored["longest"])
        )

    def __add__(self, other: "Totals") -> "Totals":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        sums["longest"] = max(self.longest, other.longest)
        return Totals(**sums)
