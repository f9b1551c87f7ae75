"""Every deal of two-player War, of which only one is played for all that open to the same position."""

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
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.whole_deck import packed
from bataille.kernels.whole_deck.openings import Openings
from bataille.referee.ruling import DEFAULT_MAX_TURNS, Limits
from bataille.runs.executors import Executor, abandoned
from bataille.runs.spans import Spans

ORDERS_A_SLICE, FEWEST_SLICES = 2**20, 16
"""Run files and shards count slices, so a change to these needs a new `RUN_FILE_FORMAT`."""


def can_fold(rules: Rules, limits: Limits) -> bool:
    """Deals that fold together may enter their cycle a few turns apart, which a small budget would notice."""
    return SHARED_OPENINGS.applies(rules) and limits.max_turns >= DEFAULT_MAX_TURNS


@dataclass(frozen=True)
class FoldingSampler(Sampler):
    """It numbers slices of the deck's orders, not deals.

    Neighbouring slices hold much the same amount of work, from none to a lot. So the numbers hop through
    the deck, and any stretch of them is a fair share: for a shard, the progress bar or an estimate.
    """

    @property
    def size(self) -> int:
        orders = self.rules.dealing.orders
        return max(orders // ORDERS_A_SLICE, min(orders, FEWEST_SLICES))

    def batches(self, start: int, stop: int) -> Iterator[Batch]:
        """There may be none."""
        orders, slices, openings = self.rules.dealing.orders, self.size, _openings(self.rules)
        # Hops of about the golden ratio spread most evenly, and one coprime with the size lands everywhere.
        hop = next(hop for hop in count(slices * 618 // 1000) if gcd(hop, slices) == 1)
        for number in range(start, stop):
            at = number * hop % slices
            span = orders * at // slices, orders * (at + 1) // slices
            for deals, weights in openings.listed(*span, deals_per_batch(self.rules)):
                yield FoldedBatch(self, number, deals, weights)
                if abandoned():
                    return

    def spans(self, pool: Executor, done: Spans, end: int, first: int = 0) -> Iterator[tuple[int, int]]:
        return done.missing(end, pool.batches_a_job(end - first - done.total), first)

    def trial(self) -> tuple[Sampler, int]:
        return self, min(self.size // 64 + 1, FEWEST_SLICES)


class FoldedBatch(Batch):
    """Its `first` is the number of its slice."""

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
        # Deals that differ only in the cards set aside follow one another, the least first.
        hands = orders[:, : sum(self.deals.sizes)]
        orders = orders[np.r_[True, (hands[1:] != hands[:-1]).any(axis=1)]]
        unfolded = (_unfolded(order, openings) for order in orders.tolist())
        return _number_of(min(chain.from_iterable(unfolded)))


@lru_cache(maxsize=8)
def _openings(rules: WarRules) -> Openings:
    return Openings(rules, mirrored=MIRRORED_SEATS.applies(rules) and len(set(rules.dealing.sizes)) == 1)


def _unfolded(order: list[int], openings: Openings) -> Iterator[list[int]]:
    """Every deal that a listed one stands for."""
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
