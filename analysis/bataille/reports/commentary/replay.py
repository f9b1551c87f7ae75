"""A game played again for those who tell it: numbered turns, and cards as they are printed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bataille.cards.card import PLAIN, face_of, suit_of
from bataille.cards.state import State
from bataille.deals.case import Case
from bataille.formats.results import Result
from bataille.games.game import Contest, turns_from
from bataille.games.setup import game_for
from bataille.notation.spelling import is_numeric, write_card
from bataille.referee.ruling import Count

FACELESS = "-"


class PlayedTurn(NamedTuple):
    """One turn. Seats count from 0 here."""

    number: int
    before: State
    contest: Contest
    after: State | None
    sizes: tuple[int, ...]
    """The hands once it is over. A draw leaves the rest on the table."""


def replay(case: Case, turns: int) -> Iterator[PlayedTurn]:
    """The first turns of a game, one at a time."""
    before = case.deal
    played = turns_from(game_for(case.rules, case.seed), case.deal)
    for number, (contest, after) in zip(range(1, turns + 1), played, strict=False):
        yield PlayedTurn(number, before, contest, after, (after or State(contest.hands)).sizes)
        before = after or before


def turns_told(result: Result) -> int:
    """A game is told up to the agreed limit, its end or its first repeat, whichever comes first."""
    return min(result.turns, result.count.turns) if result.count else result.turns


def seat_ahead(sizes: Sequence[int]) -> int | None:
    """The seat, from 0, that would win the count."""
    winner = Count(0, tuple(sizes)).winner
    return None if winner is None else winner - 1


def card_namer(case: Case) -> Callable[[int], str]:
    """Names the cards of a deal. A plain card keeps its face and suit if the deal gave them."""
    numeric = not case.rules.plain_alike and is_numeric(case.deal.cards)

    def name(card: int) -> str:
        if case.rules.plain_alike and face_of(card) == PLAIN:
            return FACELESS
        return write_card(face_of(card), numeric) + suit_of(card)

    return name
