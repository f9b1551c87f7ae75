"""`endless --all`: every cycle that the deals of a deck reach."""

from dataclasses import fields

from bataille.explore.endless.answer import CycleDeal, EndlessDeals
from bataille.explore.whole_deck.run import DeckSurvey, merged_survey, survey_deck
from bataille.games.rules import Rules
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.runs.shards import Part, Shard


def every_cycle(rules: Rules, shard: Shard | None, run_options: RunOptions) -> EndlessDeals:
    return survey_deck("endless", rules, Limits(), shard, run_options, cycles=True, answer=_cycles)


def merged_endless(parts: list[Part], seconds: float) -> EndlessDeals:
    return _cycles(merged_survey(parts, seconds))


def _cycles(survey: DeckSurvey) -> EndlessDeals:
    found = tuple(
        CycleDeal(**{field.name: getattr(result, field.name) for field in fields(result)}, deals=deals)
        for result, deals in survey.cycles
    )
    return EndlessDeals(
        survey.rules,
        found,
        nearest=None,
        deals=survey.deals,
        patterns_tried=0,
        cycles_built=0,
        seed=None,
        seconds=survey.seconds,
        all_deals=True,
        exhausted=survey.complete and not survey.undecided,
        shard=survey.shard,
    )
