"""No deal is put forward on a kernel's word: the plain referee replays it first."""

from functools import lru_cache

from bataille.deals.case import Case, case_of
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.kernels.deals import Deals, Outcomes
from bataille.referee.ruling import Limits, Ruling, Verdict


def claimed(rules: Rules, limits: Limits, deals: Deals, outcomes: Outcomes, index: int) -> Result:
    """What a kernel says of a game that ends. Most are soon outdone, so their replay can wait."""
    winner, turns, cards = (int(column[index]) for column in outcomes[:3])
    case = Case(deals.state(index), rules, limits, deals.seed(index))
    return case.result(Ruling(Verdict.ENDS, winner or None, turns, cards))


def replayed(claim: Result) -> Result:
    """The same result, once the referee has found it too."""
    if not _holds(claim):
        raise RuntimeError(f"a kernel and the referee disagree, which is a bug: {claim.to_json()}")
    return claim


@lru_cache(maxsize=256)
def _holds(claim: Result) -> bool:
    return case_of(claim).result() == claim
