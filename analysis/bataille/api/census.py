"""Statistics over many deals."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from bataille.amounts import whole_number
from bataille.deals.request import Request
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census
from bataille.explore.search.plan import MAX_DEALS
from bataille.formats.options import RuleOptions, dealt_rules
from bataille.games.rules import Rules
from bataille.reports.pictures.census import draw_census
from bataille.reports.pictures.figures import picture_path
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress


def census(
    rules: str | Rules | None = None,
    *,
    deals: int | None = None,
    all_deals: bool = False,
    seed: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    run: str | os.PathLike[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> Census:
    """Statistics over a uniform sample of `deals`, or with `all_deals` over every distinct one.

    The result depends on the seed alone. `run` names a file in which to save and resume, and
    `scheduler` a Dask scheduler to use in place of this machine's `workers`. `plot` also draws the lengths.
    """
    request = Request(rules, options, {"max_turns": max_turns}, seed)
    dealt, limits = dealt_rules(request.own_rules), request.own_limits
    if all_deals == (deals is not None):
        raise BatailleError("a census takes either --deals N, for a sample, or --all")
    if deals is not None:
        whole_number("--deals", deals, 1, MAX_DEALS)
    elif dealt.random:
        raise BatailleError(
            "with chance in the rules, a deal has no one outcome for --all to count: use --deals N"
        )
    elif (orders := dealt.dealing.orders) > MAX_DEALS:
        raise BatailleError(
            f"this deck has about 10^{len(str(orders)) - 1} deals, and --all plays at most {MAX_DEALS:,}: "
            "name a smaller --deck, such as 4x4, or sample with --deals N"
        )
    run_options = RunOptions(workers, scheduler, None if run is None else Path(run), progress)
    picture = None if plot is None else picture_path(plot)
    from bataille.explore.census.run import take_census

    counted = take_census(dealt, limits, deals, seed, run_options)
    if picture:
        draw_census(counted, picture)
    return counted
