"""CPU time and peak memory of `tournament` and `solve`, at one size and at ten times that. It needs Linux.

Give another installation's command to time its default tournament too.

python tests/benchmarks/theory.py [OTHER_BATAILLE]
"""

import os
import subprocess
import sys

OURS = sys.executable, "-m", "bataille"
RUNS = {
    ("tournament",): 5_000,
    ("tournament", "--strategies", "memory,loser-first"): 10_000,
    ("solve", "--pickup", "chosen,table"): 200,
}


def measure(program, args, deals):
    command = [*program, *args, "--seed", "1", "--workers", "1", "--deals", str(deals)]
    # Another installation must not find this source first.
    env = {name: value for name, value in os.environ.items() if program is OURS or name != "PYTHONPATH"}
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env).pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main(other):
    runs = [(OURS, args, deals) for args, deals in RUNS.items()]
    if other:
        runs.insert(1, (other, *runs[0][1:]))
    for program, args, deals in runs:
        measure(program, args, 100)  # Compiles, on a first run.
        (short, less), (long, more) = (measure(program, args, count) for count in (deals, 10 * deals))
        print(f"{program[-1]} {' '.join(args)}: {(long - short) / (9 * deals) * 1e6:,.0f} us a deal")
        print(f"  {deals:,} deals: {short:.1f} s, {less:.0f} MB. Ten times: {long:.1f} s, {more:.0f} MB.")


if __name__ == "__main__":
    main(sys.argv[1:])
