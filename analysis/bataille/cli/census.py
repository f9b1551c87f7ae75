"""`bataille census`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from bataille.api import census as api
from bataille.cli import options as shared
from bataille.cli.running import Run, Scheduler, Shard, how_to_resume, run_and_print
from bataille.formats.options import RuleOptions
from bataille.reports.text.census import census_lines


def census(
    deals: Annotated[int | None, Option(metavar="N", help="Play this many random deals.")] = None,
    all_deals: Annotated[bool, Option("--all", help="Play every distinct deal of a small --deck.")] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the games' lengths: .png, .svg or .pdf.")
    ] = None,
    seed: shared.Seed = None,
    max_turns: shared.MaxTurns = None,
    no_period: shared.NoPeriod = False,
    workers: shared.Workers = None,
    run: Run = None,
    scheduler: Scheduler = None,
    shard: Shard = None,
    json: shared.Json = False,
    lang: shared.Lang = "en",
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Count wins, endless deals and game lengths, over a sample or over a whole deck.

    It takes either --deals N or --all.
    """
    work = partial(
        api.census,
        rules,
        deals=deals,
        all_deals=all_deals,
        seed=seed,
        max_turns=max_turns,
        period=not no_period,
        workers=workers,
        scheduler=scheduler,
        run=run,
        shard=shard,
        plot=plot,
        lang=lang,
        **options,
    )
    run_and_print(work, partial(census_lines, lang=lang), json, how_to_resume(run))
