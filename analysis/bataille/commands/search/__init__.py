"""Searching for the longest games."""

import os
from collections.abc import Callable
from typing import Unpack

from bataille.amounts import refuse_given
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.search.answer import Search
from bataille.commands.search.plan import budget_for, plan_for
from bataille.commands.terminal import how_to_resume, json_or_text, respond
from bataille.formats.results import text_of
from bataille.games.rules import Rules
from bataille.games.variant import refuse_saving_a_variant
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import read_shard, refuse_unlistable


def search(
    rules: str | Rules | None = None,
    *,
    time: float | None = None,
    deals: int | None = None,
    rounds: int | None = None,
    start: Deal | None = None,
    all_deals: bool = False,
    by: str | None = None,
    population: int | None = None,
    seed: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    shard: str | tuple[int, int] | None = None,
    run: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> Search:
    """Search for the longest games that end, `by` "turns" or "cards", or extend the game `start`.

    It stops after `time` seconds, `deals` sampled deals or `rounds` rounds: by default after a minute.
    The last two give the same result on any machine. With `all_deals` it finds the exact longest game of a
    small deck. The other options are those of `census`.
    """
    if all_deals:
        sampling = {"--time": time, "--deals": deals, "--rounds": rounds, "--seed": seed}
        refuse_given("search.not_with_all", sampling | {"--from": start, "--population": population})
    else:
        refuse_given("search.shard_needs_all", {"--shard": shard})
    budget, part = budget_for(time, deals, rounds, extending=start is not None), read_shard(shard)
    request = Request(rules, options, {"max_turns": max_turns}, seed, takes_variants=True)
    refuse_saving_a_variant(rules, run)
    plan = plan_for(request, start, by, population)
    run_options = RunOptions(workers, scheduler, run, progress)
    from bataille.commands.search.all_deals import order_tree, search_all
    from bataille.commands.search.rounds import run_search

    if not all_deals:
        return run_search(plan, budget, request.seed, run_options)
    if not order_tree(plan.rules):
        refuse_unlistable(plan.rules)
    return search_all(plan, part, run_options)


@command(
    search,
    time=Help("SECONDS", "Stop after this long. Default: 60, if there is no other budget."),
    deals=Help("N", "Stop after sampling N deals: the same result on any machine."),
    rounds=Help("N", "Stop after N rounds: the same result on any machine."),
    start=Help("DEAL", "Extend this game, or @name, instead of sampling."),
    all_deals="Find the exact longest game of a small --deck, and prove it.",
    by=Help("turns|cards", "What to maximise. Default: turns in War, else cards."),
    population=Help("N", "The most states to hold when walking back. Default: 1.4 GB's worth."),
)
def main(asked: Asked, json: bool, lang: str) -> None:
    """Search for the longest games that end, by sampling deals and playing the best ones backwards."""
    respond(search, asked, json_or_text(json, text_of, lang), how_to_resume(asked["run"]))
