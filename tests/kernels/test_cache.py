"""The cache of compiled code heals itself, and never serves code that is out of date."""

import os
import subprocess
import sys

import pytest

from bataille.kernels import cache

PROGRAM = """
import gc, logging
logging.basicConfig(level="INFO")
from bataille.kernels.dealer import game_seeds
print(game_seeds(1, 0, 2))
assert gc.isenabled()
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"


def run_kernel(folder, before=""):
    """Returns what was printed, and whether anything was compiled."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", before + PROGRAM], env=environment, capture_output=True, text=True, check=True
    )
    return done.stdout, "Compiling" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="the full disk is a POSIX limit")
def test_a_full_disk_and_a_truncated_file_only_cost_compiling_again(tmp_path):
    answer, _ = run_kernel(tmp_path, FULL_DISK)
    assert list(tmp_path.iterdir()) == []
    assert run_kernel(tmp_path) == (answer, True)
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(stored.read_bytes()[:1000])
    assert run_kernel(tmp_path) == (answer, True)
    assert run_kernel(tmp_path) == (answer, False)


MEANWHILE = """
from functools import partial
from bataille.kernels.cache import compiling_meanwhile
from bataille.kernels.dealer import game_seeds
with compiling_meanwhile(partial(game_seeds, 1, 0, 2)):
    pass
"""


def test_another_process_fills_the_cache_and_if_it_cannot_start_this_one_compiles(tmp_path):
    answer, compiled = run_kernel(tmp_path / "alone", "import sys; sys.executable += '-gone'" + MEANWHILE)
    assert compiled
    assert run_kernel(tmp_path / "helped", MEANWHILE) == (answer, False)


@pytest.mark.parametrize(
    ("changed", "matters"),
    [("games.choices", True), ("cards.chance", True), ("kernels.play.war_turn", True), ("cli.main", False)],
)
def test_the_digest_covers_what_a_kernel_reads(changed, matters, monkeypatch):
    before, source = cache.source_digest("bataille.kernels.play.follow"), cache._source
    monkeypatch.setattr(
        cache, "_source", lambda module: source(module) + (b"#" if module == f"bataille.{changed}" else b"")
    )
    assert (cache.source_digest("bataille.kernels.play.follow") != before) is matters


SMALL_CENSUS = """
import bataille
from bataille.playing import handover
handover.COMPILE_SECONDS = {}
census = bataille.census(rules="beggar", deals=100, seed=1)
print(census.wins, census.lengths, census.mean_cards, census.longest.deal)
"""


def test_a_small_census_compiles_no_game_until_the_referee_has_had_its_time(tmp_path):
    def census(seconds):
        answer, _ = run_kernel(tmp_path, SMALL_CENSUS.format(seconds))
        return answer, any("beggar_lanes" in stored.name for stored in tmp_path.iterdir())

    answer, compiled = census(seconds=60)
    assert not compiled
    assert census(seconds=1e-9) == (answer, True)
