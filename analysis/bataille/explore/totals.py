"""The totals that a census and a search both keep."""

from collections import Counter
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import Any

from bataille.kernels.play.sums import Sums

MAX_PERIODS = 10_000
_COUNTERS = "outcomes", "lengths", "periods", "card_lengths"


@dataclass(frozen=True)
class Totals:
    """Integer sums and total orders, so they merge the same way in any order."""

    outcomes: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    periods: Counter[int] = field(default_factory=Counter)
    """The `MAX_PERIODS` shortest. Each of those is among the shortest of any part, so its count is exact."""
    card_lengths: Counter[int] = field(default_factory=Counter)
    """Like `lengths`, but in cards. Empty unless the sums were asked for it."""
    cards: int = 0
    cards_squared: int = 0
    longest: tuple[int, int] = (0, 0)
    """Its length, and minus its number: the first of equals wins."""
    longest_period: int = 0
    meshed: int = 0
    """Undecided deals that never end, but whose period is past the budget."""

    @classmethod
    def of(cls, sums: Sums, longest: tuple[int, int] = (0, 0)) -> "Totals":
        counters = {name: getattr(sums, name) for name in _COUNTERS}
        return cls(
            **counters | {"periods": _shortest(counters["periods"])},
            cards=sums.cards,
            cards_squared=sums.cards_squared,
            longest=longest,
            longest_period=max(counters["periods"], default=0),
            meshed=sums.meshed,
        )

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Totals":
        read: dict[str, Any] = {
            name: Counter({int(key): count for key, count in stored.get(name, {}).items()})
            for name in _COUNTERS
        }
        read["longest_period"] = max([stored.get("longest_period", 0), *read["periods"]])
        read["longest"] = tuple(stored["longest"])
        return cls(**stored | read)

    def __add__(self, other: "Totals") -> "Totals":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        sums["periods"] = _shortest(sums["periods"])
        sums["longest"] = max(self.longest, other.longest)
        sums["longest_period"] = max(self.longest_period, other.longest_period)
        return Totals(**sums)


def _shortest(periods: Counter[int]) -> Counter[int]:
    return periods if len(periods) <= MAX_PERIODS else Counter(dict(nsmallest(MAX_PERIODS, periods.items())))
