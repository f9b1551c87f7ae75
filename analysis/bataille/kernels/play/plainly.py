"""A batch played by the plain referee, for rules that no kernel knows."""

from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, ENDLESS, NEVER, UNDECIDED, Deals, Outcomes
from bataille.referee.judge import judge
from bataille.referee.ruling import Length, Limits, Verdict

_OUTCOMES = {Verdict.ENDS: DRAW, Verdict.ENDLESS: ENDLESS, Verdict.UNDECIDED: UNDECIDED}


def play_plainly(rules: Rules, deals: Deals, max_turns: int) -> Outcomes:
    outcomes, limits = Outcomes.unplayed(deals.count), Limits(max_turns=max_turns)
    outcomes.meshed[:] = NEVER
    for index in range(deals.count):
        # The trail compares the states that a hash points at, so Python's own quick one will do.
        ruling = judge(deals.state(index), rules, limits, hasher=hash)
        period = ruling.cycle.period if ruling.cycle else Length(0, 0)
        outcomes.outcome[index] = ruling.winner or _OUTCOMES[ruling.verdict]
        outcomes.turns[index], outcomes.cards[index] = ruling.turns, ruling.cards
        outcomes.period[index] = outcomes.lap[index] = period.turns
        outcomes.period_cards[index] = outcomes.lap_cards[index] = period.cards
    return outcomes
