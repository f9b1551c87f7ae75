"""What `endless` answers."""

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
    """How far the search got with the laps of one length and kind, in which nobody runs short of cards."""

    rows: int
    mirrored: bool
    """Whether the same rows then come again with the seats changed round."""
    wars: bool
    complete: bool = False
    """Whether every cycle with such a lap was met. If `fitted` is then 0, the deck has none."""
    steps: int = 0
    cycles: int = 0
    """The cycles of classes that were met, repeats included."""
    fitted: int = 0
    """How many of those the deck's ranks fit."""
    undecided: int = 0
    """The other cycles of classes that were met, for which the search for a fit gave up."""


@dataclass(frozen=True)
class EndlessDeals:
    """What a search for endless deals found, and how far it looked."""

    rules: Rules
    found: tuple[Result, ...]
    """Each leads to a cycle of its own. There are fewer than were asked for if time ran out."""
    nearest: Result | None
    """If nothing was found: the endless position that came nearest to the dealt hand sizes, if any."""
    deals: int
    """How many deals were played."""
    patterns_tried: int
    """The steps of the search for laps, each of which tries one partial pattern."""
    cycles_built: int
    """The cycles that were built and played backwards. The same one may count several times."""
    seed: int | None
    """It is None for a whole deck, where nothing is left to chance."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    """Whether it went through the whole deck. Each find is then a `CycleDeal`."""
    exhausted: bool = False
    """Whether every deal of the deck has its verdict, so that there is no other cycle."""
    shard: Part | None = None
    laps: tuple[SearchedLap, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
