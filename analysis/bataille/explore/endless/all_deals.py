"""`endless --all`: every cycle that the deals of a deck reach."""

from dataclasses import fields

from bataille.explore.census.count import Count, CountPlan
from bataille.explore.census.run import count_deals, merged_count
from bataille.explore.endless.answer import CycleDeal, EndlessDeals
from bataille.games.rules import Rules
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.runs.shards import Part, Shard


def every_cycle(rules: Rules, shard: Shard | None, run_options: RunOptions) -> EndlessDeals:
    run = count_deals(CountPlan("endless", rules, Limits(), shard=shard), run_options)
    return run.conclude(_cycles(run.state))


def merged_endless(parts: list[Part], seconds: float) -> EndlessDeals:
    return _cycles(merged_count(parts, seconds))


def _cycles(count: Count) -> EndlessDeals:
    found = tuple(
        CycleDeal(**{field.name: getattr(result, field.name) for field in fields(result)}, deals=deals)
        for result, deals in count.cycle_deals
    )
    return EndlessDeals(
        count.plan.rules,
        found,
        nearest=None,
        deals=count.deals,
        patterns_tried=0,
        cycles_built=0,
        seed=None,
        seconds=round(count.seconds, 3),
        all_deals=True,
        exhausted=count.exhausted,
        shard=count.part,
    )
