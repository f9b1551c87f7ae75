"""What `census` answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bataille.explore.intervals import Interval
from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.runs.shards import Part


@dataclass(frozen=True, kw_only=True)
class Intervals:
    """95% confidence intervals for a sampled census: for shares of all deals, and for the means."""

    endless: Interval
    undecided: Interval
    draws: Interval
    wins: tuple[Interval, ...]
    mean_turns: Interval | None
    mean_cards: Interval | None


@dataclass(frozen=True, kw_only=True)
class Census:
    rules: Rules
    max_turns: int
    period: bool = True
    """False if play stopped at the first proof that a game never ends. `periods` is then empty."""
    seed: int | None
    """None for a census of every deal."""
    deals: int
    endless: int
    undecided: int
    meshed: int = 0
    """Those of the undecided that never end, but whose period is past `max_turns`."""
    draws: int
    wins: tuple[int, ...]
    """By seat."""
    mean_turns: float | None
    """Over the games that end, draws included."""
    mean_cards: float | None
    intervals: Intervals | None
    longest: Result | None
    """None also after Ctrl-C, if the referee had no time to replay it."""
    lengths: Mapping[int, int]
    """How many games end after each number of turns."""
    periods: Mapping[int, int]
    """How many endless deals have each period: the 10,000 shortest, if there are more."""
    longest_period: int | None = None
    seconds: float = field(compare=False)
    shard: Part | None = None
    """Under `--shard`, what `merge` needs."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


@dataclass(frozen=True, kw_only=True)
class CensusRow:
    """A row of `vary_census`."""

    values: Mapping[str, str]
    """The options that vary, as they are in this row."""
    census: Census
    usual_cards: int | None
    """Half of the games that end lay at most this many cards."""
    long_cards: int | None
    """And 19 in 20 at most this many."""

    def to_json(self) -> dict[str, Any]:
        return self.census.to_json()
