"""A census of a War variant, against the script that one would write instead. It feeds docs/performance.md.

python tests/benchmarks/variant.py [DEALS]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections import deque

import bataille

SCRIPT_DEALS, ROUNDS = 1000, 3


def war(table):
    """The default rules: three cards face down, and the table goes under as it was laid."""
    one, two = table.lay(1), table.lay(2)
    while one == two and (table.holds(1) or table.holds(2)):
        for _ in range(4):
            one = table.lay(1) if table.holds(1) else one
            two = table.lay(2) if table.holds(2) else two
    if one != two:
        table.take(1 if one > two else 2)


def script(deals):
    """The same game on two queues, with every position kept in a set."""
    chance = random.Random(1)
    for _ in range(deals):
        deck = chance.sample([*range(2, 15)] * 4, 52)
        first, second, seen = deque(deck[:26]), deque(deck[26:]), set()
        while first and second and (position := (tuple(first), tuple(second))) not in seen:
            seen.add(position)
            pile = [one := first.popleft(), two := second.popleft()]
            while one == two and (first or second):
                for _ in range(4):
                    if first:
                        pile.append(one := first.popleft())
                    if second:
                        pile.append(two := second.popleft())
            if one != two:
                (first if one > two else second).extend(pile)


def seconds(function, *arguments, **keywords):
    began = time.process_time()
    function(*arguments, **keywords)
    return time.process_time() - began


def main(deals=200_000):
    rules = bataille.variant("our war", play=war)
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        first = seconds(bataille.census, rules, deals=2000, seed=1, workers=1)
        print(f"A first census, with numba to load and an empty cache: {first:.1f} s")
        ratios = []
        for _ in range(ROUNDS):
            ours = deals / seconds(bataille.census, rules, deals=deals, seed=1, workers=1)
            plain = SCRIPT_DEALS / seconds(script, SCRIPT_DEALS)
            ratios.append(ours / plain)
            print(f"{ours:,.0f} deals a second, against the script's {plain:,.0f}: {ratios[-1]:.0f} times")
    print(f"Median: {statistics.median(ratios):.0f} times")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
