"""`bataille census`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Unpack

from typer import Option

from bataille.api import census as api
from bataille.cli import options as shared
from bataille.cli.output import print_json
from bataille.cli.running import Run, Scheduler, ShardOption, VaryOption, how_to_resume, run_and_show
from bataille.cli.tables import Separator, row_printer
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census, CensusRow
from bataille.formats.options import RuleOptions
from bataille.referee.ruling import pace_of
from bataille.reports.census_sheet import census_sheet
from bataille.reports.text.census import census_lines
from bataille.reports.text.variations import census_table
from bataille.words.language import message


def census(
    deals: Annotated[int | None, Option(metavar="N", help="Play this many random deals.")] = None,
    all_deals: Annotated[bool, Option("--all", help="Play every distinct deal of a small --deck.")] = False,
    vary: VaryOption = None,
    minutes: Annotated[
        float | None, Option(metavar="M", help="Also count the games that are over within this time.")
    ] = None,
    pace: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Time to lay a card, for lengths in minutes. Default: 1."),
    ] = None,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", help="Draw the games' lengths, or --vary's table: .png, .svg or .pdf."),
    ] = None,
    seed: shared.Seed = None,
    max_turns: shared.MaxTurns = None,
    no_period: shared.NoPeriod = False,
    workers: shared.Workers = None,
    run: Run = None,
    scheduler: Scheduler = None,
    shard: ShardOption = None,
    json: shared.Json = False,
    csv: Annotated[
        bool, Option("--csv", help="Print a row for a spreadsheet, or one for each of --vary's.")
    ] = False,
    separator: Separator = None,
    lang: shared.Lang = "en",
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Count wins, endless deals and game lengths, over a sample or over a whole deck.

    It takes either --deals N or --all.
    """
    if json and csv:
        raise BatailleError(message("vary.json_or_csv"))
    if vary and (run or shard):
        raise BatailleError(message("vary.one_run", option="run" if run else "shard"))
    if pace is not None and minutes is None and (json or (csv and not vary)) and not (vary and plot):
        raise BatailleError(message("census.pace_unused"))
    seconds_a_card, print_row = pace_of(pace), row_printer(csv, separator)

    def show(answer: Census | Sequence[CensusRow]) -> None:
        if csv:
            for cells in census_sheet(answer, seconds_a_card):
                print_row(cells)
        elif json:
            for each in [answer] if isinstance(answer, Census) else answer:
                print_json(each.to_json())
        elif isinstance(answer, Census):
            print(*census_lines(answer, lang, pace), sep="\n")
        else:
            print(*census_table(answer, seconds_a_card, lang), sep="\n")

    asked: dict[str, Any] = {"deals": deals, "all_deals": all_deals, "seed": seed, "max_turns": max_turns}
    asked |= {
        "workers": workers,
        "scheduler": scheduler,
        "plot": plot,
        "lang": lang,
        "minutes": minutes,
        **options,
    }
    if vary:
        # The table shows no period, so it need not wait for any.
        period = (json or csv) and not no_period
        work = partial(api.vary_census, vary, rules, period=period, pace=seconds_a_card, **asked)
        run_and_show(work, show, message("vary.stopped"))
    else:
        # Without --minutes, the pace only words the mean.
        asked["pace"] = None if minutes is None else pace
        count = partial(api.census, rules, period=not no_period, run=run, shard=shard, **asked)
        run_and_show(count, show, how_to_resume(run))
