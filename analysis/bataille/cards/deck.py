"""Decks, the ways to deal them, and the numbered deals of a seed's sample.

A sample comes in blocks of 32 deals. For each place in the deck, eight SFC64 generators (Doty-Humphrey) make
a row of 32 draws of 16 bits, one for each deal. `kernels.dealer` deals the same ones in vectors. None of this
may change: seeds must keep their deals.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise
from math import factorial, prod

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, QUEEN
from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import Hand, State

_BLOCK, _GENERATORS = 32, 8
_WORD = 2**64 - 1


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

    @classmethod
    def of(cls, deal: State) -> "Dealing":
        return cls(tuple(sorted(deal.cards)), deal.sizes, deal.leader)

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


def sampled_deal(dealing: Dealing, seed: int, number: int) -> State:
    block, place = divmod(number, _BLOCK)
    return dealing.deal(_block(dealing, seed, block)[place])


def game_seed(seed: int, number: int) -> int:
    """The seed for chance in game `number` of a sample. Any JSON reader holds its 53 bits exactly."""
    return derive(seed, Stream.GAME_SEEDS, number) >> 11


@lru_cache(maxsize=4)
def _block(dealing: Dealing, seed: int, block: int) -> list[list[int]]:
    """Shuffle a block's 32 decks. Each place in turn draws its card from the sorted cards that are left."""
    rows = _rows(derive(seed, Stream.SAMPLE, block))
    orders: list[list[int]] = [[] for _ in range(_BLOCK)]
    decks = [list(dealing.cards) for _ in range(_BLOCK)]
    for place, draws in enumerate([next(rows) for _ in dealing.cards]):
        left = len(dealing.cards) - place
        # Lemire's method: the few draws that would make some cards likelier are replaced from a new row.
        while any(unfair := [draw * left % 2**16 < 2**16 % left for draw in draws]):
            draws = [new if again else old for old, new, again in zip(draws, next(rows), unfair, strict=True)]
        for order, deck, draw in zip(orders, decks, draws, strict=True):
            order.append(deck.pop(draw * left >> 16))
    return orders


def _rows(state: int) -> Iterator[list[int]]:
    chance = Chance(state)
    starts = [chance.word() for _ in range(4 * _GENERATORS)]
    generators = [_sfc64(*starts[each::_GENERATORS]) for each in range(_GENERATORS)]
    for words in zip(*generators, strict=True):
        yield [word >> shift & 0xFFFF for word in words for shift in (0, 16, 32, 48)]


def _sfc64(a: int, b: int, c: int, counter: int) -> Iterator[int]:
    while True:
        drawn = (a + b + counter) & _WORD
        a, b, c, counter = b ^ b >> 11, c * 9 & _WORD, ((c << 24 | c >> 40) + drawn) & _WORD, counter + 1
        yield drawn
