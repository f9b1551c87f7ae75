"""For rules that no kernel understands, the plain referee does the work that `batch` is asked for."""

from dataclasses import astuple
from itertools import islice

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.kernels.compiling import Array
from bataille.kernels.deals import ENDLESS, NEVER, NO_PERIOD, TOO_LONG, Deals, Outcomes
from bataille.referee.count import count_at_limit
from bataille.referee.judge import judge
from bataille.referee.ruling import Cycle, Length, Limits, Ruling, Verdict
from bataille.referee.trail import Moment, moments

_LONGEST_PERIOD = 2**62


def play(rules: Rules, deals: Deals, limits: Limits) -> Outcomes:
    outcomes = Outcomes.unplayed(deals.count)
    for index in range(deals.count):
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
    return outcomes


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
