"""95% confidence intervals for what a sample of independent deals shows."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Generic, TypeVar

T = TypeVar("T")
Interval = tuple[float, float]
FEWEST_GAMES_FOR_A_MEAN = 100
"""With fewer games than this, a mean's interval is not shown: lengths are too skewed for it to be right."""
_Z = NormalDist().inv_cdf(0.975)


def share_interval(hits: int, trials: int) -> Interval:
    """Wilson's interval, which stays sound when there are few hits or none."""
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return centre - margin if hits else 0.0, centre + margin if hits < trials else 1.0


def mean_interval(n: int, total: int, squares: int) -> Interval | None:
    """The interval of a mean, from the sum of n values and the sum of their squares. None if n < 2."""
    if n < 2:
        return None
    margin = _Z * sqrt((n * squares - total**2) / (n * n * (n - 1)))
    return total / n - margin, total / n + margin


def usual_and_long(games: Counter[int]) -> tuple[int | None, int | None]:
    """The median and the 95th percentile, from the number of games of each length."""
    lengths, total = sorted(games), games.total()
    ended = list(zip(lengths, accumulate(games[length] for length in lengths), strict=True))
    usual, long = (
        next((length for length, within in ended if within * 100 >= total * percent), None)
        for percent in (50, 95)
    )
    return usual, long


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def share_of(hits: int, trials: int) -> Estimate:
    return Estimate(hits / trials, *share_interval(hits, trials))


def mean_of(n: int, total: int, squares: int) -> Estimate | None:
    interval = mean_interval(n, total, squares)
    return interval and Estimate(total / n, *interval)


@dataclass(frozen=True)
class Agreed(Generic[T]):
    """How games come out under the agreed limit: as counts in a census, and as shares in the odds.

    A game that neither ends nor is followed as far as the limit is neither a win nor a draw.
    """

    wins: tuple[T, ...]
    draws: T
    stopped: T
    """The games that were still going at the limit, and so were settled by counting cards."""
