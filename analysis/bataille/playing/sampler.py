"""A run's numbered deals, dealt and played a batch at a time, and added up in jobs."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import accumulate, repeat
from math import inf
from operator import add
from typing import Generic, TypeVar

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.holds import Holds
from bataille.cards.state import State
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.kernels.compiling import Array
from bataille.kernels.dealer import game_seeds, listed, sample
from bataille.kernels.deals import LANES, Counts, Deals, Outcomes
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.play.variant_turn import has_kernel
from bataille.playing.batches import claimed, counts_at, play_batch
from bataille.playing.handover import say_if_slow
from bataille.playing.sample import Sample, Tally
from bataille.referee.ruling import DRAW, Limits
from bataille.runs.executors import Executor, abandoned, executor
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import Spans, pieces
from bataille.words.language import message

T = TypeVar("T")


def deals_per_step(rules: Rules) -> int:
    """The deals that `search` and `endless` play in one call to a kernel: a few milliseconds' worth.

    What a seed finds depends on this number, so it must not change when the kernels get faster.
    """
    if not has_kernel(rules):
        return LANES
    # A game's length grows with the square of the cards, and Corse games are shorter than War's.
    work = 2**27 if rules.family == "corse" and not rules.random else 2**24
    most = 2**10 if rules.family == "table" else 2**15  # Nobody knows how slow a user's function is.
    return min(max(work // sum(rules.dealing.sizes) ** 2 // LANES, 1) * LANES, most)


@dataclass(frozen=True)
class Sampler:
    """Deals the sample of a seed or, with no seed, every order of the deck."""

    rules: Rules
    limits: Limits
    seed: int | None
    start: State | Holds | None = None
    """As in `Sample`."""
    always_seeded: bool = False
    """Seed each game even under rules without chance, as a tournament needs."""
    batch_size: int | None = None
    """None for the size that suits the rules' kernel."""
    ahead: float = inf
    """The referee's time for the whole job. A small job does not wait for kernels to compile."""

    @property
    def _batch(self) -> int:
        return self.batch_size or deals_per_batch(self.rules)

    @property
    def size(self) -> int:
        """How many deal numbers the whole deck has. `GroupingSampler` numbers slices of the deck instead."""
        return self.rules.dealing.orders

    def trial(self) -> tuple["Sampler", int]:
        """Some deals to time, for an estimate. They are shuffled, as a deck's first orders are untypical."""
        return replace(self, seed=0), min(4 * self._batch, self.size)

    def dealt(self, start: int, stop: int) -> Deals:
        dealing = self.rules.dealing
        if self.seed is None:
            return listed(dealing, start, stop)
        if self.start is None:
            return sample(dealing, self.seed, start, stop, self.rules.random or self.always_seeded)
        if isinstance(self.start, Holds):
            dealing = self.start.dealing
            orders = np.array([self.start.sampled(self.seed, number) for number in range(start, stop)])
        else:
            dealing, orders = Dealing.of(self.start), np.tile(self.start.cards, (stop - start, 1))
        return Deals.of(orders, dealing, game_seeds(self.seed, start, stop))

    def batches(self, start: int, stop: int) -> Iterator["Batch"]:
        """Deals `start` to `stop`, cut at multiples of the batch size so that every job cuts alike."""
        for first, last in pieces(start, stop, self._batch):
            yield Batch(self, first, self.dealt(first, last), opens_job=first == start)
            if abandoned():
                return

    def claim(self, number: int) -> Result:
        batch = Batch(self, number, self.dealt(number, number + 1))
        return claimed(self.rules, self.limits, batch.deals, batch.play(), 0)

    def spans(self, pool: Executor, done: Spans, end: int, first: int = 0) -> Iterator[tuple[int, int]]:
        """Cut the unplayed numbers between `first` and `end` into ranges, one for each job."""
        batches = pool.batches_a_job((end - first - done.total) // self._batch)
        return done.missing(end, batches * self._batch, first)


@dataclass(frozen=True)
class Batch:
    sampler: Sampler
    first: int
    """The number of its first deal in the whole run."""
    deals: Deals
    weights: Array | None = None
    """How many deals each one stands for, as `Sums.add` takes it. None if only for itself."""
    opens_job: bool = True

    def play(self) -> Outcomes:
        sampler, limits = self.sampler, self.sampler.limits
        return play_batch(
            sampler.rules,
            self.deals,
            limits.max_turns,
            lead_ins=False,
            period=limits.period,
            ahead=sampler.ahead,
            opens_job=self.opens_job,
        )

    def counts(self, limits: Limits, played: Outcomes) -> Counts:
        return counts_at(limits, self.sampler.rules, self.deals, played, self.sampler.ahead)

    def least_number(self, indexes: Array) -> int:
        """The lowest deal number among the games at these places."""
        return self.first + int(indexes.min())


@dataclass(frozen=True)
class TallyJob(Generic[T]):
    sampler: Sampler
    tally: Callable[[Iterator[Batch]], T]
    start: int
    stop: int

    def __call__(self) -> T:
        return self.tally(self.sampler.batches(self.start, self.stop))


def tallied(sampler: Sampler, tally: Callable[[Batch], T], deals: int, run_options: RunOptions) -> T:
    """The sum of the tallies of the first `deals` deals. Jobs finish in any order, which must not matter."""
    say_if_slow(sampler.rules)
    played, total = 0, None
    for count, part in _job_tallies(sampler, tally, 0, deals, run_options.workers):
        played, total = played + count, part if total is None else add(total, part)
        if run_options.progress:
            note = message("runs.played", played=played, deals=deals)
            run_options.progress(Progress(done=played / deals, deals=played, note=note))
    assert total is not None
    return total


def _job_tallies(
    sampler: Sampler, tally: Callable[[Batch], T], first: int, end: int, workers: int | None
) -> Iterator[tuple[int, T]]:
    with executor(workers) as pool:
        spans = sampler.spans(pool, Spans(), end, first)
        for job, part in pool.results(TallyJob(sampler, partial(_summed, tally), *span) for span in spans):
            yield job.stop - job.start, part


def _summed(tally: Callable[[Batch], T], batches: Iterator[Batch]) -> T:
    return reduce(add, map(tally, batches))


def sample_tallies(games: Sample, first: int, end: int, workers: int | None) -> Iterator[Tally]:
    """The tallies of these numbers, job by job."""
    sampler, tally = Sampler(games.rules, games.limits, games.seed, games.start), partial(_tally, games)
    # The kernels are loaded now and in this thread, where `Handover` learns if they need compiling.
    tally(next(replace(sampler, limits=Limits(max_turns=1)).batches(0, 1)))
    return (part for _, part in _job_tallies(sampler, tally, first, end, workers))


def _tally(games: Sample, batch: Batch) -> Tally:
    deals, played = batch.deals, batch.play()
    outcomes, ended = played.outcome, played.outcome >= DRAW
    tally = Tally(
        *(Counter(column.tolist()) for column in (outcomes, played.turns[ended], played.cards[ended]))
    )
    if games.key_card is not None:
        is_key = deals.orders(np.arange(deals.count)) == games.key_card
        *hands, _set_aside = np.split(is_key, list(accumulate(deals.sizes)), axis=1)
        for seat, hand in enumerate(hands, 1):
            tally.key_cards.update(zip(repeat(seat), hand.sum(axis=1).tolist(), outcomes.tolist()))
    for turns in games.judged:
        counts = batch.counts(replace(games.limits, turns=turns), played)
        stopped = counts.turns > 0
        tally.counts.update(zip(repeat(turns), counts.agreed[stopped].tolist(), outcomes[stopped].tolist()))
    if games.agreed:
        counts = batch.counts(games.agreed, played)
        tally.agreed.update(zip(counts.agreed.tolist(), (counts.turns > 0).tolist(), strict=True))
    return tally
