"""The size and the opening time of long games' pages, and the cost of a report on a period of millions.

Run it from the top of the checkout. It needs Chromium.
"""

import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import bataille

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.browser import Browser

GAMES = {
    "War, 2 players, 52 cards": {"deal": "@longest-bataille"},
    "War, 10 players, 520 cards": {"players": 10, "deck": "13x40", "seed": 1},
    "Bataille Corse, 10 players, 520 cards": {"rules": "corse", "players": 10, "deck": "13x40", "seed": 1},
}


def main():
    with TemporaryDirectory() as folder:
        command = ["report", "--rules", "natural", "--players", "3", "--seed", "1", "--out", folder]
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "bataille", *command], check=True, capture_output=True)
        seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = used.ru_utime + used.ru_stime
        print(f"report: {seconds:.1f} s ({cpu:.1f} of CPU), {used.ru_maxrss / 1000:.0f} MB")

        browser, path = Browser(shutil.which("chromium"), Path(folder, "profile")), Path(folder, "game.html")
        for name, options in GAMES.items():
            bataille.play(**options, turns=10_000).page(path, lang="fr")
            start = time.perf_counter()
            browser.open(path)
            browser.wait_for('document.querySelector(".ready")')
            seconds, turns = time.perf_counter() - start, browser.run('document.querySelector("input").max')
            print(f"{name}: {turns} turns, {path.stat().st_size / 1e6:.1f} MB, opens in {seconds:.1f} s")
        browser.close()


if __name__ == "__main__":
    main()
