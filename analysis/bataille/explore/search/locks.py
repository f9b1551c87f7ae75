"""This builds positions of War for two that are nearly endless, since some make very long games.

Suppose that the seats win turns in a short repeating pattern, such as 11112222, with no war. Each card then
travels round a fixed set of places, called its orbit. At some hand sizes the orbits can be ranked so that the
higher always wins, and distinct cards dealt by that ranking repeat the pattern for ever: this is a lock. A
real deck has ties where two orbits share a rank. Most such wars break the lock, but in some decks it forms
again after each one, for thousands of turns.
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
"""Cards that should always win may be dealt slightly too low, by this much, so that the game can end."""

Orbit = tuple[int, ...]


class Layers(NamedTuple):
    """This ranks the places in both hands so that a pattern of wins repeats. Seat 1's places come first."""

    sizes: tuple[int, int]
    beats: dict[Orbit, set[Orbit]]
    """Each set of places that a card travels round is listed after, and with, the sets that it must beat."""

    def positions(self, rules: Rules, count: int, bits: PCG64) -> Deals:
        """Deal random positions that nearly keep the pattern of wins.

        Each place draws a number above those of the places that it must beat, and higher numbers get better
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
    """Make variations of a position, in which one to three pairs of nearly equal cards are swapped."""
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
    """Draw numbers from 0 to 1 out of raw bits, since NumPy's own draws may change between its versions."""
    return np.asarray(bits.random_raw(shape) >> 11) * 2.0**-53


@lru_cache(maxsize=4)
def locks_of(rules: Rules) -> list[Layers]:
    """List the ways in which a short pattern of wins can repeat for ever with this deck, shortest first."""
    cards = sum(rules.dealing.sizes)
    if not isinstance(rules, WarRules) or not PLAYING_BACKWARDS.applies(rules) or cards > MOST_LOCKED_CARDS:
        return []
    winner_places = [takers_place(rules, taker) for taker in (0, 1)]
    tried = (
        _layers(takers, size, cards, winner_places) for takers in _patterns() for size in range(1, cards)
    )
    return [layers for layers in tried if layers]


def _patterns() -> Iterator[tuple[int, ...]]:
    """List the patterns of wins in which both seats win equally often, so that the hands keep their sizes.

    A pattern is left out if it is a rotation of an earlier one, or a repetition of a shorter one.
    """
    for turns in range(2, LONGEST_TAKERS + 1, 2):
        for seconds in combinations(range(turns), turns // 2):
            takers = tuple(int(turn in seconds) for turn in range(turns))
            if all(takers < takers[by:] + takers[:by] for by in range(1, turns)):
                yield takers


def _layers(takers: tuple[int, ...], size: int, cards: int, winner_places: Sequence[int]) -> Layers | None:
    """Play a pattern of wins once on numbered places, to learn which must beat which for it to repeat.

    The answer is None if a hand runs out, or if those demands contradict one another.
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
        return Layers(
            (size, cards - size), {each: beats[each] for each in TopologicalSorter(beats).static_order()}
        )
    except CycleError:
        return None
