"""What `endless` answers."""

from dataclasses import dataclass, field
from typing import Any

from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.rules import Rules


@dataclass(frozen=True)
class EndlessDeals:
    """What a search for endless deals found, and how far it looked."""

    rules: Rules
    found: tuple[Result, ...]
    """Each leads to a cycle of its own. Fewer than were asked for, if time ran out."""
    nearest: Result | None
    """If nothing was found: the endless position that came nearest to the dealt hand sizes, if any."""
    deals: int
    """How many were sampled."""
    patterns_tried: int
    """War patterns, each with every hand size."""
    cycles_built: int
    """Each was walked backwards. The same one may count several times."""
    seed: int
    seconds: float = field(compare=False)

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
