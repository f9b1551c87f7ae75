"""The speed of a whole census, beside other programs in the same run. Run it on an idle machine.

    python tests/benchmarks/speed.py [PROGRAM ...] [--before PYTHON] [--only ROW ...]

Each PROGRAM is called as `PROGRAM ROW DEALS`, and prints {"deals_per_second": N} for one core, or nothing if
it does not play that row. Its `random` is also the yardstick for `reshuffle`. PYTHON is an interpreter that
has another version of bataille, which is compared with the first PROGRAM too. The programs take turns, and
each figure is a median over the rounds.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import bataille

GAMES = {
    "beggar": {"rules": "beggar"},
    "natural": {"rules": "natural"},
    "sorted": {"rules": "sorted"},
    "bataille": {},
    "random": {"pickup": "random"},
    "reshuffle": {"pickup": "reshuffle"},
    "three": {"players": 3},
    "corse": {"rules": "corse"},
}
HOUSE_RULES = {
    "bataille": [
        {"upset": "2:A"},
        {"order": "ace-low"},
        {"jokers": 2},
        {"short": "match"},
        {"pickup": "winner-pile"},
        {"pickup": "loser-pile"},
        {"pickup": "loser-first+sorted"},
        {"down": 0, "period": False},
    ],
    "beggar": [
        {"jokers": 2},
        {"demands": "A=1,2=2,3=3"},
        {"demands": "J=1,Q=1,10=20"},
        {"demands": "A=1"},
        {"demands": "8=1,9=2,10=3,J=4,Q=5,K=6,A=7"},
        {"demands": "none"},
    ],
    "corse": [
        {"jokers": 2},
        {"slaps": "all,tens,rank:10"},
        {"demands": "A=1,2=2,3=3"},
        {"rules": "slapjack"},
    ],
}


class Rate(NamedTuple):
    """Each a second."""

    deals: float
    cards: float
    """An endless deal counts as a game of the mean length."""
    deals_by_the_clock: float
    """The others go by the CPU time used."""


def timed(options, deals, seed=0, workers=1):
    began, used = time.perf_counter(), time.process_time()
    census = bataille.census(**options, deals=deals, seed=seed, workers=workers)
    rate = deals / (time.process_time() - used)
    return Rate(rate, rate * (census.mean_cards or 0), deals / (time.perf_counter() - began))


def deals_in(seconds, options):
    """Long enough, and replaying the longest game in plain Python weighs little."""
    deals = 20_000
    timed(options, deals)  # Compiles.
    while deals / (rate := timed(options, deals).deals) < 0.1:
        deals *= 4
    return int(rate * seconds)


def theirs(program, row, deals):
    printed = subprocess.check_output([program, "random" if row == "reshuffle" else row, str(deals)])
    return json.loads(printed)["deals_per_second"] if printed.strip() else None


def before(python, row, seconds):
    command = [python, "-I", __file__, "--bare", "--only", row, "--seconds", str(seconds)]
    return float(subprocess.check_output(command))


def ratios(ones, others):
    if not all(others):
        return ""
    each = sorted(one / other for one, other in zip(ones, others, strict=True))
    return f"{median(each):.2f} × ({each[0]:.2f}–{each[-1]:.2f})"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_game(row, args):
    deals, rounds = deals_in(args.seconds, GAMES[row]), []
    timed(GAMES[row] | {"turns": 50}, 20_000)  # Compiles.
    for seed in range(args.rounds):
        one = timed(GAMES[row], deals, seed)
        others = [theirs(program, row, deals // 12) for program in args.programs]
        others += [before(python, row, args.seconds / 2) for python in args.before]
        two = timed(GAMES[row], deals, seed, workers=2)
        limited = timed(GAMES[row] | {"turns": 50}, deals // 2, seed)
        rounds.append((limited.deals, one.deals, two.deals_by_the_clock, one.deals_by_the_clock, *others))
    limited, ours, two, one, *others = zip(*rounds, strict=True)
    cells = [ratios(ours, rates) for rates in others]
    cells += [ratios(rates, others[0]) for rates in others[len(args.programs) :] if args.programs]
    print_row(row, f"{median(ours):,.0f}", *cells, ratios(two, one), ratios(limited, ours))


def print_house_rules(row, args):
    variants = [GAMES[row] | options for options in ({}, *HOUSE_RULES[row])]
    sizes = [deals_in(args.seconds / 4, options) for options in variants]
    rounds = [list(map(timed, variants, sizes, [seed] * len(sizes))) for seed in range(args.rounds)]
    usual, *others = zip(*rounds, strict=True)
    for options, rates in zip(HOUSE_RULES[row], others, strict=True):
        # Under `period=False`, hardly a game ends, so there is no mean length.
        by_cards = ([rate.cards for rate in each] for each in (rates, usual))
        cards = "" if "period" in options else ratios(*by_cards)
        deals = ratios(*([rate.deals for rate in each] for each in (rates, usual)))
        print_row(row, " ".join(f"{name}={value}" for name, value in options.items()), cards, deals)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("programs", nargs="*", type=Path)
    parser.add_argument("--before", action="append", default=[], type=Path, metavar="PYTHON")
    parser.add_argument(
        "--only", nargs="+", choices=[*GAMES, "house"], default=[*GAMES, "house"], metavar="ROW"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=2.5, help="of play in one census")
    parser.add_argument("--bare", action="store_true", help="print one row's deals a second, for --before")
    args = parser.parse_args()
    if args.bare:
        options = GAMES[args.only[0]]
        print(timed(options, deals_in(args.seconds, options)).deals)
        return
    against = [f"Against {other}" for other in (*args.programs, *args.before)]
    against += [f"{python} against {program}" for python in args.before for program in args.programs[:1]]
    print_row(
        "Game", "Deals a second, one core", *against, "Two workers against one", "--turns 50 against none"
    )
    for row in filter(args.only.__contains__, GAMES):
        print_game(row, args)
    if "house" in args.only:
        print_row("Game", "House rule", "Cards a second, against the game's", "Deals a second")
        for row in HOUSE_RULES:
            print_house_rules(row, args)


if __name__ == "__main__":
    main()
