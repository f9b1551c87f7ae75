"""Going through every deal of a deck, for its longest game and for the cycles that its deals reach."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from bataille.deals.case import Case
from bataille.errors import BatailleError
from bataille.explore.census.counting import Counting, Launched, joined
from bataille.explore.census.standing import Counted, totals_of
from bataille.explore.check.disagreement import disagreement
from bataille.explore.sampler import Batch, Sampler, TallyJob
from bataille.explore.totals import Totals
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.kernels.deals import ENDLESS, UNDECIDED, Outcomes
from bataille.kernels.whole_deck.cycles import STORED_CARD, as_bytes, cycle_names
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.runs.shards import Part, Shard
from bataille.words.language import message

A = TypeVar("A")
MOST_CYCLES = 500_000
_TURNS_A_REPLAY = 10_000


@dataclass(frozen=True, kw_only=True)
class DeckSurvey:
    rules: Rules
    limits: Limits
    deals: int
    complete: bool
    """Whether every deal of the deck was played, and every find replayed."""
    endless: int
    undecided: int
    longest: Result | None
    cycles: tuple[tuple[Result, int], ...]
    """A deal for each cycle, and how many deals reach that cycle. The shortest periods come first."""
    seconds: float = field(compare=False)
    shard: Part | None


def survey_deck(
    command: str,
    rules: Rules,
    limits: Limits,
    shard: Shard | None,
    run_options: RunOptions,
    cycles: bool,
    answer: Callable[[DeckSurvey], A],
    by: str = "turns",
) -> A:
    """`command` names the run for its file and for `merge`. It is after the `cycles`, or the longest `by`.

    `answer` makes the command's own of the survey, which Ctrl-C and a failed save then carry too.
    """
    tally = _with_cycles if cycles else partial(_without_cycles, by)
    counting = Counting(
        command, Surveyed, tally, lambda launched: answer(_survey_of(launched)), None if cycles else by
    )
    return counting.run(rules, limits, None, None, shard, run_options)


def merged_survey(parts: list[Part], seconds: float) -> DeckSurvey:
    return _survey_of(joined(Surveyed, parts, seconds))


class Reached(NamedTuple):
    """A cycle, and the first deal that was seen to reach it."""

    batch: int
    """That deal's `Batch.first`, which decides between jobs."""
    order: bytes
    period: int
    deals: int


Cycles = dict[bytes, Reached]
"""By the cycle's name."""


def _without_cycles(by: str, batches: Iterator[Batch]) -> tuple[Totals, Cycles]:
    return totals_of(batches, by), {}


def _with_cycles(batches: Iterator[Batch]) -> tuple[Totals, Cycles]:
    firsts: dict[bytes, tuple[int, bytes, int]] = {}
    deals: dict[bytes, int] = {}

    def note(batch: Batch, outcomes: Outcomes) -> None:
        endless = np.flatnonzero(outcomes.outcome == ENDLESS)
        periods = outcomes.period[endless]
        names = cycle_names(batch.sampler.rules, batch.deals, endless, outcomes)
        weights = np.ones_like(endless) if batch.weights is None else batch.weights[endless].sum(axis=1)
        rows = names, as_bytes(batch.deals.orders(endless)), periods.tolist(), weights.tolist()
        for name, order, period, weight in zip(*rows, strict=True):
            if name not in deals:
                firsts[name], deals[name] = (batch.first, order, period), 0
            deals[name] += weight

    totals = totals_of(batches, also=note)
    return totals, {name: Reached(*first, deals[name]) for name, first in firsts.items()}


def _together(one: Cycles, other: Cycles) -> Cycles:
    both = one | other
    if len(both) > MOST_CYCLES:
        raise BatailleError(message("census.too_many_cycles", most=MOST_CYCLES))
    for name in one.keys() & other.keys():
        both[name] = Reached(*min(one[name], other[name])[:3], one[name].deals + other[name].deals)
    return both


@dataclass(frozen=True)
class CycleReplays:
    sampler: Sampler
    cycles: tuple[Reached, ...]

    def __call__(self) -> dict[bytes, Result]:
        return {cycle.order: self._replayed(cycle) for cycle in self.cycles}

    def _replayed(self, cycle: Reached) -> Result:
        rules = self.sampler.rules
        deal = rules.dealing.deal(np.frombuffer(cycle.order, STORED_CARD).tolist())
        result = Case(deal, rules, self.sampler.limits).result()
        if not result.cycle or result.cycle.period.turns != cycle.period:
            raise disagreement(result.deal)
        return result


@dataclass(frozen=True)
class Surveyed(Counted):
    cycles: Cycles = field(default_factory=dict)
    endless_deals: dict[bytes, Result] = field(default_factory=dict)
    """What the referee says of the cycles' deals, by their order of the deck."""

    @property
    def finds(self) -> dict[str, Result]:
        return super().finds | {f"endless {order.hex()}": deal for order, deal in self.endless_deals.items()}

    @property
    def share_replayed(self) -> float:
        return len(self.endless_deals) / len(self.cycles) if self.cycles else 1

    def next_replay(self, sampler: Sampler, stopped: bool) -> Callable[[], Any] | None:
        # While deals still come, an earlier one may yet replace a cycle's deal.
        if (longest := super().next_replay(sampler, stopped)) or not stopped:
            return longest
        waiting = (cycle for cycle in self.cycles.values() if cycle.order not in self.endless_deals)
        if not (first := next(waiting, None)):
            return None
        return CycleReplays(sampler, (first, *islice(waiting, _TURNS_A_REPLAY // first.period)))

    def merged(self, job: Any, found: Any) -> Self:
        if isinstance(job, CycleReplays):
            return replace(self, endless_deals=self.endless_deals | found)
        if isinstance(job, TallyJob):
            totals, cycles = found
            return replace(super().merged(job, totals), cycles=_together(self.cycles, cycles))
        return super().merged(job, found)

    def __add__(self, other: Self) -> Self:
        cycles, deals = _together(self.cycles, other.cycles), self.endless_deals | other.endless_deals
        return replace(super().__add__(other), cycles=cycles, endless_deals=deals)

    def to_json(self) -> dict[str, Any]:
        cycles = {
            name.hex(): (batch, order.hex(), *rest) for name, (batch, order, *rest) in self.cycles.items()
        }
        return super().to_json() | {"cycles": cycles}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> Self:
        cycles = {
            bytes.fromhex(name): Reached(batch, bytes.fromhex(order), *rest)
            for name, (batch, order, *rest) in stored["cycles"].items()
        }
        deals = {bytes.fromhex(name.split()[1]): deal for name, deal in finds.items() if name != "longest"}
        return replace(super().from_json(stored, finds), cycles=cycles, endless_deals=deals)


def _survey_of(launched: Launched[Surveyed]) -> DeckSurvey:
    standing, outcomes = launched.standing, launched.standing.totals.outcomes
    in_order = sorted(standing.cycles.values(), key=lambda cycle: (cycle.period, -cycle.deals, cycle.order))
    cycles = tuple(
        (deal, cycle.deals) for cycle in in_order if (deal := standing.endless_deals.get(cycle.order))
    )
    all_replayed = standing.replayed == standing.totals.longest and len(cycles) == len(in_order)
    return DeckSurvey(
        rules=launched.rules,
        limits=launched.limits,
        deals=standing.deals,
        complete=standing.deals == launched.rules.dealing.orders and all_replayed,
        endless=outcomes[ENDLESS],
        undecided=outcomes[UNDECIDED],
        longest=standing.longest,
        cycles=cycles,
        seconds=round(launched.seconds, 3),
        shard=launched.part,
    )
