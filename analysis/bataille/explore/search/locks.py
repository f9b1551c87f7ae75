"""Positions of War for two that are nearly locked, since some of those make very long games.

Let the takers follow a short pattern, such as 11112222, with no war. At some hand sizes the places then
fall into orbits that can be put in order, each always beating those that it meets below it. Distinct cards
dealt out in that order are locked for ever. A real deck ties where two orbits share a rank. Most such wars
break the lock, but in some decks it heals after each one, for thousands of turns.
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
"""How far an orbit may reach under one that it should beat, so that distinct cards can break a lock too."""

Orbit = tuple[int, ...]


class Layers(NamedTuple):
    """The places of a lock, with seat 1's first."""

    sizes: tuple[int, int]
    beats: dict[Orbit, set[Orbit]]
    """For each orbit, those that it must beat. They come before it."""

    def positions(self, rules: Rules, count: int, bits: PCG64) -> Deals:
        """Each place draws a height above the orbits that it must beat, and the deck is dealt by height."""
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


def nudged(state: State, rules: Rules, count: int, bits: PCG64) -> Deals:
    """Neighbours of a position: one to three pairs of cards of nearly the same rank change places."""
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
    """From the raw bits, which unlike NumPy's own draws are the same in every version."""
    return np.asarray(bits.random_raw(shape) >> 11) * 2.0**-53


@lru_cache(maxsize=4)
def locks_of(rules: Rules) -> list[Layers]:
    """Those of the shortest patterns come first."""
    cards = sum(rules.dealing.sizes)
    if not isinstance(rules, WarRules) or not PLAYING_BACKWARDS.applies(rules) or cards > MOST_LOCKED_CARDS:
        return []
    winner_places = [takers_place(rules, taker) for taker in (0, 1)]
    tried = (
        _layers(takers, size, cards, winner_places) for takers in _patterns() for size in range(1, cards)
    )
    return [layers for layers in tried if layers]


def _patterns() -> Iterator[tuple[int, ...]]:
    """Takers in which both seats win as often. Of rotations only the least, and none that repeats itself."""
    for turns in range(2, LONGEST_TAKERS + 1, 2):
        for seconds in combinations(range(turns), turns // 2):
            takers = tuple(int(turn in seconds) for turn in range(turns))
            if all(takers < takers[by:] + takers[:by] for by in range(1, turns)):
                yield takers


def _layers(takers: tuple[int, ...], size: int, cards: int, winner_places: Sequence[int]) -> Layers | None:
    """Play one lap on places. None if a hand runs out, or if the orbits cannot be put in order."""
    hands, meetings = (list(range(size)), list(range(size, cards))), []
    for taker in takers:
        meetings.append((hands[taker].pop(0), hands[1 - taker].pop(0)))
        hands[taker].extend(meetings[-1][:: 1 - 2 * winner_places[taker]])
        if not hands[1 - taker]:
            return None
    orbits = Lock(State(()), Length(0, 0), (*hands[0], *hands[1])).orbits
    orbit_of = {place: tuple(orbit) for orbit in orbits for place in orbit}
    beats: dict[Orbit, set[Orbit]] = {orbit: set() for orbit in orbit_of.values()}
    for winner, loser in meetings:
        beats[orbit_of[winner]].add(orbit_of[loser])
    try:
        return Layers(
            (size, cards - size), {each: beats[each] for each in TopologicalSorter(beats).static_order()}
        )
    except CycleError:
        return None
