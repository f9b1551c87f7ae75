"""Small games of War, solved exactly."""

from dataclasses import replace
from typing import Unpack

from bataille.api.in_progress import game_in_progress
from bataille.deals.request import Deal, Request
from bataille.errors import BatailleError
from bataille.formats.options import RuleOptions, dealt_rules
from bataille.games.choices import Pickup
from bataille.games.rules import Rules, WarRules
from bataille.theory.solve.answer import CHOSEN, ChosenSolution, RandomSolution
from bataille.words.language import message


def solve(
    deal: Deal | None = None, rules: str | Rules | None = None, **options: Unpack[RuleOptions]
) -> RandomSolution | ChosenSolution:
    """Solve a small game of War exactly: one deal, or every deal of the deck.

    With `pickup="random"`, the mean length and the chance of each outcome. With `pickup="chosen"`, the
    outcome when hands are open and the taker puts the table in the best order.
    """
    pickup = str(options.get("pickup")).strip().lower()
    if pickup not in (Pickup.RANDOM, CHOSEN):
        raise BatailleError(message("solve.pickup"))
    request = Request(rules, {**options, "pickup": None})
    case = None if deal is None else game_in_progress(request, deal)
    start, made = (case.deal, case.rules) if case else (None, dealt_rules(request.own_rules))
    if not isinstance(made, WarRules):
        raise BatailleError(message("solve.only_war", preset=made.name))
    from bataille.theory.solve.solvers import solve_chosen, solve_random

    if pickup == CHOSEN:
        return solve_chosen(made, start)
    return solve_random(replace(made, pickup=(Pickup.RANDOM,)), start)
