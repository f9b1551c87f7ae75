"""All that the page about one deal says and shows, before it takes the form of Markdown or HTML."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec

from bataille.cards.card import JOKER, PLAIN, face_of
from bataille.cases.case import Case
from bataille.explore.check.single import ruling_on
from bataille.formats.catalogue import full_credit, origin_of
from bataille.formats.results import Result
from bataille.games.choices import RankSlap
from bataille.games.rules import CorseRules, WarRules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.notation.spelling import is_numeric
from bataille.reports.commentary.game import teller_for
from bataille.reports.pages.statistics import LapStatistics
from bataille.reports.pages.subjects import Subject
from bataille.reports.pages.ways_out import WayOut, ways_out
from bataille.reports.pages.why import Explainer, Why
from bataille.reports.pictures.cards import with_suits
from bataille.reports.pictures.figures import figure, small_png
from bataille.reports.pictures.hands import draw_hands
from bataille.reports.pictures.layouts import draw_position
from bataille.reports.pictures.sheet import Picture, Sheet
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import conditions, outcome, rules_in_words, short_answer, was_dealt
from bataille.reports.text.rules import changes_in_words, slap_defined
from bataille.words.language import Language

_HANDS_INCHES, _GRAPH_INCHES = (4, 3.8), (3.4, 4)
"""The plots are this narrow so that their text can still be read when a telephone shrinks them."""
MOST_GRAPH_TURNS = 10_000
"""A longer game is a bare spiral or ring, and takes seconds to draw."""


@dataclass(frozen=True)
class Page:
    subject: Subject
    result: Result
    name: str
    """The name that its files and its anchor are made from."""
    title: str
    summary: dict[str, str]
    """The page's cells in the index, by column."""
    verdict: str
    why: Why | None
    deal: Picture
    rules: str
    ways_out: list[WayOut]
    credit: str
    source: str | None
    found_with: str | None
    """The command that found a deal of the catalogue."""
    version: str | None
    """The release that ran it. Another may find another deal."""
    hands: list[str]
    command: str
    statistics: LapStatistics | None
    plots: list[Picture]
    too_long_for_graph: bool


def page_for(subject: Subject, words: Language, name: str = "") -> Page:
    """The referee judges the deal again: a page never repeats a stored claim."""
    case, entry, teller = subject.case, subject.entry, teller_for(subject.case, words)
    result, players = case.result(ruling_on(case)), teller.players
    explainer = Explainer(case, result, words)
    why, lap = explainer.why(), explainer.lap
    hands = zip(players, words.cards(result.deal).split("/"), strict=True)
    has_graph = result.turns <= min(MOST_GRAPH_TURNS, case.limits.max_turns) and not result.proof
    return Page(
        subject,
        result,
        name,
        title=subject.name or seed_title(result, words) or name,
        summary=_summary(result, why, words),
        verdict=" ".join(outcome(result, words, players)),
        why=why,
        deal=layout_of(case, words),
        rules=rules_in_full(result, words),
        ways_out=list(ways_out(case, result, words, players)) if why else [],
        credit=full_credit(entry, words) if entry else subject.credit,
        source=(entry.source or origin_of(entry).source) if entry else None,
        found_with=entry.command if entry else None,
        version=entry.version if entry else None,
        hands=[words.say("play.hand", who=who, cards=hand.strip()) for who, hand in hands],
        command=check_command(result),
        statistics=LapStatistics(teller, result.cycle, lap) if result.cycle and lap else None,
        plots=list(_plots(case, result, has_graph, words)) if can_plot() else [],
        too_long_for_graph=not has_graph,
    )


def seed_title(result: Result, words: Language) -> str:
    """A title for a deal that a seed dealt, or "" for any other."""
    return words.say("page.seeded", seed=str(result.seed)) if was_dealt(result) else ""


def rules_in_full(result: Result, words: Language) -> str:
    """The rules for a reader who has no manual at hand, so with each pattern defined."""
    rules, told = result.rules, [rules_in_words(result.rules, words.code)]
    slaps = rules.slaps if isinstance(rules, CorseRules) else ()
    if defined := [slap_defined(slap, words) for slap in slaps if not isinstance(slap, RankSlap)]:
        told.append(words.say("rules.patterns", patterns=words.listed(defined)))
    return " ".join([*told, *conditions(result, words)])


def layout_of(case: Case, words: Language) -> Picture:
    """The hands as they are dealt, with a caption that says how to lay them out at home."""
    suited = with_suits(case)
    draw_position(sheet := Sheet(suited, words), suited.deal, case.rules.has_leader)
    faces = [face_of(card) for card in case.deal.cards]
    ranks = tuple({*faces} - {PLAIN, JOKER})
    if not is_numeric(ranks):
        cards = "pick_cards"
    else:
        # A pack has 13 ranks, and they can stand for others only if nothing but their order matters.
        rules = case.rules
        only_order = isinstance(rules, WarRules) and not rules.upset and GENERAL_KERNEL.applies(rules)
        cards = "numbered_cards" if only_order and len(ranks) <= 13 else "write_slips"
    caption = [words.say(f"page.{cards}"), words.say("page.lay_out")]
    if case.rules.plain_alike and PLAIN in faces:
        caption.append(words.say("page.blank_cards"))
    return sheet.picture("deal", caption)


def can_plot() -> bool:
    return all(map(find_spec, ("matplotlib", "networkx")))


def _summary(result: Result, why: Why | None, words: Language) -> dict[str, str]:
    cycle, rules = result.cycle, " ".join(changes_in_words(result.rules, words))
    if not why:
        return {"rules": rules, "verdict": short_answer(result, words.code)}
    return {
        "reason": words.say(f"reason.kind_{why.kind}"),
        "rules": rules,
        "lead_in": words.number(cycle.lead_in.turns) if cycle else "?",
        "period": words.number(cycle.period.turns) if cycle else "?",
    }


def _plots(case: Case, result: Result, has_graph: bool, words: Language) -> Iterator[Picture]:
    from bataille.graphs.one_game import game_graph
    from bataille.reports.pictures.graph import draw_graph

    with figure(*_HANDS_INCHES) as drawn:
        draw_hands(drawn, case, result, words, titled=False)
        hands = small_png(drawn)
    yield Picture("hands.png", words.say("page.picture_hands"), hands)
    if has_graph:
        with figure(*_GRAPH_INCHES) as drawn:
            draw_graph(drawn, game_graph(case), words.code)
            graph = small_png(drawn)
        yield Picture("graph.png", words.say("page.picture_graph"), graph)
