from collections import Counter

import pytest

from bataille import BatailleError
from bataille.cards.deck import FULL_DECK, Dealing, game_seed, sampled_deal
from bataille.cards.holds import Holds

DECK = (1, 1, 1, 2, 2, 3, 4)


@pytest.mark.parametrize(
    ("sizes", "held"),
    [
        ((4, 3), ((1, 1), ())),
        ((3, 2), ((1,), (2,))),
        ((3, 2, 2), ((1,), (2,), ())),
        ((3, 1, 2), ((1,), (), (2, 1))),
        ((4, 3), ((), ())),
    ],
)
def test_every_deal_that_fits_is_equally_likely_and_no_other_comes(sizes, held):
    dealing = Dealing(DECK, sizes)
    holds = Holds(dealing, held)

    def fits(order):
        hands = zip(dealing.deal(order).hands, held, strict=True)
        return all(hand.count(card) == known.count(card) for hand, known in hands for card in known)

    met = Counter(tuple(holds.order_at(index)) for index in range(holds.deals))
    assert set(met) == set(filter(fits, (tuple(dealing.order_at(index)) for index in range(dealing.orders))))
    assert len(set(met.values())) == 1


def test_a_sample_puts_a_known_card_anywhere_in_its_hand():
    holds = Holds(Dealing(DECK, (4, 3)), ((4,), ()))
    places = Counter(holds.sampled(1, number).index(4) for number in range(2000))
    assert sorted(places) == [0, 1, 2, 3]
    assert min(places.values()) > 440


@pytest.mark.parametrize(
    ("sizes", "held", "cause"),
    [
        ((4, 3), ((9,), ()), "1 card of rank 9, and the deck has 0"),
        ((4, 3), ((2, 2), (2,)), "3 cards of rank 2, and the deck has 2"),
        ((1, 6), ((1, 1), ()), "2 cards for player 1, who has only 1"),
        ((4, 3), ((1,), (1,)), "somebody must hold the rest"),
        ((6, 1), ((1,), ()), "no deal fits"),
        ((4, 3), ((1,), (), ()), "3 hands, and there are 2 players"),
    ],
)
def test_cards_that_cannot_be_held_are_refused(sizes, held, cause):
    with pytest.raises(BatailleError, match=cause):
        Holds(Dealing(DECK, sizes), held)


def test_too_many_ways_to_share_are_refused():
    with pytest.raises(BatailleError, match="too many ways"):
        Holds(Dealing(FULL_DECK.cards, (5,) * 10), tuple((rank,) for rank in range(2, 12)))


@pytest.mark.parametrize("cards", [DECK, FULL_DECK.cards, tuple(sorted(FULL_DECK.cards * 10))], ids=len)
def test_the_plain_dealer_and_the_kernel_deal_the_same_sample(cards):
    """With 520 cards, some draws are unfair and must be replaced."""
    from bataille.kernels.dealer import sample

    dealing = Dealing(cards, (len(cards) // 2,) * 2)
    deals = sample(dealing, 7, 20, 120, random=True)
    for index in range(deals.count):
        assert sampled_deal(dealing, 7, 20 + index) == deals.state(index)
        assert game_seed(7, 20 + index) == deals.seed(index)
