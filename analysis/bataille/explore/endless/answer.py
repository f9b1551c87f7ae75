"""The answers of `endless`."""

from dataclasses import dataclass, field
from typing import Any

from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.runs.shards import Part


@dataclass(frozen=True)
class CycleDeal(Result):
    """One of the deals of a deck that reach a cycle."""

    deals: int = 0
    """How many deals reach that cycle."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"deals": self.deals}


@dataclass(frozen=True)
class SearchedLap:
    """How far the search got with laps of one length and kind, in which nobody runs short."""

    rows: int
    mirrored: bool
    """Whether each lap repeats the one before with the seats swapped."""
    wars: bool
    complete: bool = False
    """Whether the search was exhaustive. If `fitted` is then 0, the deck has no cycle with such a lap."""
    steps: int = 0
    cycles: int = 0
    """Cycles found before ranks are given to their cards, repeats included."""
    fitted: int = 0
    """How many of those can be made with the deck's ranks."""
    undecided: int = 0
    """Further cycles for which the attempt to fit ranks gave up."""


@dataclass(frozen=True)
class EndlessDeals:
    """What a search for endless deals found, and how far it looked."""

    rules: Rules
    found: tuple[Result, ...]
    """Each leads to a different cycle. Fewer than were asked for if time ran out."""
    nearest: Result | None
    """If nothing was found: the endless position that came nearest to the dealt hand sizes, if any."""
    deals: int
    """Deals played."""
    patterns_tried: int
    """Steps of the lap search, each of which tries one partial lap."""
    cycles_built: int
    """Cycles built and played backwards, repeats included."""
    seed: int | None
    """None for a whole deck."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    """Whether this is `--all`. Each find is then a `CycleDeal`."""
    exhausted: bool = False
    """Whether every deal of the deck has its verdict, so that there is no other cycle."""
    shard: Part | None = None
    laps: tuple[SearchedLap, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
