"""Holds the lap search to `endless --all` on every deck of up to 11 distinct cards. It takes some minutes.

    python tests/benchmarks/laps_by_brute_force.py

With no branch dropped, the search must find the pattern of every cycle that a deal reaches, up to its longest
lap. It may find more, since it also meets the cycles that no deal with these hand sizes reaches.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "commands" / "endless"))
from test_lap_search import compare_with_brute_force

PICKUPS = "winner-first", "loser-first", "table"
"""Without wars, any pickup that has no chance plays as one of these, or as `table` with the seats swapped."""
LONGEST = 28


def main():
    print(
        "| Pickup | Cards | Patterns listed | Of those, in reach | Found | Missed |\n|---" + "|--:" * 5 + "|"
    )
    missed = 0
    for pickup in PICKUPS:
        for cards in range(2, 12):
            options = {"deck": f"{cards}x1", "hands": (cards - cards // 2, cards // 2), "pickup": pickup}
            listed, in_reach, found = compare_with_brute_force(options, LONGEST)
            missed += len(in_reach - found)
            counts = map(len, (listed, in_reach, found, in_reach - found))
            print(f"| `{pickup}`", cards, *counts, sep=" | ", end=" |\n", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
