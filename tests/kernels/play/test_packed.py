import pytest

from bataille.formats.options import dealt_rules, make_rules
from bataille.kernels.dealer import sample
from bataille.kernels.deals import ENDLESS
from bataille.kernels.play import packed
from bataille.kernels.play.batch import play_batch


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "16x1"},
        {"deck": "16x1", "hands": "15,1", "pickup": "table"},
        {"deck": "16x1", "hands": "1,15", "pickup": "loser-first,winner-first", "order": "low"},
        {"deck": "14x1", "jokers": 1, "hands": "8,7", "pickup": "sorted", "order": "one-high"},
    ],
)
def test_the_largest_hands_are_played_as_by_the_other_kernels(options):
    rules = dealt_rules(make_rules("natural", options))
    deals = sample(rules.dealing, 1, 0, 3001)
    assert packed.can_play(rules)
    ours, theirs = packed.play(rules, deals), play_batch(rules, deals, 10**6)
    endless = theirs.outcome == ENDLESS
    assert (ours.outcome == theirs.outcome).all()
    assert (ours.period == theirs.period)[endless].all()
    assert (ours.turns == theirs.turns)[~endless].all() and (ours.cards == theirs.cards)[~endless].all()


@pytest.mark.parametrize(
    "options", [{"deck": "17x1"}, {"deck": "3x2"}, {"deck": "1 2 40 50"}, {"deck": "6x1", "upset": "1:6"}]
)
def test_what_it_cannot_play(options):
    assert not packed.can_play(dealt_rules(make_rules("natural", options)))
