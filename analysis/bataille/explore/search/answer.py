"""This class holds the answer of `search`."""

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
    """The search measured games either in "turns" or in "cards"."""
    seed: int | None
    """The seed drove the search. There is none for a whole deck, or for several searches merged."""
    deals: int
    """This many deals were played. It is 0 when a deck of distinct cards is solved backwards instead."""
    rounds: int
    """This many rounds of the search were finished."""
    exhausted: bool
    """This is True if no longer game can be found: the whole deck, or every way into `start`, was covered."""
    best: Result | None
    leaders: tuple[Result, ...]
    """These are the longest distinct games that were found, the best first."""
    unreplayed: int = 0
    """This many more games would be listed, had time or Ctrl-C let the referee replay them."""
    endless: int
    """This many of the deals played were endless."""
    undecided: int
    cycles: tuple[Result, ...]
    """This holds one endless deal for each distinct cycle that was kept."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    shard: Part | None = None
    seeds: tuple[int, ...] = ()
    """A merged search lists the seeds of its parts, so that none is counted again by a later merge."""
    seeds_lost: bool = False
    """This is True if it holds a merged answer of version 0.3.0 or earlier, which listed none."""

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
