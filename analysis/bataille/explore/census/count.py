"""A count goes through a sample or a whole deck, for `census`, `search --all` and `endless --all`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, Self

import numpy as np

from bataille.explore.check.rulings import lock_of
from bataille.explore.replay import replayed
from bataille.explore.sampler import Batch, Sampler
from bataille.explore.totals import Totals
from bataille.explore.whole_deck.cycles import CycleReplays, Cycles, CycleTally, Reached, merged_cycles
from bataille.explore.whole_deck.grouping import GroupingSampler
from bataille.formats.results import Result
from bataille.formats.written_rules import read_rules, write_rules
from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, LANES, NO_PERIOD, UNDECIDED, Outcomes
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.play.sums import Sums
from bataille.referee.ruling import Clock, Limits
from bataille.runs.executors import Job
from bataille.runs.shards import WHOLE_RUN, Part, Shard
from bataille.runs.spans import Spans

SMALL_SAMPLE = 500
"""The plain referee plays this many deals in less time than their kernels take to compile."""
_TURNS_A_REPLAY = 10_000
"""Short cycles are given to the referee several at a time, in jobs of about this many turns."""


@dataclass(frozen=True)
class CountPlan:
    """This says which deals a command counts, and what it wants to know about them."""

    command: str
    rules: Rules
    limits: Limits
    deals: int | None = None
    """This is the size of the sample. With None, every deal of the deck is counted."""
    seed: int | None = None
    shard: Shard | None = None
    by: str | None = None
    """A search measures its longest game in "turns" or in "cards". The other commands leave this None."""
    card_lengths: bool = False
    """If this is set, games are also counted by the number of cards laid, and not only by their turns."""
    clock: Clock | None = None

    @property
    def settings(self) -> dict[str, Any]:
        settings = {"command": self.command, "all": self.deals is None, "rules": write_rules(self.rules)}
        settings["max_turns"] = self.limits.max_turns
        if not self.limits.period:
            settings["period"] = False
        if self.clock:
            settings |= self.clock._asdict()
        if self.by:
            settings["by"] = self.by
        if self.deals:
            settings["seed"] = self.seed
        # Where a shard begins depends on the sample's size, so only a whole run can have that raised.
        if self.deals and self.shard:
            settings["deals"] = self.deals
        return settings

    @classmethod
    def from_settings(cls, stored: dict[str, Any]) -> Self:
        limits = Limits(max_turns=stored["max_turns"], period=stored.get("period", True))
        clock = Clock(stored["minutes"], stored["pace"]) if "minutes" in stored else None
        sample = stored.get("deals"), stored.get("seed")
        return cls(
            stored["command"], read_rules(stored["rules"]), limits, *sample, by=stored.get("by"), clock=clock
        )

    def tally(self, batches: Iterator[Batch]) -> tuple[Totals, Cycles]:
        """Play the batches of one job and add them up. Only `endless` has the deals sorted by cycle."""
        sums = Sums(self.card_lengths or self.clock is not None)
        cycles, longest, by_turns = CycleTally(), (0, 0), self.by != "cards"
        for batch in batches:
            outcomes = batch.play()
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
class Count:
    """This is what has been counted so far, by one run or by all its shards together."""

    plan: CountPlan
    grouped: bool = False
    """If this is set, deals that soon merge are played only once, and `done` counts slices of the deck."""
    unproved: int = 0
    """This many deals in the run file were left undecided by version 0.1, which had no proofs."""
    done: Spans = field(default_factory=Spans)
    totals: Totals = field(default_factory=Totals)
    best: Result | None = None
    """This is the longest game that the referee has replayed."""
    replayed: tuple[int, int] = (0, 0)
    """This is the length and negated number of the replayed game. A longer one may still await replay."""
    cycles: Cycles = field(default_factory=dict)
    endless_deals: dict[bytes, Result] = field(default_factory=dict)
    """The referee's result for the deal of each cycle is filed under that deal's order of the cards."""
    seconds: float = 0
    part: Part | None = None

    @property
    def sampler(self) -> Sampler:
        plan, size = self.plan, None
        if plan.deals:
            # A small sample can be slow too, so it is still cut up for the progress bar and the other cores.
            size = min(deals_per_batch(plan.rules), (plan.deals // (16 * LANES) + 1) * LANES)
        kind = GroupingSampler if self.grouped else Sampler
        small = plan.command == "census" and 0 < (plan.deals or 0) <= SMALL_SAMPLE
        return kind(plan.rules, plan.limits, plan.seed, batch_size=size, small=small)

    @property
    def span(self) -> tuple[int, int]:
        """Give the range of deal numbers, or of slice numbers, that this run or shard has to play."""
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
        """Say whether this run or shard has played all its part, and the referee has replayed its finds."""
        first, end = self.span
        return self.done.total == end - first and not self.next_replay(final=True)

    @property
    def exhausted(self) -> bool:
        """Say whether every deal of the deck has been decided, and every find replayed by the referee."""
        whole = self.deals == self.plan.rules.dealing.orders
        return whole and not self.totals.outcomes[UNDECIDED] and not self.next_replay(final=True)

    @property
    def cycle_deals(self) -> list[tuple[Result, int]]:
        """List a deal for each cycle, with how many deals reach that cycle. Short periods come first."""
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
        """Join the counts of two shards of one run."""
        return replace(
            max(self, other, key=lambda count: count.replayed),
            totals=self.totals + other.totals,
            cycles=merged_cycles(self.cycles, other.cycles),
            endless_deals=self.endless_deals | other.endless_deals,
        )

    def to_json(self) -> dict[str, Any]:
        stored = {"folded": self.grouped, "unproved": self.unproved, "replayed": self.replayed}
        stored |= {"done": self.done.spans, "totals": vars(self.totals)}
        if self.plan.command != "census":
            stored["cycles"] = {
                name.hex(): (batch, order.hex(), *rest) for name, (batch, order, *rest) in self.cycles.items()
            }
        return stored

    @classmethod
    def from_json(cls, plan: CountPlan, stored: dict[str, Any], finds: dict[str, Result]) -> Self:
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
