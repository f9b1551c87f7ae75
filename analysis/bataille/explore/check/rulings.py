"""This turns the kernels' arrays of outcomes into the rulings that the referee would give."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import cast

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cases.case import Case
from bataille.errors import disagreement
from bataille.games.rules import Rules, WarRules
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, ENDLESS, NEVER, TOO_LONG, UNDECIDED, Deals, Outcomes
from bataille.kernels.play.batch import count_batch, deals_per_batch, play_batch, state_after
from bataille.referee.mesh import mesh_rank
from bataille.referee.pattern import Lock, lock_at
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Ruling, Verdict


def rulings(cases: Sequence[Case], with_last: bool = False, watch: Array | None = None) -> Iterator[Ruling]:
    """Rule on games that are not over, and that share their rules, limits, cards, hand sizes and leader.

    `with_last` adds the last state to each ruling. `watch` lets another thread follow or stop the play.
    """
    deal, rules, limits = cases[0].deal, cases[0].rules, cases[0].limits
    dealing = Dealing(tuple(sorted(deal.cards)), deal.sizes)
    size = deals_per_batch(rules, dealing)
    for batch in (cases[start : start + size] for start in range(0, len(cases), size)):
        seeds = np.array([case.seed for case in batch], np.int64) if rules.random else None
        deals = Deals.of_states([case.deal for case in batch], dealing, seeds)
        yield from batch_rulings(rules, deals, limits, with_last, watch)


def batch_rulings(
    rules: Rules, deals: Deals, limits: Limits, with_last: bool = False, watch: Array | None = None
) -> Iterator[Ruling]:
    outcomes = play_batch(rules, deals, limits.max_turns, period=limits.period, watch=watch)
    counts: list[Count | None] = [None] * deals.count
    if limits.agreed:
        counted = zip(*(each.tolist() for each in count_batch(rules, deals, outcomes, limits)), strict=True)
        counts = [Count(turns, tuple(hands)) if turns else None for turns, hands in counted]
    columns = zip(counts, *(column.tolist() for column in outcomes[:3]), strict=True)
    for index, (count, outcome, turns, cards) in enumerate(columns):
        if outcome >= DRAW:
            ruling = Ruling(Verdict.ENDS, outcome or None, turns, cards, None, count)
        else:
            ruling = _unending(rules, deals, outcomes, index)._replace(at_limit=count)
        if with_last and outcome != UNDECIDED:
            # A drawn turn leaves its cards on the table, so the game's last state is the one before it.
            played = turns - 1 if outcome == DRAW else turns
            turns = ruling.cycle.lead_in.turns if ruling.cycle else played
            ruling = ruling._replace(last=state_after(rules, deals, index, turns))
        yield ruling


def lock_of(rules: Rules, deals: Deals, outcomes: Outcomes, index: int) -> Lock:
    """A kernel claims that a game of War repeats a pattern for ever. Have the plain checker prove it."""
    start = state_after(rules, deals, index, int(outcomes.turns[index] - max(outcomes.period[index], 0)))
    lock = lock_at(start, int(outcomes.lap[index]), cast(WarRules, rules))
    if lock is None:
        raise disagreement(deals.state(index))
    return lock


def _unending(rules: Rules, deals: Deals, outcomes: Outcomes, index: int) -> Ruling:
    outcome, turns, cards, period, period_cards, lap, lap_cards, meshed = (
        int(each[index]) for each in outcomes
    )
    mesh = None
    if meshed != NEVER:
        rank = mesh_rank(state_after(rules, deals, index, meshed), cast(WarRules, rules))
        if rank is None:
            raise disagreement(deals.state(index))
        mesh = Proof("mesh", meshed, rank)
    if outcome != ENDLESS or not period:
        verdict = Verdict.ENDLESS if outcome == ENDLESS else Verdict.UNDECIDED
        return Ruling(verdict, None, turns, cards, mesh=mesh)
    if period == TOO_LONG:
        period, period_cards = astuple(lock_of(rules, deals, outcomes, index).period)
        turns, cards = turns + period, cards + period_cards
    cycle = Cycle(Length(turns - period, cards - period_cards), Length(period, period_cards))
    return Ruling(Verdict.ENDLESS, None, turns, cards, cycle, lap=Length(lap, lap_cards), mesh=mesh)
