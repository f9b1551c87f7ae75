"""What a census has counted so far, and the jobs that add to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np

from bataille.explore.check.rulings import lock_of
from bataille.explore.replay import replayed
from bataille.explore.sampler import Batch, Sampler
from bataille.explore.totals import Totals
from bataille.formats.results import Result
from bataille.kernels.deals import DRAW, NO_PERIOD, UNDECIDED, Outcomes
from bataille.kernels.play.sums import Sums
from bataille.runs.spans import Spans


def totals_of(
    batches: Iterator[Batch],
    by: str = "turns",
    by_cards: bool = False,
    also: Callable[[Batch, Outcomes], None] | None = None,
) -> Totals:
    """`by` measures the longest game, `by_cards` is as for `Sums`, and `also` sees each played batch."""
    sums, longest = Sums(by_cards), (0, 0)
    for batch in batches:
        outcomes = batch.play()
        if not batch.sampler.limits.period:
            # Those that turn up on the way are no fair sample of the periods.
            outcomes.period[:] = NO_PERIOD
        index = sums.add(outcomes, batch.weights, partial(_vast_period, batch, outcomes))
        lengths = outcomes.turns if by == "turns" else outcomes.cards * (outcomes.outcome >= DRAW)
        if index >= 0 and (most := int(lengths[index] if by == "turns" else lengths.max())) >= longest[0]:
            as_long = np.flatnonzero((lengths == most) & (outcomes.outcome >= DRAW))
            longest = max(longest, (most, -batch.least_number(as_long)))
        if also:
            also(batch, outcomes)
    return Totals.of(sums, longest)


def _vast_period(batch: Batch, outcomes: Outcomes, index: int) -> int:
    return lock_of(batch.sampler.rules, batch.deals, outcomes, index).period.turns


@dataclass(frozen=True)
class LongestReplay:
    sampler: Sampler
    longest: tuple[int, int]
    """As in `Totals`."""

    def __call__(self) -> Result:
        length, minus_number = self.longest
        result = replayed(self.sampler.claim(-minus_number))
        assert length in (result.turns, result.cards), f"two kernels disagree on {result.deal}"
        return result


@dataclass(frozen=True)
class Counted:
    folded: bool = False
    """Whether `done` counts the slices of a `FoldingSampler`, and not deals."""
    unproved: int = 0
    """Deals that version 0.1, which had no proofs, left undecided."""
    done: Spans = field(default_factory=Spans)
    totals: Totals = field(default_factory=Totals)
    best: Result | None = None
    """The longest game that the referee has replayed."""
    replayed: tuple[int, int] = (0, 0)
    """Which game that is. It lags behind `totals.longest` while a longer one waits for its replay."""

    @property
    def deals(self) -> int:
        return self.totals.outcomes.total()

    @property
    def finds(self) -> dict[str, Result]:
        return {"longest": self.best} if self.best else {}

    @property
    def longest(self) -> Result | None:
        return self.best if self.replayed == self.totals.longest else None

    @property
    def share_replayed(self) -> float:
        return 1

    def next_replay(self, sampler: Sampler, stopped: bool) -> Callable[[], Any] | None:
        """`stopped` says that no more deals will come."""
        return LongestReplay(sampler, self.totals.longest) if self.replayed < self.totals.longest else None

    def merged(self, job: Any, found: Any) -> Self:
        """A `TallyJob`, or one that `next_replay` gave."""
        if isinstance(job, LongestReplay):
            return replace(self, best=found, replayed=job.longest)
        return replace(self, done=self.done.plus(job.start, job.stop), totals=self.totals + found)

    def __add__(self, other: Self) -> Self:
        """Of two shards."""
        return replace(max(self, other, key=lambda part: part.replayed), totals=self.totals + other.totals)

    def to_json(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("folded", "unproved", "replayed")}
        return plain | {"done": self.done.spans, "totals": vars(self.totals)}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> Self:
        totals = Totals.from_json(stored["totals"])
        # The defaults are for a file of version 0.1.
        return cls(
            folded=stored.get("folded", False),
            unproved=stored.get("unproved", totals.outcomes[UNDECIDED]),
            done=Spans.from_json(stored["done"]),
            totals=totals,
            best=finds.get("longest"),
            replayed=tuple(stored.get("replayed", totals.longest)),
        )
