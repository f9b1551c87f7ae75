"""The plain referee stands in for the kernels where none understands the rules, or in a very small job."""

import time
from dataclasses import astuple, replace
from itertools import islice

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.kernels.compiling import Array
from bataille.kernels.deals import ENDLESS, NEVER, NO_PERIOD, TOO_LONG, UNDECIDED, Deals, Outcomes
from bataille.referee.count import count_at_limit
from bataille.referee.judge import judge
from bataille.referee.ruling import Cycle, Length, Limits, Ruling, Verdict
from bataille.referee.trail import Moment, moments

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
