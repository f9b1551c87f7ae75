"""Finding or constructing deals that never end."""

import os
from collections.abc import Callable
from typing import Unpack

from bataille.amounts import positive_number, refuse_given, whole_number
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.endless.answer import EndlessDeals
from bataille.commands.terminal import how_to_resume, json_or_text, respond
from bataille.errors import BatailleError
from bataille.formats.options import RuleOptions, chosen_rules, dealt_rules
from bataille.formats.results import text_of
from bataille.games.rules import Rules
from bataille.games.variant import refuse_saving_a_variant
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import read_shard, refuse_unlistable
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
    run_options = RunOptions(workers, scheduler, run, progress)
    if all_deals:
        refuse_given("search.not_with_all", {"--time": time, "--count": count, "--seed": seed})
        refuse_unlistable(dealt)
        from bataille.commands.endless.run import every_cycle

        return every_cycle(dealt, read_shard(shard), run_options)
    refuse_given("endless.needs_all", {"--shard": shard})
    seconds = DEFAULT_TIME if time is None else positive_number("--time", time)
    count = 1 if count is None else whole_number("--count", count, 1)
    from bataille.commands.endless.run import Goal, find_endless

    return find_endless(dealt, Goal(count, seconds), seed, run_options)


@command(
    endless,
    time=Help("SECONDS", "Stop after this long, compile time aside. Default: 60."),
    count=Help("N", "Stop at this many deals, each with its own cycle. Default: 1."),
    all_deals="List every cycle of a small --deck, or prove that it has none.",
)
def main(asked: Asked, json: bool, lang: str) -> None:
    """Find or construct deals that never end, with equal hands.

    With --run, each launch goes on from the last for another --time. --shard goes with --all.
    """
    resumable = asked["all_deals"] or asked["run"]
    stopped = how_to_resume(asked["run"]) if resumable else message("endless.stopped")
    respond(endless, asked, json_or_text(json, text_of, lang), stopped)
