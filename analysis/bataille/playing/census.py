"""Totals over a sample or a whole deck, as a long run: for `census`, `search --all` and `endless --all`."""

import timeit
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, reduce
from heapq import nsmallest
from itertools import islice
from math import inf
from operator import add
from typing import Any, Self

import numpy as np

from bataille.errors import BatailleError
from bataille.formats.options import read_rules, write_rules
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, LANES, NO_PERIOD, UNDECIDED, Outcomes
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.play.sums import Sums
from bataille.playing.batches import lock_of, replayed
from bataille.playing.handover import LOAD_SECONDS, plain_seconds, say_if_slow
from bataille.playing.sampler import Batch, Sampler, TallyJob
from bataille.playing.whole_deck import (
    CycleReplays,
    Cycles,
    CycleTally,
    GroupingSampler,
    Reached,
    can_group,
    merged_cycles,
)
from bataille.referee.ruling import Clock, Limits
from bataille.runs.executors import Executor, Job
from bataille.runs.long_run import TICK_SECONDS, LongRun, long_run
from bataille.runs.progress import RunOptions, wait_in_words
from bataille.runs.shards import WHOLE_RUN, Part, Shard, Spans
from bataille.words.language import message
from bataille.words.notices import logger

MAX_PERIODS = 10_000
_TURNS_A_REPLAY = 10_000
"""Short cycles go to the referee several at a time, in jobs of about this many turns."""
_UNDER_A_LIMIT = "agreed", "stopped"
_COUNTERS = "outcomes", "lengths", "periods", "card_lengths", "agreed"


@dataclass(frozen=True)
class Totals:
    """Each total is an integer sum or a maximum, so jobs give the same totals in any order of merging."""

    outcomes: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    periods: Counter[int] = field(default_factory=Counter)
    """Endless deals, for the `MAX_PERIODS` shortest periods. Each job keeps those too, so none is lost."""
    card_lengths: Counter[int] = field(default_factory=Counter)
    """The games that end, by the cards laid. Empty unless the plan needs it."""
    cards: int = 0
    cards_squared: int = 0
    longest: tuple[int, int] = (0, 0)
    """The longest game, as (length, −deal number), so that `max` prefers the earlier of two equal games."""
    longest_period: int = 0
    meshed: int = 0
    """Undecided deals that are known never to end, but whose period is beyond the budget."""
    agreed: Counter[int] = field(default_factory=Counter)
    """Every deal by its agreed outcome, under a limit. Version 0.3.0 stored none."""
    stopped: int = 0
    """How many games were still going at the agreed limit."""

    @classmethod
    def of(cls, sums: Sums, longest: tuple[int, int] = (0, 0)) -> "Totals":
        counters = {name: getattr(sums, name) for name in _COUNTERS}
        return cls(
            **counters | {"periods": _shortest(counters["periods"])},
            cards=sums.cards,
            cards_squared=sums.cards_squared,
            longest=longest,
            longest_period=max(counters["periods"], default=0),
            meshed=sums.meshed,
            stopped=sums.stopped,
        )

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Totals":
        read: dict[str, Any] = {
            name: Counter({int(key): count for key, count in stored.get(name, {}).items()})
            for name in _COUNTERS
        }
        read["longest_period"] = max([stored.get("longest_period", 0), *read["periods"]])
        read["longest"] = tuple(stored["longest"])
        return cls(**stored | read)

    def to_json(self) -> dict[str, Any]:
        return {
            name: total for name, total in vars(self).items() if self.agreed or name not in _UNDER_A_LIMIT
        }

    def __add__(self, other: "Totals") -> "Totals":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        sums["periods"] = _shortest(sums["periods"])
        sums["longest"] = max(self.longest, other.longest)
        sums["longest_period"] = max(self.longest_period, other.longest_period)
        return Totals(**sums)


def _shortest(periods: Counter[int]) -> Counter[int]:
    return periods if len(periods) <= MAX_PERIODS else Counter(dict(nsmallest(MAX_PERIODS, periods.items())))


@dataclass(frozen=True)
class CensusPlan:
    """Which deals a command counts, and what it wants to know of them."""

    command: str
    rules: Rules
    limits: Limits
    deals: int | None = None
    """The size of the sample, or None for every deal of the deck."""
    seed: int | None = None
    shard: Shard | None = None
    by: str | None = None
    """What a search maximises: "turns" or "cards"."""
    card_lengths: bool = False
    """Also count games by the cards laid."""
    turns: int | None = None
    clock: Clock | None = None
    """This and `turns` are the agreed limit. It is kept out of `limits`, so that games are played out."""

    @cached_property
    def agreed(self) -> Limits | None:
        limits = replace(self.limits, turns=self.turns, **(self.clock._asdict() if self.clock else {}))
        return limits if limits.agreed else None

    @property
    def settings(self) -> dict[str, Any]:
        settings = {"command": self.command, "all": self.deals is None, "rules": write_rules(self.rules)}
        settings["max_turns"] = self.limits.max_turns
        if not self.limits.period:
            settings["period"] = False
        if self.turns:
            settings["turns"] = self.turns
        if self.clock:
            settings |= self.clock._asdict()
        if self.by:
            settings["by"] = self.by
        if self.deals:
            settings["seed"] = self.seed
        # Only a shard fixes the sample's size, as its range depends on it. A whole run may resume with more.
        if self.deals and self.shard:
            settings["deals"] = self.deals
        return settings

    @classmethod
    def from_settings(cls, stored: dict[str, Any]) -> Self:
        limits = Limits(max_turns=stored["max_turns"], period=stored.get("period", True))
        clock = Clock(stored["minutes"], stored["pace"]) if "minutes" in stored else None
        sample = stored.get("deals"), stored.get("seed")
        asked: dict[str, Any] = {"by": stored.get("by"), "turns": stored.get("turns"), "clock": clock}
        return cls(stored["command"], read_rules(stored["rules"]), limits, *sample, **asked)

    def tally(self, batches: Iterator[Batch]) -> tuple[Totals, Cycles]:
        """One job's work. Only `endless` has the deals sorted by cycle."""
        sums = Sums(self.card_lengths or self.clock is not None)
        cycles, longest, by_turns = CycleTally(), (0, 0), self.by != "cards"
        for batch in batches:
            outcomes = batch.play()
            if self.agreed:
                sums.add_counts(batch.counts(self.agreed, outcomes), batch.weights)
            if not self.limits.period:
                # The periods that turn up without being looked for are no fair sample, so none is counted.
                outcomes.period[:] = NO_PERIOD
            index = sums.add(outcomes, batch.weights, partial(_vast_period, batch, outcomes))
            lengths = outcomes.turns if by_turns else np.where(outcomes.outcome >= DRAW, outcomes.cards, 0)
            if index >= 0 and (most := int(lengths[index] if by_turns else lengths.max())) >= longest[0]:
                as_long = np.flatnonzero((lengths == most) & (outcomes.outcome >= DRAW))
                longest = max(longest, (most, -batch.least_number(as_long)))
            if self.command == "endless":
                cycles.add(batch, outcomes)
        return Totals.of(sums, longest), cycles.cycles()


def _vast_period(batch: Batch, outcomes: Outcomes, index: int) -> int:
    return lock_of(batch.sampler.rules, batch.deals, outcomes, index).period.turns


@dataclass(frozen=True)
class LongestReplay:
    sampler: Sampler
    longest: tuple[int, int]

    def __call__(self) -> Result:
        length, minus_number = self.longest
        result = replayed(self.sampler.claim(-minus_number))
        assert length in (result.turns, result.cards), f"two kernels disagree on {result.deal}"
        return result


@dataclass(frozen=True)
class CensusState:
    """What has been counted so far, by one run or by all its shards."""

    plan: CensusPlan
    grouped: bool = False
    """Whether deals that soon merge are played only once. `done` then counts slices of the deck."""
    unproved: int = 0
    """Deals in the run file that version 0.1, which had no proofs, left undecided."""
    done: Spans = field(default_factory=Spans)
    totals: Totals = field(default_factory=Totals)
    best: Result | None = None
    """The longest game that the referee has replayed."""
    replayed: tuple[int, int] = (0, 0)
    """`best`, in the form of `Totals.longest`. A longer game may still await its replay."""
    cycles: Cycles = field(default_factory=dict)
    endless_deals: dict[bytes, Result] = field(default_factory=dict)
    """The referee's result for each cycle's deal, by that deal's order of the cards."""
    seconds: float = 0
    part: Part | None = None

    @property
    def sampler(self) -> Sampler:
        plan, size = self.plan, None
        if plan.deals:
            # A small sample can be slow too, so it is still cut up for the progress bar and the other cores.
            size = min(deals_per_batch(plan.rules), (plan.deals // (16 * LANES) + 1) * LANES)
        kind = GroupingSampler if self.grouped else Sampler
        # A census loads numba anyway, so count that cost as paid. The referee plays only to avoid compiling.
        ahead = LOAD_SECONDS + plain_seconds(plan.deals, sum(plan.rules.dealing.sizes)) if plan.deals else inf
        return kind(plan.rules, plan.limits, plan.seed, batch_size=size, ahead=ahead)

    @property
    def span(self) -> tuple[int, int]:
        """The deal numbers, or the slice numbers, that this run or shard has to play."""
        return (self.plan.shard or WHOLE_RUN).span(self.plan.deals or self.sampler.size)

    @property
    def deals(self) -> int:
        return self.totals.outcomes.total()

    @property
    def finds(self) -> dict[str, Result]:
        longest = {"longest": self.best} if self.best else {}
        return longest | {f"endless {order.hex()}": deal for order, deal in self.endless_deals.items()}

    @property
    def longest(self) -> Result | None:
        return self.best if self.replayed == self.totals.longest else None

    @property
    def finished(self) -> bool:
        """Whether all its part is played, and its finds are replayed."""
        first, end = self.span
        return self.done.total == end - first and not self.next_replay(final=True)

    @property
    def exhausted(self) -> bool:
        """Whether every deal of the deck is decided, and every find replayed."""
        whole = self.deals == self.plan.rules.dealing.orders
        return whole and not self.totals.outcomes[UNDECIDED] and not self.next_replay(final=True)

    @property
    def cycle_deals(self) -> list[tuple[Result, int]]:
        """A deal for each cycle, with how many deals reach that cycle. Short periods come first."""
        cycles = sorted(self.cycles.values(), key=lambda cycle: (cycle.period, -cycle.deals, cycle.order))
        return [(deal, cycle.deals) for cycle in cycles if (deal := self.endless_deals.get(cycle.order))]

    def next_replay(self, final: bool) -> Job | None:
        if self.replayed < self.totals.longest:
            return LongestReplay(self.sampler, self.totals.longest)
        # Cycles wait for the end, since until then an earlier deal may replace the one kept for a cycle.
        waiting = (cycle for cycle in self.cycles.values() if cycle.order not in self.endless_deals)
        if final and (first := next(waiting, None)):
            return CycleReplays(self.sampler, (first, *islice(waiting, _TURNS_A_REPLAY // first.period)))
        return None

    def merged(self, job: Any, found: Any) -> Self:
        if isinstance(job, LongestReplay):
            return replace(self, best=found, replayed=job.longest)
        if isinstance(job, CycleReplays):
            return replace(self, endless_deals=self.endless_deals | found)
        totals, cycles = self.totals + found[0], merged_cycles(self.cycles, found[1])
        return replace(self, done=self.done.plus(job.start, job.stop), totals=totals, cycles=cycles)

    def __add__(self, other: Self) -> Self:
        """Join two shards of one run."""
        if self.grouped != other.grouped:
            raise BatailleError(message("shards.cut_otherwise"))
        return replace(
            max(self, other, key=lambda count: count.replayed),
            totals=self.totals + other.totals,
            cycles=merged_cycles(self.cycles, other.cycles),
            endless_deals=self.endless_deals | other.endless_deals,
        )

    def to_json(self) -> dict[str, Any]:
        stored = {"folded": self.grouped, "unproved": self.unproved, "replayed": self.replayed}
        stored |= {"done": self.done.spans, "totals": self.totals.to_json()}
        if self.plan.command != "census":
            stored["cycles"] = {
                name.hex(): (batch, order.hex(), *rest) for name, (batch, order, *rest) in self.cycles.items()
            }
        return stored

    @classmethod
    def from_json(cls, plan: CensusPlan, stored: dict[str, Any], finds: dict[str, Result]) -> Self:
        totals = Totals.from_json(stored["totals"])
        # A run file of version 0.1 lacks some of these keys, which is why they have defaults.
        return cls(
            plan,
            grouped=stored.get("folded", False),
            unproved=stored.get("unproved", totals.outcomes[UNDECIDED]),
            done=Spans.from_json(stored["done"]),
            totals=totals,
            best=finds.get("longest"),
            replayed=tuple(stored.get("replayed", totals.longest)),
            cycles={
                bytes.fromhex(name): Reached(batch, bytes.fromhex(order), *rest)
                for name, (batch, order, *rest) in stored.get("cycles", {}).items()
            },
            endless_deals={
                bytes.fromhex(name.split()[1]): deal for name, deal in finds.items() if name != "longest"
            },
        )


def count_deals(plan: CensusPlan, run_options: RunOptions) -> LongRun[CensusState]:
    """Play the plan's deals. The caller makes its answer from `run.state`, and gives it to `run.conclude`."""
    rules = plan.rules
    say_if_slow(rules)
    run: LongRun[CensusState]
    with long_run(run_options, plan.settings, plan.shard) as run:
        plan = replace(plan, seed=run.settings.get("seed"))
        grouped = not plan.deals and can_group(rules, plan.agreed or plan.limits)
        count = (
            CensusState.from_json(plan, *stored)
            if (stored := run.stored(rules))
            else CensusState(plan, grouped)
        )
        if count.grouped != grouped and not count.deals:
            count = CensusState(plan, grouped)
        run.resume(count)
        if count.unproved and not rules.random and not rules.has_leader:
            logger.info(message("census.unproved", path=run_options.run_file, deals=count.unproved))
        sampler, (first, end) = count.sampler, count.span
        count.done.check_within(end)
        with run.stoppable():
            # A slice of grouped deals may be empty, so the warm-up looks for a batch in all of them.
            run.begin(partial(_tally_one_batch, plan, sampler, sampler.size if count.grouped else 1))
            if not plan.deals:
                _announce_wait(count, run.pool)
            spans = sampler.spans(run.pool, count.done, end, first)
            for finished in run.pool.poll(TallyJob(sampler, plan.tally, *span) for span in spans):
                run.merge(finished)
                run.report(done=run.state.done.total / max(end - first, 1))
            cycles, share_replayed = len(run.state.cycles), 0.0
            while run.replay(TICK_SECONDS, done=share_replayed if cycles else 1):
                share_replayed = len(run.state.endless_deals) / max(cycles, 1)
        part = run.part(run.state.finished)
        run.state = replace(run.state, seconds=run.seconds, part=part)
    return run


def _tally_one_batch(plan: CensusPlan, sampler: Sampler, stop: int) -> None:
    plan.tally(islice(sampler.batches(0, stop), 1))


def _announce_wait(count: CensusState, pool: Executor) -> None:
    """Tell the user how many deals the deck has and, by timing a few of them, how long they will take."""
    plan, (first, end), (typical, numbers) = count.plan, count.span, count.sampler.trial()
    # The trial is timed twice, since the first time may still have a kernel to load.
    times = pool.result(partial(timeit.repeat, TallyJob(typical, plan.tally, 0, numbers), number=1, repeat=2))
    wait = wait_in_words(min(times) / numbers * (end - first - count.done.total) / pool.threads())
    deals = plan.rules.dealing.orders
    key = "census.size_shard" if plan.shard else "census.size_left" if count.deals else "census.size"
    logger.info(message(key, deals=deals, left=deals - count.deals, shard=plan.shard, wait=wait))


def merged_count(parts: list[Part], seconds: float) -> CensusState:
    plan = CensusPlan.from_settings(parts[0].settings)
    counts = (CensusState.from_json(plan, *part.stored) for part in parts)
    return replace(reduce(add, counts), seconds=seconds)
