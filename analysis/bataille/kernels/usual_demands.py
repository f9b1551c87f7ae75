"""The demands of the ordinary pack, for kernels whose cards have been coded as its J, Q, K and A."""

from bataille.cards.card import ACE, JACK
from bataille.kernels.compiling import inline


@inline
def demand(card: int) -> int:
    return card - (JACK - 1) if JACK <= card <= ACE else 0
