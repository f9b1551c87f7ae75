"""No deal is put forward on a kernel's word: the plain referee replays it first."""

from concurrent.futures import CancelledError
from itertools import islice

from bataille.deals.case import Case, case_of
from bataille.explore.check.disagreement import disagreement
from bataille.formats.results import Result
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.kernels.deals import Deals, Outcomes
from bataille.referee.ruling import Limits, Ruling, Verdict
from bataille.runs.executors import abandoned


def claimed(rules: Rules, limits: Limits, deals: Deals, outcomes: Outcomes, index: int) -> Result:
    """What a kernel says of a game that ends. Most are soon outdone, so their replay can wait."""
    winner, turns, cards = (int(column[index]) for column in outcomes[:3])
    case = Case(deals.state(index), rules, limits, deals.seed(index))
    return case.result(Ruling(Verdict.ENDS, winner or None, turns, cards))


def replayed(claim: Result) -> Result:
    """The same result, once the referee has found it too."""
    case = case_of(claim)
    ruling = _played_out(case, claim.turns)
    if not ruling or case.result(ruling) != claim:
        raise disagreement(claim.to_json())
    return claim


def _played_out(case: Case, most_turns: int) -> Ruling | None:
    """The ruling on a game that ends within so many turns. It has no repeat, so none is looked for."""
    cards = 0
    played = islice(turns_from(game_for(case.rules, case.seed), case.deal), most_turns)
    for turns, (contest, after) in enumerate(played, start=1):
        cards += contest.cards
        if after is None or after.over:
            return Ruling(Verdict.ENDS, after and after.holders[0] + 1, turns, cards)
        if turns % 1000 == 0 and abandoned():
            raise CancelledError
    return None
