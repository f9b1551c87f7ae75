"""What `search` answers."""

from dataclasses import dataclass, field
from typing import Any

from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Search:
    rules: Rules
    by: str
    """What is maximised: turns or cards."""
    seed: int
    deals: int
    """How many were sampled."""
    rounds: int
    """How many were finished."""
    exhausted: bool
    """Whether `start` was walked back to the end, so that more time would find nothing."""
    best: Result | None
    leaders: tuple[Result, ...]
    """The longest distinct games, the best first."""
    endless: int
    """How many sampled deals were endless."""
    undecided: int
    cycles: tuple[Result, ...]
    """A deal for each distinct cycle that was kept."""
    seconds: float = field(compare=False)

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
