"""What a search is asked to do, checked before any work starts."""

from dataclasses import dataclass, replace

from bataille.amounts import positive_number, whole_number
from bataille.deals.case import Case
from bataille.deals.request import Deal, Request
from bataille.deals.slips import deck_name
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.rules import Rules
from bataille.games.setup import reversible_game_for
from bataille.referee.ruling import Limits, Verdict

DEFAULT_SECONDS = 60
MAX_DEALS = 10**14
MAX_POPULATION = 10**9


@dataclass(frozen=True)
class Budget:
    """The first that is spent stops the search. `seconds` count for each launch, the others in all."""

    seconds: float | None
    deals: int | None
    rounds: int | None

    def spent(self, rounds: int, deals: int, seconds: float) -> float:
        """The share that is used up."""
        reached = (rounds, self.rounds), (deals, self.deals), (seconds, self.seconds)
        return max(used / limit for used, limit in reached if limit)


@dataclass(frozen=True)
class Plan:
    rules: Rules
    limits: Limits
    by: str
    start: Case | None
    """The game to extend. With one, nothing is sampled."""
    population: int | None


def budget_for(seconds: float | None, deals: int | None, rounds: int | None, extending: bool) -> Budget:
    if deals is not None and extending:
        raise BatailleError("--from samples no deals, so --deals cannot stop it: use --time or --rounds")
    if seconds is None and deals is None and rounds is None:
        seconds = DEFAULT_SECONDS
    return Budget(
        None if seconds is None else positive_number("--time", seconds),
        None if deals is None else whole_number("--deals", deals, 1, MAX_DEALS),
        None if rounds is None else whole_number("--rounds", rounds, 1),
    )


def plan_for(request: Request, start: Deal | None, by: str | None, population: int | None) -> Plan:
    if population is not None:
        whole_number("--population", population, 2, MAX_POPULATION)
    case = None if start is None else _start(request.case(start))
    rules = case.rules if case else dealt_rules(request.own_rules)
    if by not in (None, "turns", "cards"):
        raise BatailleError(f"--by takes turns or cards, not {by!r}")
    by = by or rules.measure
    return Plan(rules, case.limits if case else request.own_limits, by, case, population)


def _start(case: Case) -> Case:
    """The game to extend, under rules that state its own cards as the deck."""
    deal, rules = case.deal.led_by_first_seat(), case.rules
    reversible_game_for(rules)
    if deal.over:
        raise BatailleError("--from takes a game to play, and this one is already over")
    cards = len(deal.cards)
    sizes = rules.hands or (
        deal.sizes if cards % 2 and not rules.deals_every_card else rules.even_hands(cards)
    )
    rules = make_rules(
        rules, {"deck": rules.deck.name if rules.deck else deck_name(deal, rules), "hands": sizes}
    )
    start = Case(deal, rules, replace(case.limits, turns=None, minutes=None, pace=1), warnings=case.warnings)
    if (verdict := start.ruling().verdict) is not Verdict.ENDS:
        raise BatailleError(f"--from takes a game that ends, and this one is {verdict}")
    return start
