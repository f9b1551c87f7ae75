"""The claims of a file, each with the deal that it is about."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations, islice, pairwise, product
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.cases.claims import Claim, claim_beside
from bataille.cases.files import Source
from bataille.cases.lines import BadLine, FileDeal
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.formats.options import applies, as_typed, make_rules, typed_value
from bataille.games.choices import FRENCH_SLAPS, Order, Pickup, Ties
from bataille.games.rules import OPTIONS, CorseRules, Rules, WarRules
from bataille.notation.layout import Top
from bataille.words.language import message

MOST_DEALS = 25_000
LONGEST_CLAIM = 1_000_000
HORIZON = 20_000
"""Where no length is claimed, a game is followed past this turn only if other claims leave its rules in."""

Readings = Mapping[Top, State]
"""A written position, as it is read from each end."""


@dataclass(frozen=True, eq=False)
class Question:
    """Does this claim hold of this deal?"""

    place: int
    """The number of the deal in its file or, in a trace, that of the turn."""
    line: int
    deal: Readings
    claim: Claim
    seed: int | None = None
    """The file's own, without which a game of chance cannot be played again."""
    following: Readings | None = None
    """In a trace, the claim is only that this position comes one turn after `deal`."""

    @property
    def last_turn(self) -> int:
        """Every turn lays a card or more, so a claim of cards bounds the turns too."""
        return min(self.claim.lengths, default=HORIZON)


def read_deals(source: Source, request: Request) -> list[tuple[FileDeal, Readings]]:
    """Read a file's deals from both ends. `request` must leave `top` unset."""
    if request.dealt:
        # A deck is turned over before it is dealt, so its lines are read a second time.
        source, again = source.twice()
    deals = _all_good(source, request)
    if request.dealt:
        turned = [deal.case.deal for deal in _all_good(again, replace(request, top=Top.LAST))]
    else:
        states = (deal.case.deal for deal in deals)
        turned = [state._replace(hands=tuple(hand[::-1] for hand in state.hands)) for state in states]
    return [
        (deal, {Top.FIRST: deal.case.deal, Top.LAST: other})
        for deal, other in zip(deals, turned, strict=True)
    ]


def claims_of(deals: Sequence[tuple[FileDeal, Readings]]) -> Iterator[Question]:
    for place, (deal, readings) in enumerate(deals, 1):
        try:
            claim = claim_beside(deal)
        except BatailleError as error:
            raise _at_line(deal.line, error.message) from None
        if claim is None:
            continue
        if max(claim.turns or 0, claim.cards or 0) > LONGEST_CLAIM:
            raise _at_line(deal.line, message("diagnose.too_long", most=LONGEST_CLAIM))
        seed = None if deal.fields.get("seed") in (None, "") else deal.case.seed
        yield Question(place, deal.line, readings, claim, seed)


def steps_of(deals: Sequence[tuple[FileDeal, Readings]]) -> Iterator[Question]:
    """Each position of a trace claims to follow from the one before."""
    positions = [readings for _, readings in deals]
    states = [deal.case.deal for deal, _ in deals]
    if deals[0][0].case.rules.has_leader and all(state.leader == state.holders[0] for state in states[1:]):
        positions = [
            {top: state._replace(leader=leader) for top, state in readings.items()}
            for readings, leader in zip(positions, _leaders(states), strict=True)
        ]
    for turn, (before, after) in enumerate(pairwise(positions), 1):
        yield Question(turn, deals[turn][0].line, before, Claim(), following=after)


def starting_rules(deals: Sequence[FileDeal]) -> Rules:
    """The rules that the deals share. They may differ only in their cards and their number of players."""
    rules = deals[0].case.rules
    unset: dict[str, Any] = {name: getattr(rules.preset, name) for name in Rules.options()}
    for deal in deals:
        if (own := deal.case.rules) == rules:
            continue
        if replace(own, **unset) != replace(rules, **unset):
            raise _at_line(deal.line, message("diagnose.other_rules", first=str(deals[0].line)))
        differing = [name for name in unset if getattr(own, name) != getattr(rules, name)]
        rules = replace(rules, **{name: unset[name] for name in differing})
    return rules


def _leaders(states: Sequence[State]) -> Iterator[int]:
    """Few programs mark who leads. It is whoever took the last pile, and so has more cards than before."""
    yield (leader := states[0].leader)
    for before, after in pairwise(states):
        grown = (seat for seat, size in enumerate(before.sizes) if after.sizes[seat : seat + 1] > (size,))
        leader = next(grown, leader)
        yield leader if leader in after.holders else after.leader


def _all_good(source: Source, request: Request) -> list[FileDeal]:
    deals = []
    for item in islice(source.deals(request), MOST_DEALS + 1):
        if isinstance(item, BadLine):
            raise BatailleError(str(item))
        deals.append(item)
    if len(deals) > MOST_DEALS:
        raise BatailleError(message("diagnose.too_many", most=MOST_DEALS))
    return deals


def _at_line(line: int, cause: str) -> BatailleError:
    return BatailleError(str(BadLine(line, cause)))


MOST_DOWN = 3


class Counting(StrEnum):
    """How a program counts the length of a game."""

    TURNS = "turns"
    ROUNDS = "rounds"
    """In War, each war counts as one more turn."""
    ASKED = "asked"
    """In the Corse family, whoever wins by a complete payment leads once more: a card and a turn."""


class Suspect(NamedTuple):
    rules: Rules
    settings: Mapping[str, str]
    """Its value, as typed, for each option that is tried, for `top` and for `counting`."""

    @property
    def top(self) -> Top:
        return Top(self.settings["top"])

    @property
    def counting(self) -> Counting:
        return Counting(self.settings["counting"])


def values_to_try(
    start: Rules, typed: Collection[str], top: Top | None, questions: Sequence[Question]
) -> dict[str, list[str]]:
    """For each setting, its value at the start, and then the others that could matter to these claims."""
    tried = {}
    for name, values in _options(start, questions).items():
        if name not in typed:
            tried[name] = list(dict.fromkeys([OPTIONS[name].kind.spelled(getattr(start, name)), *values]))
    tried["top"] = list(map(str, [top] if top else Top))
    tried["counting"] = [str(Counting.TURNS)]
    if start.has_leader:
        if start.demand_of and any(each.claim.turns or each.claim.cards for each in questions):
            tried["counting"].append(str(Counting.ASKED))
    elif any(each.claim.turns for each in questions):
        tried["counting"].append(str(Counting.ROUNDS))
    return tried


def suspects(start: Rules, typed: Collection[str], tried: Mapping[str, list[str]]) -> Iterator[Suspect]:
    """Those with the fewest changes come first, and equals go in the order of `tried`."""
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


def _options(start: Rules, questions: Sequence[Question]) -> dict[str, Sequence[str]]:
    deals = [question.deal[Top.FIRST] for question in questions]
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
        # The manual lists `sorted` after the pickups that go by who laid each card.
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
    """Each set of the French patterns, alone and beside any others of the start, such as `rank:J`."""
    others = tuple(slap for slap in start.slaps if slap not in FRENCH_SLAPS)
    for count in range(len(FRENCH_SLAPS) + 1):
        for patterns in combinations(FRENCH_SLAPS, count):
            yield from (as_typed(patterns + others), as_typed(patterns))
