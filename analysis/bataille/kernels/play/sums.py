"""Summing up a batch of outcomes."""

from collections import Counter

import numpy as np

from bataille.cards.state import MAX_PLAYERS
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, Outcomes

_USUAL_TURNS, _USUAL_CARDS = 2**14, 2**18
"""Below these, a histogram is small and a job's sum of squares fits 64 bits."""


class Sums:
    """Totals over the games that a job plays. Lengths are of the games that end."""

    def __init__(self) -> None:
        self._by_outcome = np.zeros(MAX_PLAYERS + 1 - UNDECIDED, np.int64)
        self._by_turns = np.zeros(_USUAL_TURNS, np.int64)
        self._long_games: Counter[int] = Counter()
        self.periods: Counter[int] = Counter()
        self.cards = self.cards_squared = 0

    def add(self, outcomes: Outcomes) -> int:
        """Returns which is the first of the batch's longest games, or -1 if none ends."""
        left = np.empty(len(outcomes.outcome), np.int64)
        longest, cards, squares, unusual = _add(outcomes, self._by_outcome, self._by_turns, left)
        self.cards, self.cards_squared = self.cards + cards, self.cards_squared + squares
        endless = outcomes.outcome[left[:unusual]] == ENDLESS
        self.periods.update(outcomes.period[left[:unusual][endless]].tolist())
        for index in left[:unusual][~endless]:
            self._long_games[int(outcomes.turns[index])] += 1
            self.cards += int(outcomes.cards[index])
            self.cards_squared += int(outcomes.cards[index]) ** 2
        return longest

    @property
    def outcomes(self) -> Counter[int]:
        return _counter(self._by_outcome, UNDECIDED)

    @property
    def lengths(self) -> Counter[int]:
        return _counter(self._by_turns, 0) + self._long_games


def _counter(histogram: Array, first: int) -> Counter[int]:
    places = np.flatnonzero(histogram)
    return Counter(dict(zip((places + first).tolist(), histogram[places].tolist(), strict=True)))


@kernel
def _add(outcomes: Outcomes, by_outcome: Array, by_turns: Array, left: Array) -> tuple[int, int, int, int]:
    """Endless deals and very long games are `left` for Python's counters and integers."""
    longest = -1
    most = total = squares = unusual = 0
    for index in range(len(left)):
        outcome, turns, cards = outcomes.outcome[index], outcomes.turns[index], outcomes.cards[index]
        by_outcome[np.uint64(outcome - UNDECIDED)] += 1
        if outcome >= DRAW and turns > most:
            longest, most = index, turns
        if outcome >= DRAW and turns < _USUAL_TURNS and cards < _USUAL_CARDS:
            by_turns[np.uint64(turns)] += 1
            total, squares = total + cards, squares + cards * cards
        elif outcome != UNDECIDED:
            left[unusual] = index
            unusual += 1
    return longest, total, squares, unusual
