"""Decks, and the ways to deal them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import factorial, prod

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, QUEEN
from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import Hand, State


@dataclass(frozen=True)
class Deck:
    name: str = field(compare=False)
    """What `--deck` calls it."""
    cards: Hand
    """In rising order."""


def deck_of(name: str, ranks: Iterable[int], copies: int = 1) -> Deck:
    return Deck(name, tuple(sorted(list(ranks) * copies)))


FULL_DECK = deck_of("52", range(2, ACE + 1), 4)
SHORT_DECK = deck_of("32", range(7, ACE + 1), 4)
DOUBLE_DECK = deck_of("104", range(2, ACE + 1), 8)
JOKERED_DECK = Deck("54", (*FULL_DECK.cards, JOKER, JOKER))
_SMALL_DECKS = deck_of("36", range(6, ACE + 1), 4), deck_of("24", range(9, ACE + 1), 4)
NAMED_DECKS = {deck.name: deck for deck in (FULL_DECK, SHORT_DECK, DOUBLE_DECK, JOKERED_DECK, *_SMALL_DECKS)}
ITALIAN_DECK = deck_of("-" * 28 + "JJJJQQQQKKKK", [PLAIN] * 7 + [JACK, QUEEN, KING], 4)


def count_orders(cards: Iterable[int]) -> int:
    """How many distinct orders the cards have."""
    copies = Counter(cards).values()
    return factorial(sum(copies)) // prod(map(factorial, copies))


@dataclass(frozen=True)
class Dealing:
    """A deck as the rules see it, and the size of each hand. Cards left over are set aside."""

    cards: Hand
    sizes: tuple[int, ...]
    leader: int = 0

    @property
    def aside(self) -> int:
        return len(self.cards) - sum(self.sizes)

    @property
    def orders(self) -> int:
        """The number of distinct orders of the whole deck."""
        return count_orders(self.cards)

    def deal(self, order: Sequence[int]) -> State:
        """Cut an order of the deck into hands, seat 1's first."""
        cuts = accumulate(self.sizes, initial=0)
        return State(tuple(tuple(order[start:stop]) for start, stop in pairwise(cuts)), self.leader)

    def shuffled(self, seed: int) -> State:
        return self.deal(Chance(derive(seed, Stream.DEAL)).shuffled(self.cards))

    def order_at(self, index: int) -> list[int]:
        """The deck's order number `index`, counting lexicographically from 0."""
        left, orders, order = Counter(sorted(self.cards)), self.orders, []
        for remaining in range(len(self.cards), 0, -1):
            for card, copies in left.items():
                starting_with_it = orders * copies // remaining
                if index < starting_with_it:
                    order.append(card)
                    left[card] -= 1
                    orders = starting_with_it
                    break
                index -= starting_with_it
        return order

    def every_deal(self) -> Iterator[State]:
        """One deal for each distinct order of the deck, so a deal repeats if several cards are aside."""
        return (self.deal(self.order_at(index)) for index in range(self.orders))
