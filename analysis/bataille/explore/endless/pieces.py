"""Endless Beggar-my-neighbour, assembled from pieces: `P1 P2 P3 -` against `J-`.

Such cycles are plentiful, but very few have equal hands anywhere in their basins. Until a cycle is
assembled, a card is written as the number of cards that it demands.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import count
from typing import TypeVar

from bataille.cards.card import PLAIN
from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import Hand, State
from bataille.explore.endless.methods import Job, Proposal
from bataille.games.rules import Rules
from bataille.games.shortcuts import PIECES
from bataille.kernels.backward.basins import nearest_in_basins
from bataille.kernels.endless.pieces import JACK_DEMAND, find_pieces

FRAME = JACK_DEMAND, PLAIN, PLAIN
"""The cards that are in no piece."""
KNOWN_A_JOB, TRIES_A_JOB = 8, 64

T = TypeVar("T")


def _tally(cards: Iterable[int]) -> int:
    """The copies of each card as the digits of one number, so that sets of cards add up quickly."""
    return sum(1 << 16 * card for card in cards)


def _one_of(choices: Collection[T], chance: Chance) -> T:
    return list(choices)[chance.below(len(choices))]


def _demands(rules: Rules) -> list[int]:
    return [rules.demand_of.get(card, PLAIN) for card in rules.dealing.cards]


def can_assemble(rules: Rules) -> bool:
    copies = Counter(_demands(rules))
    return PIECES.applies(rules) and not rules.dealing.aside and copies[JACK_DEMAND] > 1 and copies[PLAIN] > 2


class Pieces:
    """Keeps the latest piece for each shape and set of cards, and gives rare shapes an even chance."""

    share = 8

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed
        self._free = Counter(_demands(rules)) - Counter(FRAME)
        self._by_shape: dict[int, dict[int, Hand]] = {}
        self._by_tally: dict[int, dict[int, Hand]] = {}

    def jobs(self) -> Iterator[Job]:
        for index in count():
            chance = Chance(derive(self._seed, Stream.SEARCH, index))
            if index % self.share == self.share - 1:
                yield partial(self._walk_basins, self._assemble(chance))
            else:
                yield partial(self._find, self._draw(chance, KNOWN_A_JOB), chance.word())

    def _draw(self, chance: Chance, pieces: int) -> list[Hand]:
        shapes = self._by_shape.values()
        return [_one_of(_one_of(shapes, chance).values(), chance) for _ in range(pieces if shapes else 0)]

    def _find(self, known: list[Hand], seed: int) -> Iterator[Proposal]:
        deck = (JACK_DEMAND, *(card for card in self._free.elements() if card != JACK_DEMAND))
        return self._keep(find_pieces(deck, known, 2**12 // len(deck) + 1, seed))

    def _keep(self, pieces: list[tuple[int, Hand]]) -> Iterator[Proposal]:
        for shape, piece in pieces:
            tally = _tally(piece)
            self._by_shape.setdefault(shape, {})[tally] = self._by_tally.setdefault(tally, {})[shape] = piece
        yield Proposal()

    def _assemble(self, chance: Chance) -> list[State]:
        """Cycles of the whole deck, with a piece for each free jack.

        All but two are drawn by shape. The cards that they leave must then make two known pieces, or one.
        """
        known, hands = self._by_tally, []
        for _ in range(TRIES_A_JOB if known else 0):
            pieces = self._draw(chance, self._free[JACK_DEMAND] - 2)
            left = _tally(self._free.elements()) - sum(map(_tally, pieces))
            endings: list[tuple[int, ...]] = [(one, left - one) for one in known if left - one in known]
            endings += [(left,)] if left in known else []
            if endings:
                pieces += [_one_of(known[tally].values(), chance) for tally in _one_of(endings, chance)]
                hands.append(sum(pieces, ()))
        return [self._with_ranks((*hand, PLAIN), (JACK_DEMAND, PLAIN)) for hand in dict.fromkeys(hands)]

    def _with_ranks(self, *hands: Hand) -> State:
        """Cards that demand the same play the same, so they may take those places in any order."""
        ranks = defaultdict(list)
        for demand, rank in zip(_demands(self._rules), self._rules.dealing.cards, strict=True):
            ranks[demand].append(rank)
        return State(tuple(tuple(ranks[demand].pop() for demand in hand) for hand in hands))

    def _walk_basins(self, cycles: list[State]) -> list[Proposal]:
        return [Proposal(state, cycles=1) for state in nearest_in_basins(cycles, self._rules)]
