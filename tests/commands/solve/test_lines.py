import json

import pytest

from bataille.cards.chance import Chance
from bataille.cards.state import State
from bataille.commands.solve import lines, solve
from bataille.commands.solve.lines import LineSearch, replayed_line
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.war import War
from bataille.notation.reading import read_deal

PATIENT = 60
"""Seconds that no search here needs, however busy the machine."""


@pytest.mark.parametrize(
    ("pickup", "options"),
    [
        ("chosen,table", {}),
        ("loser-first+sorted,chosen", {"short": "match", "order": "low"}),
        ("chosen,winner-pile", {"jokers": 2, "upset": "2:A", "down": 1}),
    ],
)
def test_a_full_deck_is_won_by_a_line_of_legal_turns(pickup, options):
    solved = solve(seed=3, pickup=pickup, time=PATIENT, **options)
    chooser = pickup.split(",").index("chosen")
    assert (solved.exact, solved.wins[chooser], solved.undecided) == (False, 1, 0)
    assert solved.to_json()["rules"]["pickup"] == pickup
    war, state = War(solved.rules, Chance(0)), read_deal(solved.deal, solved.rules)
    for choice in solved.line:
        contest, fixed = war.play_turn(state)
        state = read_deal(choice.state, solved.rules)
        assert choice.taker == contest.taker + 1
        assert state.hands[1 - chooser] == fixed.hands[1 - chooser]
        assert sorted(state.hands[chooser]) == sorted(fixed.hands[chooser])
        assert state.hands[chooser][: len(contest.hands[chooser])] == contest.hands[chooser]
    assert war.play_turn(state).after.holders == [chooser]
    assert solved.turns == len(solved.line) + 1


def test_the_search_wins_the_deals_of_a_small_deck_that_can_be_won():
    rules = dealt_rules(make_rules("natural", {"deck": "3x2"}))
    search = LineSearch(rules, 0, PATIENT)
    found = [search.of_deal(deal) for deal in rules.dealing.every_deal()]
    exact = [solve(each.deal, "natural", pickup="chosen,natural") for each in found]
    assert [each.wins[0] for each in found] == [each.wins[0] for each in exact]
    assert [each.turns for each in found if each.turns] == [each.turns for each in exact if each.wins[0]]


def test_a_lost_game_is_left_undecided_and_the_answer_says_so():
    solved = solve("2 3 / " + "A K Q J 10 9 " * 4, pickup="chosen,table")
    assert (solved.wins, solved.draws, solved.undecided, solved.line) == ((0, 0), 0, 1, ())
    assert "No winning line was found for seat 1." in str(solved)


def test_the_search_gives_up_when_its_time_is_over():
    assert solve(seed=3, pickup="chosen,table", time=1e-9).undecided == 1


def test_a_sample_counts_the_deals_that_are_won():
    solved = solve(pickup="table,chosen", deals=40, seed=1, time=PATIENT)
    written = json.loads(json.dumps(solved.to_json()))
    assert (written["deals"], written["wins"], written["undecided"], written["seed"]) == (40, [0, 40], 0, 1)
    assert "of 40 random deals (seed 1)" in str(solved)


@pytest.mark.parametrize("queue", [[5, 2, 3, 5, 2], [5, 2, 9, 9], [5, 2]], ids=["loses", "cheats", "stops"])
def test_the_replay_refuses_a_line_that_does_not_win(queue):
    rules, deal = make_rules("natural", {}), State(((5, 2), (3, 4)))
    assert replayed_line(rules, deal, 0, [5, 2, 5, 3, 4, 5])
    with pytest.raises(RuntimeError, match="does not win"):
        replayed_line(rules, deal, 0, queue)


@pytest.mark.parametrize("deals", [None, 1])
def test_no_line_is_put_forward_on_the_kernels_word(monkeypatch, deals):
    monkeypatch.setattr(lines, "winning_queue", lambda rules, deal, *more: list(deal.hands[0]))
    with pytest.raises(RuntimeError, match="does not win"):
        solve(seed=3, deals=deals, pickup="chosen,table")
