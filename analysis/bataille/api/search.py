"""The search for the longest games."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from bataille.deals.request import Deal, Request
from bataille.explore.search.answer import Search
from bataille.explore.search.plan import budget_for, plan_for
from bataille.formats.options import RuleOptions
from bataille.games.rules import Rules
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress


def search(
    rules: str | Rules | None = None,
    *,
    time: float | None = None,
    deals: int | None = None,
    rounds: int | None = None,
    start: Deal | None = None,
    by: str | None = None,
    population: int | None = None,
    seed: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    run: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> Search:
    """Search for the longest games that end, `by` "turns" or "cards", or extend the game `start`.

    It stops after `time` seconds, `deals` sampled deals or `rounds` rounds: by default after a minute.
    The last two give the same result on any machine. The other options are those of `census`.
    """
    budget = budget_for(time, deals, rounds, extending=start is not None)
    plan = plan_for(Request(rules, options, {"max_turns": max_turns}, seed), start, by, population)
    run_options = RunOptions(workers, scheduler, None if run is None else Path(run), progress)
    from bataille.explore.search.run import run_search

    return run_search(plan, budget, seed, run_options)
