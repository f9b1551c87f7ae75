"""The endless deals of a deck are sorted by the cycle that they reach, and one is kept for each cycle."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bataille.cases.case import Case
from bataille.errors import BatailleError, disagreement
from bataille.explore.sampler import Batch, Sampler
from bataille.formats.results import Result
from bataille.kernels.deals import ENDLESS, Outcomes
from bataille.kernels.play.cycles import STORED_CARD, as_bytes, cycle_names
from bataille.words.language import message

MOST_CYCLES = 500_000


class Reached(NamedTuple):
    """This records a cycle by the first deal that was seen to reach it."""

    batch: int
    """This numbers the deal's batch. When two jobs find one cycle, the deal of the earlier batch is kept."""
    order: bytes
    period: int
    deals: int


Cycles = dict[bytes, Reached]
"""Each cycle is filed under the name that the kernel gives it, which is the same from any of its states."""


class CycleTally:
    """This counts the deals that reach each cycle, over the batches of one job."""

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
    """In this job the referee plays the deal that was kept for each cycle, and must find the same period."""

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
