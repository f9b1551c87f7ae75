"""`search --all`: the exact longest game of a deck, by the walk of partial orders or else deal by deal."""

from dataclasses import replace
from functools import reduce

from bataille.explore.census.count import Count, CountPlan
from bataille.explore.census.run import count_deals, merged_count
from bataille.explore.search.answer import Search
from bataille.explore.search.order_walk import Walked, order_tree, walk_orders
from bataille.explore.search.plan import Plan
from bataille.formats.written_rules import read_rules
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.runs.options import RunOptions
from bataille.runs.shards import Part, Shard


def search_all(plan: Plan, shard: Shard | None, run_options: RunOptions) -> Search:
    if order_tree(plan.rules):
        return walk_orders(plan, shard, run_options)
    run = count_deals(CountPlan("search", plan.rules, plan.limits, shard=shard, by=plan.by), run_options)
    return run.conclude(_listed(run.state, plan.by))


def merged_search(parts: list[Part], seconds: float) -> Search:
    settings = parts[0].settings
    rules, by = read_rules(settings["rules"]), settings["by"]
    if not order_tree(rules):
        return _listed(merged_count(parts, seconds), by)
    walks = (Walked.from_json(part.progress, part.finds) for part in parts)
    return reduce(lambda walked, more: walked.merged(None, more), walks).answer(rules, by, seconds)


def _listed(count: Count, by: str) -> Search:
    answer = Search.of_whole_deck(
        count.plan.rules, by, count.longest, count.exhausted, count.seconds, count.part
    )
    outcomes = count.totals.outcomes
    return replace(answer, deals=count.deals, endless=outcomes[ENDLESS], undecided=outcomes[UNDECIDED])
