"""A census and a search both keep these totals of the games that they have played."""

from collections import Counter
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import Any

from bataille.kernels.play.sums import Sums

MAX_PERIODS = 10_000
_COUNTERS = "outcomes", "lengths", "periods", "card_lengths"


@dataclass(frozen=True)
class Totals:
    """Each total is an integer sum or a maximum, so jobs give the same totals in any order of merging."""

    outcomes: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    periods: Counter[int] = field(default_factory=Counter)
    """This counts endless deals by their period, for the `MAX_PERIODS` shortest periods only.

    A period that is among the shortest overall is among the shortest of each job, so its count is exact.
    """
    card_lengths: Counter[int] = field(default_factory=Counter)
    """This counts the games that end by the cards that they lay. Only `census --vary` fills it."""
    cards: int = 0
    cards_squared: int = 0
    longest: tuple[int, int] = (0, 0)
    """The longest game is kept as its length and its negated deal number, so `max` prefers early deals."""
    longest_period: int = 0
    meshed: int = 0
    """This many undecided deals are known never to end, but have a period beyond the budget of turns."""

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
