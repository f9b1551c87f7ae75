"""This turns the kernels' arrays of outcomes into the rulings that the referee would give."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import astuple, replace
from itertools import islice
from typing import cast

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.errors import disagreement
from bataille.formats.results import Result
from bataille.games.game import turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, ENDLESS, NEVER, NO_PERIOD, TOO_LONG, UNDECIDED, Deals, Outcomes
from bataille.kernels.play.batch import count_batch, deals_per_batch, play_batch, state_after
from bataille.referee.judge import count_at_limit, judge
from bataille.referee.mesh import mesh_rank
from bataille.referee.pattern import Lock, lock_at
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Ruling, Verdict
from bataille.referee.trail import Moment, moments
from bataille.runs.executors import abandoned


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


def outcomes_at(limits: Limits, rules: Rules, deals: Deals, outcomes: Outcomes) -> tuple[Array, Array]:
    """Tell which games reach the limit, and give every game's outcome, by the count if it reaches it."""
    counted_at, hands = count_batch(rules, deals, outcomes, limits)
    alone_ahead = (hands == hands.max(axis=1, keepdims=True)).sum(axis=1) == 1
    by_count = np.where(alone_ahead, hands.argmax(axis=1) + 1, DRAW)
    return counted_at > 0, np.where(counted_at > 0, by_count, outcomes.outcome)


def claimed(rules: Rules, limits: Limits, deals: Deals, outcomes: Outcomes, index: int) -> Result:
    """Record a kernel's result for a game that ends, unchecked. Most such games are beaten before replay."""
    winner, turns, cards = (int(column[index]) for column in outcomes[:3])
    case = Case(deals.state(index), rules, limits, deals.seed(index))
    return case.result(Ruling(Verdict.ENDS, winner or None, turns, cards))


def replayed(claim: Result) -> Result:
    """Have the referee play a game that a kernel reported, and raise an error unless the results agree."""
    case = case_of(claim)
    ruling = _played_out(case, claim.turns)
    if not ruling or case.result(ruling) != claim:
        raise disagreement(claim.to_json())
    return claim


def _played_out(case: Case, most_turns: int) -> Ruling | None:
    """Rule on a game, if it ends within `most_turns`. Such a game never repeats, so no cycle is sought."""
    cards = 0
    played = islice(turns_from(game_for(case.rules, case.seed), case.deal), most_turns)
    for turns, (contest, after) in enumerate(played, start=1):
        cards += contest.cards
        if after is None or after.over:
            return Ruling(Verdict.ENDS, after and after.holders[0] + 1, turns, cards)
        if turns % 1000 == 0 and abandoned():
            raise CancelledError
    return None


_LONGEST_PERIOD = 2**62
_QUICK_TURNS = 50_000


class _Allowance:
    """A process lets the referee play for so many seconds in all, before it compiles the kernels instead."""

    seconds = 4.0


def play(rules: Rules, deals: Deals, limits: Limits) -> Outcomes:
    outcomes = Outcomes.unplayed(deals.count)
    for index in range(deals.count):
        _play_one(rules, deals, index, limits, outcomes)
    return outcomes


def play_if_quick(rules: Rules, deals: Deals, limits: Limits) -> Outcomes | None:
    """Play the deals, unless one is very long or the time allowed for avoiding the compiler runs out."""
    outcomes = Outcomes.unplayed(deals.count)
    brief = replace(limits, max_turns=min(limits.max_turns, _QUICK_TURNS))
    for index in range(deals.count):
        if _Allowance.seconds <= 0:
            return None
        began = time.thread_time()
        _play_one(rules, deals, index, brief, outcomes)
        _Allowance.seconds -= time.thread_time() - began
        if outcomes.outcome[index] == UNDECIDED and brief != limits:
            return None
    return outcomes


def _play_one(rules: Rules, deals: Deals, index: int, limits: Limits, outcomes: Outcomes) -> None:
    # The referee checks that states with equal hashes are equal, so Python's quick hash is safe here.
    ruling = judge(deals.state(index), rules, limits, deals.seed(index), hasher=hash)
    played, period = Length(ruling.turns, ruling.cards), Length(NO_PERIOD, 0)
    if ruling.cycle:
        period = ruling.cycle.period
        if period.cards > _LONGEST_PERIOD:
            played, period = ruling.cycle.lead_in, Length(TOO_LONG, 0)
    lengths = *astuple(played), *astuple(period), *astuple(ruling.lap or period)
    row = ruling.outcome, *lengths, ruling.mesh.turn if ruling.mesh else NEVER
    for column, value in zip(outcomes, row, strict=True):
        column[index] = value


def count(rules: Rules, deals: Deals, outcomes: Outcomes, limits: Limits) -> tuple[Array, Array]:
    turns, hands = np.zeros(deals.count, np.int64), np.zeros((deals.count, len(deals.sizes)), np.int64)
    for index in range(deals.count):
        game = game_for(rules, deals.seed(index))
        if counted := count_at_limit(game, deals.state(index), _ruling(outcomes, index), limits):
            turns[index], hands[index] = counted.turns, counted.hands
    return turns, hands


def state_after(rules: Rules, deals: Deals, index: int, turns: int) -> State:
    played = moments(game_for(rules, deals.seed(index)), Moment(0, 0, deals.state(index)))
    return next(islice(played, turns, None)).state


def _ruling(outcomes: Outcomes, index: int) -> Ruling:
    """Rebuild from a game's outcome as much of the referee's ruling as is needed to count its hands."""
    outcome, turns, cards, period, period_cards, lap, lap_cards, _ = (int(each[index]) for each in outcomes)
    if outcome != ENDLESS or period == NO_PERIOD:
        return Ruling(Verdict.ENDLESS if outcome == ENDLESS else Verdict.ENDS, None, turns, cards)
    cycle = Cycle(Length(turns - max(period, 0), cards - period_cards), Length(period, period_cards))
    return Ruling(Verdict.ENDLESS, None, turns, cards, cycle, lap=Length(lap, lap_cards))
