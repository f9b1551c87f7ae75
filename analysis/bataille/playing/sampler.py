"""A run's deals are numbered. They are dealt and played a batch at a time, and added up in jobs."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import accumulate, repeat
from operator import add
from typing import Generic, TypeVar

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.holds import Holds
from bataille.cards.state import State
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.kernels.compiling import Array
from bataille.kernels.dealer import game_seeds, listed, sample
from bataille.kernels.deals import LANES, Deals, Outcomes
from bataille.kernels.play.batch import deals_per_batch, play_batch, play_small_batch
from bataille.playing.batches import claimed, outcomes_at
from bataille.playing.handover import say_if_slow
from bataille.playing.sample import Sample, Tally
from bataille.referee.ruling import DRAW, Limits
from bataille.runs.executors import Executor, abandoned, executor
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import Spans, pieces
from bataille.words.language import message

T = TypeVar("T")


def deals_per_step(rules: Rules) -> int:
    """Choose how many deals `search` and `endless` play in one call to a kernel: a few milliseconds' worth.

    What a seed finds depends on this number, so it must not change when the kernels get faster.
    """
    if not GENERAL_KERNEL.applies(rules):
        return LANES
    # A game's length grows with the square of the cards, and Corse games are shorter than War's.
    work = 2**27 if rules.has_leader and not rules.random else 2**24
    return min(max(work // sum(rules.dealing.sizes) ** 2 // LANES, 1) * LANES, 2**15)


@dataclass(frozen=True)
class Sampler:
    """This deals the random sample that a seed gives or, with no seed, every order of the deck."""

    rules: Rules
    limits: Limits
    seed: int | None
    deal: State | None = None
    """If a position is given here, every game starts from it with seat 1 leading, and only chance differs."""
    lead_ins: bool = False
    """If this is set, an endless game reports the turns and cards before its cycle, as well as its period."""
    always_seeded: bool = False
    """If this is set, each game gets a seed even under rules without chance, as a tournament needs."""
    batch_size: int | None = None
    """Slow work can ask for fewer deals in a batch. By default the size suits the rules' kernel."""
    small: bool = False
    """So few deals are wanted that kernels which are not compiled yet are not worth waiting for."""

    @property
    def _batch(self) -> int:
        return self.batch_size or deals_per_batch(self.rules)

    @property
    def size(self) -> int:
        """Count the deal numbers that a run must go through to cover the whole deck."""
        return self.rules.dealing.orders

    def trial(self) -> tuple["Sampler", int]:
        """Choose some deals to time, for an estimate. They are shuffled, as a deck's first orders are
        untypical.
        """
        return replace(self, seed=0), min(4 * self._batch, self.size)

    def dealt(self, start: int, stop: int) -> Deals:
        if self.seed is None:
            return listed(self.rules.dealing, start, stop)
        if self.deal is None:
            return sample(self.rules.dealing, self.seed, start, stop, self.rules.random or self.always_seeded)
        dealing = Dealing(tuple(sorted(self.deal.cards)), self.deal.sizes)
        orders = np.tile(self.deal.cards, (stop - start, 1))
        return Deals.of(orders, dealing, game_seeds(self.seed, start, stop))

    def batches(self, start: int, stop: int) -> Iterator["Batch"]:
        """Deal the numbers from `start` to `stop` in batches, which are cut at the same places in any job."""
        for first, last in pieces(start, stop, self._batch):
            yield Batch(self, first, self.dealt(first, last))
            if abandoned():
                return

    def claim(self, number: int) -> Result:
        batch = Batch(self, number, self.dealt(number, number + 1))
        return claimed(self.rules, self.limits, batch.deals, batch.play(), 0)

    def spans(self, pool: Executor, done: Spans, end: int, first: int = 0) -> Iterator[tuple[int, int]]:
        """Cut the unplayed deals between `first` and `end` into ranges, each the right size for one job."""
        batches = pool.batches_a_job((end - first - done.total) // self._batch)
        return done.missing(end, batches * self._batch, first)


@dataclass(frozen=True)
class Batch:
    sampler: Sampler
    first: int
    """This is the number, in the whole run, of the batch's first deal."""
    deals: Deals
    weights: Array | None = None
    """If each played deal stands for several, this says for how many, in the form that `Sums` takes."""

    def play(self) -> Outcomes:
        """Play every deal of the batch under the sampler's rules and limits."""
        rules, limits, lead_ins = self.sampler.rules, self.sampler.limits, self.sampler.lead_ins
        if self.sampler.small:
            return play_small_batch(rules, self.deals, limits, lead_ins)
        return play_batch(rules, self.deals, limits.max_turns, lead_ins=lead_ins, period=limits.period)

    def least_number(self, indexes: Array) -> int:
        """Find the lowest deal number among the games at these places in the batch."""
        return self.first + int(indexes.min())


@dataclass(frozen=True)
class TallyJob(Generic[T]):
    sampler: Sampler
    tally: Callable[[Iterator[Batch]], T]
    start: int
    stop: int

    def __call__(self) -> T:
        return self.tally(self.sampler.batches(self.start, self.stop))


def running_tallies(
    sampler: Sampler, tally: Callable[[Batch], T], deals: int, run_options: RunOptions
) -> Iterator[tuple[int, T]]:
    """After each job, yield how many of the first `deals` deals are played, and the sum of their tallies.

    Jobs finish in any order, so adding the tallies with `+` must give the same sum in any order.
    """
    say_if_slow(sampler.rules)
    with executor(run_options.workers, run_options.scheduler) as pool:
        jobs = (
            TallyJob(sampler, partial(_summed, tally), *span) for span in sampler.spans(pool, Spans(), deals)
        )
        played, total = 0, None
        for job, result in pool.results(jobs):
            played, total = played + job.stop - job.start, result if total is None else add(total, result)
            yield played, total


def tallied(sampler: Sampler, tally: Callable[[Batch], T], deals: int, run_options: RunOptions) -> T:
    """Sum the tallies of all the batches in the first `deals` deals, and report the progress meanwhile."""
    for played, total in running_tallies(sampler, tally, deals, run_options):  # noqa: B007
        if run_options.progress:
            note = message("runs.played", played=played, deals=deals)
            run_options.progress(Progress(done=played / deals, deals=played, note=note))
    return total


def _summed(tally: Callable[[Batch], T], batches: Iterator[Batch]) -> T:
    return reduce(add, map(tally, batches))


@dataclass(frozen=True, kw_only=True)
class _HoldsSampler(Sampler):
    holds: Holds

    def dealt(self, start: int, stop: int) -> Deals:
        assert self.seed is not None
        orders = np.array([self.holds.sampled(self.seed, number) for number in range(start, stop)])
        return Deals.of(orders, self.holds.dealing, game_seeds(self.seed, start, stop))


def tallies(sample: Sample, games: int, workers: int | None) -> Iterator[Tally]:
    """The tally so far, after each job."""
    sample = sample.led_by_first_seat
    if isinstance(sample.start, Holds):
        sampler: Sampler = _HoldsSampler(
            sample.rules, sample.limits, sample.seed, holds=sample.start, lead_ins=True
        )
    else:
        sampler = Sampler(sample.rules, sample.limits, sample.seed, sample.start, lead_ins=True)
    return (
        tally for _, tally in running_tallies(sampler, partial(_tally, sample), games, RunOptions(workers))
    )


def _tally(sample: Sample, batch: Batch) -> Tally:
    deals, played = batch.deals, batch.play()
    outcomes, ended = played.outcome, played.outcome >= DRAW
    tally = Tally(
        *(Counter(column.tolist()) for column in (outcomes, played.turns[ended], played.cards[ended]))
    )
    if sample.key_card is not None:
        is_key = deals.orders(np.arange(deals.count)) == sample.key_card
        *hands, _set_aside = np.split(is_key, list(accumulate(deals.sizes)), axis=1)
        for seat, hand in enumerate(hands, 1):
            tally.key_cards.update(zip(repeat(seat), hand.sum(axis=1).tolist(), outcomes.tolist()))
    for turns in sample.judged:
        stopped, limited = outcomes_at(replace(sample.limits, turns=turns), sample.rules, deals, played)
        tally.counts.update(zip(repeat(turns), limited[stopped].tolist(), outcomes[stopped].tolist()))
    return tally
