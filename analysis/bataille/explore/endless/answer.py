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
    """How many do."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"deals": self.deals}


@dataclass(frozen=True)
class EndlessDeals:
    """What a search for endless deals found, and how far it looked."""

    rules: Rules
    found: tuple[Result, ...]
    """Each leads to a cycle of its own. Fewer than were asked for, if time ran out."""
    nearest: Result | None
    """If nothing was found: the endless position that came nearest to the dealt hand sizes, if any."""
    deals: int
    """How many were played."""
    patterns_tried: int
    """War patterns, each with every hand size."""
    cycles_built: int
    """Each was walked backwards. The same one may count several times."""
    seed: int | None
    """None for a whole deck."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    """Whether it went through the whole deck. Each find is then a `CycleDeal`."""
    exhausted: bool = False
    """Whether every deal of the deck has its verdict, so that there is no other cycle."""
    shard: Part | None = None

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
