import pytest
from hypothesis import given, settings

import bataille
from bataille import BatailleError
from bataille.notation.spelling import write_deal
from tests.strategies import deals


def test_a_position_is_a_value():
    start = bataille.position("--J/+J-", "beggar")
    assert (start.hands, start.leader, start.over, start.winner) == (((0, 0, 11), (11, 0)), 2, False, None)
    assert (str(start), start.hash) == ("--J/+J-", bataille.check("--J/+J-", "beggar").hash)
    assert (
        len({start, bataille.position("2 3 J / +J 4", "beggar"), bataille.position("--J/J-", "beggar")}) == 2
    )
    assert bataille.position("K / 4") != bataille.position("K / 4", down=1)
    with pytest.raises(AttributeError):
        start.leader = 1


@settings(max_examples=60)
@given(deals())
def test_stepping_follows_the_game_that_play_tells(dealt):
    rules, state = dealt
    try:
        now = start = bataille.position(write_deal(state, rules), rules, seed=7)
    except BatailleError:
        return
    records = list(bataille.play(start, max_turns=12).turns())
    for record in records:
        assert now.turn() == record
        now = now.step()
        assert record.state in (str(now), None)
    assert now == start.step(len(records))
    result = bataille.check(start, max_turns=12)
    assert (now.over, now.winner) == (result.verdict == "ends", result.winner)


@pytest.mark.parametrize(
    "options", [{}, {"players": 3}, {"rules": "camicia"}, {"jokers": 2}, {"deck": "104"}]
)
def test_a_later_position_goes_wherever_a_deal_goes(options):
    later = bataille.position(seed=3, **options).step(5)
    assert bataille.position(str(later), **options) == later
    result, whole = bataille.check(later), bataille.check(seed=3, **options)
    assert (result.turns + 5, result.winner, result.warnings) == (whole.turns, whole.winner, ())
    assert bataille.verify(result)[0].holds
    assert bataille.state_graph(later, max_turns=1).nodes["0"]["hash"] == later.hash


def test_options_amend_the_rules_that_a_position_brings():
    assert bataille.check(bataille.position("K / 4"), order="low").winner == 2


def test_any_number_of_turns_is_stepped_at_once_round_a_cycle():
    start = bataille.position("@casella-2024")
    assert start.step(4 + 62 * 10**15 + 9) == start.step(13) != start.step(14)


def test_play_stops_at_a_win_or_a_draw():
    won, drawn = bataille.position("K 2 / 4 A").step(0), bataille.position("K 2 / K", short="draw").step(9)
    assert not won.over
    assert (drawn.over, drawn.winner, bataille.position("K / 4").step(9).winner) == (True, None, 1)
    for call in drawn.turn, drawn.predecessors, lambda: bataille.check(drawn), lambda: won.step(-1):
        with pytest.raises(BatailleError):
            call()


def test_predecessors_lead_here():
    entry = bataille.position("@casella-2024").step(4)
    assert {before.step() for before in entry.predecessors()} == {entry}
    assert {bataille.position("@casella-2024").step(turns) for turns in (3, 65)} <= set(entry.predecessors())
    with pytest.raises(BatailleError, match="--players 3"):
        bataille.position("K / 4 / 2").predecessors()


def test_a_notebook_shows_the_cards_and_keeps_names_as_text():
    deal = "<b>Léa: K♠ 4♦ / Noé: 9♥ J♣"
    for shown in bataille.position(deal)._repr_html_(), bataille.check(deal)._repr_html_():
        assert "&lt;b&gt;Léa" in shown
        assert "<b>" not in shown
        assert shown.count("<span") == 4
    assert "endless" in shown
    assert repr(bataille.position("K / 4", down=1)) == "<Position K / 4 under bataille --down 1>"
