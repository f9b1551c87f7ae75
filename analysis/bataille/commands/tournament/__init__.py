"""Playing strategies against each other: ways to pick up in War, or to slap in Corse."""

import os
from collections.abc import Callable
from typing import Unpack

from bataille.amounts import whole_number
from bataille.cards.chance import chosen_seed
from bataille.cases.request import Request
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.terminal import json_or_text, respond
from bataille.commands.tournament.answer import Tournament, draw_payoffs
from bataille.commands.tournament.strategies import (
    FREEDOMS,
    Strategies,
    read_strategies,
    tournament_rules,
    usual_deals,
    usual_limits,
)
from bataille.formats.options import RuleOptions
from bataille.formats.results import text_of
from bataille.games.rules import Rules
from bataille.games.variant import refuse_variant
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import MAX_DEALS
from bataille.saving import keeping
from bataille.telling.pictures.figures import picture_path
from bataille.words.language import language

FEWEST_TOURNAMENT_DEALS = 100
"""A tournament needs this many deals, or the normal curve behind its intervals is too rough."""


def tournament(
    rules: str | Rules | None = None,
    *,
    strategies: Strategies | None = None,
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

    In War a strategy is a pickup order, "memory", "aces", or a function from a `TakerView` to the order of
    the won cards. In Bataille Corse it is a slapping habit. Pass a mapping to name the strategies yourself.

    `deals` is for each pair: by default 1,000,000 for pickup orders, 1,000 with a function among the
    strategies, and otherwise 100,000. `plot` also draws the table, in `lang`.
    """
    refuse_variant(rules)
    made = tournament_rules(rules, options)
    entrants = read_strategies(made, strategies)
    if deals is None:
        deals = usual_deals(made, entrants.values())
    deals = whole_number("--deals", deals, FEWEST_TOURNAMENT_DEALS, MAX_DEALS)
    limits = Request(limit_options={"turns": turns, "max_turns": max_turns}).own_limits
    if max_turns is None:
        limits = usual_limits(made, entrants.values(), limits)
    picture, words = None if plot is None else picture_path(plot), language(lang)
    from bataille.commands.tournament.cells import play_tournament

    run_options = RunOptions(workers, progress=progress)
    played = play_tournament(made, entrants, deals, limits, chosen_seed(seed), run_options)
    if picture:
        with keeping(played):
            draw_payoffs(played, picture, words)
    return played


@command(
    tournament,
    strategies=Help(
        "LIST",
        "Values of --pickup, and memory or aces, who remember cards. Or values of --habit. "
        f"Default: {'; or '.join(', '.join(freedom.usual) for freedom in FREEDOMS.values())}.",
    ),
    deals=Help("N", "Deals in each cell. Default: 1,000,000 for pickups alone, else 100,000."),
    max_turns=Help("N", "Play at most this many turns. Default: 1,000,000, or fewer where no proof applies."),
    plot=Help("FILE", "Draw the payoffs: .png, .svg or .pdf."),
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Play strategy against strategy: pickup orders in War, slapping habits with --rules corse."""
    respond(tournament, asked, json_or_text(json, text_of, lang))
