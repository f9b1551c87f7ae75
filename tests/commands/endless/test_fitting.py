import random
from collections import Counter
from itertools import combinations, product

import pytest

from bataille.cards.chance import Chance
from bataille.commands.endless import fitting
from bataille.commands.endless.fitting import ClassCycle, Meeting, TooHardError


def random_case(seed):
    """Six groups in up to four classes, and a deck of four ranks that may have a card or two to spare."""
    draw = random.Random(seed)
    groups = sorted((draw.randint(1, 4), number) for number in range(6))
    cards = [group for group in groups for _ in range(draw.choice([1, 1, 2, 3]))]
    pairs = [(upper, lower) for upper, lower in combinations(groups, 2) if upper[0] < lower[0]]
    meetings = {Meeting(*pair, strict=draw.random() < 0.7) for pair in pairs if draw.random() < 0.3}
    deck = Counter(sorted((card % 4 for card in range(len(cards) + draw.choice([0, 0, 1, 2]))), reverse=True))
    return groups, cards, meetings, deck


def is_fit(rank, cards, meetings, deck):
    in_order = all(rank[upper] >= rank[lower] + strict for upper, lower, strict in meetings)
    return in_order and Counter(map(rank.get, cards)) <= deck


def test_a_fit_is_found_exactly_when_one_exists():
    outcomes = Counter()
    for seed in range(150):
        groups, cards, meetings, deck = random_case(seed)
        rankings = (dict(zip(groups, ranks, strict=True)) for ranks in product(deck, repeat=len(groups)))
        exists = any(is_fit(rank, cards, meetings, deck) for rank in rankings)
        state = ClassCycle([cards[:2], cards[2:]], meetings).fitted(deck, Chance(seed))
        assert (state is not None) == exists
        if state:
            assert len(set(zip(cards, state.cards, strict=True))) == len(groups)
            assert is_fit(dict(zip(cards, state.cards, strict=True)), cards, meetings, deck)
        outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) > 20


def test_a_fit_that_gives_up_does_not_say_that_there_is_none(monkeypatch):
    monkeypatch.setattr(fitting, "MAX_STEPS", 1)
    with pytest.raises(TooHardError):
        ClassCycle([[(1, 0)], [(2, 0)]], []).fitted({2: 1, 1: 1}, Chance(0))
