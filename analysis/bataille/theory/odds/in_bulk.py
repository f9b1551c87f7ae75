"""A sample's games, played in batches by the kernels."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, repeat

import numpy as np

from bataille.cards.holds import Holds
from bataille.explore.sampler import Batch, Sampler, running_tallies
from bataille.kernels.dealer import game_seeds
from bataille.kernels.deals import Deals
from bataille.referee.ruling import DRAW
from bataille.runs.options import RunOptions
from bataille.theory.counts import outcomes_at
from bataille.theory.odds.sampled import Sample, Tally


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
