"""Nearly endless positions of War for two, some of which make very long games.

Suppose that the seats win turns in a short repeating pattern, such as 11112222, with no war. Each card then
travels round a fixed set of places, its *orbit*. At some hand sizes the orbits can be ranked so that the
higher always wins, and distinct cards dealt by that ranking repeat the pattern for ever: a *lock*. A real
deck has ties where two orbits share a rank. Most such wars break the lock, but in some decks it forms again
after each one, for thousands of turns.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from numpy.random import PCG64

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.backwards import takers_place
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import PLAYING_BACKWARDS
from bataille.kernels.compiling import Array
from bataille.kernels.deals import Deals
from bataille.referee.pattern import Lock
from bataille.referee.ruling import Length

LONGEST_TAKERS = 12
MOST_LOCKED_CARDS = 104
OVERLAP = 0.06
"""How far a place's random height may fall below one that it should beat, so that the game can end."""

Orbit = tuple[int, ...]


class OrbitRanking(NamedTuple):
    """A ranking of the places in both hands, seat 1's first, that makes a pattern of wins repeat."""

    sizes: tuple[int, int]
    beats: dict[Orbit, set[Orbit]]
    """The orbits that each orbit must beat. Each key comes after those that it beats."""

    def positions(self, rules: Rules, count: int, bits: PCG64) -> Deals:
        """Random positions that nearly keep the pattern.

        Each place draws a height above those of the places that it must beat, and higher places get better
        cards.
        """
        heights = np.empty((count, sum(self.sizes)))
        for orbit, beaten in self.beats.items():
            floor = heights[:, list(chain(*beaten))].max(axis=1, initial=0, keepdims=True)
            gap, spread = _uniform(bits, 2, count, 1)
            heights[:, list(orbit)] = (
                floor + (gap * gap - OVERLAP) + spread * _uniform(bits, count, len(orbit))
            )
        rising = np.array(sorted(rules.dealing.cards, key=rules.strengths.__getitem__))
        places = heights.argsort(kind="stable").argsort()
        return Deals.of(rising[places], Dealing(rules.dealing.cards, self.sizes))


def neighbours_of(state: State, rules: Rules, count: int, bits: PCG64) -> Deals:
    """`count` copies of a position, each with one to three pairs of cards of close rank swapped."""
    cards, rows = len(state.cards), np.arange(count)
    orders = np.tile(state.cards, (count, 1))
    rising = np.argsort([rules.strengths[card] for card in state.cards], kind="stable")
    reach = 2 * cards // len(set(state.cards))
    for likelihood in 1, 0.7, 0.4:
        which, how_far, whether = _uniform(bits, 3, count)
        one = (which * cards).astype(int)
        other = (one + np.rint((2 * how_far - 1) * reach * (whether < likelihood)).astype(int)).clip(
            0, cards - 1
        )
        one, other = rising[one], rising[other]
        orders[rows, one], orders[rows, other] = orders[rows, other], orders[rows, one]
    return Deals.of(orders, Dealing(rules.dealing.cards, state.sizes))


def _uniform(bits: PCG64, *shape: int) -> Array:
    """Floats from 0 to 1, made from raw bits since NumPy's own may change between its versions."""
    return np.asarray(bits.random_raw(shape) >> 11) * 2.0**-53


@lru_cache(maxsize=4)
def locks_of(rules: Rules) -> list[OrbitRanking]:
    """The locks that this deck's size allows, the shortest patterns first."""
    cards = sum(rules.dealing.sizes)
    if not isinstance(rules, WarRules) or not PLAYING_BACKWARDS.applies(rules) or cards > MOST_LOCKED_CARDS:
        return []
    winner_places = [takers_place(rules, taker) for taker in (0, 1)]
    tried = (
        _ranking(takers, size, cards, winner_places) for takers in _patterns() for size in range(1, cards)
    )
    return [ranking for ranking in tried if ranking]


def _patterns() -> Iterator[tuple[int, ...]]:
    """Sequences of takers in which both seats win equally often, so that the hands keep their sizes.

    Rotations of an earlier sequence and repetitions of a shorter one are left out.
    """
    for turns in range(2, LONGEST_TAKERS + 1, 2):
        for seconds in combinations(range(turns), turns // 2):
            takers = tuple(int(turn in seconds) for turn in range(turns))
            if all(takers < takers[by:] + takers[:by] for by in range(1, turns)):
                yield takers


def _ranking(
    takers: tuple[int, ...], size: int, cards: int, winner_places: Sequence[int]
) -> OrbitRanking | None:
    """Play the pattern once on numbered places, with `size` cards for seat 1, to see which must beat which.

    None if a hand runs out, or if no ranking satisfies all those wins.
    """
    hands, meetings = (list(range(size)), list(range(size, cards))), []
    for taker in takers:
        meetings.append((hands[taker].pop(0), hands[1 - taker].pop(0)))
        hands[taker].extend(reversed(meetings[-1]) if winner_places[taker] else meetings[-1])
        if not hands[1 - taker]:
            return None
    orbits = Lock(State(()), Length(0, 0), (*hands[0], *hands[1])).orbits
    orbit_of = {place: tuple(orbit) for orbit in orbits for place in orbit}
    beats: dict[Orbit, set[Orbit]] = {orbit: set() for orbit in orbit_of.values()}
    for winner, loser in meetings:
        beats[orbit_of[winner]].add(orbit_of[loser])
    try:
        return OrbitRanking(
            (size, cards - size), {each: beats[each] for each in TopologicalSorter(beats).static_order()}
        )
    except CycleError:
        return None
