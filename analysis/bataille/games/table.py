"""The table on which a user's function plays a turn. `kernels/play/variant_turn.py` has its compiled twin."""

from collections import deque
from operator import index
from typing import NamedTuple

from bataille.cards.state import Hand, State
from bataille.errors import BatailleError
from bataille.games.game import Turn
from bataille.words.language import message

MOST_LAID = 1_000_000
"""In one turn. A turn that lays more is taken never to end."""


class Act(NamedTuple):
    """A card that a seat lays, or the cards that it takes."""

    seat: int
    takes: bool
    cards: Hand


class VariantContest(NamedTuple):
    taker: int | None
    """The seat that gained the most cards, if one did."""
    hands: tuple[Hand, ...]
    cards: int
    acts: tuple[Act, ...] = ()
    """Empty unless the turn was played on a `Table`."""
    wars: int = 0
    slapped: bool = False
    missed: int = 0
    burns: tuple[Hand, ...] = ()


class MisplayError(BatailleError):
    """The table does not allow what the function did."""


class Table:
    """The hands, and the cards laid in this turn. Seats count from 1, and places on the table from 0."""

    __slots__ = "_acts", "_before", "_drawn", "_hands", "_laid", "_leader", "_pile"

    def __init__(self, state: State) -> None:
        self._before, self._hands, self._leader = state.hands, list(map(deque, state.hands)), state.leader
        self._pile: list[int] = []
        self._acts: list[Act] = []
        self._laid, self._drawn = [0] * len(state.hands), False

    @property
    def players(self) -> int:
        return len(self._hands)

    @property
    def leader(self) -> int:
        """It starts as the deal's, changes only when it is set, and is part of the position."""
        return self._leader + 1

    @leader.setter
    def leader(self, seat: int) -> None:
        self._leader = self._seat(seat)

    @property
    def size(self) -> int:
        """How many cards are on the table."""
        return len(self._pile)

    def holds(self, seat: int) -> int:
        """How many cards are in that hand."""
        return len(self._hands[self._seat(seat)])

    def after(self, seat: int) -> int:
        """The next other seat clockwise that holds cards, or 0."""
        start = self._seat(seat)
        others = *range(start + 1, self.players), *range(start)
        return next((other + 1 for other in others if self._hands[other]), 0)

    def lay(self, seat: int) -> int:
        """Put that hand's top card on the table, and return its rank."""
        if not self._hands[own := self._seat(seat)]:
            raise MisplayError(message("library.empty_hand", seat=own + 1))
        self._laid[own] += 1
        if sum(self._laid) > MOST_LAID:
            raise MisplayError(message("library.endless_turn", most=MOST_LAID))
        self._pile.append(card := self._hands[own].popleft())
        self._acts.append(Act(own, False, (card,)))
        return int(card)

    def card(self, i: int) -> int:
        """The rank at that place, from the first card laid. A negative place counts from the last."""
        return int(self._pile[self._place(i)])

    def swap(self, i: int, j: int) -> None:
        i, j = self._place(i), self._place(j)
        self._pile[i], self._pile[j] = self._pile[j], self._pile[i]

    def reverse(self) -> None:
        self._pile.reverse()

    def sort(self) -> None:
        """Put the highest first."""
        self._pile.sort(reverse=True)

    def take(self, seat: int) -> None:
        """Put all the cards on the table under that hand, in order."""
        self._put_under(self._seat(seat), tuple(self._pile))
        self._pile.clear()

    def give(self, i: int, seat: int) -> None:
        """Put one card under that hand. The others close up."""
        self._put_under(self._seat(seat), (self._pile.pop(self._place(i)),))

    def draw(self) -> None:
        """The game is drawn once this turn is over."""
        self._drawn = True

    def _put_under(self, seat: int, cards: Hand) -> None:
        if cards:
            self._hands[seat].extend(cards)
            self._acts.append(Act(seat, True, cards))

    def _seat(self, seat: int) -> int:
        if not 1 <= (seat := index(seat)) <= len(self._hands):
            raise MisplayError(message("library.no_seat", seat=seat, players=self.players))
        return seat - 1

    def _place(self, place: int) -> int:
        if not -len(self._pile) <= (place := index(place)) < len(self._pile):
            raise MisplayError(message("library.no_place", place=place, cards=self.size))
        return place


def turn_on(table: Table) -> Turn:
    """The turn that has been played on this table."""
    hands, cards, acts = tuple(map(tuple, table._hands)), sum(table._laid), tuple(table._acts)
    if not cards:
        raise MisplayError(message("library.idle_turn"))
    if table._drawn or not any(hands):
        return Turn(VariantContest(None, hands, cards, acts), None)
    unplayed = tuple([hand[laid:] for hand, laid in zip(table._before, table._laid, strict=True)])
    won = [len(hand) - len(rest) for hand, rest in zip(hands, unplayed, strict=True)]
    taker = won.index(max(won)) if won.count(max(won)) == 1 else None
    return Turn(VariantContest(taker, unplayed, cards, acts), State(hands, table._leader))
