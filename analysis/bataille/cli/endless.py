"""`bataille endless`."""

from functools import partial
from typing import Annotated, Unpack

from typer import Option

from bataille.api import endless as api
from bataille.cli import options as shared
from bataille.cli.running import Run, Scheduler, ShardOption, how_to_resume, run_and_print
from bataille.formats.options import RuleOptions
from bataille.reports.text.endless import endless_lines
from bataille.words.language import message


def endless(
    time: Annotated[
        float | None, Option(metavar="SECONDS", help="Stop after this long, compile time aside. Default: 60.")
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", help="Stop at this many deals, each with its own cycle. Default: 1.")
    ] = None,
    all_deals: Annotated[
        bool, Option("--all", help="List every cycle of a small --deck, or prove that it has none.")
    ] = False,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    run: Run = None,
    scheduler: Scheduler = None,
    shard: ShardOption = None,
    json: shared.Json = False,
    lang: shared.Lang = "en",
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Find or construct deals that never end, with equal hands.

    With --run, each launch goes on from the last for another --time. --shard goes with --all.
    """
    work = partial(
        api.endless,
        rules,
        time=time,
        count=count,
        all_deals=all_deals,
        seed=seed,
        workers=workers,
        scheduler=scheduler,
        run=run,
        shard=shard,
        **options,
    )
    stopped = how_to_resume(run) if all_deals or run else message("endless.stopped")
    run_and_print(work, partial(endless_lines, wanted=count or 1, lang=lang), json, stopped)
