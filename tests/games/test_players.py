import pytest

from bataille.commands.tournament import tournament
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.players import TakerView, aces, memory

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


@pytest.mark.parametrize("player", [memory, aces])
def test_against_a_shuffler_the_worse_card_of_a_pair_goes_first(player):
    assert player(view((2, KING), (None,), (None,) * 4, "random")) == [2, KING]
    assert player(view((2, KING), (None,), (None,) * 4, "random", order="low")) == [KING, 2]


@pytest.mark.parametrize(
    ("habit", "table", "other", "order"),
    [
        ("loser-first", (3, KING), (None, None, None), [KING, 3]),
        ("loser-first", (ACE, 3), (None, ACE, None), [3, ACE]),
        ("loser-first", (ACE, 3), (None, None, ACE), [ACE, 3]),
        ("winner-first", (3, KING), (None, None, None), [3, KING]),
        ("winner-first", (ACE, 3), (None, None, ACE), [ACE, 3]),
        ("winner-first", (ACE, 3), (None, ACE, None), [3, ACE]),
        ("loser-first", (4, 4, ACE, 3), (None, None, None), [ACE, 4, 4, 3]),
    ],
)
def test_the_rule_of_the_aces(habit, table, other, order):
    assert aces(view(table, (None,), other, habit)) == order


def test_memory_beats_every_fixed_order_and_the_aces_keep_a_third_of_its_gain():
    played = tournament(strategies="memory,aces,loser-first,table,winner-first", deals=1000, seed=1)
    by_memory, by_aces = (row[2:] for row in played.overall.payoffs[:2])
    assert min(payoff.low for payoff in by_memory) > 0.95
    assert min(payoff.low for payoff in by_aces) > 1 / 3
    assert played.undecided == 0
