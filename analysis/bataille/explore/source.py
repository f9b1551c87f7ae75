"""A run's numbered deals, dealt and played a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from bataille.explore.replay import claimed
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.kernels.dealer import listed, sample
from bataille.kernels.deals import Deals, Outcomes
from bataille.kernels.play.batch import deals_per_batch, play_batch
from bataille.referee.ruling import Limits
from bataille.runs.executors import abandoned
from bataille.runs.spans import pieces


@dataclass(frozen=True)
class Source:
    """A run's numbered deals: a seed's sample or, with no seed, every order of the deck."""

    rules: Rules
    limits: Limits
    seed: int | None

    def play(self, start: int, stop: int) -> tuple[Deals, Outcomes]:
        if self.seed is None:
            deals = listed(self.rules.dealing, start, stop)
        else:
            deals = sample(self.rules.dealing, self.seed, start, stop, self.rules.random)
        return deals, play_batch(self.rules, deals, self.limits.max_turns, lead_ins=False)

    def batches(self, start: int, stop: int) -> Iterator[tuple[int, Deals, Outcomes]]:
        """Each with its first deal's number. They are cut at the same places whatever the job."""
        for first, last in pieces(start, stop, deals_per_batch(self.rules)):
            if not abandoned():
                yield first, *self.play(first, last)

    def claim(self, number: int) -> Result:
        return claimed(self.rules, self.limits, *self.play(number, number + 1), 0)
