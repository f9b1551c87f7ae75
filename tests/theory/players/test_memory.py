import pytest

from bataille.api.tournament import tournament
from bataille.formats.options import dealt_rules, make_rules
from bataille.theory.players.memory import aces, memory
from bataille.theory.players.view import TakerView

ACE, KING = 14, 13


def view(table, own, other, habit="loser-first", **options):
    rules = dealt_rules(make_rules("bataille", {"pickup": ["random", habit], **options}))
    return TakerView(table, (1, 2) * (len(table) // 2), 1, own, other, rules)


def test_memory_gives_up_its_low_card_to_the_card_that_it_cannot_beat():
    assert memory(view((KING, 2), (None,), (None, ACE, 9))) == [2, KING]
    assert memory(view((KING, 2), (None,), (None, 9, ACE))) == [KING, 2]


def test_memory_foresees_what_the_other_will_win_and_how_they_pick_it_up():
    # The other's ace takes the 9, and those two cards meet this table.
    assert memory(view((KING, 2), (9,), (ACE,), "winner-first")) == [2, KING]
    assert memory(view((KING, 2), (9,), (ACE,), "loser-first")) == [KING, 2]


def test_memory_starts_a_war_that_wins_an_ace_face_down():
    assert memory(view((KING, 5), (), (5, ACE, ACE, ACE, 2))) == [5, KING]


def test_memory_puts_the_best_card_first_when_it_knows_nothing():
    assert memory(view((2, KING), (None,), (None,) * 4, "random")) == [KING, 2]
    assert memory(view((2, KING), (None,), (None,) * 4, "random", order="low")) == [2, KING]


@pytest.mark.parametrize(
    ("table", "other", "order"),
    [
        ((3, KING), (None, None, None), [KING, 3]),
        ((ACE, 3), (None, ACE, None), [3, ACE]),
        ((ACE, 3), (None, None, ACE), [ACE, 3]),
        ((4, 4, ACE, 3), (None, None, None), [ACE, 4, 4, 3]),
    ],
)
def test_the_rule_of_the_aces(table, other, order):
    assert aces(view(table, (None,), other)) == order


def test_memory_beats_every_fixed_order_and_the_aces_keep_a_third_of_its_gain():
    played = tournament(strategies="memory,aces,loser-first,table,winner-first", deals=1000, seed=1)
    (_, _, loser_first, table, winner_first), (_, _, by_aces, _, _) = played.overall.payoffs[:2]
    assert min(loser_first.low, table.low, winner_first.low) > 0.95
    assert by_aces.low > loser_first.high / 3
    assert played.undecided == 0
