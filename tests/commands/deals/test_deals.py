import json
from itertools import count, islice

import pytest

import bataille
from bataille import BatailleError, Interrupted, deals
from bataille.games.war import War

SMALL = {"deck": "4x4", "down": 1}


def wars(game):
    return [turn.wars for turn in bataille.play(game).turns()]


def short_rules_differ(game):
    """Under `draw`, the game stops as soon as somebody is short."""
    return bataille.check(game.deal, short="draw", **SMALL).winner is None


@pytest.mark.parametrize(
    ("where", "meets"),
    [
        ([], lambda game: True),
        ("ends", lambda game: game.verdict == "ends"),
        ("endless", lambda game: game.verdict == "endless"),
        ("draw", lambda game: game.verdict == "ends" and game.winner is None),
        ("winner=0", lambda game: game.verdict == "ends" and game.winner is None),
        (["winner = 2", "turns=10..12"], lambda game: game.winner == 2 and 10 <= game.turns <= 12),
        ("turns=7", lambda game: game.verdict == "ends" and game.turns == 7),
        ("cards=..20", lambda game: game.verdict == "ends" and game.cards <= 20),
        ("minutes=0,5..0.6", lambda game: game.verdict == "ends" and 30 <= game.cards <= 36),
        (
            "wars=5.. deepest=..1",
            lambda game: game.verdict == "ends" and sum(wars(game)) >= 5 > 1 >= max(wars(game)),
        ),
        ("deepest=2", lambda game: game.verdict == "ends" and max(wars(game)) == 2),
        ("short", lambda game: game.verdict == "ends" and short_rules_differ(game)),
    ],
    ids=lambda where: "" if callable(where) else str(where),
)
def test_it_gives_the_first_games_of_check_that_meet_the_conditions(where, meets):
    games = (bataille.check(seed=seed, **SMALL) for seed in count(5))
    expected = list(islice(filter(meets, games), 4))
    found = deals(where=where, count=4, seed=5, **SMALL)
    assert list(found) == expected
    assert found.tried == expected[-1].seed - 4


def test_minutes_follow_the_pace_under_any_rules():
    found = deals("corse", where="minutes=1..1.1", pace=0.1, count=3, seed=1, slapper="reflex")
    assert [600 <= game.cards <= 660 for game in found] == [True] * 3
    assert list(found) == [bataille.check(rules="corse", slapper="reflex", seed=game.seed) for game in found]


def test_a_game_is_stopped_as_soon_as_it_cannot_qualify(monkeypatch):
    turns, play_turn = count(), War.play_turn
    monkeypatch.setattr(War, "play_turn", lambda *given: (next(turns), play_turn(*given))[1])
    tried = deals(where="turns=..30", seed=1).tried
    assert tried > 3
    assert next(turns) <= 31 * tried


@pytest.mark.parametrize(
    ("where", "options", "cause"),
    [
        ("endless", {"pickup": "random"}, "under these rules"),
        ("draw", {"rules": "beggar"}, "under these rules"),
        ("draw", {"deck": "8x1"}, "under these rules"),
        ("draw", {"ties": "back"}, "under these rules"),
        ("wars=1..", {"rules": "corse"}, "under these rules"),
        ("short", {"ties": "discard"}, "under these rules"),
        ("deepest=4", {"deck": "3x2"}, "under these rules"),
        ("winner=3", {}, "under these rules"),
        ("cards=..20", {}, "under these rules"),
        ("turns=30..10", {}, "under these rules"),
        ("turns=0", {}, "under these rules"),
        ("endless winner=1", {}, "winner=1 as well as endless"),
        ("winner=1 draw", {}, "draw as well as winner=1"),
        ("cards=..100 minutes=2..", {}, "as well as"),
        ("turns=200.. cards=..100", {}, "as well as"),
        ("wars=..1 deepest=2", {}, "as well as"),
        ("deepest=0 short", {}, "as well as"),
        ("turns=1.5", {}, "a whole number"),
        ("turns=..", {}, "a whole number"),
        ("minutes=1,500", {}, "a number or a range"),
        ("long", {}, "not 'long'"),
        ("ends", {"pace": 2}, "--pace"),
        ("ends", {"count": 0}, "--count"),
    ],
)
def test_conditions_that_no_game_can_meet_are_refused(where, options, cause):
    with pytest.raises(BatailleError, match=cause):
        deals(where=where, **options)


def test_ctrl_c_keeps_the_games_found():
    def stop(progress):
        if progress.so_far.found:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        deals(count=10**5, seed=1, progress=stop, **SMALL)
    assert stopped.value.so_far.found[0] == bataille.check(seed=1, **SMALL)


def test_the_command_prints_deals_that_check_reads_back(run, tmp_path):
    asked = "deals", "--where", "turns=..30", "--where", "deepest=2", "--count", 3, "--seed", 1
    results = [json.loads(line) for line in run(*asked, "--json").stdout.splitlines()]
    (tmp_path / "deals.csv").write_text(run(*asked, "--csv").stdout, "utf-8")
    again = run("check", "--file", "deals.csv", "--json")
    assert (len(results), again.stderr) == (3, "")
    assert [json.loads(line) for line in again.stdout.splitlines()] == results
    assert results[2]["deal"] in run(*asked).stdout


def test_the_command_says_how_far_it_got_when_time_runs_out(run):
    done = run("deals", "--rules", "natural", "--where", "endless", "--time", 0.2, "--lang", "fr", "--json")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Le temps est écoulé : 0 donne trouvée sur 1" in done.stderr
