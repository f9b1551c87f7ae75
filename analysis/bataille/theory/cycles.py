"""What one lap of a cycle does to the hands, and to the physical cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple, Self

from sympy.combinatorics import Permutation

from bataille.cards.state import Hand, State
from bataille.deals.case import Case
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.referee.ruling import Cycle


class LapTurn(NamedTuple):
    taker: int
    cards: int
    wars: int
    slapped: bool
    sizes: tuple[int, ...]
    """The hands after it."""


@dataclass(frozen=True)
class Lap:
    """One period of a cycle. Seats count from 0, and places run through the hands as `State.cards` does."""

    start: State
    turns: list[LapTurn]
    moves: Permutation
    """Takes each place to the place where its card lies one lap later."""
    passed: frozenset[int]
    """The places whose card another seat takes during the lap."""

    @property
    def beat(self) -> bytes:
        """The shortest pattern of takers that the lap repeats."""
        takers = bytes(turn.taker for turn in self.turns)
        return takers[: (takers * 2).index(takers, 1)]

    @property
    def ranges(self) -> list[tuple[int, int]]:
        """The smallest and the largest size of each hand."""
        return [(min(sizes), max(sizes)) for sizes in zip(*(turn.sizes for turn in self.turns), strict=True)]

    @property
    def order(self) -> int:
        """After how many laps every physical card is back in its place."""
        return int(self.moves.order())

    @property
    def orbits(self) -> dict[int, int]:
        """How many orbits of each length the places fall into, the longest first."""
        return dict(sorted(self.moves.cycle_structure.items(), reverse=True))

    @property
    def kept(self) -> tuple[Hand, ...]:
        """For each seat, the cards that never change hands.

        Staying for one lap is not enough: a card goes on to every place of its orbit.
        """
        safe = {
            place for orbit in self.moves.full_cyclic_form if self.passed.isdisjoint(orbit) for place in orbit
        }
        places = count()
        return tuple(tuple(card for card in hand if next(places) in safe) for hand in self.start.hands)


class _Marked(int):
    """A card that remembers where it started. Like `Card`, it equals its bare rank."""

    place: int
    seat: int

    def __new__(cls, rank: int, place: int, seat: int) -> Self:
        card = super().__new__(cls, rank)
        card.place, card.seat = place, seat
        return card


def lap_of(case: Case, cycle: Cycle) -> Lap:
    """Play the lap that follows the lead-in, with every card marked."""
    game, start = game_for(case.rules), case.deal
    for _, after in islice(turns_from(game, start), cycle.lead_in.turns):
        assert after is not None
        start = after
    places = count()
    hands = (
        tuple(_Marked(card, next(places), seat) for card in hand) for seat, hand in enumerate(start.hands)
    )
    now = State(tuple(hands), start.leader)
    turns, passed = [], set()
    for contest, after in islice(turns_from(game, now), cycle.period.turns):
        taker = contest.taker
        assert after is not None and taker is not None
        won = after.hands[taker][len(contest.hands[taker]) :]
        passed |= {card.place for card in _marks(won) if card.seat != taker}
        turns.append(LapTurn(taker, contest.cards, contest.wars, contest.slapped, after.sizes))
        now = after
    assert now == start
    return Lap(start, turns, ~Permutation([card.place for card in _marks(now.cards)]), frozenset(passed))


def _marks(cards: Hand) -> Iterator[_Marked]:
    return (card for card in cards if isinstance(card, _Marked))
