"""Summing up batches of outcomes."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from bataille.cards.state import MAX_PLAYERS
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.deals import DRAW, ENDLESS, NEVER, TOO_LONG, UNDECIDED, Outcomes

_USUAL_TURNS, _USUAL_CARDS = 2**14, 2**18
"""Below these, a histogram is small."""
_USUAL_WEIGHT, _USUAL_SQUARE = 2**26, 2**44
"""Below these, a batch's weighted sum of squares fits 64 bits."""


class Sums:
    """Totals over the games that a job plays. Lengths are of the games that end."""

    def __init__(self, by_cards: bool = False) -> None:
        """`by_cards` asks for `card_lengths` too."""
        self._by_outcome = np.zeros(MAX_PLAYERS + 1 - UNDECIDED, np.int64)
        self._by_turns, self._by_period = np.zeros((2, _USUAL_TURNS), np.int64)
        self._by_cards = np.zeros(_USUAL_CARDS * by_cards, np.int64)
        self._long_games: Counter[int] = Counter()
        self._long_periods: Counter[int] = Counter()
        self._many_cards: Counter[int] = Counter()
        self.cards = self.cards_squared = 0
        self.meshed = 0
        """Undecided deals that never end, but whose period is past the budget."""

    def add(
        self,
        outcomes: Outcomes,
        weights: Array | None = None,
        vast_period: Callable[[int], int] | None = None,
    ) -> int:
        """Returns which is the first of the batch's longest games, or -1 if none ends.

        A row of `weights` says how many deals a game stands for: as it is, and with two seats swapped.
        `vast_period` gives a game's period where it is `TOO_LONG`. Without it, those are left out.
        """
        left = np.empty(len(outcomes.outcome), np.int64)
        histograms = self._by_outcome, self._by_turns, self._by_period, self._by_cards
        longest, cards, squares, unusual = _add(outcomes, weights, *histograms, left)
        self.cards, self.cards_squared = self.cards + cards, self.cards_squared + squares
        for index in left[:unusual].tolist():
            weight = 1 if weights is None else int(weights[index].sum())
            outcome, turns, cards, period = (int(column[index]) for column in outcomes[:4])
            if outcome >= DRAW:
                self._long_games[turns] += weight
                self._many_cards[cards] += weight
                self.cards += cards * weight
                self.cards_squared += cards**2 * weight
            elif outcome == UNDECIDED:
                self.meshed += weight
            elif period != TOO_LONG:
                self._long_periods[period] += weight
            elif vast_period:
                self._long_periods[vast_period(index)] += weight
        return longest

    @property
    def outcomes(self) -> Counter[int]:
        return _counter(self._by_outcome, UNDECIDED)

    @property
    def lengths(self) -> Counter[int]:
        return _counter(self._by_turns) + self._long_games

    @property
    def periods(self) -> Counter[int]:
        """Of the endless deals whose period is known."""
        return _counter(self._by_period[1:], 1) + self._long_periods

    @property
    def card_lengths(self) -> Counter[int]:
        return _counter(self._by_cards) + self._many_cards if len(self._by_cards) else Counter()


def _counter(histogram: Array, first: int = 0) -> Counter[int]:
    places = np.flatnonzero(histogram)
    return Counter(dict(zip((places + first).tolist(), histogram[places].tolist(), strict=True)))


@kernel
def _add(
    outcomes: Outcomes,
    weights: Array | None,
    by_outcome: Array,
    by_turns: Array,
    by_period: Array,
    by_cards: Array,
    left: Array,
) -> tuple[int, int, int, int]:
    """Very long games and periods, and meshes, are `left` for Python's counters and integers."""
    longest = -1
    most = total = squares = unusual = 0
    for index in range(len(left)):
        outcome, turns, cards = outcomes.outcome[index], outcomes.turns[index], outcomes.cards[index]
        weight, usual = 1, turns < _USUAL_TURNS and cards < _USUAL_CARDS
        if weights is None:
            by_outcome[np.uint64(outcome - UNDECIDED)] += 1
        else:
            by_outcome[np.uint64(outcome - UNDECIDED)] += weights[index, 0]
            by_outcome[np.uint64((3 - outcome if outcome > DRAW else outcome) - UNDECIDED)] += weights[
                index, 1
            ]
            weight = weights[index, 0] + weights[index, 1]
            usual = usual and weight < _USUAL_WEIGHT and cards * cards * weight < _USUAL_SQUARE
        if outcome >= DRAW and turns > most:
            longest, most = index, turns
        if outcome >= DRAW and usual:
            by_turns[np.uint64(turns)] += weight
            total, squares = total + cards * weight, squares + cards * cards * weight
            if len(by_cards):
                by_cards[np.uint64(cards)] += weight
        elif outcome == ENDLESS and 0 <= outcomes.period[index] < _USUAL_TURNS:
            by_period[np.uint64(outcomes.period[index])] += weight
        elif outcome != UNDECIDED or outcomes.meshed[index] != NEVER:
            left[unusual] = index
            unusual += 1
    return longest, total, squares, unusual
