"""The numbered deals of a seed's sample, in plain Python. `kernels.dealer` deals the same ones in vectors.

Deals come in blocks of 32. For each place in the deck, eight SFC64 generators (Doty-Humphrey) make a row of
32 draws of 16 bits, one for each deal. None of this may change: seeds must keep their deals.
"""

from collections.abc import Iterator
from functools import lru_cache

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cards.state import State

_BLOCK, _GENERATORS = 32, 8
_WORD = 2**64 - 1


def sampled_deal(dealing: Dealing, seed: int, number: int) -> State:
    block, place = divmod(number, _BLOCK)
    return dealing.deal(_block(dealing, seed, block)[place])


def game_seed(seed: int, number: int) -> int:
    """The seed for chance in game `number` of a sample. Any JSON reader holds its 53 bits exactly."""
    return derive(seed, Stream.GAME_SEEDS, number) >> 11


@lru_cache(maxsize=4)
def _block(dealing: Dealing, seed: int, block: int) -> list[list[int]]:
    """The block's 32 orders. Each place draws its card from the sorted list of those left."""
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
