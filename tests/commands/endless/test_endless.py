from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile

import pytest

from bataille import BatailleError, check, verify
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.commands.endless import endless
from bataille.commands.endless import run as endless_run
from bataille.commands.endless.answer import SearchedLap
from bataille.commands.endless.methods import JobOutput, Proposal
from bataille.formats import catalogue
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.game import turns_from
from bataille.games.setup import game_for

AMPLE = 120


def cycle_of(case):
    """Its states, whoever holds which hand."""
    ruling = case.ruling()
    lap = islice(turns_from(game_for(case.rules), ruling.last), ruling.cycle.period.turns)
    return frozenset(frozenset(after.hands) for _, after in lap)


def assert_fair_and_endless(result, sizes):
    deal = case_of(result).deal
    assert (deal.sizes, deal.leader) == (sizes, 0)
    assert Counter(deal.cards) <= Counter(result.rules.dealing.cards)
    assert result.verdict == "endless"
    assert check(result) == result


@pytest.mark.parametrize("rules", ["natural", "sorted"])
def test_deals_of_52_cards_are_found_without_the_catalogue(rules, monkeypatch):
    monkeypatch.delattr(catalogue, "entries")
    (found,) = endless(rules, seed=1, time=AMPLE).found
    assert_fair_and_endless(found, (26, 26))


@pytest.mark.parametrize(
    ("rules", "options", "sizes"),
    [
        ("bataille", {}, (26, 26)),
        ("bataille", {"players": 3}, (17, 17, 17)),
        ("bataille", {"pickup": "loser-first"}, (26, 26)),
        ("natural", {"deck": "7x4"}, (14, 14)),
        ("natural", {"deck": "32"}, (16, 16)),
        ("natural", {"deck": "32x1"}, (16, 16)),
        ("natural", {"deck": "32x1", "pickup": "loser-first"}, (16, 16)),
        ("natural", {"deck": "12x4"}, (24, 24)),
        ("natural", {"deck": "13x3"}, (19, 19)),
        ("natural", {"deck": "12x4", "hands": "20,28"}, (20, 28)),
        ("corse", {"deck": "TJQKATJQKA"}, (5, 5)),
        ("beggar", {"deck": "32"}, (16, 16)),
        ("natural", {"deck": "7x4", "order": "low"}, (14, 14)),
        ("natural", {"deck": "32", "order": "ace-low"}, (16, 16)),
        ("sorted", {"deck": "6x4", "jokers": 4}, (14, 14)),
        ("bataille", {"upset": "2:A", "short": "match"}, (26, 26)),
        ("bataille", {"pickup": "winner-pile+loser-pile", "deck": "32"}, (16, 16)),
        ("beggar", {"deck": "32", "demands": "7=1,8=2,9=3,A=4"}, (16, 16)),
        ("beggar", {"deck": "16x2", "demands": "1=1,2=1,3=2,4=2,5=3,6=3,7=4,8=4"}, (16, 16)),
        ("slapjack", {"deck": "JJ2345", "slapper": "layer"}, (3, 3)),
        ("beggar", {"deck": "---------JJJ", "players": 3}, (4, 4, 4)),
    ],
)
def test_finds_are_whole_deals_of_the_deck(rules, options, sizes):
    (found,) = endless(rules, seed=1, time=AMPLE, **options).found
    assert_fair_and_endless(found, sizes)
    assert found.rules == dealt_rules(make_rules(rules, options))


def test_cycles_of_millions_of_turns_are_told_apart_from_one_lap():
    found = endless("natural", players=3, count=40, seed=1, time=AMPLE).found
    assert len(set(found)) == 40


def test_meshed_deals_are_distinct_only_if_they_keep_other_cards(monkeypatch):
    deals = [case_of(check(down=0, seed=seed, period=False)) for seed in (2, 3)]
    later = next(turns_from(game_for(deals[0].rules), deals[0].deal)).after
    evened = next(
        after for _, after in turns_from(game_for(deals[0].rules), later) if after.sizes == (26, 26)
    )
    put_forward(monkeypatch, [deals[0].deal, evened, deals[1].deal], meshed=True)
    found = endless(down=0, count=2, time=AMPLE).found
    assert [case_of(result).deal for result in found] == [deals[0].deal, deals[1].deal]
    assert all(check(result) == result and result.proof for result in found)


def test_a_whole_deck_gives_each_cycle_with_the_deals_that_reach_it():
    options = {"deck": "5x1", "hands": "3,2"}
    rules = dealt_rules(make_rules("natural", options))
    cases = [Case(deal, rules) for deal in rules.dealing.every_deal()]
    answer = endless("natural", all_deals=True, **options)
    assert answer.exhausted
    assert {cycle_of(case_of(result)): result.to_json()["deals"] for result in answer.found} == Counter(
        cycle_of(case) for case in cases if case.ruling().cycle
    )
    assert all(checked.holds for checked in verify(answer.found))


def test_only_a_whole_deck_proves_that_no_deal_is_endless():
    whole, part = (endless("natural", deck="4x2", all_deals=True, shard=shard) for shard in (None, "1/2"))
    assert "has no endless deal. That is proved" in str(whole).splitlines()[0]
    assert "proved" not in str(part)
    assert (whole.exhausted, part.exhausted) == (True, False)


def test_beggar_reaches_a_cycle_that_is_neither_casellas_nor_longs():
    (found,) = endless("beggar", seed=3, time=AMPLE).found
    assert_fair_and_endless(found, (26, 26))
    published = [catalogue.entry_named(name).result for name in ("casella-2024", "long-2026")]
    ours = catalogue.entry_named("endless-beggar-52").result
    assert len({cycle_of(case_of(result)) for result in (found, ours, *published)}) == 4


def test_the_nearest_position_is_given_when_no_deal_is_found(monkeypatch):
    far, near = (check(deal, "beggar") for deal in ("--J--J--J-/J-", "J--J--J-/+--J-"))
    states = [case_of(result).deal.led_by_first_seat() for result in (far, near, far)]
    put_forward(monkeypatch, states)
    answer = endless("beggar", deck="--------JJJJ", time=0.5)
    assert answer.found == ()
    assert case_of(answer.nearest).deal == states[1]
    assert check(answer.nearest).verdict == "endless"


def test_every_cycle_of_a_small_deck_is_found_once():
    options = {"deck": "5x1", "hands": "3,2"}
    rules = dealt_rules(make_rules("natural", options))
    cases = [Case(deal, rules) for deal in rules.dealing.every_deal()]
    cycles = {cycle_of(case) for case in cases if case.ruling().cycle}
    found = endless("natural", count=len(cycles), seed=1, time=AMPLE, **options).found
    assert {cycle_of(case_of(result)) for result in found} == cycles
    assert len(endless("natural", count=100, seed=1, time=0.5, **options).found) <= len(cycles)


def test_the_seed_fixes_the_finds_whatever_the_workers():
    one, three, other = (
        endless("natural", deck="7x4", count=5, seed=seed, workers=workers, time=AMPLE)
        for seed, workers in ((1, 1), (1, 3), (2, 1))
    )
    assert (one.found, one.deals, one.patterns_tried) == (three.found, three.deals, three.patterns_tried)
    assert one.found != other.found


@pytest.mark.parametrize(
    ("rules", "deck"), [("sorted", "3x4"), ("natural", "2x1"), ("natural", "1x4"), ("beggar", "---J")]
)
def test_a_deck_without_cycles_runs_out_of_time(rules, deck):
    answer = endless(rules, deck=deck, time=0.2)
    assert (answer.found, answer.nearest) == ((), None)
    assert answer.deals > 0


def test_a_search_that_finds_nothing_says_which_laps_it_ruled_out():
    def stop_in_a_later_round(progress):
        if progress.deals > 100_000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        endless("natural", deck="24x1", time=AMPLE, progress=stop_in_a_later_round)
    answer = stopped.value.so_far
    plain = [lap for lap in answer.laps if not lap.mirrored]
    complete = [lap.rows for lap in takewhile(lambda lap: lap.complete, plain)]
    assert complete[:3] == [2, 4, 6] and not plain[-1].complete
    lines = [" ".join(line.split()) for line in str(answer).splitlines()]
    assert f"without wars up to {complete[-1]} rows up to {plain[-1].rows} rows" in lines
    assert "are ruled out" in " ".join(lines)


def test_a_lap_with_a_cycle_is_not_said_to_be_ruled_out():
    laps = (SearchedLap(2, mirrored=False, wars=False, complete=True, cycles=1, fitted=1),)
    answer = replace(endless("natural", deck="2x1", time=0.01), laps=laps)
    assert "ruled out" not in str(answer)


@pytest.mark.parametrize(("rules", "deck"), [("natural", "32x1"), ("beggar", "32")])
def test_a_run_that_is_stopped_and_resumed_has_the_finds_of_one_that_is_not(rules, deck, tmp_path):
    search = partial(endless, rules, deck=deck, run=tmp_path / "run.db")
    whole = endless(rules, deck=deck, count=3, seed=1, time=AMPLE)
    begun = search(seed=1, time=0.001)
    assert search(time=0.001).deals >= begun.deals > 0
    assert search(time=AMPLE).found == whole.found[:1]
    resumed = search(count=3, time=AMPLE)
    assert (resumed.found, resumed.seed) == (whole.found, 1)
    assert search(count=2).found == whole.found[:2]
    assert [checked.holds for checked in verify(tmp_path / "run.db")] == [True] * 3
    with pytest.raises(BatailleError, match="--seed"):
        search(seed=2)


def test_a_resumed_run_goes_on_with_its_laps(tmp_path):
    first, second = (endless("natural", deck="24x1", time=0.5, run=tmp_path / "run.db") for _ in range(2))
    later = {(lap.rows, lap.mirrored): lap.steps for lap in second.laps}
    assert first.laps and all(later[lap.rows, lap.mirrored] >= lap.steps for lap in first.laps)
    assert second.patterns_tried == sum(later.values())
    assert second.patterns_tried + second.deals > first.patterns_tried + first.deals


def put_forward(monkeypatch, states, meshed=False):
    class Scripted:
        def warm_up(self):
            pass

        def jobs(self, round_, notes):
            yield lambda: JobOutput(tuple(Proposal(state, meshed=meshed) for state in states))

    monkeypatch.setattr(endless_run, "methods_for", lambda rules, seed: [Scripted()])


@pytest.mark.parametrize("hands", [((5, 4, 3), (2, 1)), ((4, 1, 4), (2, 3))], ids=["ends", "wrong deck"])
def test_the_referee_catches_a_false_lead(hands, monkeypatch):
    put_forward(monkeypatch, [State(hands)])
    with pytest.raises(AssertionError, match="no endless deal of this deck"):
        endless("natural", deck="5x1", hands="3,2")


def test_ctrl_c_keeps_what_was_found():
    def interrupt(progress):
        if progress.note.startswith("1 found"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        endless(count=10, seed=1, time=AMPLE, progress=interrupt)
    assert len(stopped.value.so_far.found) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pickup": "random"}, "proves nothing"),
        ({"rules": "corse", "slapper": "reflex"}, "proves nothing"),
        ({"time": 0}, "--time"),
        ({"time": float("nan")}, "--time"),
        ({"count": 0}, "--count"),
        ({"seed": -1}, "--seed"),
        ({"workers": 0}, "--workers"),
        ({"pickup": "reshuffle"}, "--pickup reshuffle"),
        ({"all_deals": True}, "smaller --deck"),
        ({"all_deals": True, "deck": "4x2", "count": 2}, "not go with --count"),
        ({"shard": "1/2"}, "--shard goes with --all"),
    ],
)
def test_mistakes_are_refused(options, message):
    with pytest.raises(BatailleError, match=message):
        endless(**options)
