"""What a cycle does to the hands and to the physical cards, all from one lap.

A lap is the stretch after which the hand sizes and the takers repeat. In War a period can be millions of
laps, but each moves the cards by the same permutation, so only the first is played.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, islice
from math import gcd, lcm
from typing import NamedTuple

from bataille.cards.state import Hand, State
from bataille.games.game import Turn, turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.referee.pattern import Lock, Marked, least_rotation, marked
from bataille.referee.ruling import Length


class LapTurn(NamedTuple):
    taker: int | None
    """None if the turn is a tie that nobody takes."""
    cards: int
    wars: int
    slapped: bool
    sizes: tuple[int, ...]
    """Hand sizes after the turn."""


@dataclass(frozen=True)
class Lap:
    """One lap, played out. Seats count from 0, and a place is an index in `State.cards`."""

    lock: Lock
    turns: list[LapTurn]
    passed: frozenset[int]
    """The places whose card another seat takes during the lap."""

    @property
    def start(self) -> State:
        return self.lock.start

    @cached_property
    def in_a_period(self) -> int:
        """How many laps it takes to bring the position back."""
        return self.lock.period.turns // len(self.turns)

    @cached_property
    def rhythm(self) -> list[int | None]:
        """The takers of the lap's turns, cut down to the shortest sequence that they repeat."""
        takers = [turn.taker for turn in self.turns]
        return takers[: least_rotation(takers)]

    @property
    def ranges(self) -> list[tuple[int, int]]:
        """The smallest and the largest size of each hand."""
        seen = {turn.sizes for turn in self.turns}
        return [(min(sizes), max(sizes)) for sizes in zip(*seen, strict=True)]

    @property
    def orbits(self) -> dict[int, int]:
        """{length: count} of the orbits of the permutation that a whole period makes, the longest first."""
        lengths: Counter[int] = Counter()
        for orbit in self.lock.orbits:
            parts = gcd(len(orbit), self.in_a_period)
            lengths[len(orbit) // parts] += parts
        return dict(sorted(lengths.items(), reverse=True))

    @property
    def order(self) -> int:
        """After how many periods every physical card is back in its place."""
        return lcm(*self.orbits)

    @cached_property
    def keepers(self) -> dict[int, int]:
        """{place: seat} for the cards that never change hands.

        Staying for one lap is not enough: a card goes on to every place of its orbit.
        """
        seats = [seat for seat, hand in enumerate(self.start.hands) for _ in hand]
        safe = (orbit for orbit in self.lock.orbits if self.passed.isdisjoint(orbit))
        return {place: seats[place] for orbit in safe for place in orbit}

    @property
    def kept(self) -> tuple[Hand, ...]:
        places, keepers = count(), self.keepers
        return tuple(tuple(card for card in hand if next(places) in keepers) for hand in self.start.hands)


def positions_from(start: State, rules: Rules) -> Iterator[State]:
    yield start
    yield from (after for _, after in turns_from(game_for(rules), start) if after)


def marked_turns(start: State, rules: Rules, turns: int) -> Iterator[Turn]:
    """The next turns from a position, played with every card `Marked`."""
    return islice(turns_from(game_for(rules), marked(start)), turns)


def marks(cards: Iterable[int]) -> list[Marked]:
    return [card for card in cards if isinstance(card, Marked)]


def lap_of(start: State, rules: Rules, length: Length) -> Lap:
    """Play the lap that the referee found, from a position of its cycle."""
    turns, passed = [], set()
    # A long lap has few distinct turns, so one copy of each is kept.
    lap_turn = cache(LapTurn)
    for contest, after in marked_turns(start, rules, length.turns):
        taker = contest.taker
        assert after is not None
        if taker is not None:
            won = after.hands[taker][len(contest.hands[taker]) :]
            passed |= {card.place for card in marks(won) if card.seat != taker}
        turns.append(lap_turn(taker, contest.cards, contest.wars, contest.slapped, after.sizes))
    assert after is not None and after.sizes == start.sizes
    source = tuple(card.place for card in marks(after.cards))
    return Lap(Lock(start, length, source), turns, frozenset(passed))
