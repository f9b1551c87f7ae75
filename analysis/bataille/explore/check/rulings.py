"""The kernels' outcomes, as the rulings that the referee would give."""

from collections.abc import Iterator, Sequence

import numpy as np

from bataille.cards.deck import Dealing
from bataille.deals.case import Case
from bataille.kernels.deals import ENDLESS, UNDECIDED, Deals
from bataille.kernels.play.batch import count_batch, deals_per_batch, play_batch
from bataille.referee.ruling import Count, Cycle, Length, Ruling, Verdict


def rulings(cases: Sequence[Case]) -> Iterator[Ruling]:
    """The cases share their rules, limits, cards and hand sizes, and seat 1 leads a game that is not over."""
    deal, rules, limits, *_ = cases[0]
    dealing = Dealing(tuple(sorted(deal.cards)), deal.sizes)
    size = deals_per_batch(rules, dealing)
    for batch in (cases[start : start + size] for start in range(0, len(cases), size)):
        seeds = np.array([case.seed for case in batch], np.int64) if rules.random else None
        deals = Deals.of_states([case.deal for case in batch], dealing, seeds)
        outcomes = play_batch(rules, deals, limits.max_turns)
        counts: list[Count | None] = [None] * len(batch)
        if limits.agreed:
            counted = zip(
                *(column.tolist() for column in count_batch(rules, deals, outcomes, limits)), strict=True
            )
            counts = [Count(turns, tuple(hands)) if turns else None for turns, hands in counted]
        for count, outcome, turns, laid, period, period_cards in zip(
            counts, *(column.tolist() for column in outcomes), strict=True
        ):
            if outcome == ENDLESS:
                cycle = Cycle(Length(turns - period, laid - period_cards), Length(period, period_cards))
                yield Ruling(Verdict.ENDLESS, None, turns, laid, cycle, count)
            elif outcome == UNDECIDED:
                yield Ruling(Verdict.UNDECIDED, None, turns, laid, None, count)
            else:
                yield Ruling(Verdict.ENDS, outcome or None, turns, laid, None, count)
