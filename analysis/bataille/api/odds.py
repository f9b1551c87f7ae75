"""Exact and sampled odds."""

from collections.abc import Callable
from typing import Unpack

from bataille.amounts import whole_number
from bataille.api.in_progress import game_in_progress
from bataille.cards.chance import chosen_seed
from bataille.deals.options import DealOptions
from bataille.deals.request import Deal, Request
from bataille.errors import BatailleError
from bataille.explore.check.single import ruling_on
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.choices import Pickup
from bataille.games.rules import Rules
from bataille.games.shortcuts import EXACT_ODDS
from bataille.notation.spelling import write_deal
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress
from bataille.runs.spans import MAX_DEALS
from bataille.theory.odds.answer import Odds
from bataille.words.language import message

USUAL_GAMES = 100_000


def odds(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    deals: int = USUAL_GAMES,
    seed: int | None = None,
    turns: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> Odds:
    """Exact and sampled odds on a fresh deal or, for a game in progress, its prospects with shuffled pickups.

    `deals` is the number of games to sample: with 0, only the exact odds are given. `turns` is the one
    limit to judge, in place of the usual few. A game in progress is also played once under the rules' own
    pickup, if that has no chance in it.
    """
    request = Request(
        rules, options, {"turns": turns, "max_turns": max_turns, "period": False}, seed, takes_variants=True
    )
    games = whole_number("--deals", deals, 0 if deal is None else 1, MAX_DEALS)
    limits = request.own_limits
    if limits.turns and limits.turns > limits.max_turns:
        raise BatailleError(message("odds.turns_past_budget", most=limits.max_turns))
    unshuffled = None
    if deal is None:
        from bataille.theory.odds.exact import exact_odds

        start, made = None, dealt_rules(request.own_rules)
        if (exact := exact_odds(made)) is None and not games:
            raise BatailleError(message("odds.exact_refused", option=EXACT_ODDS.obstacle(made)))
    else:
        case = game_in_progress(request, deal)
        start, made, exact = case.deal, _left_to_chance(case.rules, options.get("pickup")), None
        if made != case.rules:
            unshuffled = case.result(ruling_on(case, progress))
    sampled = None
    if games:
        from bataille.theory.odds.sampled import sampled_odds

        sampled = sampled_odds(
            made, start, limits, chosen_seed(seed), games, RunOptions(workers, progress=progress)
        )
    return Odds(made, start and write_deal(start, made), exact, sampled, unshuffled)


def _left_to_chance(rules: Rules, pickup: object) -> Rules:
    if "pickup" in rules.options() and pickup is None and not rules.random:
        return make_rules(rules, {"pickup": Pickup.RANDOM})
    if not rules.random:
        raise BatailleError(message(f"odds.no_chance_{rules.family}"))
    return rules
