"""Time and peak memory of whole commands, at one size and at ten times that. It needs Linux.

python tests/benchmarks/growth.py [START ...]

If any START is given, only the commands that start with one of them are measured.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bataille
from bataille.cards.chance import Chance

DECK = "-" * 36 + "JQKA" * 4


def measure(*args):
    began = time.perf_counter()
    command = [sys.executable, "-m", "bataille", *map(str, args)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds = time.perf_counter() - began
    times = f"{seconds:7.2f} s, {usage.ru_utime + usage.ru_stime:7.2f} s of processor,"
    print(f"{times} {usage.ru_maxrss / 1000:5.0f} MB  {' '.join(command[3:])}", flush=True)
    return seconds


def deals(count):
    chance = Chance(1)
    orders = ("".join(chance.shuffled(list(DECK))) for _ in range(count))
    return [f"{order[:26]}/{order[26:]}" for order in orders]


def files(folder):
    some = deals(20_000)
    began = time.perf_counter()
    for deal in some:
        bataille.check(deal, "beggar")
    plain = (time.perf_counter() - began) / len(some)
    for lines in (100_000, 1_000_000):
        path = folder / f"{lines}.txt"
        with path.open("w") as file:
            for _ in range(lines // len(some)):
                print(*some, sep="\n", file=file)
        seconds = measure("check", "--rules", "beggar", "--json", "--file", path)
        print(f"  {plain * lines / seconds:.1f} x the plain referee, which takes {plain * 1e6:.0f} us a deal")


PAIRS = [
    ("census --rules beggar --seed 1 --deals", 10**7, 10**8),
    ("census --rules corse --seed 1 --deals", 10**6, 10**7),
    ("census --down 0 --deck 104 --no-period --seed 1 --deals", 10**5, 10**6),
    ("census --vary pickup --seed 1 --deals", 10**4, 10**5),
    ("census --all --rules natural --deck", "10x1", "11x1 --hands 6,5"),
    ("search --rules beggar --seed 1 --deals", 10**7, 10**8),
    ("search --all --rules natural --deck", "14x1", "16x1"),
    ("endless --all --rules natural --deck", "9x1 --hands 5,4", "10x1"),
    ("tournament --strategies memory,table --seed 1 --deals", 10**3, 10**4),
    # This game meshes, and shows no lap within either budget.
    ("check --deck 104 --down 0 --seed 1 --max-turns", 10**6, 10**7),
]


def main():
    wanted = tuple(sys.argv[1:]) or ""
    for command, small, large in [pair for pair in PAIRS if pair[0].startswith(wanted)]:
        # The first run may compile.
        for size in small, small, large:
            measure(*f"{command} {size}".split())
    if "check --file".startswith(wanted):
        with tempfile.TemporaryDirectory() as folder:
            files(Path(folder))


if __name__ == "__main__":
    main()
