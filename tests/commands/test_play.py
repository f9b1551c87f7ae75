import json
import tracemalloc
from collections import deque
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from matplotlib.font_manager import fontManager

from bataille import check
from bataille.commands.play import play
from bataille.telling.pictures.hands import last_plotted


def test_json_gives_the_turn_records(run):
    deal = "7♣ 2♠ Q♦ 3♠ / 7♥ K♣ 10♠ 4♠"
    written = json.loads(run("play", deal, "--down", 1, "--turns", 2, "--json").stdout)
    assert written == play(deal, down=1, turns=2).to_json()
    assert written["result"] == check(deal, down=1, turns=2).to_json()
    first, _ = written["turns"]
    assert [(move["seat"], move["action"], *move["cards"]) for move in first.pop("moves")] == [
        *((1, "up", "7♣"), (2, "up", "7♥"), (1, "down", "2♠")),
        *((2, "down", "K♣"), (1, "up", "Q♦"), (2, "up", "10♠")),
    ]
    state = "3♠ 7♣ 7♥ 2♠ K♣ Q♦ 10♠ / 4♠"
    assert first == {"turn": 1, "taker": 1, "cards": 6, "wars": 1, "hands": [7, 1], "state": state}


def test_the_records_of_a_slap_and_a_burn():
    (record,) = play(
        "Q 2 9 / Q 3", "corse", slaps="double", slapper="reflex", wrong="1,0", miss="1,0", turns=1
    ).turns()
    assert record.to_json()["moves"] == [
        {"seat": 1, "action": "up", "cards": ["Q"]},
        {"seat": 1, "action": "burn", "cards": ["2"]},
        {"seat": 2, "action": "pay", "cards": ["Q"], "patterns": ["double"]},
        {"seat": 2, "action": "slap", "cards": []},
    ]


def test_the_command_tells_and_draws_with_names_as_text(run, tmp_path):
    done = run("play", "@casella-2024", "--names", "_$a^$,{who}", "--lang", "fr", "--plot", "hands.svg")
    assert (done.returncode, done.stderr) == (0, "")
    assert "{who} ramasse" in done.stdout
    picture = (tmp_path / "hands.svg").read_text("utf-8")
    assert all(label in picture for label in ("_$a^$", "{who}", "une période du cycle (62 tours)"))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--names", "Ada", "2 different names"),
        ("--names", "Ada,Ada", "2 different names"),
        ("--names", "Ada,\x1b[2J", "printable"),
        ("--lang", "de", "en or fr"),
        ("--plot", "hands.gif", ".png"),
    ],
)
def test_a_bad_option_gets_one_message(run, option, value, cause):
    done = run("play", "--seed", 1, option, value)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_telling_a_longer_game_takes_no_more_memory():
    def peak(turns):
        game = play("@spivey-2010", max_turns=turns)
        tracemalloc.start()
        deque(game.commentary(), maxlen=0)
        deque(game.turns(), maxlen=0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(300) + 500_000 > peak(2_500)


def test_a_limit_spares_the_wait_for_a_distant_verdict(caplog):
    told = play("@longest-bataille", turns=20).result
    assert (told.verdict, told.turns, told.count.turns) == ("undecided", 10_000, 20)
    with caplog.at_level("INFO", "bataille"):
        assert play("@longest-bataille").result == check("@longest-bataille")
    assert "--turns N stops sooner" in caplog.text


@pytest.mark.filterwarnings("error")
def test_a_name_that_no_font_can_draw_costs_one_warning_and_the_seat_stands_in(tmp_path, caplog, monkeypatch):
    own = [font for font in fontManager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", own)
    # DejaVu Sans lacks the script letter, and another of matplotlib's own fonts has it.
    play("K 4 / 9 J", names=["太郎", "\N{SCRIPT SMALL G}"]).plot(tmp_path / "hands.svg")
    picture = (tmp_path / "hands.svg").read_text("utf-8")
    assert ["太郎" in record.message for record in caplog.records] == [True]
    assert "<!-- Player 1 -->" in picture
    assert "<!-- \N{SCRIPT SMALL G} -->" in picture


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device here is always full")
def test_the_game_is_told_even_if_its_picture_cannot_be_written(run, tmp_path):
    (tmp_path / "hands.png").symlink_to("/dev/full")
    done = run("play", "K 4 / 9 2", "--plot", "hands.png")
    assert (done.returncode, done.stderr) == (2, "Error: cannot write hands.png: No space left on device\n")
    assert "Player 1 wins after 2 turns" in done.stdout


def test_numpy_integers_serve_as_arguments():
    numbers = {"seed": 3, "turns": 5, "down": 1, "players": 3, "max_turns": 50}
    game = play(**{name: np.int64(number) for name, number in numbers.items()})
    assert json.dumps(game.to_json()) == json.dumps(play(**numbers).to_json())


@pytest.mark.parametrize(
    ("options", "last", "why"),
    [
        ({"down": 0, "seed": 2, "max_turns": 1_000}, 256, "no card better than an 8 can ever be lost"),
        ({"deal": "@endless-natural-52", "max_turns": 500}, 10 + 17, "repeats every 17 turns"),
    ],
)
def test_it_stops_at_the_proof_where_the_repeat_is_past_the_budget_and_says_why(options, last, why):
    game = play(**options)
    told = " ".join(game.commentary())
    assert len(list(game.turns())) == last
    assert all(part in told for part in ("never ends", why, "stops at this proof"))
    limited = play(**options, turns=300)
    assert len(list(limited.turns())) == 300
    assert "stops at this proof" not in " ".join(limited.commentary())


def test_only_the_start_of_a_long_period_is_drawn(tmp_path):
    game = play("@spivey-2010")
    game.plot(tmp_path / "hands.svg")
    assert "it can no longer end" in (tmp_path / "hands.svg").read_text("utf-8")
    assert last_plotted(game.result) < game.result.cycle.period.turns / 10


def test_a_deal_is_told_under_the_names_that_it_brings():
    lines = list(play('{"name": "Sunday", "names": ["Léa", "Tom"], "deal": "K 4 / 9 2"}').commentary())
    assert (lines[0], lines[2]) == ("Sunday", "  Léa: K 4")
    assert play("2 K 4 2 9 2", counted=True).result.deal == "K 4 / 9 2"
