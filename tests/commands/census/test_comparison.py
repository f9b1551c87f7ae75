from math import ceil

import numpy as np
import pytest

import bataille
from bataille import BatailleError, Interrupted
from bataille.cases.case import Case
from bataille.commands.census import vary_census
from bataille.runs import long_run


def test_each_row_is_the_census_of_the_same_shuffles():
    rows = vary_census(["down=1,3", "pickup=table,sorted"], deck="32", deals=np.int64(200))
    assert [tuple(row.values.values()) for row in rows] == [
        (down, pickup) for down in "13" for pickup in ("table", "sorted")
    ]
    seed = rows[0].census.seed
    for row in rows:
        options = {"down": int(row.values["down"]), "pickup": row.values["pickup"]}
        assert row.census == bataille.census(deck="32", deals=200, seed=seed, **options)


def test_the_usual_and_the_long_game_are_percentiles_of_the_cards_laid():
    for row in vary_census({"down": [0, 1]}, deck="4x2", all_deals=True):
        rules = row.census.rules
        results = (Case(deal, rules).result() for deal in rules.dealing.every_deal())
        cards = sorted(result.cards for result in results if result.verdict == "ends")
        assert row.usual_cards == cards[ceil(len(cards) / 2) - 1]
        assert row.long_cards == cards[ceil(len(cards) * 19 / 20) - 1]


def test_ctrl_c_keeps_the_rows_that_are_whole(monkeypatch):
    def stop(progress):
        if progress.note.startswith("--down 2"):
            raise KeyboardInterrupt

    monkeypatch.setattr(long_run, "TICK_SECONDS", 0)
    with pytest.raises(Interrupted) as stopped:
        vary_census("down=1,2,3", deck="4x2", deals=50, progress=stop)
    assert [(row.values, row.census.deals) for row in stopped.value.so_far] == [({"down": "1"}, 50)]


def test_a_bad_row_is_refused_by_name():
    with pytest.raises(BatailleError, match="with --pickup random, with chance"):
        vary_census("pickup", deck="3x2", all_deals=True)
    with pytest.raises(BatailleError, match="with --down x, --down takes"):
        vary_census("down=1,x", deals=10)
