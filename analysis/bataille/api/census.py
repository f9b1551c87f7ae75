"""Statistics over many deals."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from bataille.amounts import whole_number
from bataille.api.notices import logger
from bataille.cards.chance import chosen_seed
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census, CensusRow
from bataille.formats.options import RuleOptions, chosen_rules, dealt_rules
from bataille.formats.variations import Variation, Vary, naming_the_row, variations
from bataille.games.rules import Rules
from bataille.games.variant import refuse_saving_a_variant
from bataille.referee.ruling import Limits, clock_of, pace_of
from bataille.reports.pictures.census import draw_census
from bataille.reports.pictures.figures import picture_path
from bataille.reports.pictures.variations import draw_census_table
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress
from bataille.runs.shards import read_shard
from bataille.runs.spans import MAX_DEALS
from bataille.saving import keeping, refuse_overwriting
from bataille.words.language import language, message


def census(
    rules: str | Rules | None = None,
    *,
    deals: int | None = None,
    all_deals: bool = False,
    seed: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    run: str | os.PathLike[str] | None = None,
    shard: str | tuple[int, int] | None = None,
    plot: str | os.PathLike[str] | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> Census:
    """Statistics over a uniform sample of `deals`, or with `all_deals` over every distinct one.

    The result depends on the seed alone. With `period=False`, any proof that a game never ends will do.
    `run` names a file in which to save and resume, and `scheduler` a Dask scheduler to use in place of this
    machine's `workers`. `shard`, such as "2/8", plays one part for `merge` to join. `plot` also draws the
    lengths, labelled in `lang`. `minutes` counts the games that are over by then, at `pace` seconds a card.
    """
    request = Request(rules, options, {"max_turns": max_turns, "period": period}, seed, takes_variants=True)
    dealt, limits = dealt_rules(request.own_rules), request.own_limits
    deals = _sample_size(deals, all_deals, seed)
    if pace is not None and minutes is None:
        raise BatailleError(message("check.pace_alone"))
    clock = clock_of(minutes, pace)
    if all_deals:
        refuse_unlistable(dealt)
    refuse_saving_a_variant(dealt, run)
    run_options = RunOptions(workers, scheduler, None if run is None else Path(run), progress)
    picture, words = None if plot is None else picture_path(plot), language(lang)
    refuse_overwriting([run, picture])
    from bataille.explore.census.count import CountPlan
    from bataille.explore.census.run import take_census

    plan = CountPlan("census", dealt, limits, deals, request.seed, read_shard(shard), clock=clock)
    counted = take_census(plan, run_options)
    if picture:
        with keeping(counted):
            draw_census(counted, picture, words)
    return counted


def vary_census(
    vary: Vary,
    rules: str | Rules | None = None,
    *,
    deals: int | None = None,
    all_deals: bool = False,
    seed: int | None = None,
    max_turns: int | None = None,
    period: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    plot: str | os.PathLike[str] | None = None,
    minutes: float | None = None,
    pace: float = 1,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> tuple[CensusRow, ...]:
    """A census for each value of the options in `vary`, such as "pickup" or {"down": [0, 1]}.

    All the rows play the same shuffles. `plot` draws them, with times at `pace` seconds a card. The other
    options are those of `census`.
    """
    limits = Limits(period=period) if max_turns is None else Limits(max_turns=max_turns, period=period)
    deals = _sample_size(deals, all_deals, seed)
    seed, pace, clock = chosen_seed(seed), pace_of(pace), clock_of(minutes, pace)
    wanted = [(row, _rules_of(row, all_deals)) for row in variations(vary, rules, options)]
    picture, words = None if plot is None else picture_path(plot), language(lang)
    from bataille.explore.census.comparison import compare
    from bataille.explore.census.count import CountPlan

    plans = [
        (row, CountPlan("census", dealt, limits, deals, seed, card_lengths=True, clock=clock))
        for row, dealt in wanted
    ]
    rows = compare(plans, RunOptions(workers, scheduler, progress=progress))
    if picture:
        with keeping(rows):
            draw_census_table(rows, pace, picture, words)
    return rows


def refuse_unlistable(rules: Rules) -> None:
    if rules.random:
        raise BatailleError(message("census.all_with_chance"))
    if (orders := rules.dealing.orders) > MAX_DEALS:
        raise BatailleError(message("census.too_many", power=str(len(str(orders)) - 1), most=MAX_DEALS))


def _sample_size(deals: int | None, all_deals: bool, seed: int | None) -> int | None:
    if bool(all_deals) == (deals is not None):
        raise BatailleError(message("census.sample_or_all"))
    if all_deals and seed is not None:
        logger.warning(message("census.seed_unused"))
    return None if all_deals else whole_number("--deals", deals, 1, MAX_DEALS)


def _rules_of(row: Variation, all_deals: bool) -> Rules:
    with naming_the_row(row):
        rules = dealt_rules(chosen_rules(row.rules, row.options))
        if all_deals:
            refuse_unlistable(rules)
    return rules
