"""`search --all`: the exact longest game of a deck, by the walk of partial orders or else deal by deal."""

from dataclasses import replace
from functools import partial, reduce

from bataille.explore.search.answer import Search
from bataille.explore.search.order_walk import Walked, order_tree, walk_orders
from bataille.explore.search.plan import Plan
from bataille.explore.whole_deck.run import DeckSurvey, merged_survey, survey_deck
from bataille.formats.written_rules import read_rules
from bataille.runs.options import RunOptions
from bataille.runs.shards import Part, Shard


def search_all(plan: Plan, shard: Shard | None, run_options: RunOptions) -> Search:
    if order_tree(plan.rules):
        return walk_orders(plan, shard, run_options)
    answer = partial(_listed, by=plan.by)
    return survey_deck(
        "search", plan.rules, plan.limits, shard, run_options, False, by=plan.by, answer=answer
    )


def merged_search(parts: list[Part], seconds: float) -> Search:
    settings = parts[0].settings
    rules, by = read_rules(settings["rules"]), settings["by"]
    if not order_tree(rules):
        return _listed(merged_survey(parts, seconds), by)
    walks = (Walked.from_json(part.progress, part.finds) for part in parts)
    return reduce(lambda walked, more: walked.merged(None, more), walks).answer(rules, by, seconds)


def _listed(survey: DeckSurvey, by: str) -> Search:
    # An undecided deal may be the longest.
    settled = survey.complete and not survey.undecided
    answer = Search.of_whole_deck(survey.rules, by, survey.longest, settled, survey.seconds, survey.shard)
    return replace(answer, deals=survey.deals, endless=survey.endless, undecided=survey.undecided)
