"""A search's options, checked and gathered into a plan and a budget."""

from dataclasses import dataclass, replace
from typing import Any

from bataille.amounts import positive_number, whole_number
from bataille.cases.case import Case
from bataille.cases.request import Deal, Request
from bataille.cases.slips import deck_name
from bataille.commands.search.finds import LongGame, long_game
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules, write_rules
from bataille.games.rules import Rules
from bataille.games.setup import reversible_game_for
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.notation.spelling import write_deal
from bataille.playing.deals import ruling_on
from bataille.referee.ruling import Limits, Verdict
from bataille.runs.shards import MAX_DEALS
from bataille.words.language import message

DEFAULT_SECONDS = 60
MAX_POPULATION = 10**9


@dataclass(frozen=True)
class Budget:
    """A search stops when any of these is spent. On resuming, only `seconds` starts again from 0."""

    seconds: float | None
    deals: int | None
    rounds: int | None

    def spent(self, rounds: int, deals: int, seconds: float) -> float:
        """The share of the budget used, going by whichever of the three limits is nearest."""
        reached = (rounds, self.rounds), (deals, self.deals), (seconds, self.seconds)
        return max(used / limit for used, limit in reached if limit)


@dataclass(frozen=True)
class Plan:
    rules: Rules
    limits: Limits
    by: str
    start: Case | None
    """The game that `--from` asks to extend. With one, no deals are sampled."""
    given: LongGame | None
    """`start` as the search's first find. None unless it has the hand sizes and leader of a fresh deal."""
    population: int | None

    @property
    def settings(self) -> dict[str, Any]:
        """All that the result depends on, so that a run file can refuse another search."""
        start = self.start and write_deal(self.start.deal, self.rules)
        played = {"rules": write_rules(self.rules), "max_turns": self.limits.max_turns}
        return {"command": "search", **played, "by": self.by, "from": start}


def budget_for(seconds: float | None, deals: int | None, rounds: int | None, extending: bool) -> Budget:
    if deals is not None and extending:
        raise BatailleError(message("search.from_with_deals"))
    if seconds is None and deals is None and rounds is None:
        seconds = DEFAULT_SECONDS
    return Budget(
        None if seconds is None else positive_number("--time", seconds),
        None if deals is None else whole_number("--deals", deals, 1, MAX_DEALS),
        None if rounds is None else whole_number("--rounds", rounds, 1),
    )


def plan_for(request: Request, start: Deal | None, by: str | None, population: int | None) -> Plan:
    if population is not None:
        population = whole_number("--population", population, 2, MAX_POPULATION)
    case, given = (None, None) if start is None else _start(request.case(start))
    rules = case.rules if case else dealt_rules(request.own_rules)
    if by not in (None, "turns", "cards"):
        raise BatailleError(message("search.by", given=repr(by)))
    by = by or rules.measure
    return Plan(rules, case.limits if case else request.own_limits, by, case, given, population)


def _start(case: Case) -> tuple[Case, LongGame | None]:
    """Check the game given to `--from`, and make its own cards the deck of its rules."""
    rules = case.rules
    deal = case.deal.led_by_first_seat() if MIRRORED_SEATS.applies(rules) else case.deal
    reversible_game_for(rules)
    if deal.over:
        raise BatailleError(message("search.from_over"))
    cards = len(deal.cards)
    sizes = rules.hands or (
        deal.sizes if cards % 2 and not rules.deals_every_card else rules.even_hands(cards)
    )
    rules = make_rules(
        rules, {"deck": rules.deck.name if rules.deck else deck_name(deal, rules), "hands": sizes}
    )
    start = Case(deal, rules, replace(case.limits, turns=None, minutes=None, pace=1), warnings=case.warnings)
    ruling = ruling_on(start._replace(limits=replace(start.limits, period=False), with_final=True))
    if ruling.verdict is not Verdict.ENDS:
        raise BatailleError(message(f"search.from_{ruling.verdict}"))
    fresh = deal.sizes == sizes and not deal.leader
    return start, long_game(start.result(ruling), ruling.last or deal) if fresh else None
