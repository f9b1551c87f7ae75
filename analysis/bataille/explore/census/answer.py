"""These classes hold the answer of `census`."""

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
    """A sampled census has these 95% confidence intervals, for its shares of deals and for its means."""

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
    """If this is False, play stopped at the first proof that a game never ends, so `periods` is empty."""
    seed: int | None
    """The seed chose the sample. A census of every deal has none."""
    deals: int
    endless: int
    undecided: int
    meshed: int = 0
    """This many undecided deals are known never to end, but have a period beyond `max_turns`."""
    draws: int
    wins: tuple[int, ...]
    """This counts the games won by each seat, starting with seat 1."""
    mean_turns: float | None
    """The means are taken over the games that end, draws included."""
    mean_cards: float | None
    intervals: Intervals | None
    longest: Result | None
    """The longest game is None if no game ended, or if Ctrl-C left the referee no time to replay it."""
    lengths: Mapping[int, int]
    """For each number of turns, this counts the games that end after exactly that many."""
    periods: Mapping[int, int]
    """For each period, this counts the endless deals that have it. Only the 10,000 shortest are kept."""
    longest_period: int | None = None
    seconds: float = field(compare=False)
    shard: Part | None = None
    """When the census is one shard of a larger run, this holds what `merge` needs to join it."""
    finished: int | None = None
    """This many of all the deals end within `minutes`, at `pace` seconds a card, if that was asked."""
    minutes: float | None = None
    pace: float | None = None

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


@dataclass(frozen=True, kw_only=True)
class CensusRow:
    """`vary_census` gives one such row for each set of rules that it compares."""

    values: Mapping[str, str]
    """These are the values that the varied options have in this row."""
    census: Census
    usual_cards: int | None
    """Half of the games that end lay at most this many cards."""
    long_cards: int | None
    """Of the games that end, 19 in 20 lay at most this many cards."""

    def to_json(self) -> dict[str, Any]:
        return self.census.to_json()
