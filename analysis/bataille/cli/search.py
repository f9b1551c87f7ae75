"""This is the command `bataille search`."""

from functools import partial
from typing import Annotated, Unpack

from typer import Option

from bataille.api import search as api
from bataille.cases.options import DealOptions
from bataille.cli import options as shared
from bataille.cli.reading import reads_deals
from bataille.cli.running import Run, Scheduler, ShardOption, how_to_resume, passes_on, run_and_print
from bataille.reports.text.search import search_lines

_OPTIONS = {
    "time": Annotated[
        float | None,
        Option(metavar="SECONDS", help="Stop after this long. Default: 60, if there is no other budget."),
    ],
    "deals": Annotated[
        int | None, Option(metavar="N", help="Stop after sampling N deals: the same result on any machine.")
    ],
    "rounds": Annotated[
        int | None, Option(metavar="N", help="Stop after N rounds: the same result on any machine.")
    ],
    "start": Annotated[
        str | None, Option("--from", metavar="DEAL", help="Extend this game, or @name, instead of sampling.")
    ],
    "all_deals": Annotated[
        bool, Option("--all", help="Find the exact longest game of a small --deck, and prove it.")
    ],
    "by": Annotated[
        str | None, Option(metavar="turns|cards", help="What to maximise. Default: turns in War, else cards.")
    ],
    "population": Annotated[
        int | None,
        Option(metavar="N", help="The most states to hold when walking back. Default: 1.4 GB's worth."),
    ],
    "seed": shared.Seed,
    "max_turns": shared.MaxTurns,
    "workers": shared.Workers,
    "scheduler": Scheduler,
    "shard": ShardOption,
}
"""These options go to the Python function unread, together with the rule options, so they are listed once."""


@reads_deals
@passes_on(_OPTIONS)
def search(
    run: Run = None,
    json: shared.Json = False,
    lang: shared.Lang = "en",
    rules: shared.Preset = None,
    **options: Unpack[DealOptions],
) -> None:
    """Search for the longest games that end, by sampling deals and playing the best ones backwards."""
    work = partial(api.search, rules, run=run, **options)
    run_and_print(work, partial(search_lines, lang=lang), json, how_to_resume(run))
