import json
from collections import Counter
from functools import reduce
from itertools import permutations
from operator import add

import numpy as np
import pytest

from bataille.kernels.deals import DRAW, ENDLESS, NEVER, NO_PERIOD, TOO_LONG, UNDECIDED, Outcomes
from bataille.kernels.play.sums import Sums
from bataille.playing import census as totals
from bataille.playing.census import Totals


def outcomes_of(*games):
    """Each is an outcome, turns, cards and a period."""
    outcomes = Outcomes.unplayed(len(games))
    for column, values in zip(outcomes, zip(*games, strict=True), strict=False):
        column[:] = values
    outcomes.meshed[:] = NEVER
    return outcomes


@pytest.mark.parametrize("weights", [None, (2**30, 1)])
def test_sums_are_exact_past_the_histograms_and_past_64_bits(weights):
    games = [(1, 10**10, 10**11, 0), (DRAW, 5, 2**17, 0), (UNDECIDED, 10**12, 10**13, 0)]
    games += [(ENDLESS, 9, 9, period) for period in (4, 10**15, TOO_LONG, NO_PERIOD)]
    sums, each = Sums(by_cards=True), sum(weights or [1])
    assert (
        sums.add(outcomes_of(*games), weights and np.array([weights] * 7), lambda index: 2**70 + index) == 0
    )
    assert sums.lengths == {10**10: each, 5: each}
    assert sums.card_lengths == {10**11: each, 2**17: each}
    assert (sums.cards, sums.cards_squared) == ((10**11 + 2**17) * each, (10**22 + 2**34) * each)
    assert sums.periods == {4: each, 10**15: each, 2**70 + 5: each}
    assert (sums.outcomes[1], sums.outcomes[2]) == (weights or (1, 0))


def test_only_the_shortest_periods_are_kept_whatever_the_order(monkeypatch):
    def part(*periods):
        sums = Sums()
        sums.add(outcomes_of(*((ENDLESS, 0, 0, period) for period in periods)))
        return Totals.of(sums)

    monkeypatch.setattr(totals, "MAX_PERIODS", 2)
    for parts in permutations([part(9, 8, 70), part(2, 8, 8), part(9, 9)]):
        whole = reduce(add, parts)
        assert (whole.periods, whole.longest_period) == (Counter({2: 1, 8: 3}), 70)
        assert Totals.from_json(json.loads(json.dumps(vars(whole)))) == whole
