"""Solving a small game of War exactly, or finding a win in a large one."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Unpack, cast

from bataille.amounts import positive_number, whole_number
from bataille.cards.chance import chosen_seed
from bataille.cards.state import State
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request, game_in_progress
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.solve.answer import CHOSEN, ChosenSolution, RandomSolution
from bataille.commands.terminal import json_or_text, progress_bar
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.formats.results import text_of
from bataille.games.choices import Pickup
from bataille.games.options import items
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import SOLVERS
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import MAX_DEALS
from bataille.words.language import message

USUAL_SEARCH_SECONDS = 1


class Problem(NamedTuple):
    """What `--pickup` asks: the odds under shuffling or, if `chosen`, the best play."""

    chosen: bool
    orders: list[str]
    """The pickups of the seats that do not choose."""
    chooser: int | None = None
    """The seat that chooses its pickups, counted from 0. None if both seats do, or neither."""

    def rules_from(self, rules: WarRules) -> WarRules:
        """The rules with these pickups. Refuses rules that no solver understands."""
        if self.chosen and rules.seats != 2:
            raise BatailleError(message("solve.two_players"))
        picking_up = cast(WarRules, make_rules(rules, {"pickup": self.orders or None}))
        made = replace(rules, pickup=picking_up.pickup)
        if option := SOLVERS.obstacle(made):
            raise BatailleError(message("solve.not_understood", option=option))
        if not self.orders:
            return rules
        if Pickup.RESHUFFLE in made.pickups_used:
            raise BatailleError(message("solve.reshuffle"))
        if self.chosen and made.random:
            raise BatailleError(message("solve.fixed_reply", order=self.orders[0]))
        if not self.chosen and not made.random:
            raise BatailleError(message("solve.pickup"))
        return made


def read_problem(pickup: object) -> Problem:
    if pickup is None:
        raise BatailleError(message("solve.pickup"))
    seats = items("--pickup", pickup)
    orders = [order for order in seats if order != CHOSEN]
    if orders == seats:
        return Problem(False, orders)
    if len(seats) > 2:
        raise BatailleError(message("solve.two_players"))
    return Problem(True, orders, seats.index(CHOSEN) if orders else None)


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
    from bataille.commands.solve.solvers import is_small, solve_chosen, solve_random

    if not problem.chosen:
        return replace(solve_random(made, start), seed=request.seed)
    if problem.chooser is None or not may_search or (deals is None and is_small(made, start)):
        return replace(solve_chosen(made, start, problem.chooser), seed=request.seed)
    from bataille.commands.solve.lines import LineSearch

    search = LineSearch(made, problem.chooser, seconds)
    if start and deals is None:
        return replace(search.of_deal(start), seed=request.seed)
    count, run_options = whole_number("--deals", deals, 1, MAX_DEALS), RunOptions(workers, progress=progress)
    return search.of_sample(count, chosen_seed(seed), run_options)


@command(
    solve,
    seed=Help("N", "Solve the deal that this seed gives."),
    deals=Help("N", "With chosen,ORDER: search this many shuffles for a winning line."),
    time=Help("SECONDS", "The most that the search of one deal may take. Default: 1."),
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Solve a small game of War exactly: one DEAL, or every deal of a --deck such as 4x2.

    --pickup random: the mean length and each outcome's chance, if won cards are shuffled.

    --pickup chosen: who wins, and how, if hands are open and the taker chooses their order.

    --pickup chosen,ORDER or ORDER,chosen: the same against a fixed order. A large deal is searched for a win.
    """
    with progress_bar() as bar:
        # The exact solvers report no progress of their own.
        bar(Progress(done=None, note=message("solve.solving")))
        solution = solve(**asked, progress=bar)
    json_or_text(json, text_of, lang)(solution)
