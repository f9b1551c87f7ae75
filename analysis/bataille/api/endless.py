"""Finding or constructing deals that never end."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from bataille.amounts import positive_number, whole_number
from bataille.api.census import refuse_unlistable
from bataille.api.search import refuse_given
from bataille.errors import BatailleError
from bataille.explore.endless.answer import EndlessDeals
from bataille.formats.options import RuleOptions, chosen_rules, dealt_rules
from bataille.games.rules import Rules
from bataille.games.variant import refuse_saving_a_variant
from bataille.reports.text.endless import endless_note
from bataille.runs.options import RunOptions
from bataille.runs.progress import Progress
from bataille.runs.shards import read_shard
from bataille.words.language import message

DEFAULT_TIME = 60


def endless(
    rules: str | Rules | None = None,
    *,
    time: float | None = None,
    count: int | None = None,
    all_deals: bool = False,
    seed: int | None = None,
    workers: int | None = None,
    run: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    shard: str | tuple[int, int] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> EndlessDeals:
    """Find or construct `count` endless deals (1) within `time` seconds (60), each replayed by the referee.

    Finding none does not prove that there is none: the answer then says which laps it has ruled out. With
    `all_deals` it lists every cycle of a small deck instead, and takes `shard`. `scheduler` and `run` are as
    for `census`.
    """
    refuse_saving_a_variant(rules, run)
    dealt = dealt_rules(chosen_rules(rules, options))
    if dealt.random:
        raise BatailleError(message("endless.chance", option=dealt.chance_option))
    run_options = RunOptions(workers, scheduler, None if run is None else Path(run))
    if all_deals:
        refuse_given("search.not_with_all", {"--time": time, "--count": count, "--seed": seed})
        refuse_unlistable(dealt)
        from bataille.explore.endless.all_deals import every_cycle

        return every_cycle(dealt, read_shard(shard), replace(run_options, progress=progress))
    refuse_given("endless.needs_all", {"--shard": shard})
    seconds = DEFAULT_TIME if time is None else positive_number("--time", time)
    count = 1 if count is None else whole_number("--count", count, 1)
    from bataille.explore.endless.run import Goal, find_endless

    def watch(now: EndlessDeals) -> None:
        if progress:
            progress(Progress(done=min(now.seconds / seconds, 1), deals=now.deals, note=endless_note(now)))

    return find_endless(dealt, Goal(count, seconds), seed, run_options, watch if progress else None)
