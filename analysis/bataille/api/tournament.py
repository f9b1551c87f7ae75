"""Strategy against strategy."""

import os
from collections.abc import Callable, Sequence
from typing import Unpack

from bataille.amounts import whole_number
from bataille.api.odds import MOST_DEALS
from bataille.cards.chance import chosen_seed
from bataille.deals.request import Request
from bataille.formats.options import RuleOptions
from bataille.games.rules import Rules
from bataille.reports.pictures.figures import picture_path
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress
from bataille.saving import keeping
from bataille.theory.tournament.answer import Tournament
from bataille.theory.tournament.strategies import FREEDOMS, strategy_names, tournament_rules
from bataille.words.language import language

FEWEST_TOURNAMENT_DEALS = 100
"""With fewer, the normal curve behind the intervals is too rough."""


def tournament(
    rules: str | Rules | None = None,
    *,
    strategies: str | Sequence[str] | None = None,
    deals: int | None = None,
    seed: int | None = None,
    turns: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    plot: str | os.PathLike[str] | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> Tournament:
    """Play every strategy against every other, from both seats and on the same deals.

    The strategies are pickup orders in War, and slapping habits in Bataille Corse. `deals` is for each
    cell: 1,000,000 in War and 100,000 in Bataille Corse. `plot` also draws the table, in `lang`.
    """
    made = tournament_rules(rules, options)
    names = strategy_names(made, strategies)
    if deals is None:
        deals = FREEDOMS[made.family].deals
    deals = whole_number("--deals", deals, FEWEST_TOURNAMENT_DEALS, MOST_DEALS)
    limits = Request(limit_options={"turns": turns, "max_turns": max_turns}).own_limits
    picture, words = None if plot is None else picture_path(plot), language(lang)
    from bataille.reports.pictures.payoffs import draw_payoffs
    from bataille.theory.tournament.payoffs import play_tournament

    played = play_tournament(
        made, names, deals, limits, chosen_seed(seed), RunOptions(workers, progress=progress)
    )
    if picture:
        with keeping(played):
            draw_payoffs(played, picture, words)
    return played
