import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import bataille
from bataille import BatailleError
from bataille.cases.case import Case
from bataille.playing.estimates import mean_interval, share_interval
from bataille.playing.sampler import Sampler


@pytest.mark.parametrize(
    ("rules", "options", "expected"),
    [
        ("natural", {"deck": "3x4"}, (34_650, 720, 772, 37)),
        ("natural", {"deck": "4x4"}, (63_063_000, 17_090, 111_146, 145)),
        ("natural", {"deck": "10x1", "pickup": "winner-first"}, (3_628_800, 395_940, 0, 49)),  # OEIS A400411
        ("natural", {"deck": "7x1", "pickup": "winner-first", "hands": "4,3"}, (5040, 2304, 0, 15)),
        ("bataille", {"deck": "3x4"}, (34_650, 1344, 2700, 37)),
    ],
)
def test_every_deal_of_a_deck(rules, options, expected):
    census = bataille.census(rules, all_deals=True, **options)
    assert (census.deals, census.endless, census.draws, census.longest.turns) == expected
    assert census.intervals is None


@pytest.mark.parametrize(
    ("rules", "options"),
    [("bataille", {"deck": "4x2", "players": 3, "max_turns": 6}), ("beggar", {"deck": "------JJQ"})],
)
def test_every_total_is_the_referees(rules, options):
    census = bataille.census(rules, all_deals=True, **options)
    limits = bataille.Limits(max_turns=census.max_turns)
    results = [Case(deal, census.rules, limits).result() for deal in census.rules.dealing.every_deal()]
    ended = [result for result in results if result.verdict == "ends"]
    winners = Counter(result.winner for result in ended)
    assert (census.draws, *census.wins) == tuple(
        winners[seat] for seat in (None, *range(1, census.rules.players + 1))
    )
    assert census.undecided == sum(result.verdict == "undecided" for result in results)
    assert census.lengths == Counter(result.turns for result in ended)
    assert census.periods == Counter(result.cycle.period.turns for result in results if result.cycle)
    assert census.mean_cards == sum(result.cards for result in ended) / len(ended)
    assert census.longest == max(ended, key=lambda result: result.turns)


def test_games_too_long_for_the_compiled_histogram_are_counted():
    census = bataille.census("natural", deck="200x1", pickup="random", deals=40, seed=1)
    assert max(census.lengths) > 2**14
    assert sum(census.lengths.values()) == 40
    assert census.mean_cards == pytest.approx(2 * census.mean_turns)


def test_a_million_deals_give_the_known_figures():
    beggar, war, natural = (
        bataille.census(rules, deals=10**6, seed=1) for rules in ("beggar", "bataille", "natural")
    )
    # Three standard errors, and half of the figure's last digit.
    assert beggar.mean_turns == pytest.approx(35.24, abs=0.095)
    assert beggar.mean_cards == pytest.approx(254.6, abs=0.7)
    assert war.endless / war.deals == pytest.approx(0.135, abs=0.0016)
    assert war.mean_turns == pytest.approx(691, abs=2.5)
    assert natural.mean_turns == pytest.approx(322.8, abs=0.85)


@pytest.mark.parametrize(
    ("rules", "deals", "options"),
    [("beggar", 600_001, {}), ("bataille", 30_000, {}), ("corse", 5000, {"slapper": "reflex"})],
)
def test_the_result_depends_on_the_seed_alone(rules, deals, options):
    one, three = (bataille.census(rules, deals=deals, seed=7, workers=n, **options) for n in (1, 3))
    assert one == three
    assert one.deals == deals == sum(one.wins) + one.draws + one.endless + one.undecided
    assert one != bataille.census(rules, deals=deals, seed=8, **options)
    assert bataille.verify(one.longest)[0].holds


def test_intervals_cover_the_truth_nineteen_times_in_twenty():
    truth = bataille.census("natural", deck="3x4", all_deals=True)
    samples = [bataille.census("natural", deck="3x4", deals=2000, seed=seed).intervals for seed in range(200)]
    exact = {
        "mean_turns": truth.mean_turns,
        "mean_cards": truth.mean_cards,
        "endless": truth.endless / truth.deals,
    }
    for name, value in exact.items():
        intervals = [getattr(sample, name) for sample in samples]
        assert 180 <= sum(low <= value <= high for low, high in intervals) < 200


def test_intervals_at_the_edges():
    assert share_interval(0, 100) == (0, pytest.approx(0.037, abs=1e-3))
    assert mean_interval(1, 5, 25) is None


def test_a_census_in_which_no_game_ends():
    census = bataille.census(deals=10, seed=1, max_turns=1)
    assert (census.undecided, census.mean_turns, census.longest) == (10, None, None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either --deals"),
        ({"deals": 5, "all_deals": True}, "either --deals"),
        ({"deals": 0}, "--deals"),
        ({"deals": 5, "workers": 0}, "--workers"),
        ({"deals": 5, "workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "does not go with"),
        ({"all_deals": True}, "smaller --deck"),
        ({"all_deals": True, "deck": "2x2", "pickup": "random"}, "chance"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.census(**options)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("bataille", {"jokers": 2, "order": "low", "pickup": "winner-pile"}),
        ("bataille", {"upset": "7:A", "short": "match", "pickup": "loser-first+sorted"}),
        ("bataille", {"order": "ace-low", "pickup": "reshuffle,loser-pile"}),
        ("beggar", {"jokers": 1}),
        ("beggar", {"demands": "7=1,8=2"}),
        ("corse", {"slaps": "tens,rank:10", "jokers": 2}),
        ("slapjack", {}),
    ],
)
def test_a_sample_under_house_rules_is_played_by_them(rules, options):
    census = bataille.census(rules, deck="32", deals=12, seed=1, **options)
    deals = Sampler(census.rules, bataille.Limits(), 1).dealt(0, 12)
    assert sorted(deals.state(0).cards) == list(census.rules.dealing.cards)
    results = [Case(deals.state(at), census.rules, seed=deals.seed(at)).result() for at in range(12)]
    assert census.lengths == Counter(result.turns for result in results if result.verdict == "ends")
    assert census.wins == tuple(sum(result.winner == seat for result in results) for seat in (1, 2))


def test_each_interval_is_of_its_own_count():
    census = bataille.census(deck="3x4", deals=3000, seed=1, max_turns=15)
    counts = census.endless, census.undecided, census.draws, *census.wins
    assert len(set(counts)) == 5
    shown = (
        census.intervals.endless,
        census.intervals.undecided,
        census.intervals.draws,
        *census.intervals.wins,
    )
    assert shown == tuple(share_interval(count, 3000) for count in counts)


def test_no_period_counts_as_endless_the_deals_that_mesh():
    exact, quick = (
        bataille.census(down=0, deals=30, seed=1, max_turns=5000, period=p) for p in (True, False)
    )
    assert exact.meshed == exact.undecided > 0
    assert (quick.endless, quick.undecided, quick.periods) == (exact.endless + exact.meshed, 0, {})
    assert (quick.wins, quick.lengths) == (exact.wins, exact.lengths)


def test_the_longest_game_is_not_put_forward_on_a_kernels_word(monkeypatch):
    claim = Sampler.claim
    monkeypatch.setattr(Sampler, "claim", lambda *args: replace(claim(*args), cards=1))
    with pytest.raises(RuntimeError, match="disagree"):
        bataille.census(deck="4x2", deals=10, seed=1)


def test_numpy_integers_are_arguments_too(tmp_path):
    whole = {"deals": 50, "seed": 3, "max_turns": 900, "workers": 1, "down": 1}
    census = bataille.census(run=tmp_path / "run.db", **{name: np.int64(n) for name, n in whole.items()})
    assert json.dumps(census.to_json())
    assert census == bataille.census(**whole)


def test_the_plot_cannot_be_the_run_file(tmp_path):
    with pytest.raises(BatailleError, match="two different things"):
        bataille.census(deals=10, run=tmp_path / "r.png", plot=tmp_path / "." / "r.png")
    assert not list(tmp_path.iterdir())
