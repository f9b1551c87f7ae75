"""`solve` solves a game of War exactly, or finds a win that the referee replays."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

from bataille.amounts import positive_number, whole_number
from bataille.api.in_progress import game_in_progress
from bataille.cards.chance import chosen_seed
from bataille.cards.state import State
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules
from bataille.games.rules import Rules, WarRules
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress
from bataille.runs.spans import MAX_DEALS
from bataille.theory.solve.answer import ChosenSolution, RandomSolution
from bataille.theory.solve.question import read_problem
from bataille.words.language import message

USUAL_SEARCH_SECONDS = 1


def solve(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    deals: int | None = None,
    time: float | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> RandomSolution | ChosenSolution:
    """Solve a small game of War exactly: one deal, the one that `seed` deals, or every deal of the deck.

    With `pickup="random"`, it gives the mean length and the chance of each outcome. With `pickup="chosen"`,
    it gives the outcome when hands are open and the taker puts the table in the best order.

    With `pickup="chosen,table"`, or any other fixed order for either seat, only one seat chooses. A deal that
    is too large to solve is then searched for a winning line, for up to `time` seconds. So is each of `deals`
    shuffles.
    """
    problem = read_problem(options.get("pickup"))
    if deal is not None and (seed is not None or deals is not None):
        raise BatailleError(message("solve.deal_and_shuffle"))
    may_search = problem.chooser is not None and (deal, seed, deals) != (None, None, None)
    for name, given in {"deals": deals, "time": time}.items():
        if given is not None and not may_search:
            raise BatailleError(message("solve.only_searches", name=name))
    if workers is not None and deals is None:
        raise BatailleError(message("solve.workers"))
    seconds = positive_number("--time", USUAL_SEARCH_SECONDS if time is None else time)

    request = Request(rules, {**options, "pickup": None}, seed=seed)
    start: State | None
    if deal is not None:
        start, made, *_ = game_in_progress(request, deal)
    else:
        made = dealt_rules(request.own_rules)
        start = None if request.seed is None else made.dealing.shuffled(request.seed)
    if not isinstance(made, WarRules):
        raise BatailleError(message("solve.only_war", preset=made.name))
    made = problem.rules_from(made)
    from bataille.theory.solve.solvers import is_small, solve_chosen, solve_random

    if not problem.chosen:
        return replace(solve_random(made, start), seed=request.seed)
    if problem.chooser is None or not may_search or (deals is None and is_small(made, start)):
        return replace(solve_chosen(made, start, problem.chooser), seed=request.seed)
    from bataille.theory.solve.lines import LineSearch

    search = LineSearch(made, problem.chooser, seconds)
    if start and deals is None:
        return replace(search.of_deal(start), seed=request.seed)
    count, run_options = whole_number("--deals", deals, 1, MAX_DEALS), RunOptions(workers, progress=progress)
    return search.of_sample(count, chosen_seed(seed), run_options)
