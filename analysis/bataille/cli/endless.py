"""`bataille endless`."""

from functools import partial
from typing import Annotated, Unpack

from typer import Option

from bataille.api import endless as api
from bataille.api.endless import DEFAULT_TIME
from bataille.cli import options as shared
from bataille.cli.running import run_and_print
from bataille.formats.options import RuleOptions
from bataille.reports.text.endless import endless_lines


def endless(
    time: Annotated[
        float, Option(metavar="SECONDS", help="Stop after this long, compile time aside. Default: 60.")
    ] = DEFAULT_TIME,
    count: Annotated[
        int, Option(metavar="N", help="Stop at this many deals, each with its own cycle. Default: 1.")
    ] = 1,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    json: shared.Json = False,
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Find or construct deals that never end, with equal hands."""
    work = partial(api.endless, rules, time=time, count=count, seed=seed, workers=workers, **options)
    run_and_print(work, partial(endless_lines, wanted=count), json, "Stopped.")
