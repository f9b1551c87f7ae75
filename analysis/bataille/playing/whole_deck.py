"""Playing a whole deck: one deal for each group that soon merges, and one kept for each cycle that is met."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, count
from math import gcd
from typing import NamedTuple

import numpy as np

from bataille.cases.case import Case
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import MIRRORED_SEATS, SHARED_OPENINGS
from bataille.games.variant import two_results
from bataille.kernels.compiling import Array
from bataille.kernels.deals import ENDLESS, UNPLAYED, Deals, Outcomes
from bataille.kernels.openings import Openings
from bataille.kernels.play import packed
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.play.cycles import STORED_CARD, as_bytes, cycle_names
from bataille.playing.sampler import Batch, Sampler
from bataille.referee.ruling import DEFAULT_MAX_TURNS, Limits
from bataille.runs.executors import Executor, abandoned
from bataille.runs.shards import Spans
from bataille.words.language import message

MOST_CYCLES = 500_000
ORDERS_A_SLICE, FEWEST_SLICES = 2**20, 16
"""Run files and shards count slices of the deck, so changing their size needs a new run file format."""


def can_group(rules: Rules, limits: Limits) -> bool:
    """Whether deals that soon reach one position can be played as one. Not if the limits tell them apart.

    They may enter their cycle a few turns apart, so a small budget could decide only some. And their hands
    differ until the shorter one is played through, so an earlier count would differ too.
    """
    rows = min(rules.dealing.sizes)
    counts_alike = (limits.turns or rows) >= rows and (limits.cards or 2 * rows) >= 2 * rows
    return SHARED_OPENINGS.applies(rules) and limits.max_turns >= DEFAULT_MAX_TURNS and counts_alike


@dataclass(frozen=True)
class GroupingSampler(Sampler):
    """For War for two. Each number stands for a slice: a stretch of the sorted list of the deck's deals.

    Neighbouring slices hold much the same amount of work, from none to a lot. So the numbers hop through the
    deck, and any stretch of them is a fair share: for a shard, the progress bar or an estimate.
    """

    @property
    def size(self) -> int:
        orders = self.rules.dealing.orders
        return max(orders // ORDERS_A_SLICE, min(orders, FEWEST_SLICES))

    def batches(self, start: int, stop: int) -> Iterator[Batch]:
        """A slice may have no deal to keep, and then gives no batch."""
        orders, slices, openings = self.rules.dealing.orders, self.size, _openings(self.rules)
        # A step of 0.618 of the slices spreads most evenly. If coprime with their count, it visits each once.
        hop = next(hop for hop in count(slices * 618 // 1000) if gcd(hop, slices) == 1)
        for number in range(start, stop):
            at = number * hop % slices
            span = orders * at // slices, orders * (at + 1) // slices
            for deals, weights in openings.listed(*span, deals_per_batch(self.rules)):
                yield GroupedBatch(self, number, deals, weights)
                if abandoned():
                    return

    def spans(self, pool: Executor, done: Spans, end: int, first: int = 0) -> Iterator[tuple[int, int]]:
        return done.missing(end, pool.batches_a_job(end - first - done.total), first)

    def trial(self) -> tuple[Sampler, int]:
        return self, min(self.size // 64 + 1, FEWEST_SLICES)


class GroupedBatch(Batch):
    """Each deal here also stands for those that soon reach the same position. `first` numbers their slice."""

    def play(self) -> Outcomes:
        if not packed.can_play(self.sampler.rules):
            return super().play()
        outcomes = packed.play(self.sampler.rules, self.deals)
        if len(left := np.flatnonzero(outcomes.outcome == UNPLAYED)):
            rest = Batch(self.sampler, self.first, Deals.of(self.deals.orders(left), self.deals.dealing))
            for column, values in zip(outcomes, rest.play(), strict=True):
                column[left] = values
        return outcomes

    def least_number(self, indexes: Array) -> int:
        openings = _openings(self.sampler.rules)
        orders = self.deals.orders(indexes)
        # Orders that differ only in the cards set aside follow one another, so only the first is kept.
        hands = orders[:, : sum(self.deals.sizes)]
        orders = orders[np.r_[True, (hands[1:] != hands[:-1]).any(axis=1)]]
        behind = (_deals_behind(order, openings) for order in orders.tolist())
        return _number_of(min(chain.from_iterable(behind)))


@lru_cache(maxsize=8)
def _openings(rules: WarRules) -> Openings:
    return Openings(rules, mirrored=MIRRORED_SEATS.applies(rules) and len(set(rules.dealing.sizes)) == 1)


def _deals_behind(order: list[int], openings: Openings) -> Iterator[list[int]]:
    """Every deal of the group that this order of the cards stands for."""
    first, second = openings.tables(order)
    cut, dealt, turns = openings.dealing.sizes[0], sum(openings.dealing.sizes), len(first) + len(second)
    for turns_lost in combinations(range(turns), len(second)):
        tables = iter(first), iter(second)
        rows = [row for turn in range(turns) for row in next(tables[turn in turns_lost])]
        one = [order[row] for row in rows] + order[len(rows) : cut]
        other = [order[cut + row] for row in rows] + order[cut + len(rows) : dealt]
        yield one + other + order[dealt:]
        if openings.mirrored:
            yield other + one + order[dealt:]


def _number_of(order: list[int]) -> int:
    """The inverse of `Dealing.order_at`."""
    number, orders = 0, 1
    for place in reversed(range(len(order))):
        card, rest = order[place], order[place:]
        orders = orders * len(rest) // rest.count(card)
        number += orders * sum(other < card for other in rest) // len(rest)
    return number


class Reached(NamedTuple):
    """A cycle, by the first deal that was seen to reach it."""

    batch: int
    """When two jobs find one cycle, the deal of the earlier batch is kept."""
    order: bytes
    period: int
    deals: int


Cycles = dict[bytes, Reached]
"""By the kernel's name for the cycle, which is the same from any of its states."""


class CycleTally:
    """The deals that reach each cycle, over the batches of one job."""

    def __init__(self) -> None:
        self._firsts: dict[bytes, tuple[int, bytes, int]] = {}
        self._deals: dict[bytes, int] = {}

    def add(self, batch: Batch, outcomes: Outcomes) -> None:
        firsts, deals = self._firsts, self._deals
        endless = np.flatnonzero(outcomes.outcome == ENDLESS)
        periods = outcomes.period[endless]
        names = cycle_names(batch.sampler.rules, batch.deals, endless, outcomes)
        weights = np.ones_like(endless) if batch.weights is None else batch.weights[endless].sum(axis=1)
        rows = names, as_bytes(batch.deals.orders(endless)), periods.tolist(), weights.tolist()
        for name, order, period, weight in zip(*rows, strict=True):
            if name not in deals:
                firsts[name], deals[name] = (batch.first, order, period), 0
            deals[name] += weight

    def cycles(self) -> Cycles:
        return {name: Reached(*first, self._deals[name]) for name, first in self._firsts.items()}


def merged_cycles(one: Cycles, other: Cycles) -> Cycles:
    both = one | other
    if len(both) > MOST_CYCLES:
        raise BatailleError(message("census.too_many_cycles", most=MOST_CYCLES))
    for name in one.keys() & other.keys():
        both[name] = Reached(*min(one[name], other[name])[:3], one[name].deals + other[name].deals)
    return both


@dataclass(frozen=True)
class CycleReplays:
    """A job in which the referee plays each cycle's deal, and must find the same period."""

    sampler: Sampler
    cycles: tuple[Reached, ...]

    def __call__(self) -> dict[bytes, Result]:
        return {cycle.order: self._replayed(cycle) for cycle in self.cycles}

    def _replayed(self, cycle: Reached) -> Result:
        rules = self.sampler.rules
        deal = rules.dealing.deal(np.frombuffer(cycle.order, STORED_CARD).tolist())
        result = Case(deal, rules, self.sampler.limits).result()
        if not result.cycle or result.cycle.period.turns != cycle.period:
            raise two_results(rules, deal)
        return result
