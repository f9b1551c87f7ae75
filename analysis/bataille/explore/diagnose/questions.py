"""The claims of a file, each with the deal that it is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any

from bataille.cards.state import State
from bataille.cases.claims import Claim, claim_beside
from bataille.cases.files import Source
from bataille.cases.lines import BadLine, FileDeal
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.games.rules import Rules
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
