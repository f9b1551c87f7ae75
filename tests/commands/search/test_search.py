import json
import sqlite3
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import bataille
from bataille import BatailleError
from bataille.cases.case import case_of
from bataille.commands.merge.joining import joint_search
from bataille.commands.search import jobs
from bataille.commands.search.finds import MAX_CYCLES, Finds, key_of
from bataille.commands.search.rounds import SearchState
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.notation.spelling import write_deal
from bataille.playing.batches import replayed
from bataille.runs.long_run import LongRun

SHORT_WARS = "1 2 4 4 4 3 / 1 3 1 2 2 3"


def test_collins_deal_extends_to_7544_cards():
    search = bataille.search(start="@collins-2006")
    assert (search.best.cards, search.exhausted, len(search.leaders)) == (7544, True, 1)


def test_a_war_record_is_extended():
    search = bataille.search(start="@courbet-natural-32", rounds=2, seed=1)
    assert search.best.turns > 2308
    assert len(search.leaders) == 1


def test_a_game_in_progress_is_extended_to_equal_hands():
    middle = bataille.state_graph("@collins-2006").nodes["5"]["state"]
    assert bataille.search("beggar", start=middle).best.cards == 7544


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("beggar", {"deals": 400_000}),
        ("natural", {"deals": 20_000, "deck": "32", "by": "cards"}),
        ("sorted", {"deals": 5000, "deck": "6x2", "down": 1}),
        ("bataille", {"deals": 3000, "deck": "5x4", "players": 3}),
        ("bataille", {"deals": 3000, "deck": "5x3"}),
        ("bataille", {"deals": 2000, "deck": "5x4", "pickup": "random"}),
        ("corse", {"deals": 2000, "slapper": "reflex", "deck": "32"}),
    ],
)
def test_any_rules_give_the_same_verified_leaders_on_any_number_of_workers(rules, options):
    search = bataille.search(rules, seed=1, workers=1, **options)
    assert search == bataille.search(rules, seed=1, workers=3, **options)
    assert search.deals == options["deals"]
    lengths = [getattr(game, search.by) for game in search.leaders]
    assert len(lengths) == 10
    assert lengths == sorted(lengths, reverse=True)
    for checked in bataille.verify([*search.leaders, *search.cycles[:20]]):
        assert (checked.holds, checked.equal_hands, checked.whole_deck) == (True, True, True)
    assert len({case_of(game).ruling().last for game in search.leaders}) == 10


@pytest.mark.parametrize(("rules", "deals"), [("beggar", 2_000_000), ("natural", 100_000)])
def test_playing_backwards_beats_the_same_sample_alone(rules, deals):
    search = bataille.search(rules, deals=deals, seed=2, by="turns")
    sampled = sorted(Counter(bataille.census(rules, deals=deals, seed=2).lengths).elements(), reverse=True)
    assert search.best.turns >= sampled[0]
    assert sum(game.turns for game in search.leaders) > sum(sampled[:10])


def test_endless_deals_are_counted_and_each_cycle_is_kept_once():
    search = bataille.search("natural", deck="3x4", deals=200_000, seed=1)
    assert search.endless == bataille.census("natural", deck="3x4", deals=200_000, seed=1).endless
    assert len(search.cycles) == len(
        bataille.graph_summary(bataille.state_graph(rules="natural", deck="3x4", all_deals=True)).cycles
    )
    assert search.best.turns == 37


def test_at_most_a_thousand_cycles_are_kept():
    assert len(bataille.search(deck="12x1", deals=4_000_000, seed=1).cycles) == MAX_CYCLES


def test_a_walk_is_exhausted_only_once_it_has_undone_the_short_wars_too():
    search = bataille.search(start=SHORT_WARS)
    assert search.exhausted
    assert search.best.turns >= bataille.check("4 1 2 2 4 1 / 2 1 3 3 4 3").turns == 26
    assert case_of(search.best).ruling().last == case_of(bataille.check(SHORT_WARS)).ruling().last


@pytest.mark.parametrize("start", ["@collins-2006", SHORT_WARS])
def test_a_thinned_walk_is_not_exhausted(start):
    assert not bataille.search(start=start, population=8, rounds=2, seed=1).exhausted


def test_a_walk_from_the_middle_of_a_game_is_not_exhausted(monkeypatch):
    monkeypatch.setitem(jobs.FIRST_TURNS, "war", range(3, 4))
    monkeypatch.setattr(jobs, "LATER_TURNS", range(3, 4))
    assert not bataille.search(start=SHORT_WARS, rounds=1, seed=1).exhausted


def test_a_sampled_search_is_never_exhausted_and_counts_its_undecided_deals():
    options = {"deck": "4x2", "deals": 2000, "seed": 1, "max_turns": 1000}
    assert not bataille.search("natural", **options).exhausted
    hurried = bataille.search("natural", **options | {"max_turns": 8})
    assert hurried.undecided == bataille.census("natural", **options | {"max_turns": 8}).undecided > 0
    assert hurried.best.turns == 8


@pytest.mark.parametrize("field", ["turns", "cards", "winner"])
@pytest.mark.parametrize("error", [-1, 1])
def test_the_replay_refuses_a_false_claim(field, error):
    true = bataille.check(SHORT_WARS)
    assert replayed(true) == true
    with pytest.raises(RuntimeError, match="disagree"):
        replayed(replace(true, **{field: getattr(true, field) + error}))


def test_no_game_is_shown_on_a_kernels_word(monkeypatch):
    claimed = jobs.claimed
    monkeypatch.setattr(jobs, "claimed", lambda *game: replace(claimed(*game), cards=10**6))
    with pytest.raises(RuntimeError, match="disagree"):
        bataille.search("natural", deck="4x3", deals=200, seed=1)


def test_games_left_unreplayed_are_not_shown_and_the_run_file_keeps_them(tmp_path, monkeypatch):
    search = lambda **more: bataille.search("natural", deck="5x4", deals=200, seed=1, **more)  # noqa: E731
    with monkeypatch.context() as patch:
        patch.setattr(LongRun, "_keep_replaying", lambda self, final: False)
        patch.setattr(LongRun, "replay", lambda self, seconds: None if seconds < 1 else ctrl_c())
        with pytest.raises(KeyboardInterrupt) as stopped:
            search(run=tmp_path / "r.db")
    assert (stopped.value.so_far.leaders, stopped.value.so_far.unreplayed) == ((), 10)
    assert (
        sqlite3.connect(tmp_path / "r.db").execute("SELECT * FROM finds WHERE name LIKE 'leader%'").fetchall()
        == []
    )
    assert search(run=tmp_path / "r.db") == search()


def test_the_first_releases_cycle_keys_and_claim_of_exhaustion_are_not_trusted():
    [cycle, *_] = bataille.search("natural", deck="3x4", deals=1000, seed=1).cycles
    kept = {"by": "turns", "endings": [], "cycles": [[7, 123456789]]}
    stored = json.loads(json.dumps(SearchState(Finds("turns")).to_json())) | {"kept": kept, "exhausted": True}
    del stored["walked_out"]
    state = SearchState.from_json(stored, {"endless deal 7": cycle})
    assert state.kept.cycles == ((7, key_of(case_of(cycle).ruling(), cycle.rules), cycle),)
    assert not state.exhausted


def ctrl_c():
    raise KeyboardInterrupt


def populations_walked(monkeypatch, **options):
    """Of a resumed round, whose extensions are not carried out."""
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr(jobs.ExtensionJob, "__call__", lambda job: asked.append(job.population) or jobs.Found())
        bataille.search(start="@courbet-natural-32", workers=1, **options)
    return asked[1:]


@pytest.fixture
def wide_round(tmp_path, monkeypatch):
    """A run file that was stopped at the start of a round of very wide extensions."""
    path = tmp_path / "wide.db"
    populations_walked(monkeypatch, rounds=20, seed=1, run=path)
    return path


def test_a_resumed_round_obeys_a_lower_population(wide_round, monkeypatch):
    asked = populations_walked(monkeypatch, rounds=21, population=4000, run=wide_round)
    assert 0 < sum(asked) <= 4000


def test_a_resumed_round_is_narrowed_to_fit_a_short_time(wide_round, monkeypatch):
    assert 0 < max(populations_walked(monkeypatch, time=0.3, run=wide_round)) < 10_000


def test_a_run_too_short_for_any_extension_leaves_narrower_ones(wide_round, monkeypatch):
    clock = iter([0])
    with monkeypatch.context() as patch:
        patch.setattr(LongRun, "seconds", property(lambda self: next(clock, 2)))
        bataille.search(start="@courbet-natural-32", rounds=21, time=1, run=wide_round)
    assert set(populations_walked(monkeypatch, rounds=21, run=wide_round)) == {2**21 // 8}


def test_numpy_integers_are_taken_and_written_as_plain_ones(tmp_path):
    numbers = {"deals": 300, "rounds": 3, "population": 500, "seed": 1, "max_turns": 999, "workers": 1}
    as_numpy = {name: np.int32(number) for name, number in numbers.items()}
    search = bataille.search("natural", deck="4x3", run=tmp_path / "r.db", time=np.int64(60), **as_numpy)
    assert search == bataille.search("natural", deck="4x3", **numbers)
    found = bataille.endless(count=np.int64(1), seed=np.uint8(1), time=np.int64(60), workers=np.int8(1))
    assert json.dumps([search.to_json(), found.to_json()])


HOUSE_RULES = [
    ("natural", {"deck": "5x4", "jokers": 2}),
    ("sorted", {"deck": "5x4", "order": "low"}),
    ("bataille", {"deck": "5x4", "short": "match"}),
    ("bataille", {"deck": "5x4", "pickup": "winner-pile,loser-pile"}),
    ("bataille", {"deck": "5x4", "pickup": "loser-first+sorted", "down": 1}),
    ("beggar", {"deck": "5x4", "demands": "1=1,2=1,3=5"}),
    ("corse", {"deck": "32", "slapper": "first", "slaps": "tens,double"}),
    ("slapjack", {"deck": "32"}),
]


@pytest.mark.parametrize(("rules", "options"), HOUSE_RULES, ids=str)
def test_house_rules_are_searched_and_played_backwards(rules, options):
    sampled = bataille.search(rules, deals=1300, seed=1, **options)
    assert sampled.best.rules == bataille.check(rules=rules, seed=1, **options).rules
    games = (bataille.check(rules=rules, seed=seed, **options) for seed in range(20))
    start = case_of(next(game for game in games if game.verdict == "ends" and game.turns > 8))
    # Some way in, so that seat 2 may lead and the hands are uneven.
    middle = next(islice(turns_from(game_for(start.rules), start.deal), 4, None)).after
    extended = bataille.search(rules, start=write_deal(middle, start.rules), rounds=1, seed=1, **options).best
    assert extended.rules == start.rules
    assert getattr(extended, sampled.by) >= getattr(start.result(), sampled.by)
    assert case_of(extended).ruling().last.led_by_first_seat() == start.ruling().last.led_by_first_seat()


@pytest.mark.parametrize("options", [{"upset": "1:5"}, {"pickup": "reshuffle"}], ids=str)
def test_rules_that_cannot_be_undone_are_sampled_and_refused_by_name(options):
    best = bataille.search(deck="5x4", deals=1300, seed=1, **options).best
    assert best.rules == bataille.check(deck="5x4", seed=1, **options).rules
    with pytest.raises(BatailleError, match=f"--{next(iter(options))}"):
        bataille.search(start=best)


def test_endless_deals_are_counted_at_their_first_proof_and_cycles_kept_from_one_lap():
    search = bataille.search(down=0, deals=256, seed=1)
    assert (search.undecided, search.endless > 240) == (0, True)
    search = bataille.search("natural", players=3, deals=256, seed=1)
    assert max(result.cycle.period.turns for result in search.cycles) > 10**6


def test_several_searches_merge_into_their_joint_leaders():
    one, two = (bataille.search("natural", deck="3x4", deals=3000, seed=seed) for seed in (1, 2))
    joint = joint_search([("one", one.to_json()), ("two", two.to_json())])
    assert joint.best.turns == max(one.best.turns, two.best.turns)
    assert set(joint.leaders) <= {*one.leaders, *two.leaders}
    assert (
        len({frozenset(case_of(game).ruling().last.hands) for game in joint.leaders})
        == len(joint.leaders)
        > 5
    )
    assert (joint.deals, joint.endless, len(joint.cycles)) == (
        6000,
        one.endless + two.endless,
        len(one.cycles),
    )
    false = two.to_json()
    false["leaders"][0]["turns"] += 1
    others = {
        "false claim": false,
        "both hold the search of --seed 1": one.to_json(),
        "by": two.to_json() | {"by": "cards"},
    }
    for cause, other in others.items():
        with pytest.raises(BatailleError, match=f"two .*{cause}"):
            joint_search([("one", one.to_json()), ("two", other)])


def test_time_stops_the_search_and_progress_is_told():
    heard = []
    search = bataille.search("corse", time=0.5, seed=1, progress=heard.append)
    assert search.seconds >= 0.5
    assert [progress.done for progress in heard] == sorted(progress.done for progress in heard) != []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "@casella-2024"}, "this one is endless"),
        ({"start": "K 4 / 9 J / 2 2"}, "backwards"),
        ({"start": "K / ."}, "already over"),
        ({"start": "@collins-2006", "deals": 5}, "--time or --rounds"),
        ({"by": "wars"}, "--by"),
        ({"time": 0}, "--time"),
        ({"population": 1}, "--population"),
        ({"all_deals": True}, "smaller --deck"),
        ({"all_deals": True, "deck": "30x1", "rules": "natural"}, "smaller --deck"),
        ({"all_deals": True, "deck": "6x1", "pickup": "random"}, "chance"),
        ({"all_deals": True, "deck": "8x1", "max_turns": 3}, "raise --max-turns"),
        ({"all_deals": True, "deck": "6x1", "time": 5}, "not go with --time"),
        ({"all_deals": True, "start": "2 / 1"}, "not go with --from"),
        ({"shard": "1/2"}, "--shard splits --all"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.search(**options)
