"""In War for two, many deals reach the same position after a few turns. One of each group is played."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, count
from math import gcd

import numpy as np

from bataille.explore.sampler import Batch, Sampler
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import MIRRORED_SEATS, SHARED_OPENINGS
from bataille.kernels.compiling import Array
from bataille.kernels.deals import UNPLAYED, Deals, Outcomes
from bataille.kernels.openings import Openings
from bataille.kernels.play import packed
from bataille.kernels.play.batch import deals_per_batch
from bataille.referee.ruling import DEFAULT_MAX_TURNS, Limits
from bataille.runs.executors import Executor, abandoned
from bataille.runs.spans import Spans

ORDERS_A_SLICE, FEWEST_SLICES = 2**20, 16
"""Run files and shards count slices of the deck, so changing their size needs a new run file format."""


def can_group(rules: Rules, limits: Limits) -> bool:
    """Say whether deals may be grouped under these rules and limits.

    The deals of a group may enter their cycle a few turns apart, so a small budget of turns could decide some
    of them and not the others.
    """
    return SHARED_OPENINGS.applies(rules) and limits.max_turns >= DEFAULT_MAX_TURNS


@dataclass(frozen=True)
class GroupingSampler(Sampler):
    """Each number of this sampler stands for a slice: a stretch of the sorted list of all the deck's deals.

    Neighbouring slices hold much the same amount of work, from none to a lot. So the numbers hop through the
    deck, and any stretch of them is a fair share: for a shard, the progress bar or an estimate.
    """

    @property
    def size(self) -> int:
        orders = self.rules.dealing.orders
        return max(orders // ORDERS_A_SLICE, min(orders, FEWEST_SLICES))

    def batches(self, start: int, stop: int) -> Iterator[Batch]:
        """Go through these stretches of the list of all deals, and keep one of those that soon play alike.

        A stretch may have no deal to keep, and it then gives no batch.
        """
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
    """List every deal in the group that this order of the cards was played for."""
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
    """Find this order's place among all the deck's orders. This is the inverse of `Dealing.order_at`."""
    number, orders = 0, 1
    for place in reversed(range(len(order))):
        card, rest = order[place], order[place:]
        orders = orders * len(rest) // rest.count(card)
        number += orders * sum(other < card for other in rest) // len(rest)
    return number
