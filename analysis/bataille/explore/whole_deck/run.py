"""This is the former way in to `count_deals`."""

from collections.abc import Callable
from types import SimpleNamespace as DeckSurvey
from typing import Any, TypeVar

from bataille.explore.census.count import Count, CountPlan
from bataille.explore.census.run import count_deals, merged_count

__all__ = ["DeckSurvey", "merged_survey", "survey_deck"]
A = TypeVar("A")


def survey_deck(
    command: str, rules: Any, limits: Any, shard: Any, options: Any, cycles: bool, answer: Callable[[Any], A]
) -> A:
    run = count_deals(CountPlan(command, rules, limits, shard=shard), options)
    return run.conclude(answer(_survey_of(run.state)))


def merged_survey(parts: Any, seconds: float) -> DeckSurvey:
    return _survey_of(merged_count(parts, seconds))


def _survey_of(count: Count) -> DeckSurvey:
    told = {"deals": count.deals, "seconds": round(count.seconds, 3), "shard": count.part, "undecided": 0}
    return DeckSurvey(rules=count.plan.rules, cycles=count.cycle_deals, complete=count.exhausted, **told)
