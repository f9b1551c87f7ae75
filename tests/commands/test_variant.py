import json
import traceback

import pytest

import bataille
from bataille import BadLine, BatailleError

SMALL = {"deck": "5x1", "hands": [3, 2]}


def higher_wins(hands):
    """The preset `natural`, for cards that are all different."""
    (one, *first), (two, *second) = hands
    return ([[*first, one, two], second] if one > two else [first, [*second, two, one]]), 2


OURS = bataille.variant("higher wins", higher_wins)


def without_rules(answer):
    return {
        key: value for key, value in answer.to_json().items() if key not in ("rules", "seconds", "longest")
    }


@pytest.mark.parametrize("deal", ["1 3 5 / 2 4", "5 1 3 / 2 4", "4 2 5 / 1 3"])
@pytest.mark.parametrize("limits", [{}, {"turns": 10**15}, {"minutes": 0.1}, {"final": True}])
def test_a_variant_gets_the_referee(deal, limits):
    ours = bataille.check(deal, OURS, **limits)
    assert without_rules(ours) == without_rules(bataille.check(deal, "natural", **limits))
    assert bataille.verify(ours)[0].holds


def test_a_variant_gets_graphs_and_the_census():
    ours, theirs = (bataille.census(rules, all_deals=True, workers=1, **SMALL) for rules in (OURS, "natural"))
    assert without_rules(ours) == without_rules(theirs)
    assert ours.endless == 30
    ours, theirs = (bataille.state_graph(rules=rules, all_deals=True, **SMALL) for rules in (OURS, "natural"))
    assert list(ours.edges(data=True)) == list(theirs.edges(data=True))
    assert without_rules(bataille.graph_summary(ours)) == without_rules(bataille.graph_summary(theirs))


def test_a_variant_gets_positions_and_arrays():
    start = bataille.position("1 3 5 / 2 4", OURS)
    assert start.step(3).hands == bataille.position(start, "natural").step(3).hands
    assert (start.turn().taker, start.turn().state) == (2, "3 5 / 4 2 1")
    many = bataille.check_many([[1, 3, 5, 2, 4]], OURS, hands=[3, 2])
    assert many.turns.tolist() == [bataille.check(start).turns]


def test_a_variant_is_searched_by_sampling():
    assert bataille.search(OURS, deals=500, seed=1, **SMALL).best.turns == max(
        bataille.census("natural", all_deals=True, **SMALL).lengths
    )
    [endless] = bataille.endless(OURS, seed=1, **SMALL).found
    assert bataille.check(endless.deal, "natural").cycle == endless.cycle
    ours, theirs = (bataille.odds(rules=rules, deals=200, seed=1, **SMALL) for rules in (OURS, "natural"))
    assert (ours.exact, ours.sampled.wins, ours.sampled.leads) == (
        None,
        theirs.sampled.wins,
        theirs.sampled.leads,
    )


def test_cards_may_leave_the_game_and_a_game_may_be_drawn():
    discard = bataille.variant("discard", lambda hands: ([hand[1:] for hand in hands], 2))
    assert [bataille.check(deal, discard).winner for deal in ("2 3 / 4", "2 / 4")] == [1, None]
    assert bataille.check("2 / 4", bataille.variant("drawn", lambda hands: (None, 0))).verdict == "ends"
    idle = bataille.check("2 / 4", bataille.variant("idle", lambda hands: (hands, 0)), minutes=1)
    assert (idle.cycle.period.turns, idle.count) == (1, None)


@pytest.mark.parametrize("call", [bataille.check, bataille.state_graph, bataille.census])
def test_the_users_own_error_comes_with_its_traceback_and_the_position(call):
    def broken(hands):
        return hands[0][9]

    options = {"deals": 1} if call is bataille.census else {}
    with pytest.raises(IndexError) as raised:
        call(rules=bataille.variant("broken", broken), deck="2 2", seed=1, **options)
    told = "".join(traceback.format_exception(raised.value))
    assert "return hands[0][9]" in told
    assert "the position 2 / 2" in told


@pytest.mark.parametrize(
    "answer",
    [None, [[2], [3]], ([[2, 3]], 2), ([[2], ["K"]], 2), ([[2], [-3]], 2), ([[2] * 600, [3]], 2)],
    ids=range(6),
)
def test_a_turn_that_returns_something_else_is_told_what_is_wanted(answer):
    with pytest.raises(BatailleError, match="must return 2 hands"):
        bataille.check("2 / 3", bataille.variant("odd", lambda hands: answer))


@pytest.mark.parametrize(
    "call",
    [
        lambda: bataille.play("2 / 3", OURS),
        lambda: bataille.play(bataille.position("2 / 3", OURS)),
        lambda: bataille.search(OURS, start="2 / 3"),
        lambda: bataille.odds("2 / 3", OURS),
        lambda: bataille.solve("2 / 3", OURS, pickup="random"),
        lambda: bataille.tournament(OURS),
        lambda: bataille.state_graph("2 / 3", OURS, basin=True),
        lambda: bataille.check("2 / 3", OURS, down=1),
        lambda: bataille.variant("beggar", higher_wins),
        lambda: bataille.variant("ours", None),
    ],
)
def test_what_a_variant_cannot_do_is_refused(call):
    with pytest.raises(BatailleError, match="variant"):
        call()


def test_a_stored_result_of_a_variant_is_never_replayed_under_other_rules(tmp_path):
    path = tmp_path / "results.jsonl"
    path.write_text(json.dumps(bataille.check("2 / 3", OURS).to_json()))
    for [item] in bataille.verify(path), bataille.check_file(path):
        assert isinstance(item, BadLine)
        assert "only the program that defines it" in item.message
    assert next(bataille.check_file(path, OURS))[1].winner == 2


@pytest.mark.parametrize("command", [bataille.census, bataille.search, bataille.endless])
def test_a_run_file_is_refused_since_it_cannot_hold_the_function(command, tmp_path):
    with pytest.raises(BatailleError, match="whether its function has changed"):
        command(OURS, all_deals=True, run=tmp_path / "ours.db", **SMALL)


def test_answers_under_a_variant_show_themselves_and_offer_no_command():
    for answer in (
        bataille.check("1 3 / 2 4", OURS),
        bataille.check(rules=OURS, seed=1, **SMALL),
        bataille.census(OURS, all_deals=True, **SMALL),
        bataille.odds(rules=OURS, deals=20, seed=1, **SMALL),
        bataille.search(OURS, all_deals=True, **SMALL),
        bataille.endless(OURS, all_deals=True, **SMALL),
    ):
        assert "higher wins" in str(answer)
        assert "bataille check" not in str(answer)
