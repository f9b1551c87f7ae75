"""Worksheets and their key. Only the key's template is given the answers, or the names of the deals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bataille.cases.case import Case
from bataille.cases.lines import line_named
from bataille.commands.report.subjects import Subject
from bataille.formats.catalogue import full_credit
from bataille.formats.results import Result
from bataille.referee.ruling import Ruling, Verdict
from bataille.telling.pages.rendering import html_templates, markdown_templates
from bataille.telling.pictures.cards import Picture
from bataille.telling.pictures.layouts import layout_of
from bataille.telling.result import outcome, rules_in_full, seed_title
from bataille.words.language import Language


class Exercise(NamedTuple):
    title: str
    deal: Picture
    cards: str
    rules: str
    turn: str
    """An explanation of how a turn is played, which the text in `rules` assumes."""
    task: str
    questions: list[str]


class Solution(NamedTuple):
    origin: str
    answer: str


def worksheet_files(
    solved: Sequence[tuple[Subject, Result]], words: Language, as_html: bool, left_out: int
) -> Iterator[tuple[str, bytes]]:
    """Yield (file name, content), with the index first and the answer key last."""
    templates, suffix = (html_templates(words), "html") if as_html else (markdown_templates(words), "md")

    def filled(name: str, **values: object) -> bytes:
        return templates.get_template(f"{name}.{suffix}.jinja").render(values).encode()

    exercises = {f"deal-{n}": _exercise(n, subject.case, words) for n, (subject, _) in enumerate(solved, 1)}
    yield f"index.{suffix}", filled("worksheets", exercises=exercises)
    for slug, exercise in () if as_html else exercises.items():
        yield f"{slug}.md", filled("worksheet", slug=slug, exercise=exercise)
        yield f"{slug}.{exercise.deal.name}", exercise.deal.content
    solutions = zip(exercises.values(), (_solution(*each, words) for each in solved), strict=True)
    yield f"key.{suffix}", filled("key", solutions=solutions, left_out=left_out)


def _exercise(number: int, case: Case, words: Language) -> Exercise:
    # Word the rules for an unplayed game, since the wording for a played one could hint at its outcome.
    unplayed, rules, limits = case.result(Ruling(Verdict.UNDECIDED, None, 0, 0)), case.rules, case.limits
    if limits.agreed:
        clock = "turns" if limits.minutes is None else "minutes" if limits.turns is None else "both"
        stop = words.say(f"worksheet.stop_{clock}", turn=limits.turns, cards=limits.cards)
        task = f"{stop} {words.say('worksheet.count')}"
        players = words.players(rules.seats, case.names)
        questions = [words.say("worksheet.ask_hand", name=player.name) for player in players]
        questions += [words.say(f"worksheet.ask_{asked}") for asked in ("played", "winner")]
    else:
        task = words.say("worksheet.play_out")
        questions = [words.say(f"worksheet.ask_{asked}") for asked in ("end", "if_winner", "turns", "period")]
    return Exercise(
        title=words.say("page.unnamed", number=number),
        deal=layout_of(case, words),
        cards=words.cards(unplayed.deal),
        rules=rules_in_full(unplayed, words),
        turn=words.say(f"worksheet.turn_{rules.family}"),
        task=task,
        questions=questions,
    )


def _solution(subject: Subject, result: Result, words: Language) -> Solution:
    line = words.worded(line_named(subject.line)) if subject.line else ""
    credit = full_credit(subject.entry, words) if subject.entry else subject.credit
    origin = line, subject.name or seed_title(result, words), credit, subject.note
    return Solution(" · ".join(filter(None, origin)), " ".join(outcome(result, words)))
