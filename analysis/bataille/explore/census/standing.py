"""What a census has counted so far, and the jobs that add to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bataille.explore.replay import replayed
from bataille.explore.sampler import Batch, Sampler, TallyJob
from bataille.explore.totals import Totals
from bataille.formats.results import Result
from bataille.kernels.play.sums import Sums
from bataille.runs.spans import Spans


def totals_of(batches: Iterator[Batch]) -> Totals:
    sums, longest = Sums(), (0, 0)
    for batch in batches:
        if (index := sums.add(outcomes := batch.play())) >= 0:
            longest = max(longest, (int(outcomes.turns[index]), -batch.first - index))
    return Totals.of(sums, longest)


@dataclass(frozen=True)
class LongestReplay:
    sampler: Sampler
    longest: tuple[int, int]
    """As in `Totals`."""

    def __call__(self) -> Result:
        turns, minus_number = self.longest
        result = replayed(self.sampler.claim(-minus_number))
        assert result.turns == turns, f"two kernels disagree on {result.deal}"
        return result


@dataclass(frozen=True)
class Counted:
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

    def next_replay(self, sampler: Sampler) -> LongestReplay | None:
        return LongestReplay(sampler, self.totals.longest) if self.replayed < self.totals.longest else None

    def merged(self, job: TallyJob[Totals] | LongestReplay, found: Any) -> Self:
        if isinstance(job, LongestReplay):
            return replace(self, best=found, replayed=job.longest)
        return replace(self, done=self.done.plus(job.start, job.stop), totals=self.totals + found)

    def __add__(self, other: "Counted") -> "Counted":
        """Of two shards."""
        return replace(max(self, other, key=lambda part: part.replayed), totals=self.totals + other.totals)

    def to_json(self) -> dict[str, Any]:
        return {"done": self.done.spans, "totals": vars(self.totals), "replayed": self.replayed}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> Self:
        totals = Totals.from_json(stored["totals"])
        replayed = tuple(stored.get("replayed", totals.longest))
        return cls(Spans.from_json(stored["done"]), totals, finds.get("longest"), replayed)
