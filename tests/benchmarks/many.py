"""`check_many` on a million shuffled decks, beside a census of as many. It feeds docs/recipes.md.

python tests/benchmarks/many.py [DEALS [WORKERS]]
"""

import sys
import time
from functools import partial

import numpy as np

import bataille


def seconds(call):
    """Of the clock and of the processor."""
    began = np.array([time.perf_counter(), time.process_time()])
    call()
    return np.array([time.perf_counter(), time.process_time()]) - began


def main(deals=1_000_000, workers=None):
    rows = np.random.default_rng(1).permuted(np.tile(np.arange(2, 15), (deals, 4)), axis=1)
    for rules in "beggar", "bataille":
        many = partial(bataille.check_many, rules=rules, workers=workers)
        census = partial(bataille.census, rules, seed=1, workers=workers)
        many(rows[:2000]), census(deals=2000)
        rounds = [(seconds(partial(many, rows)), seconds(partial(census, deals=deals))) for _ in range(3)]
        ours, theirs = np.min(rounds, axis=0)
        by_clock, by_processor = theirs / ours
        print(
            f"{rules}: {deals / ours[0]:,.0f} deals a second, {by_clock:.2f} of the census's rate"
            f" ({by_processor:.2f} by processor time)"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
