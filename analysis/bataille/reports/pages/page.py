"""All that the page about one deal says and shows, before it takes the form of Markdown or HTML."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from matplotlib.figure import Figure

from bataille.cards.card import PLAIN, face_of
from bataille.deals.case import Case
from bataille.explore.check.single import ruling_on
from bataille.formats.results import Result
from bataille.formats.written_rules import changed_options, write_rules
from bataille.graphs.one_game import game_graph
from bataille.notation.spelling import is_numeric
from bataille.reports.commentary.game import teller_for
from bataille.reports.commentary.teller import Teller
from bataille.reports.pages.statistics import LapStatistics
from bataille.reports.pages.subjects import Subject
from bataille.reports.pages.ways_out import WayOut, ways_out
from bataille.reports.pages.why import Explainer, Picture, Why, position_after
from bataille.reports.pictures.cards import with_suits
from bataille.reports.pictures.figures import figure, small_png
from bataille.reports.pictures.graph import GRAPH_INCHES, draw_graph
from bataille.reports.pictures.hands import HANDS_INCHES, draw_hands
from bataille.reports.pictures.layouts import draw_position
from bataille.reports.pictures.sheet import Sheet
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import conditions, outcome, rules_in_words, short_answer
from bataille.theory.cycles import lap_of
from bataille.words.language import Language

MOST_GRAPH_TURNS = 10_000
"""A longer game is a bare spiral or ring, and takes seconds to draw."""


@dataclass(frozen=True)
class Page:
    """In the order in which it is read."""

    subject: Subject
    result: Result
    summary: dict[str, str]
    """Its cells in the index, by column."""
    verdict: str
    why: Why | None
    deal: Picture
    rules: str
    ways_out: list[WayOut]
    hands: list[str]
    command: str
    statistics: LapStatistics | None
    plots: list[Picture]
    has_graph: bool


def page_for(subject: Subject, words: Language) -> Page:
    """The referee judges the deal again: a page never repeats a stored claim."""
    case, teller = subject.case, teller_for(subject.case, words)
    result, suited = case.result(ruling_on(case)), with_suits(case)
    cycle, (lap_length, mesh), players = result.cycle, result.reason, teller.players
    lap = None
    if cycle and lap_length:
        lap = lap_of(position_after(suited, cycle.lead_in.turns)[0], case.rules, lap_length)
    why = Explainer(suited, teller, mesh, cycle, lap).why() if lap or mesh else None
    hands = zip(players, words.cards(result.deal).split("/"), strict=True)
    has_graph = result.turns <= min(MOST_GRAPH_TURNS, case.limits.max_turns) and not result.proof
    return Page(
        subject,
        result,
        summary=_summary(case, result, why, words),
        verdict=" ".join(outcome(result, words, players)),
        why=why,
        deal=_deal(suited, teller),
        rules=" ".join([rules_in_words(case.rules, words.code), *conditions(result, words)]),
        ways_out=list(ways_out(case, result, words, players)) if why else [],
        hands=[words.say("play.hand", who=who, cards=hand.strip()) for who, hand in hands],
        command=check_command(result),
        statistics=LapStatistics(teller, cycle, lap) if cycle and lap else None,
        plots=list(_plots(case, result, has_graph, words)),
        has_graph=has_graph,
    )


def _summary(case: Case, result: Result, why: Why | None, words: Language) -> dict[str, str]:
    rules, cycle = case.rules, result.cycle
    game = words.say("page.game", preset=rules.name, players=rules.seats, cards=len(case.deal.cards))
    settings = {
        name: value
        for name, value in changed_options(rules).items()
        if name not in ("players", "deck", "hands")
    }
    # A verdict on slaps holds only for its slapper model, so even the usual one is named.
    settings |= {"slapper": write_rules(rules)["slapper"]} if rules.can_slap else {}
    described = ", ".join([game, *(f"{name} {value}" for name, value in settings.items())])
    if not why:
        return {"rules": described, "verdict": short_answer(result, words.code)}
    return {
        "reason": words.say(f"reason.kind_{why.kind}"),
        "rules": described,
        "lead_in": words.number(cycle.lead_in.turns) if cycle else "?",
        "period": words.number(cycle.period.turns) if cycle else "?",
    }


def _deal(case: Case, teller: Teller) -> Picture:
    words, sheet = teller.words, Sheet(case, teller.words)
    draw_position(sheet, case.deal, case.rules.has_leader)
    has_blanks = case.rules.plain_alike and PLAIN in map(face_of, case.deal.cards)
    caption = [words.say("page.lay_out"), *[words.say("page.blank_cards")] * has_blanks]
    caption += [words.say("page.numbered_cards")] * (
        not case.rules.has_leader and is_numeric(case.deal.cards)
    )
    return Picture("deal.svg", " ".join(caption), sheet.svg())


def _plots(case: Case, result: Result, has_graph: bool, words: Language) -> Iterator[Picture]:
    def plot(name: str, size: tuple[float, float], draw: Callable[[Figure], None]) -> Picture:
        with figure(*size) as drawn:
            draw(drawn)
            return Picture(f"{name}.png", words.say(f"page.picture_{name}"), small_png(drawn))

    yield plot("hands", HANDS_INCHES, lambda drawn: draw_hands(drawn, case, result, words))
    if has_graph:
        yield plot("graph", GRAPH_INCHES, lambda drawn: draw_graph(drawn, game_graph(case), words.code))
