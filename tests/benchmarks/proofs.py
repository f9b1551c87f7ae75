"""How long a `check` takes to find its period, and what a census costs without one. Run it when idle.

python tests/benchmarks/proofs.py
"""

import resource
import time
from statistics import median

import bataille

LONG_PERIODS = {"down": 0}, {"rules": "natural", "players": 3}
SEEDS = range(20)


def timed(call, **options):
    began = time.perf_counter()
    return call(**options), time.perf_counter() - began


def main():
    for options in LONG_PERIODS:
        bataille.check(seed=1, **options)
        checks = [timed(bataille.check, seed=seed, **options) for seed in SEEDS]
        seconds = [took for _, took in checks]
        assert all(result.verdict != "undecided" for result, _ in checks)
        print(f"check {options}: median {median(seconds):.1f} s, worst {max(seconds):.1f} s")
        census = bataille.census(deals=1000, seed=1, **options)
        print(f"  of 1,000 deals, {census.undecided} undecided; longest period {census.longest_period:,}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")

    def rate(**options):
        census, seconds = timed(bataille.census, deals=500_000, seed=1, workers=1, **options)
        assert not census.undecided
        return census.deals / seconds

    for deck in 52, 104:
        ratios = [rate(down=0, period=False, deck=deck) / rate() for _ in range(3)]
        print(f"census --down 0 --no-period --deck {deck}: {median(ratios):.2f} x the default rules' rate")


if __name__ == "__main__":
    main()
