"""What `search` answers."""

from dataclasses import dataclass, field
from typing import Any, Self

from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.runs.shards import Part


@dataclass(frozen=True, kw_only=True)
class Search:
    rules: Rules
    by: str
    """What is maximised: turns or cards."""
    seed: int | None
    """None for a whole deck, and for several searches merged."""
    deals: int
    """How many were played. The walk of partial orders plays none."""
    rounds: int
    """How many were finished."""
    exhausted: bool
    """Whether `start` was walked back, or the whole deck settled: no more is to be found."""
    best: Result | None
    leaders: tuple[Result, ...]
    """The longest distinct games, the best first."""
    unreplayed: int = 0
    """Longer games than some of those, which time or Ctrl-C left the referee no time to replay."""
    endless: int
    """How many of the deals played were endless."""
    undecided: int
    cycles: tuple[Result, ...]
    """A deal for each distinct cycle that was kept."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    shard: Part | None = None

    @classmethod
    def of_whole_deck(
        cls, rules: Rules, by: str, best: Result | None, settled: bool, seconds: float, shard: Part | None
    ) -> Self:
        return cls(
            rules=rules,
            by=by,
            seed=None,
            deals=0,
            rounds=0,
            exhausted=settled,
            best=best,
            leaders=(best,) if best else (),
            endless=0,
            undecided=0,
            cycles=(),
            seconds=round(seconds, 3),
            all_deals=True,
            shard=shard,
        )

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
