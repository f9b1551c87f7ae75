"""How long each command compiles on its first run: its time with an empty cache, less that with a full one.

python tests/benchmarks/first_run.py
"""

import os
import subprocess
import sys
import tempfile
import time

COMMANDS = [
    "check --rules natural --players 3 --seed 1",
    "census --rules beggar --deals 20000 --seed 1",
    "census --rules corse --deals 20000 --seed 1",
    "census --deals 20000 --seed 1",
    "census --players 3 --deals 20000 --seed 1",
    "census --all --rules natural --deck 3x4",
    "search --rules beggar --deals 300000 --seed 1",
    "search --deals 20000 --seed 1",
    "search --all --rules natural --deck 10x1",
    "endless --rules natural --seed 1",
    "odds --deals 2000 --seed 1",
    "tournament --deals 500 --seed 1",
    "tournament --strategies memory,table --deals 500 --seed 1",
]


def seconds(command, cache):
    began = time.perf_counter()
    words = [sys.executable, "-m", "bataille", *command.split()]
    subprocess.run(words, env=os.environ | {"NUMBA_CACHE_DIR": cache}, capture_output=True, check=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    for command in sys.argv[1:] or COMMANDS:
        with tempfile.TemporaryDirectory() as cache:
            print(f"{seconds(command, cache) - seconds(command, cache):5.1f} s  {command}", flush=True)
