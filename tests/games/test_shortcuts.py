"""An option that no short cut knows: every command gives the plain referee's answer, or refuses by name."""

import logging
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

import pytest

import bataille
from bataille import BatailleError
from bataille.cases.case import case_of
from bataille.formats.options import make_rules
from bataille.games import rules as declared
from bataille.games import shortcuts, war
from bataille.games.options import choice, option
from bataille.games.shortcuts import Shortcut
from tests.referee.brute_force import played_out

SHORTCUTS = {name: each for name, each in vars(shortcuts).items() if isinstance(each, Shortcut)}
SMALL = {"rules": "odd", "twist": "neighbour", "deck": "3x2"}
LARGER = SMALL | {"deck": "6x2"}


class Twist(StrEnum):
    NONE = "none"
    NEIGHBOUR = "neighbour"


@dataclass(frozen=True, kw_only=True)
class OddRules(declared.WarRules):
    twist: Twist = option(Twist.NONE, choice(Twist), "RULE", "A card beats the rank just above it.")  # noqa: RUF009


@pytest.fixture(autouse=True)
def new_rule(monkeypatch):
    """Only its declaration and its plain play."""
    usual = war.best_seats

    def best_seats(face_up, rules):
        below = max(face_up.values()) - 1
        if getattr(rules, "twist", None) is Twist.NEIGHBOUR and below in face_up.values():
            return [seat for seat, card in face_up.items() if card == below]
        return usual(face_up, rules)

    monkeypatch.setattr(war, "best_seats", best_seats)
    monkeypatch.setitem(declared.OPTIONS, "twist", OddRules.options()["twist"])
    monkeypatch.setitem(declared.PRESETS, "odd", OddRules(name="odd", down=0))


def assert_true(result):
    """By a list of every state, which uses no short cut."""
    states, lead_in = played_out(result.rules, case_of(result).deal)
    assert result.verdict == ("ends" if lead_in is None else "endless")
    assert (result.turns, result.cycle and result.cycle.lead_in.turns) == (len(states), lead_in)


def every_result(**options):
    rules = make_rules(options.pop("rules"), options)
    return [bataille.check(deal.hands, rules) for deal in rules.dealing.every_deal()]


@pytest.mark.parametrize("name", SHORTCUTS)
def test_no_short_cut_applies_to_a_new_option_a_new_value_or_a_variant(name):
    shortcut = SHORTCUTS[name]
    assert not shortcut.applies(bataille.variant("ours", lambda hands: (None, 0)))
    if "war" in shortcut.families:
        usual = make_rules("odd", {"pickup": "natural"})
        assert shortcut.applies(usual)
        assert shortcut.obstacle(make_rules(usual, {"twist": "neighbour"})) == "--twist neighbour"
        assert (
            shortcut.obstacle(OddRules(name="odd", down=0, pickup=("upside-down",))) == "--pickup upside-down"
        )


def test_check_and_verify():
    results = [bataille.check(seed=seed, period=False, **LARGER) for seed in range(150)]
    for result in results:
        assert_true(result)
    assert {result.verdict for result in results} == {"ends", "endless"}
    assert all(each.holds for each in bataille.verify(results))


def test_a_long_check_stays_with_the_plain_referee(monkeypatch, caplog):
    monkeypatch.setattr("bataille.playing.deals.SHORT_GAME", 2)
    monkeypatch.setattr("bataille.playing.handover.TURNS_A_SECOND", 4)
    with caplog.at_level(logging.INFO, "bataille"):
        for seed in range(20):
            assert_true(bataille.check(seed=seed, **LARGER))
    assert "no kernel understands --twist neighbour" in caplog.text


def test_whole_decks(caplog):
    results = every_result(**SMALL)
    with caplog.at_level(logging.INFO, "bataille"):
        census = bataille.census(all_deals=True, **SMALL)
    assert "no kernel understands --twist neighbour" in caplog.text
    assert census.lengths == Counter(result.turns for result in results if not result.cycle)
    assert census.periods == Counter(result.cycle.period.turns for result in results if result.cycle)
    assert bataille.search(all_deals=True, **SMALL).best.turns == max(census.lengths)
    cycles = bataille.endless(all_deals=True, **SMALL).found
    assert sum(cycle.deals for cycle in cycles) == census.endless > 0
    assert len(cycles) == len(bataille.graph_summary(bataille.state_graph(all_deals=True, **SMALL)).cycles)


def test_distinct_cards_are_not_walked_as_partial_orders():
    options = SMALL | {"deck": "6x1", "pickup": "natural"}
    longest = max(result.turns for result in every_result(**options) if not result.cycle)
    assert bataille.search(all_deals=True, **options).best.turns == longest


def test_arrays():
    results = every_result(**SMALL)
    rows = [case_of(result).deal.cards for result in results]
    many = bataille.check_many(rows, period=False, **SMALL)
    assert many.turns.tolist() == [result.turns for result in results]


def test_search_and_endless_only_sample():
    found = bataille.search(deals=200, seed=1, **LARGER)
    endless = bataille.endless(count=3, seed=1, **LARGER)
    assert found.leaders and found.cycles and len(endless.found) == 3
    for result in *found.leaders, *found.cycles, *endless.found:
        assert_true(result)


def test_odds_are_only_sampled():
    odds, census = (command(deals=200, seed=1, **LARGER) for command in (bataille.odds, bataille.census))
    assert odds.exact is None
    assert [round(200 * share.value) for share in odds.sampled.wins] == list(census.wins)
    longer = sum(games for turns, games in census.lengths.items() if turns > 10)
    assert round(200 * odds.sampled.leads[0].stopped.value) == longer + census.endless


def test_a_tournament_of_pickups():
    played = bataille.tournament(strategies="table,natural", deals=100, seed=1, **SMALL)
    first, second = bataille.census(deals=100, seed=1, pickup="table,natural", **SMALL).wins
    assert played.seats[0].payoffs[0][1].value == (first - second) / 100


def test_pages(tmp_path):
    endless = bataille.endless(seed=1, **LARGER).found[0]
    assert bataille.report(endless, out=tmp_path, format="html").results[0].cycle == endless.cycle
    # The twist looks at more than the order of the ranks, so no other cards can stand for the numbers.
    assert "write the numbers on slips" in (tmp_path / "index.html").read_text("utf-8")
    assert len(list(bataille.play(endless).turns())) == endless.turns


@pytest.mark.parametrize(
    "call",
    [
        lambda: bataille.solve(pickup="random", **SMALL),
        lambda: bataille.solve(pickup="chosen", **SMALL),
        lambda: bataille.solve(pickup="chosen,table", deals=1, **SMALL),
        lambda: bataille.tournament(strategies="table,memory", deals=100, **SMALL),
        lambda: bataille.odds(deals=0, **SMALL),
        lambda: bataille.search(start="1 2 3 / 3 2 1", **SMALL),
        lambda: bataille.state_graph(seed=1, basin=True, **SMALL),
        lambda: bataille.position(seed=1, **SMALL).predecessors(),
    ],
)
def test_the_other_commands_refuse_by_name(call):
    with pytest.raises(BatailleError, match="--twist neighbour"):
        call()
