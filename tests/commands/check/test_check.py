import json
import pickle

import numpy as np
import pytest

import bataille
from bataille import BatailleError
from bataille.playing import deals as single


def test_numpy_numbers_are_numbers():
    given = {"seed": 3, "turns": 9, "max_turns": 500, "players": 3, "down": 1, "deck": 32, "minutes": 2}
    result = bataille.check(
        **{name: np.int64(value) for name, value in given.items()}, hands=np.array([9, 9, 8])
    )
    assert json.dumps(result.to_json()) == json.dumps(bataille.check(**given, hands=[9, 9, 8]).to_json())


def test_the_final_position_is_there_only_on_request_and_for_a_win():
    assert "final" not in bataille.check("K / 4").to_json()
    for deal, options in ("K 4 / 9 J", {}), ("K / K", {}), ("K 4 / 9 2", {"max_turns": 1}):
        assert bataille.check(deal, final=True, **options).to_json()["final"] is None


@pytest.mark.parametrize(
    ("deal", "options"),
    [("K♠ 4♥ 4♠ 3♦ / 9♦ 2♣ 4♦ 2♥", {"down": 1}), (None, {"deck": "4x3", "pickup": "reshuffle", "seed": 2})],
)
def test_a_kernel_gives_the_same_final_position_with_its_suits(monkeypatch, played_by, deal, options):
    *_, last = bataille.play(deal, **options).turns()
    played_by("kernels")
    monkeypatch.setattr(single, "SHORT_GAME", 1)
    assert last.turn > 1
    assert bataille.check(deal, final=True, **options).final == last.state


def test_each_row_of_vary_is_the_check_under_its_rules_with_one_seed():
    rows = bataille.vary_check(vary=["down=0,2", "pickup=random,sorted"], deck="4x3", pace=2)
    assert [list(row.values.values()) for row, _ in rows] == [
        [n, how] for n in "02" for how in ("random", "sorted")
    ]
    [seed] = {result.seed for _, result in rows}
    for row, result in rows:
        assert result == bataille.check(
            deck="4x3", seed=seed, down=int(row.values["down"]), pickup=row.values["pickup"]
        )


def test_vary_names_the_row_that_does_not_fit_and_draws_the_others(tmp_path):
    with pytest.raises(BatailleError, match="--players 3"):
        bataille.vary_check("K 4 / 9 J", vary="players=2,3")
    bataille.vary_check("K 4 / 9 J", vary="pickup", seed=1, plot=tmp_path / "rows.svg")
    assert "<svg" in (tmp_path / "rows.svg").read_text()


def test_the_rows_of_vary_check_are_a_tuple_that_shows_the_commands_table(run):
    rows = bataille.vary_check(seed=6, vary="down=1,3", pace=2)
    assert f"{rows}\n" == run("check", "--seed", 6, "--vary", "down=1,3", "--pace", 2).stdout
    assert rows == (rows[0], rows[1])
    assert str(pickle.loads(pickle.dumps(rows))) == str(rows)
