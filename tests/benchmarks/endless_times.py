"""How long `endless --seed 1` takes to find a deal for each of some decks, as a Markdown table.

    python tests/benchmarks/endless_times.py          # about a minute
    python tests/benchmarks/endless_times.py --long   # only the deck that takes minutes
    python tests/benchmarks/endless_times.py --sizes  # each other size of docs/which-decks-cycle.md

The work is the same on any machine. The kernels are compiled before each timing.
"""

import shlex
import sys
import time

import bataille

QUICK = [
    *(f"--rules natural --deck {ranks}x4" for ranks in range(6, 13)),
    "--rules natural",
    "--rules sorted",
    "--rules sorted --deck 5x4",
    "--rules natural --deck 32x1",
    "--rules natural --pickup loser-first --deck 32x1",
    "--rules beggar",
]
LONG = ["--rules natural --deck 48x1"]
POWERS_OF_TWO = {2, 4, 8, 16, 32, 64}
SIZES = [
    f"--rules natural --pickup {pickup} --deck {cards}x1 --hands {cards - cards // 2},{cards // 2}"
    for pickup, left_out in (("natural", POWERS_OF_TWO | {3, 6, 12, 24, 48}), ("loser-first", POWERS_OF_TWO))
    for cards in range(2, 65)
    if cards not in left_out
]
MOST_SECONDS = 3600


def row(typed):
    words = shlex.split(typed)
    options = {flag.removeprefix("--"): value for flag, value in zip(words[::2], words[1::2], strict=True)}
    bataille.endless(**options, seed=1, time=0.001)
    began = time.process_time()
    answer = bataille.endless(**options, seed=1, time=MOST_SECONDS)
    cpu = time.process_time() - began
    period = f"{answer.found[0].cycle.period.turns:,}" if answer.found else "none found"
    work = f"{answer.deals:,} | {answer.patterns_tried:,} | {answer.cycles_built:,}"
    return f"| `{typed}` | {period} | {work} | {cpu:.1f} | {answer.seconds:.1f} |"


def main():
    print("| Options | Period | Deals | Partial laps | Cycles built | CPU seconds | Seconds |")
    print("|---" + "|--:" * 6 + "|")
    for typed in LONG if "--long" in sys.argv else SIZES if "--sizes" in sys.argv else QUICK:
        print(row(typed), flush=True)


if __name__ == "__main__":
    main()
