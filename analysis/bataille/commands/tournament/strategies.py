"""What the rules leave to a player: how to pick up in War, or when to slap in Corse."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bataille.errors import BatailleError
from bataille.formats.options import chosen_rules, dealt_rules, make_rules
from bataille.games.choices import Pickup
from bataille.games.options import items
from bataille.games.players import BUILT_IN, Strategy, name_of
from bataille.games.rules import OPTIONS, Rules
from bataille.referee.ruling import Limits
from bataille.words.language import message

MOST_STRATEGIES = 12
COMPILED_DEALS, PYTHON_DEALS = 100_000, 1_000
FEWEST_UNPROVED_TURNS = 10_000

Entrant = str | Strategy
"""A value of a rule option, or a function that chooses pickups."""
Strategies = str | Sequence[Entrant] | Mapping[str, Entrant]


class Freedom(NamedTuple):
    """The choice that a family of games leaves to its players, with a tournament's defaults for it."""

    option: str
    """The rule option whose values are the strategies."""
    usual: tuple[str, ...]
    deals: int
    """The default number of deals for each pair of strategies."""


FREEDOMS = {
    "war": Freedom(
        "pickup",
        ("table", "by-player", "winner-first", "loser-first", "natural", "sorted", "random"),
        1_000_000,
    ),
    "corse": Freedom("habit", ("sight", "court", "pile:2", "pile:4", "pile:6", "pile:8"), 100_000),
}


def tournament_rules(rules: str | Rules | None, options: Mapping[str, object]) -> Rules:
    """The rules that all pairs play under. Refuses rules that leave the players no choice."""
    for freedom in FREEDOMS.values():
        if options.get(freedom.option) is not None:
            raise BatailleError(message("tournament.contested", name=freedom.option))
    base = make_rules(rules, {})
    needs = OPTIONS[FREEDOMS[base.family].option].needs
    made = dealt_rules(chosen_rules(make_rules(base, dict([needs] if needs else [])), options))
    if needs and not made.random:
        raise BatailleError(message("tournament.no_choice"))
    if made.seats != 2:
        raise BatailleError(message("tournament.two_players", players=made.seats))
    return made


def pairing(rules: Rules, first: str, second: str) -> Rules:
    return make_rules(rules, {FREEDOMS[rules.family].option: [first, second]})


def read_strategies(rules: Rules, given: Strategies | None) -> dict[str, Entrant]:
    if isinstance(given, Mapping):
        named = [(str(name), _entrant(rules, each)) for name, each in given.items()]
    else:
        if given is None:
            given = FREEDOMS[rules.family].usual
        elif isinstance(given, str) or not isinstance(given, Iterable):
            given = items("--strategies", given)
        entrants = [_entrant(rules, each) for each in given]
        named = [(each if isinstance(each, str) else name_of(each), each) for each in entrants]
    if not 2 <= len(dict(named)) == len(named) <= MOST_STRATEGIES:
        raise BatailleError(message("tournament.names", most=MOST_STRATEGIES))
    return dict(named)


def usual_deals(rules: Rules, entrants: Iterable[Entrant]) -> int:
    choosers = [each for each in entrants if callable(each)]
    if not choosers:
        return FREEDOMS[rules.family].deals
    return COMPILED_DEALS if all(each in BUILT_IN.values() for each in choosers) else PYTHON_DEALS


def usual_limits(rules: Rules, entrants: Iterable[Entrant], limits: Limits) -> Limits:
    """Lower `max_turns` if some strategy's endless games may escape proof, and so run to that limit.

    That happens with a strategy function, and with a pickup that shuffles only after wars, which may cease.
    Hardly any game that ends reaches the lower limit.
    """
    if not any(callable(each) or each.endswith(f"+{Pickup.RANDOM}") for each in entrants):
        return limits
    enough = max(10 * len(rules.dealing.cards) ** 2, FEWEST_UNPROVED_TURNS, limits.turns or 0)
    return replace(limits, max_turns=min(enough, limits.max_turns))


def _entrant(rules: Rules, given: object) -> Entrant:
    name = "".join(str(given).lower().split())
    if callable(given) or name in BUILT_IN:
        strategy = given if callable(given) else BUILT_IN[name]
        if "pickup" not in rules.options():
            raise BatailleError(message("tournament.only_war", name=name_of(strategy), preset=rules.name))
        return strategy
    try:
        pairing(rules, name, name)
    except BatailleError as error:
        key = "tournament.bad_pickup" if "pickup" in rules.options() else "tournament.bad_strategy"
        raise BatailleError(message(key, cause=error.message, players=", ".join(BUILT_IN))) from None
    return name
