from collections import Counter

import pytest
from numpy.random import PCG64

import bataille
from bataille.cases.case import Case
from bataille.commands.search import jobs as locks
from bataille.formats.options import dealt_rules, make_rules


@pytest.mark.parametrize(
    "options", [{}, {"pickup": "table", "order": "low"}, {"pickup": "loser-first"}], ids=str
)
def test_distinct_cards_dealt_in_layers_are_locked_from_the_first_turn(options, monkeypatch):
    monkeypatch.setattr(locks, "OVERLAP", 0)
    rules = dealt_rules(make_rules("natural", {"deck": "14x1"} | options))
    assert locks.locks_of(rules)
    for layers in locks.locks_of(rules):
        position = layers.positions(rules, 1, PCG64(1)).state(0)
        assert Case(position, rules).ruling().cycle.lead_in.turns == 0


def test_a_neighbour_keeps_the_cards_and_moves_few():
    rules = dealt_rules(make_rules("natural", {}))
    deal = rules.dealing.shuffled(1)
    neighbours = [locks.neighbours_of(deal, rules, 40, PCG64(1)).state(index) for index in range(40)]
    assert len(set(neighbours)) > 30
    for state in neighbours:
        assert (state.sizes, Counter(state.cards)) == (deal.sizes, Counter(deal.cards))
        assert sum(one != other for one, other in zip(state.cards, deal.cards, strict=True)) <= 6


def test_locks_give_games_far_longer_than_a_sample_does():
    search = bataille.search("sorted", deck="7x4", rounds=4, seed=1)
    assert (
        search.best.turns
        > 2 * bataille.census("sorted", deck="7x4", deals=search.deals, seed=1).longest.turns
    )
