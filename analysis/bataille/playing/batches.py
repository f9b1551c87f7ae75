"""Playing a batch of deals, and reading its arrays of outcomes as rulings and results.

Where no kernel is due, the plain referee fills the same arrays. `ahead` is always as in `Handover.play`.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import astuple
from functools import partial
from itertools import islice
from math import inf
from typing import Any, cast

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.errors import disagreement
from bataille.formats.results import Result
from bataille.games.game import turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.variant import TableRules, two_results
from bataille.kernels.compiling import Array
from bataille.kernels.deals import (
    DRAW,
    ENDLESS,
    NEVER,
    NO_PERIOD,
    TOO_LONG,
    TWO_RESULTS,
    UNDECIDED,
    UNPLAYED,
    Counts,
    Deals,
    Outcomes,
)
from bataille.kernels.play import batch as compiled
from bataille.kernels.play.follow import new_watch
from bataille.playing.deals import is_near
from bataille.playing.handover import handover_for
from bataille.referee.judge import count_at_limit, judge
from bataille.referee.mesh import mesh_rank
from bataille.referee.pattern import Lock, lock_at
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Ruling, Verdict
from bataille.referee.trail import Moment, moments
from bataille.runs.executors import abandoned

_LONGEST_PERIOD = 2**62
_HELD_DEALS, _HELD_TURNS = 2, 1000
"""How much of each job of a compiled variant the referee plays too."""


def play_batch(
    rules: Rules,
    deals: Deals,
    max_turns: int,
    *,
    lead_ins: bool = True,
    period: bool = True,
    ahead: float = inf,
    opens_job: bool = True,
) -> Outcomes:
    """Without `lead_ins`, an endless game may get its period but not the turn at which its cycle starts."""

    def plainly(most_turns: int) -> Outcomes | None:
        outcomes, limits = (
            Outcomes.unplayed(deals.count),
            Limits(max_turns=min(max_turns, most_turns), period=period),
        )
        for index in range(deals.count):
            ruling = judge(deals.state(index), rules, limits, deals.seed(index))
            if ruling.verdict is Verdict.UNDECIDED and most_turns < max_turns:
                return None
            _write(outcomes, index, _as_row(ruling))
        return outcomes

    on_kernels = partial(compiled_batch, rules, deals, max_turns, opens_job, lead_ins=lead_ins, period=period)
    return handover_for(rules).play(rules, plainly, on_kernels, ahead)


def compiled_batch(
    rules: Rules, deals: Deals, max_turns: int, opens_job: bool = True, **how: Any
) -> Outcomes:
    """The kernels' outcomes. No test holds a variant's compiled play to the referee, so this does."""
    if not isinstance(rules, TableRules):
        return compiled.play_batch(rules, deals, max_turns, **how)
    # A variant has no proofs to cut a long game short, so those are played one by one, where Ctrl-C can act.
    budget = min(max_turns, compiled.tuned_budget(deals)) if deals.count > 1 else max_turns
    outcomes = compiled.play_batch(rules, deals, budget, **how)
    for index in np.flatnonzero(outcomes.outcome <= UNDECIDED).tolist():
        if outcomes.outcome[index] == TWO_RESULTS:
            raise two_results(rules, deals.state(index))
        if outcomes.outcome[index] == UNPLAYED:
            _write(outcomes, index, _as_row(judge(deals.state(index), rules, Limits(max_turns=max_turns))))
        elif budget < max_turns:
            alone = Deals.of_states([deals.state(index)], deals.dealing)
            _write(
                outcomes, index, [each[0] for each in compiled_batch(rules, alone, max_turns, False, **how)]
            )
    for index in range(min(deals.count, _HELD_DEALS) if opens_job else 0):
        if not _plays_alike(rules, deals, outcomes, index):
            raise two_results(rules, deals.state(index))
    return outcomes


def _plays_alike(rules: Rules, deals: Deals, outcomes: Outcomes, index: int) -> bool:
    """Whether the referee gets the same outcome or, in a long game, the same position on the way."""
    outcome, turns, cards = (int(column[index]) for column in outcomes[:3])
    most, deal = min(turns, _HELD_TURNS), deals.state(index)
    if outcome != UNDECIDED and turns == most:
        return _as_row(judge(deal, rules, Limits(max_turns=most)))[:3] == (outcome, turns, cards)
    reached = next(islice(moments(game_for(rules), Moment(0, 0, deal)), most, None), None)
    return reached is not None and reached.state == compiled.state_after(rules, deals, index, most)


def _write(outcomes: Outcomes, index: int, row: Sequence[int]) -> None:
    """Record a game that was played on its own. That is slow, so the job may have been given up by now."""
    if abandoned():
        raise CancelledError
    for column, value in zip(outcomes, row, strict=True):
        column[index] = value


def counts_at(limits: Limits, rules: Rules, deals: Deals, played: Outcomes, ahead: float = inf) -> Counts:
    """Each game's count and agreed outcome, as `check` gives them. `played` needs no lead-ins or periods."""
    if is_near(limits):
        return _counts(rules, deals, played, limits, lead_ins=False, ahead=ahead)
    played = play_batch(rules, deals, limits.max_turns, period=limits.period, ahead=ahead)
    return _counts(rules, deals, played, limits, ahead=ahead)


def _counts(
    rules: Rules, deals: Deals, outcomes: Outcomes, limits: Limits, lead_ins: bool = True, ahead: float = inf
) -> Counts:
    def plainly(_: int) -> Counts:
        counts = Counts.none_in(deals, outcomes)
        for index in range(deals.count):
            game, ruling = game_for(rules, deals.seed(index)), _enough_to_count(outcomes, index, lead_ins)
            if count := count_at_limit(game, deals.state(index), ruling, limits):
                for column, value in zip(
                    counts, (count.turns, count.hands, count.winner or DRAW), strict=True
                ):
                    column[index] = value
        return counts

    on_a_kernel = partial(compiled.count_batch, rules, deals, outcomes, limits, lead_ins)
    return handover_for(rules).play(rules, plainly, on_a_kernel, ahead)


def state_after(rules: Rules, deals: Deals, index: int, turns: int) -> State:
    """The state of deal `index` after `turns` turns. The game must last at least that long."""

    def plainly(_: int) -> State:
        played = moments(game_for(rules, deals.seed(index)), Moment(0, 0, deals.state(index)))
        return next(islice(played, turns, None)).state

    on_a_kernel = partial(compiled.state_after, rules, deals, index, turns)
    return handover_for(rules).play(rules, plainly, on_a_kernel, inf)


def _as_row(ruling: Ruling) -> tuple[int, ...]:
    played, period = Length(ruling.turns, ruling.cards), Length(NO_PERIOD, 0)
    if ruling.cycle:
        period = ruling.cycle.period
        if period.cards > _LONGEST_PERIOD:
            played, period = ruling.cycle.lead_in, Length(TOO_LONG, 0)
    lengths = *astuple(played), *astuple(period), *astuple(ruling.lap or period)
    return ruling.outcome, *lengths, ruling.mesh.turn if ruling.mesh else NEVER


def _enough_to_count(outcomes: Outcomes, index: int, lead_ins: bool) -> Ruling:
    outcome, turns, cards, period, period_cards, lap, lap_cards, _ = (int(each[index]) for each in outcomes)
    if outcome != ENDLESS or period == NO_PERIOD or not lead_ins:
        return Ruling(Verdict.ENDLESS if outcome == ENDLESS else Verdict.ENDS, None, turns, cards)
    cycle = Cycle(Length(turns - max(period, 0), cards - period_cards), Length(period, period_cards))
    return Ruling(Verdict.ENDLESS, None, turns, cards, cycle, lap=Length(lap, lap_cards))


def general_ruling(case: Case, watch: Array | None = None) -> Ruling:
    """One game, on the general kernel. Through `watch`, another thread can follow it and stop it."""
    deals, limits = _as_deals([case]), case.limits
    outcomes = compiled_batch(
        case.rules,
        deals,
        limits.max_turns,
        period=limits.period,
        watch=new_watch() if watch is None else watch,
    )
    return next(_read(case.rules, deals, outcomes, limits, case.with_final))


def rulings(cases: Sequence[Case], with_last: bool = False) -> Iterator[Ruling]:
    """Rule on games that are not over, and that share their rules, limits, cards, hand sizes and leader."""
    deal, rules, limits, *_ = cases[0]
    size = compiled.deals_per_batch(rules, Dealing.of(deal))
    for start in range(0, len(cases), size):
        yield from batch_rulings(rules, _as_deals(cases[start : start + size]), limits, with_last)


def batch_rulings(rules: Rules, deals: Deals, limits: Limits, with_last: bool = False) -> Iterator[Ruling]:
    outcomes = play_batch(rules, deals, limits.max_turns, period=limits.period)
    return _read(rules, deals, outcomes, limits, with_last)


def _as_deals(cases: Sequence[Case]) -> Deals:
    seeds = np.array([case.seed for case in cases], np.int64) if cases[0].rules.random else None
    return Deals.of_states([case.deal for case in cases], Dealing.of(cases[0].deal), seeds)


def _read(
    rules: Rules, deals: Deals, outcomes: Outcomes, limits: Limits, with_last: bool
) -> Iterator[Ruling]:
    counts: list[Count | None] = [None] * deals.count
    if limits.agreed:
        counted = zip(*(each.tolist() for each in _counts(rules, deals, outcomes, limits)[:2]), strict=True)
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


def lock_of(rules: Rules, deals: Deals, outcomes: Outcomes, index: int) -> Lock:
    """The plain checker's proof of a pattern that a kernel found in a game of War."""
    start = state_after(rules, deals, index, int(outcomes.turns[index] - max(outcomes.period[index], 0)))
    lock = lock_at(start, int(outcomes.lap[index]), cast(WarRules, rules))
    if lock is None:
        raise disagreement(deals.state(index))
    return lock


def claimed(rules: Rules, limits: Limits, deals: Deals, outcomes: Outcomes, index: int) -> Result:
    """A kernel's result for a game that ends, unchecked. Most are beaten before they need `replayed`."""
    winner, turns, cards = (int(column[index]) for column in outcomes[:3])
    case = Case(deals.state(index), rules, limits, deals.seed(index))
    return case.result(Ruling(Verdict.ENDS, winner or None, turns, cards))


def replayed(claim: Result) -> Result:
    """The claim, once the plain referee agrees. No deal is put forward on a kernel's word."""
    case = case_of(claim)
    ruling = _played_out(case, claim.turns)
    if not ruling or case.result(ruling) != claim:
        raise two_results(case.rules, case.deal)
    return claim


def _played_out(case: Case, most_turns: int) -> Ruling | None:
    """A game that ends never repeats, so no cycle is sought."""
    cards = 0
    played = islice(turns_from(game_for(case.rules, case.seed), case.deal), most_turns)
    for turns, (contest, after) in enumerate(played, start=1):
        cards += contest.cards
        if after is None or after.over:
            return Ruling(Verdict.ENDS, after and after.holders[0] + 1, turns, cards)
        if turns % 1000 == 0 and abandoned():
            raise CancelledError
    return None
