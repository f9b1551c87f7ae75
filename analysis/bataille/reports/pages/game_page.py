"""One game as one HTML page, to step through."""

from collections.abc import Sequence

from bataille.deals.case import Case
from bataille.formats.results import Result
from bataille.reports.pages.rendering import html_templates
from bataille.reports.pages.stepper import stepper_for
from bataille.reports.text.result import advice, conditions, outcome, rules_in_words
from bataille.words.language import Language


def game_page(case: Case, result: Result, words: Language, names: Sequence[str]) -> str:
    players = words.players(case.rules.seats, names)
    return (
        html_templates(words)
        .get_template("game.html.jinja")
        .render(
            title=words.say("stepper.title"),
            game=stepper_for(case, result, words, names),
            verdict=" ".join([*outcome(result, words, players), *advice(result, words)]),
            rules=" ".join([rules_in_words(case.rules, words.code), *conditions(result, words)]),
        )
    )
