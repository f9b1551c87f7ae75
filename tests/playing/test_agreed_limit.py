"""A game's agreed outcome is that of `check`, in every command and however it is played."""

import json
from collections import Counter
from functools import cache

import pytest

import bataille
from bataille import Agreed, BatailleError
from bataille.cards.deck import game_seed, sampled_deal
from bataille.cases.case import Case
from bataille.kernels.dealer import listed
from bataille.playing.batches import counts_at, play_batch
from bataille.referee.ruling import DRAW, Limits

DECKS = {
    "war": {"deck": "3x2", "down": 0},
    "mirrored": {"rules": "natural", "deck": "2x4"},
    "unequal": {"rules": "natural", "pickup": "winner-first", "deck": "5x1", "hands": "3,2"},
    "three": {"deck": "3x2", "players": 3, "down": 0},
    "beggar": {"rules": "beggar", "deck": "------JJ"},
    "corse": {"rules": "corse", "deck": "2 2 3 3 J J", "slaps": "double"},
    "corse for three": {"rules": "beggar", "deck": "----JJQ", "players": 3},
}
LIMITS = {
    "in the first pass": {"turns": 2},
    "as it ends": {"turns": 4},
    "in a cycle": {"turns": 23},
    "far off": {"turns": 10**12 + 1},
    "a short time": {"minutes": 0.05},
    "a time or turns": {"minutes": 1, "pace": 2.5, "turns": 11},
    "past the budget": {"turns": 30, "max_turns": 8},
    "with no period": {"turns": 10**9, "period": False},
}


def agreed_of(rulings, seats):
    outcomes = Counter(ruling.agreed_outcome for ruling in rulings)
    stopped = sum(ruling.at_limit is not None for ruling in rulings)
    return Agreed(tuple(outcomes[seat + 1] for seat in range(seats)), outcomes[DRAW], stopped)


@cache
def by_check(deck, limit):
    rules = bataille.check(seed=0, **DECKS[deck]).rules
    return rules, [Case(deal, rules, Limits(**LIMITS[limit])).ruling() for deal in rules.dealing.every_deal()]


@pytest.mark.parametrize("who", ["referee", "kernels"])
@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("deck", DECKS)
def test_a_whole_deck_has_the_counts_of_check(deck, limit, who, played_by):
    (rules, rulings), limits = by_check(deck, limit), Limits(**LIMITS[limit])
    played_by(who)
    deals = listed(rules.dealing, 0, len(rulings))
    played = play_batch(rules, deals, limits.max_turns, lead_ins=False, period=limits.period)
    counts = counts_at(limits, rules, deals, played)
    assert counts.agreed.tolist() == [ruling.agreed_outcome for ruling in rulings]
    rows = zip(counts.turns.tolist(), counts.hands.tolist(), strict=True)
    assert [bataille.Count(turns, tuple(hands)) if turns else None for turns, hands in rows] == [
        ruling.at_limit for ruling in rulings
    ]
    assert bataille.census(rules, all_deals=True, **LIMITS[limit]).agreed == agreed_of(rulings, rules.seats)


def test_the_limits_above_fall_in_cycles_and_after_ends():
    rulings = by_check("unequal", "in a cycle")[1]
    assert {(bool(each.cycle), bool(each.at_limit)) for each in rulings} == {(True, True), (False, False)}


@pytest.mark.parametrize("turns", [3, 4, 5, 6])
def test_deals_that_soon_merge_are_counted_apart_until_they_do(turns):
    rules = bataille.check(seed=0, rules="natural", deck="5x2").rules
    deals, limits = listed(rules.dealing, 0, rules.dealing.orders), Limits(turns)
    counts = counts_at(limits, rules, deals, play_batch(rules, deals, limits.max_turns, lead_ins=False))
    outcomes = Counter(counts.agreed.tolist())
    expected = Agreed((outcomes[1], outcomes[2]), outcomes[DRAW], (counts.turns > 0).sum())
    assert bataille.census(rules, all_deals=True, turns=turns).agreed == expected


def test_the_limit_changes_no_other_field():
    plain, limited = (bataille.census(deals=3000, seed=1, **limit).to_json() for limit in ({}, {"turns": 50}))
    assert {name for name in plain if plain[name] != limited[name]} - {"seconds"} == {"agreed", "limit_turns"}
    assert (plain["agreed"], limited["limit_turns"]) == (None, 50)


@pytest.mark.parametrize("which", [{"deals": 999, "seed": 1}, {"all_deals": True}])
@pytest.mark.parametrize("turns", [2, 9])
def test_shards_give_the_same(which, turns):
    asked = {"deck": "3x3", "hands": "5,4", "down": 1, "turns": turns, **which}
    parts = [bataille.census(shard=(part, 3), **asked) for part in (1, 2, 3)]
    assert bataille.merge(parts) == bataille.census(**asked)


def test_a_resumed_run_gives_the_same_and_keeps_to_its_limit(tmp_path):
    asked = {"deck": "32", "seed": 1, "turns": 50, "run": tmp_path / "run.db"}
    bataille.census(deals=700, **asked)
    assert bataille.census(deals=2000, **asked) == bataille.census(deals=2000, **asked | {"run": None})
    with pytest.raises(BatailleError, match="--turns"):
        bataille.census(deals=3000, **asked | {"turns": 51})


def test_a_run_that_counted_no_hands_resumes_with_no_agreed_outcome(tmp_path, monkeypatch):
    asked = {"deck": "32", "seed": 1, "minutes": 2}
    with monkeypatch.context() as as_released:
        as_released.setattr("bataille.kernels.play.sums.Sums.add_counts", lambda *_: None)
        bataille.census(deals=700, run=tmp_path / "run.db", **asked)
    resumed = bataille.census(deals=2000, run=tmp_path / "run.db", **asked)
    assert (resumed.agreed, resumed.finished) == (None, bataille.census(deals=2000, **asked).finished)
    assert "counted no hands" in str(resumed)


@pytest.mark.parametrize("who", ["referee", "kernels"])
@pytest.mark.parametrize(
    ("rules", "limit"),
    [
        ({"deck": "5x3", "down": 1}, {"turns": 20}),
        ({"deck": "5x3", "pickup": "reshuffle", "players": 3}, {"minutes": 0.5}),
        ({"deck": "6x4", "down": 0}, {"minutes": 10**5, "max_turns": 3000}),
        ({"rules": "corse", "deck": "32", "slapper": "reflex"}, {"turns": 9, "minutes": 1}),
    ],
)
def test_odds_and_a_sampled_census_have_the_counts_of_check(rules, limit, who, played_by):
    played_by(who)

    made = (census := bataille.census(deals=60, seed=1, **rules, **limit)).rules
    games = [
        Case(sampled_deal(made.dealing, 1, n), made, Limits(**limit), game_seed(1, n)) for n in range(60)
    ]
    assert census.agreed == agreed_of([game.ruling() for game in games], made.seats)
    agreed = bataille.odds(deals=60, seed=1, **rules, **limit).sampled.agreed
    shares = *agreed.wins, agreed.draws, agreed.stopped
    counts = *census.agreed.wins, census.agreed.draws, census.agreed.stopped
    assert [share.value for share in shares] == [count / 60 for count in counts]


def test_a_typed_deal_is_also_counted_under_its_own_pickup():
    odds = bataille.odds("K 4 / 9 J", minutes=0.1, deals=10, seed=1)
    assert odds.unshuffled.count is None
    assert odds.unshuffled_in_time.count == bataille.check("K 4 / 9 J", minutes=0.1).count
    assert "Player 1 wins on the count after turn 3" in str(odds)


def winner(result):
    return (
        result.count.winner or DRAW
        if result.count
        else result.winner or (DRAW if result.verdict == "ends" else None)
    )


@pytest.mark.parametrize("who", ["referee", "kernels"])
@pytest.mark.parametrize("limit", [{"turns": 12}, {"minutes": 1, "pace": 2}, {"turns": 10**9}])
@pytest.mark.parametrize(
    ("where", "meets"),
    [
        ("winner=2", lambda game: winner(game) == 2),
        ("draw", lambda game: winner(game) == DRAW),
        ("stopped", lambda game: game.count),
        ("endless winner=1", lambda game: game.cycle and winner(game) == 1),
        ("turns=20.. winner=1", lambda game: not game.cycle and game.turns >= 20 and winner(game) == 1),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_deals_go_by_the_count(where, meets, limit, who, played_by):
    asked = {"deck": "4x3", "down": 1, **limit}
    played_by(who)
    found = bataille.deals(where=where, count=4, seed=1, **asked)
    played_by("referee")
    assert len(found) == 4
    assert list(found) == list(
        filter(meets, (bataille.check(seed=1 + n, **asked) for n in range(found.tried)))
    )


def test_an_undecided_game_qualifies_by_its_count(monkeypatch):
    monkeypatch.setattr("bataille.commands.deals.Limits", lambda *given: Limits(*given, max_turns=20))
    (game,) = bataille.deals(where="winner=1", turns=10, seed=1)
    assert (game.verdict, game.count.winner) == ("undecided", 1)
    assert bataille.deals(where="winner=1 ends", turns=10, seed=1, deck="32").found[0].verdict == "ends"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"where": "stopped"}, "--turns or --minutes"),
        ({"where": "turns=..10 stopped", "turns": 10}, "as well as"),
        ({"where": "winner=3", "turns": 10}, "no game"),
        ({"where": "endless winner=1"}, "as well as"),
    ],
)
def test_conditions_that_no_count_can_meet_are_refused(asked, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.deals(**asked)


def test_a_deal_is_given_once_unless_chance_makes_it_another_game():
    assert len({game.deal for game in bataille.deals(deck="3x2", count=60, seed=1)}) == 60
    assert len({game.deal for game in bataille.deals(deck="3x2", count=60, seed=1, pickup="random")}) < 60


@pytest.mark.parametrize(
    ("lang", "start"), [("en", "Stopping after 50 turns, "), ("fr", "Si l’on s’arrête après 50 tours, ")]
)
@pytest.mark.parametrize("command", ["census", "odds"])
def test_a_person_reads_the_agreed_outcome_first(command, lang, start, run):
    assert run(command, "--turns", 50, "--deals", 40, "--seed", 1, "--lang", lang).stdout.startswith(start)


def test_vary_its_picture_and_the_sheet_show_the_limit(run, tmp_path):
    asked = "census", "--turns", 50, "--deals", 200, "--seed", 1, "--vary", "players=2,3"
    rows = [json.loads(line) for line in run(*asked, "--json", "--plot", "rows.svg").stdout.splitlines()]
    header, *cells = (
        line.split(",") for line in run(*asked, "--csv", "--separator", ",").stdout.splitlines()
    )
    assert "agreed_wins_1,agreed_wins_2,agreed_wins_3,agreed_draws,agreed_stopped" in ",".join(header)
    wins, draws, stopped = rows[0]["agreed"].values()
    assert cells[0][-7:-2] == [*map(str, wins), "", str(draws), str(stopped)]
    assert "stopping after 50 turns" in (tmp_path / "rows.svg").read_text("utf-8")
    table = str(bataille.vary_census("players=2,3", turns=50, deals=200, seed=1))
    assert (
        table.index("Stopping after 50 turns:") < table.index(f"{wins[0] / 200:.1%}") < table.index("Endless")
    )
