"""Add up the outcomes of many batches, mostly in compiled code."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from bataille.cards.state import MAX_PLAYERS
from bataille.kernels.compiling import Array, Arrays, kernel
from bataille.kernels.deals import DRAW, ENDLESS, NEVER, TOO_LONG, UNDECIDED, Counts, Outcomes

_USUAL_TURNS, _USUAL_CARDS = 2**14, 2**18
"""Games with fewer turns and cards than these are counted in arrays, and the rare others in a `Counter`."""
_USUAL_WEIGHT, _USUAL_SQUARE = 2**26, 2**44
"""Below these limits on a game's weight and its weighted square of cards, a batch's sums fit 64 bits."""


class Sums:
    """Running totals for one job. Only games that end have a length."""

    def __init__(self, by_cards: bool = False) -> None:
        """With `by_cards`, also count games by the cards laid."""
        self._by_outcome = np.zeros(MAX_PLAYERS + 1 - UNDECIDED, np.int64)
        self._by_turns, self._by_period = np.zeros((2, _USUAL_TURNS), np.int64)
        self._by_cards = np.zeros(_USUAL_CARDS if by_cards else 0, np.int64)
        self._long_games: Counter[int] = Counter()
        self._long_periods: Counter[int] = Counter()
        self._many_cards: Counter[int] = Counter()
        self.agreed: Counter[int] = Counter()
        self.cards = self.cards_squared = self.stopped = 0
        self.meshed = 0
        """Deals proved endless by the mesh proof, but `undecided` as no period was found in the budget."""

    def add(
        self,
        outcomes: Outcomes,
        weights: Array | None = None,
        vast_period: Callable[[int], int] | None = None,
    ) -> int:
        """Add a batch to the totals. Return the index of its first longest game, or -1 if no game ends.

        One game may stand for several deals. Its row of `weights` then says how many have the same winner,
        and how many have the other seat as winner. `vast_period` works out a period that is `TOO_LONG` for
        the outcomes. Without it, those periods are not counted.
        """
        left = np.empty(len(outcomes.outcome), np.int64)
        histograms = self._by_outcome, self._by_turns, self._by_period, self._by_cards
        longest, cards, squares, unusual = _add(outcomes, weights, histograms, left)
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

    def add_counts(self, counts: Counts, weights: Array | None = None) -> None:
        """Add what the agreed limit makes of a batch. `weights` are as in `add`."""
        stopped = counts.turns > 0
        self.stopped += int(np.count_nonzero(stopped) if weights is None else weights[stopped].sum())
        for outcome in range(UNDECIDED, counts.hands.shape[1] + 1):
            games = counts.agreed == outcome
            same, mirrored = (np.count_nonzero(games), 0) if weights is None else weights[games].sum(axis=0)
            self.agreed += Counter({outcome: int(same)})
            self.agreed += Counter({3 - outcome if outcome > DRAW else outcome: int(mirrored)})

    @property
    def outcomes(self) -> Counter[int]:
        return _counter(self._by_outcome, UNDECIDED)

    @property
    def lengths(self) -> Counter[int]:
        return _counter(self._by_turns) + self._long_games

    @property
    def periods(self) -> Counter[int]:
        """Endless deals by their period in turns, where it is known."""
        return _counter(self._by_period[1:], 1) + self._long_periods

    @property
    def card_lengths(self) -> Counter[int]:
        return _counter(self._by_cards) + self._many_cards if len(self._by_cards) else Counter()


def _counter(histogram: Array, first: int = 0) -> Counter[int]:
    places = np.flatnonzero(histogram)
    return Counter(dict(zip((places + first).tolist(), histogram[places].tolist(), strict=True)))


@kernel
def _add(outcomes: Outcomes, weights: Array | None, counts: Arrays, left: Array) -> tuple[int, int, int, int]:
    """Count the usual games in arrays, and list in `left` those that need Python's unbounded integers."""
    by_outcome, by_turns, by_period, by_cards = counts
    longest = -1
    most = total = squares = unusual = 0
    for index in range(len(left)):
        outcome, turns, cards = outcomes.outcome[index], outcomes.turns[index], outcomes.cards[index]
        weight, usual = 1, turns < _USUAL_TURNS and cards < _USUAL_CARDS
        if weights is None:
            by_outcome[np.uint64(outcome - UNDECIDED)] += 1
        else:
            by_outcome[np.uint64(outcome - UNDECIDED)] += weights[index, 0]
            mirrored = 3 - outcome if outcome > DRAW else outcome
            by_outcome[np.uint64(mirrored - UNDECIDED)] += weights[index, 1]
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
