import csv
import json
import sys

import pytest

import bataille
from bataille import BatailleError
from bataille.cli.census import census

SMALL = {"deck": "4x2", "deals": 100, "seed": 1}


def test_vary_prints_the_usual_object_or_a_row_for_each_value(capsys):
    for asked in {"vary": ["down=0,1"], "json": True}, {"down": 1, "json": True}:
        census(**SMALL, **asked)
    _, varied, alone = (json.loads(line) | {"seconds": 0} for line in capsys.readouterr().out.splitlines())
    assert varied == alone
    census(**SMALL, vary=["down=0,1"], csv=True, separator=";")
    _, row = csv.DictReader(capsys.readouterr().out.removeprefix("\ufeff").splitlines(), delimiter=";")
    assert row["mean_turns"] == str(alone["mean_turns"]).replace(".", ",")
    assert (row["vary_down"], int(row["wins_2"])) == ("1", alone["wins"][1])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"json": True, "csv": True}, "choose one"),
        ({"pace": 2, "json": True}, "not here"),
        ({"vary": ["short"], "pace": 0}, "--pace"),
        ({"vary": ["short"], "shard": "1/2"}, "--shard is for a single census"),
        ({"vary": ["short"], "run": "run.db"}, "--run is for a single census"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(options, cause):
    with pytest.raises(BatailleError, match=cause):
        census(**SMALL, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_plot_on_a_full_disk_does_not_lose_the_census(run, tmp_path):
    (tmp_path / "full.svg").symlink_to("/dev/full")
    done = run("census", "--deals", 10, "--deck", "4x2", "--plot", "full.svg", "--lang", "fr")
    assert done.returncode == 2
    assert done.stdout.startswith("10 donnes tirées au hasard")
    assert "full.svg" in done.stderr.splitlines()[-1]


def test_a_pace_gives_the_mean_game_in_minutes(capsys):
    census(deals=100, seed=1, pace=6)
    minutes = bataille.census(deals=100, seed=1).mean_cards / 10
    assert f"At 6 s a card, that is {minutes:.0f} min." in capsys.readouterr().out
