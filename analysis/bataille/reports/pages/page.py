"""All that the page about one deal says and shows, before it takes the form of Markdown or HTML."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.figure import Figure

from bataille.deals.case import Case
from bataille.formats.results import Result
from bataille.formats.written_rules import write_rules
from bataille.games.rules import PRESETS
from bataille.graphs.one_game import game_graph
from bataille.reports.pages.explanation import Explanation, Point, Table
from bataille.reports.pages.subjects import Subject
from bataille.reports.pictures import graph as graph_picture
from bataille.reports.pictures import hands as hands_picture
from bataille.reports.pictures.figures import figure, picture_bytes
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import advice, conditions, outcome, rules_in_words, short_answer
from bataille.theory.cycles import Lap, lap_of
from bataille.words.language import Language

ENDLESS_COLUMNS = "rules", "lead_in", "period", "events", "sizes", "order"
OTHER_COLUMNS = "rules", "verdict"
MOST_GRAPH_TURNS = 10_000
"""A longer game is a bare spiral or ring, and takes seconds to draw."""
CLOSE_UP = 120
"""So many turns can be told apart in one picture."""


class Picture(NamedTuple):
    name: str
    caption: str
    png: bytes


@dataclass(frozen=True)
class Page:
    subject: Subject
    result: Result
    summary: list[str]
    """Its cells in the index, under `ENDLESS_COLUMNS` or `OTHER_COLUMNS`."""
    verdict: str
    hands: list[str]
    rules: str
    points: list[Point]
    table: Table | None
    pictures: list[Picture]
    has_graph: bool
    command: str


def page_for(subject: Subject, words: Language) -> Page:
    """The referee judges the deal again: a page never repeats a stored claim."""
    case = subject.case
    result = case.result()
    players = words.players(case.rules.seats)
    lap = lap_of(case, result.cycle) if result.cycle else None
    explained = Explanation(case, result.cycle, lap, words) if result.cycle and lap else None
    hands = zip(players, words.cards(result.deal).split("/"), strict=True)
    has_graph = result.turns <= MOST_GRAPH_TURNS
    return Page(
        subject,
        result,
        summary=list(_summary(case, result, lap, words)),
        verdict=" ".join([*outcome(result, words, players), *advice(result, words)]),
        hands=[words.say("play.hand", who=who, cards=hand.strip()) for who, hand in hands],
        rules=" ".join([rules_in_words(case.rules, words.code), *conditions(result, words)]),
        points=list(explained.points()) if explained else [],
        table=explained.table() if explained else None,
        pictures=list(_pictures(case, result, has_graph, words)),
        has_graph=has_graph,
        command=check_command(result),
    )


def _summary(case: Case, result: Result, lap: Lap | None, words: Language) -> Iterator[str]:
    rules = case.rules
    game = words.say("page.game", preset=rules.name, players=rules.seats, cards=len(case.deal.cards))
    yield ", ".join([game, *_settings(result)])
    if result.cycle and lap:
        yield from map(words.number, (result.cycle.lead_in.turns, result.cycle.period.turns))
        yield words.number(sum(turn.wars > 0 or turn.slapped for turn in lap.turns))
        yield ", ".join(f"{low}–{high}" if high else "0" for low, high in lap.ranges)
        yield words.number(lap.order)
    else:
        yield short_answer(result, words.code)


def _settings(result: Result) -> Iterator[str]:
    written, preset = write_rules(result.rules), write_rules(PRESETS[result.rules.name])
    for option, usual in preset.items():
        value = written[option]
        # A verdict on slaps holds only for its slapper model, so even the usual one is named.
        if (usual is not None and value != usual) or (option == "slapper" and written["slaps"]):
            yield f"{option} {(','.join(value) or 'none') if isinstance(value, list) else value}"


def _pictures(case: Case, result: Result, has_graph: bool, words: Language) -> Iterator[Picture]:
    def picture(name: str, size: tuple[float, float], draw: Callable[[Figure], None]) -> Picture:
        with figure(*size) as drawn:
            draw(drawn)
            return Picture(name, words.say(f"page.picture_{name}"), picture_bytes(drawn, "png"))

    def hands(name: str, span: tuple[int, int]) -> Picture:
        return picture(
            name,
            hands_picture.HANDS_INCHES,
            lambda drawn: hands_picture.draw_hands(drawn, case, result, span, words),
        )

    whole = hands_picture.whole_game(result)
    yield hands("hands", whole)
    if result.cycle and whole[1] > max(3 * CLOSE_UP, result.turns):
        yield hands("close-up", (result.cycle.lead_in.turns, result.cycle.lead_in.turns + CLOSE_UP))
    if has_graph:
        graph = game_graph(case)
        yield picture(
            "graph",
            graph_picture.GRAPH_INCHES,
            lambda drawn: graph_picture.draw_graph(drawn, graph, words.code),
        )
