"""Grouping must give exactly what playing every deal gives."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bataille
from bataille.cards.card import ACE, JOKER
from bataille.cards.deck import Deck
from bataille.formats.options import dealt_rules, make_rules
from bataille.kernels.play import packed
from bataille.playing import whole_deck as grouping
from bataille.playing.census import CensusPlan
from bataille.playing.sampler import Sampler, TallyJob
from bataille.playing.whole_deck import GroupingSampler
from bataille.referee.ruling import Limits
from tests.strategies import war_rules


@st.composite
def small_decks(draw):
    rules, ranks = draw(war_rules(st.just(2), chance=False)), st.sampled_from([1, 2, 3, 4, 9, ACE, JOKER])
    cards = draw(st.lists(ranks, min_size=2, max_size=8, unique=draw(st.booleans())))
    first = draw(st.just(len(cards) // 2) | st.integers(1, len(cards) - 1))
    second = draw(st.just(min(first, len(cards) - first)) | st.integers(1, len(cards) - first))
    return replace(rules, deck=Deck("", tuple(sorted(cards))), hands=(first, second))


def grouped_and_plain(rules, by="turns"):
    tally = CensusPlan("search", rules, Limits(), by=by, card_lengths=True).tally
    samplers = (kind(rules, Limits(), None) for kind in (GroupingSampler, Sampler))
    return [TallyJob(sampler, tally, 0, sampler.size)()[0] for sampler in samplers]


@settings(max_examples=120)
@given(small_decks(), st.sampled_from(["turns", "cards"]))
def test_every_total_is_that_of_the_plain_listing(rules, by):
    grouped, plain = grouped_and_plain(rules, by)
    assert grouped == plain


@pytest.mark.parametrize(
    "options",
    [
        {"deck": "3x4", "down": 1, "pickup": "loser-first+sorted", "short": "match"},
        {"deck": "2x9", "down": 2, "pickup": "natural"},
        {"deck": "8x1", "pickup": "loser-first", "order": "low"},
        {"deck": "1 " * 40 + "2 3", "pickup": "sorted", "down": 0},
    ],
)
def test_longer_openings_cut_into_small_batches(options, monkeypatch):
    monkeypatch.setattr(grouping, "deals_per_batch", lambda rules: 64)
    grouped, plain = grouped_and_plain(dealt_rules(make_rules("bataille", options)))
    assert grouped == plain


def test_games_that_the_packed_kernel_leaves_are_played_by_the_general_one(monkeypatch):
    def hasty(rules, deals, play=packed.play):
        outcomes = play(rules, deals)
        outcomes.outcome[::2], outcomes.turns[::2] = packed.UNPLAYED, 0
        return outcomes

    monkeypatch.setattr(packed, "play", hasty)
    grouped, plain = grouped_and_plain(dealt_rules(make_rules("natural", {"deck": "7x1", "hands": "4,3"})))
    assert grouped == plain


def test_a_small_budget_is_kept_deal_by_deal():
    options = {"deck": "5x1", "hands": "3,2", "max_turns": 7}
    census = bataille.census("natural", all_deals=True, **options)
    deals = [deal.hands for deal in census.rules.dealing.every_deal()]
    texts = [" / ".join(" ".join(map(str, hand)) for hand in hands) for hands in deals]
    verdicts = Counter(bataille.check(text, "natural", **options).verdict for text in texts)
    assert (census.endless, census.undecided) == (verdicts["endless"], verdicts["undecided"])
    assert census.endless and census.undecided
