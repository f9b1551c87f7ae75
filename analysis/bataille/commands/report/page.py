"""All that the page about one deal says and shows, before it takes the form of Markdown or HTML."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import NamedTuple

from bataille.cards.card import JOKER, rank_name
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.commands.report.statistics import LapStatistics
from bataille.commands.report.subjects import Subject
from bataille.errors import BatailleError
from bataille.formats.catalogue import full_credit, origin_of, title_of
from bataille.formats.results import Result
from bataille.playing.deals import ruling_on
from bataille.referee.ruling import Limits, Verdict
from bataille.telling.command_lines import check_command
from bataille.telling.commentary.game import teller_for
from bataille.telling.pages.why import Explainer, Why
from bataille.telling.pictures.cards import Picture
from bataille.telling.pictures.figures import figure, small_png
from bataille.telling.pictures.hands import draw_hands
from bataille.telling.pictures.layouts import layout_of
from bataille.telling.result import (
    outcome,
    rules_in_full,
    seed_title,
    short_answer,
)
from bataille.telling.rules import plain_changes, plain_sentences
from bataille.words.language import Language, Player

_TRIAL = Limits(max_turns=5_000, period=False)
"""The limits for trying a change of rules (a `WayOut`). One that takes longer to end the game is no help."""
_SEED = 1
"""The seed for trying changes of rules that involve chance."""
_HANDS_INCHES, _GRAPH_INCHES = (4, 3.8), (3.4, 4)
"""Narrow, so that the text is still legible when a phone shrinks the plots."""
MOST_GRAPH_TURNS = 10_000
"""A longer game gets no graph: it would be a featureless spiral or ring, and take seconds to draw."""


class WayOut(NamedTuple):
    """A change of rules that ends an endless game."""

    text: str
    flags: str = ""


@dataclass(frozen=True)
class Page:
    subject: Subject
    result: Result
    name: str
    """The page's file names and its HTML anchor are made from this."""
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
    """The release that ran `found_with`. Another release may find another deal."""
    hands: list[str]
    command: str
    statistics: LapStatistics | None
    plots: list[Picture]
    too_long_for_graph: bool


def page_for(subject: Subject, words: Language, name: str = "") -> Page:
    """Gather a page's content. The deal is played again, so that no stored claim is taken on trust."""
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
        title=title_of(entry, result, words) if entry else subject.name or seed_title(result, words) or name,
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


def can_plot() -> bool:
    return all(map(find_spec, ("matplotlib", "networkx")))


def _summary(result: Result, why: Why | None, words: Language) -> dict[str, str]:
    cycle, slapper = result.cycle, not (why and why.kind == "no_pattern")
    rules = " ".join(plain_changes(result.rules, words, slapper=slapper))
    if not why:
        return {"rules": rules, "verdict": short_answer(result, words.code)}
    return {
        "reason": words.say(f"reason.kind_{why.kind}"),
        "rules": rules,
        "lead_in": words.number(cycle.lead_in.turns) if cycle else "?",
        "period": words.number(cycle.period.turns) if cycle else "?",
    }


def _plots(case: Case, result: Result, has_graph: bool, words: Language) -> Iterator[Picture]:
    from bataille.graphs.states import game_graph
    from bataille.telling.pictures.graph import draw_graph

    with figure(*_HANDS_INCHES) as drawn:
        draw_hands(drawn, case, result, words, titled=False)
        hands = small_png(drawn)
    yield Picture("hands.png", words.say("page.picture_hands"), hands)
    if has_graph:
        with figure(*_GRAPH_INCHES) as drawn:
            draw_graph(drawn, game_graph(case), words.code)
            graph = small_png(drawn)
        yield Picture("graph.png", words.say("page.picture_graph"), graph)


def ways_out(case: Case, result: Result, words: Language, players: Sequence[Player]) -> Iterator[WayOut]:
    """For each rule, the value that ends this endless game soonest. Then another leader, and a limit."""
    usual = set(plain_sentences(case.rules, words))
    for kind in _corse_changes(case) if case.rules.has_leader else _war_changes(case):
        endings = [(ended, options) for options in kind if (ended := _ending_with(options, result))]
        if endings:
            ended, options = min(endings, key=lambda ending: ending[0].turns)
            new = [rule for rule in plain_sentences(ended.rules, words) if rule not in usual]
            if "slapper" in options:
                new = [words.say("reason.real_reflexes")]
            flags = {**options, "seed": _SEED} if ended.rules.random else options
            yield WayOut(
                " ".join([*new[:1], _told(ended, words, players)]),
                " ".join(f"--{name} {value}" for name, value in flags.items()),
            )
    if case.rules.has_leader:
        seat = next(seat for seat in case.deal.holders if seat != case.deal.leader)
        if ended := _ending(case._replace(deal=case.deal._replace(leader=seat))):
            yield WayOut(
                f"{words.say('reason.other_leader', who=players[seat])} {_told(ended, words, players)}"
            )
    if not case.limits.agreed:
        yield WayOut(words.say("reason.limit"), "--minutes 15")


def _told(ended: Result, words: Language, players: Sequence[Player]) -> str:
    told = " ".join(outcome(ended, words, players))
    return words.say("reason.by_chance" if ended.rules.random else "reason.then", outcome=told)


def _ending_with(options: Mapping[str, object], result: Result) -> Result | None:
    """The game's result with these options. None if it does not end soon, or the options are refused."""
    with suppress(BatailleError):
        return _ending(Request(None, options, seed=_SEED).case(result))
    return None


def _ending(case: Case) -> Result | None:
    trial = case._replace(limits=_TRIAL)
    result = trial.result(ruling_on(trial))
    return result if result.verdict is Verdict.ENDS else None


def _war_changes(case: Case) -> Iterator[list[Mapping[str, object]]]:
    ranks = sorted(set(case.deal.cards) - {JOKER}, key=case.rules.strengths.__getitem__)
    yield [{"pickup": order} for order in ("winner-first", "loser-first", "sorted", "table")]
    yield [{"down": cards} for cards in (1, 3)]
    yield [{"ties": "war"}]
    yield [{"upset": f"{rank_name(ranks[0])}:{rank_name(ranks[-1])}"}] if ranks else []
    yield [{"pickup": "reshuffle"}]


def _corse_changes(case: Case) -> Iterator[list[Mapping[str, object]]]:
    demands = {rank: owed for rank, owed in case.rules.demand_of.items() if rank in case.deal.cards}
    if demands:
        demands[[*demands][-1]] += 1
        yield [{"demands": ",".join(f"{rank_name(rank)}={owed}" for rank, owed in demands.items())}]
    if case.rules.can_slap:
        yield [{"slapper": "reflex"}]
