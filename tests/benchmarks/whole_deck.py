"""`census --all` on one core, under `natural`, and its ratio to another program in the same run.

The other program is called as `PROGRAM RANKS COPIES`, gives seat 1 the odd card, and prints a JSON object
with `deals`, `endless` and `longest`. Both sides are timed by the CPU, once ours is compiled.
"""

import argparse
import json
import os
import subprocess
from time import process_time

import bataille

DECKS = (4, 4), (11, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?")
    program = parser.parse_args().program
    for ranks, copies in DECKS:
        cards, times = ranks * copies, []
        options = {"deck": f"{ranks}x{copies}", "hands": (cards - cards // 2, cards // 2), "workers": 1}
        for _ in range(3):
            began = process_time()
            census = bataille.census("natural", all_deals=True, **options)
            times.append(process_time() - began)
        best = min(times)
        line = f"{options['deck']:>5}: {best:.2f} s, {census.deals / best / 1e6:.0f} million deals/s"
        if program:
            began = os.times().children_user
            theirs = json.loads(subprocess.check_output([program, str(ranks), str(copies)]))
            seconds = os.times().children_user - began
            ours = {"deals": census.deals, "endless": census.endless, "longest": census.longest.turns}
            assert ours.items() <= theirs.items(), "the two programs disagree"
            line += f", {seconds / best:.1f} times the other program's {seconds:.1f} s"
        print(line)


if __name__ == "__main__":
    main()
