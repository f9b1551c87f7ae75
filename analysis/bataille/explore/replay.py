"""No deal is put forward on a kernel's word: the plain referee replays it first."""

from concurrent.futures import CancelledError
from itertools import islice

from bataille.cases.case import Case, case_of
from bataille.errors import disagreement
from bataille.formats.results import Result
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.kernels.deals import Deals, Outcomes
from bataille.referee.ruling import Limits, Ruling, Verdict
from bataille.runs.executors import abandoned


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
