import csv
import json
import sys
from functools import partial

import pytest

import bataille
from bataille import BatailleError
from tests.in_process import command

census = partial(command, "census")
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


def test_minutes_count_the_games_that_are_over_in_time_among_all_deals(capsys):
    asked = {"deck": "3x2", "players": 3, "all_deals": True, "minutes": 0.35, "pace": 1.4}
    counted = bataille.census(**asked)
    games = [bataille.check(deal.hands, counted.rules) for deal in counted.rules.dealing.every_deal()]
    assert (
        counted.finished == sum(game.verdict == "ends" and game.cards <= 15 for game in games) < counted.deals
    )
    assert bataille.census(deck="3x2", all_deals=True).finished is None
    census(**asked, csv=True)
    header, row = capsys.readouterr().out.splitlines()
    assert dict(zip(header.split(",")[::-1], row.split(",")[::-1], strict=False))["finished"] == str(
        counted.finished
    )
    census(**asked, lang="fr")
    assert f"Finies en 0,35 min, à 1,4 s par carte {counted.finished} " in " ".join(
        capsys.readouterr().out.split()
    )


def test_the_clock_goes_with_shards_and_run_files(tmp_path):
    asked = {"deals": 300, "seed": 1, "minutes": 15}
    whole = bataille.census(**asked)
    assert bataille.merge([bataille.census(**asked, shard=(part, 2)) for part in (1, 2)]) == whole
    bataille.census(**asked | {"deals": 100}, run=tmp_path / "run.db")
    assert bataille.census(**asked, run=tmp_path / "run.db") == whole
    with pytest.raises(BatailleError, match="--minutes"):
        bataille.census(**asked | {"minutes": 10}, run=tmp_path / "run.db")


def test_a_row_with_endless_games_does_not_hide_them_behind_its_long_game(capsys):
    census(deals=300, seed=1, vary=["pickup=table,winner-first"], minutes=15)
    header, endless, ending, *_ = capsys.readouterr().out.split("Without the limit:\n")[1].splitlines()
    assert "Over in 15 min" in header
    assert endless.endswith("or never") and not ending.endswith("never")
    assert f"{bataille.census(deals=300, seed=1, minutes=15).finished / 300:.1%}" in endless
