"""The two sides of a diagnosis: the games that are claimed, and the rules that are suspected."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, product
from typing import NamedTuple

from bataille.cards.state import State
from bataille.cases.claims import Claim
from bataille.errors import BatailleError
from bataille.formats.options import applies, as_typed, make_rules, typed_value
from bataille.games.choices import FRENCH_SLAPS, Order, Pickup, Ties
from bataille.games.rules import OPTIONS, CorseRules, Rules, WarRules
from bataille.notation.layout import Top

MOST_DOWN = 5
HORIZON = 20_000
"""Turns to play when no length is claimed. A longer game is finished only after the suspect's short ones."""

Readings = Mapping[Top, State]
"""The two readings of a written position: with the top card first, and with it last."""


@dataclass(frozen=True, eq=False)
class ClaimedGame:
    """A deal of the file, and what is said of it."""

    place: int
    """The number of the deal in its file or, in a trace, that of the turn."""
    line: int
    deal: Readings
    claim: Claim
    seed: int | None = None
    """The seed that the file gives, if any. A game with chance cannot be replayed without it."""
    following: Readings | None = None
    """In a trace, the claim is only that this position comes one turn after `deal`."""

    @property
    def last_turn(self) -> int:
        """The most turns that the claim allows. N cards take at most N turns, as each turn lays a card."""
        return min(self.claim.lengths, default=HORIZON)


class Counting(StrEnum):
    """How a program counts the length of a game."""

    TURNS = "turns"
    ROUNDS = "rounds"
    """In War, each war counts as one more turn."""
    ASKED = "asked"
    """In the Corse family, if the last pile is won by a paid demand, add one more turn and one more card."""


class Suspect(NamedTuple):
    """Rules and conventions that the other program may have played by."""

    rules: Rules
    settings: Mapping[str, str]
    """The suspect's value, as text, for each rule option being tried and for `top` and `counting`."""

    @property
    def top(self) -> Top:
        return Top(self.settings["top"])

    @property
    def counting(self) -> Counting:
        return Counting(self.settings["counting"])


def values_to_try(
    start: Rules, typed: Collection[str], top: Top | None, games: Sequence[ClaimedGame]
) -> dict[str, list[str]]:
    """For each setting, its value at the start, and then the others that could matter to these claims."""
    tried = {}
    for name, values in _options(start, games).items():
        if name not in typed:
            tried[name] = list(dict.fromkeys([OPTIONS[name].kind.spelled(getattr(start, name)), *values]))
    tried["top"] = list(map(str, [top] if top else Top))
    tried["counting"] = [str(Counting.TURNS)]
    if start.has_leader:
        if start.demand_of and any(each.claim.turns or each.claim.cards for each in games):
            tried["counting"].append(str(Counting.ASKED))
    elif any(each.claim.turns for each in games):
        tried["counting"].append(str(Counting.ROUNDS))
    return tried


def all_suspects(start: Rules, typed: Collection[str], tried: Mapping[str, list[str]]) -> Iterator[Suspect]:
    """Every valid combination of the `tried` values, fewest changes from `start` first."""
    unchanged = {name: values[0] for name, values in tried.items()}
    fixed = [name for name in typed if _matters(name, start)]
    for count in range(len(tried) + 1):
        for names in combinations(tried, count):
            for values in product(*(tried[name][1:] for name in names)):
                changes = dict(zip(names, values, strict=True))
                options = {name: typed_value(name, changes[name]) for name in names if name in OPTIONS}
                try:
                    rules = make_rules(start, options)
                except BatailleError:
                    # These options do not go together, such as `down` and `--ties discard`.
                    continue
                suspect = Suspect(rules, unchanged | changes)
                has_wars = isinstance(rules, WarRules) and rules.ties is Ties.WAR
                if suspect.counting is Counting.ROUNDS and not has_wars:
                    continue
                if all(_matters(name, rules) for name in (*fixed, *options)):
                    yield suspect


def _matters(name: str, rules: Rules) -> bool:
    return name in Rules.options() or (name in rules.settings_in_play and applies(name, rules))


def _options(start: Rules, games: Sequence[ClaimedGame]) -> dict[str, Sequence[str]]:
    deals = [game.deal[Top.FIRST] for game in games]
    if isinstance(start, CorseRules):
        # A debt can pass only to a third player.
        can_pass = start.demand_of and any(len(deal.hands) > 2 for deal in deals)
        tried: dict[str, Sequence[str]] = {"debt": _choices("debt", start)} if can_pass else {}
        if start.can_slap:
            tried |= {"slapper": _choices("slapper", start), "slaps": list(_sets_of_slaps(start))}
        return tried
    assert isinstance(start, WarRules)
    tried = {
        "down": [str(cards) for cards in range(MOST_DOWN + 1)],
        # Try `sorted` last, in the manual's order, so that it comes last among equally good fits.
        "pickup": sorted(_choices("pickup", start), key=lambda pickup: pickup == Pickup.SORTED),
        "short": _choices("short", start),
        "order": _distinct_orders(start, {card for deal in deals for card in deal.cards}),
        "ties": _choices("ties", start),
    }
    can_tie = any(len(set(deal.cards)) < len(deal.cards) for deal in deals)
    return tried if can_tie else {name: tried[name] for name in ("pickup", "order")}


def _choices(name: str, start: Rules) -> list[str]:
    """An option's named values, except those that bring in chance."""
    usual = type(start)(name=start.name)
    return [each for each in OPTIONS[name].kind.choices if not make_rules(usual, {name: each}).random]


def _distinct_orders(start: WarRules, ranks: set[int]) -> list[str]:
    """Leave out an order that ranks these cards as an earlier one does, such as `one-high` with no 1."""
    by_ranking: dict[tuple[int, ...], str] = {}
    for order in start.order, *Order:
        by_ranking.setdefault(tuple(sorted(ranks, key=order.worth)), str(order))
    return list(by_ranking.values())


def _sets_of_slaps(start: CorseRules) -> Iterator[str]:
    """Each subset of `FRENCH_SLAPS`, with and without the other slaps of `start`, such as `rank:J`."""
    others = tuple(slap for slap in start.slaps if slap not in FRENCH_SLAPS)
    for count in range(len(FRENCH_SLAPS) + 1):
        for patterns in combinations(FRENCH_SLAPS, count):
            yield from (as_typed(patterns + others), as_typed(patterns))
