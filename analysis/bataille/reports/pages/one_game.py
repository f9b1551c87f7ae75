"""HTML about one game: a whole page that steps through it, and parts for any other page to show.

They need no library but Jinja2. A page that shows a stepper holds `templates/stepper.css` and the card
shapes, as `base.html.jinja` does, and calls `startSteppers` in `templates/stepper.js`.
"""

from bataille.cases.case import Case
from bataille.formats.catalogue import Entry, full_credit
from bataille.formats.results import Result
from bataille.reports.pages.page import layout_of, rules_in_full, seed_title
from bataille.reports.pages.rendering import html_templates
from bataille.reports.pages.stepper import MOST_STEPPED, stepper_for
from bataille.reports.pages.why import Explainer
from bataille.reports.text.reasons import reason_and_advice
from bataille.reports.text.result import outcome
from bataille.words.language import Language


def game_page(case: Case, result: Result, words: Language, entry: Entry | None = None) -> str:
    """`entry` is the catalogue's, if the deal comes from there."""
    players = words.players(case.rules.seats, case.names)
    template = html_templates(words).get_template("game.html.jinja")
    return template.render(
        name=entry.name if entry else case.name or seed_title(result, words) or words.say("stepper.title"),
        credit=full_credit(entry, words) if entry else "",
        game=stepper_for(case, result, words),
        verdict=" ".join([*outcome(result, words, players), *reason_and_advice(result, words)]),
        rules=rules_in_full(result, words),
    )


def why_html(case: Case, result: Result, words: Language) -> str:
    """Why the game never ends, in paragraphs and pictures. It is "" unless that is proved."""
    why = Explainer(case, result, words).why()
    return _macro("parts", "explanation", why, words) if why else ""


def layout_html(case: Case, words: Language) -> str:
    """The hands as they are dealt, and how to lay them out with real cards."""
    return _macro("parts", "show", layout_of(case, words), words)


def stepper_html(case: Case, result: Result, words: Language, most: int = MOST_STEPPED) -> str:
    """A stepper for the first `most` turns. Of a long cycle it holds only the start."""
    return _macro("stepper", "stepper", stepper_for(case, result, words, brief=True, most=most), words)


def _macro(template: str, name: str, value: object, words: Language) -> str:
    macros = html_templates(words).get_template(f"{template}.html.jinja").module
    return str(getattr(macros, name)(value))
