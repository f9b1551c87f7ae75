"""One game as one HTML page, to step through."""

from bataille.deals.case import Case
from bataille.formats.results import Result
from bataille.reports.pages.rendering import html_templates
from bataille.reports.pages.stepper import stepper_for
from bataille.reports.text.result import advice, conditions, outcome, reason, rules_in_words
from bataille.words.language import Language


def game_page(case: Case, result: Result, words: Language) -> str:
    players = words.players(case.rules.seats, case.names)
    return (
        html_templates(words)
        .get_template("game.html.jinja")
        .render(
            title=case.name or words.say("stepper.title"),
            game=stepper_for(case, result, words),
            verdict=" ".join(
                [*outcome(result, words, players), *reason(result, words), *advice(result, words)]
            ),
            rules=" ".join([rules_in_words(case.rules, words.code), *conditions(result, words)]),
        )
    )
