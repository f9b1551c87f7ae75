"""How long each command takes on its first run, with an empty cache of compiled code, and on its second.

python tests/benchmarks/first_run.py [COMMAND ...]
"""

import os
import shlex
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
    "census --players 3 --deals 300 --seed 1",
    "census --all --rules natural --deck 3x4",
    "search --rules beggar --deals 300000 --seed 1",
    "search --time 1 --seed 1",
    "search --all --rules natural --deck 10x1",
    "endless --rules natural --seed 1",
    "odds --deals 2000 --seed 1",
    "odds --hands 30,22 --holds 'A A A / A' --pickup random --deals 500 --seed 1",
    "tournament --deals 500 --seed 1",
    "tournament --strategies memory,table --deals 500 --seed 1",
]


def processor_seconds():
    return os.times().children_user + os.times().children_system


def seconds(command, cache):
    began, used = time.perf_counter(), processor_seconds()
    words = [sys.executable, "-m", "bataille", *shlex.split(command)]
    subprocess.run(words, env=os.environ | {"NUMBA_CACHE_DIR": cache}, capture_output=True, check=True)
    return f"{time.perf_counter() - began:5.1f} s ({processor_seconds() - used:4.1f} s of processor)"


if __name__ == "__main__":
    for command in sys.argv[1:] or COMMANDS:
        with tempfile.TemporaryDirectory() as cache:
            print(f"{seconds(command, cache)} {seconds(command, cache)}  {command}", flush=True)
