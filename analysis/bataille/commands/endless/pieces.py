"""Endless Beggar-my-neighbour, assembled from pieces: `P1 P2 P3 -` against `J-`.

A piece is a run of cards that ends with its only jack. Played against the hand `J-` (a jack and a plain
card), it comes back as another piece and leaves the opponent with `J-` again. Such cycles are plentiful, but
few can be reached from equal hands. Until a cycle is assembled, a card is written as the number it demands.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from bataille.cards.card import PLAIN
from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import Hand, State
from bataille.commands.endless.methods import Job, JobOutput, Notes, Proposal, round_size
from bataille.games.rules import Rules
from bataille.games.shortcuts import PIECES
from bataille.kernels.backward.walk import nearest_in_basins
from bataille.kernels.pieces import JACK_DEMAND, find_pieces

FRAME = JACK_DEMAND, PLAIN, PLAIN
"""The cards that are in no piece: the other hand's `J-`, and the plain card after the last piece."""
SHARE = 8
"""This method's jobs in a round of size 1. One in this many builds cycles, and the others look for pieces."""
KNOWN_A_JOB = 8
TRIES_A_JOB = 64

T = TypeVar("T")


def _tally(cards: Iterable[int]) -> int:
    """A multiset of cards as one integer, 16 bits to a count, so that sets add and subtract quickly."""
    return sum(1 << 16 * card for card in cards)


def _one_of(choices: Collection[T], chance: Chance) -> T:
    return list(choices)[chance.below(len(choices))]


def _demands(rules: Rules) -> list[int]:
    return [rules.demand_of.get(card, PLAIN) for card in rules.dealing.cards]


def _free_cards(rules: Rules) -> Counter[int]:
    return Counter(_demands(rules)) - Counter(FRAME)


def can_assemble(rules: Rules) -> bool:
    copies = Counter(_demands(rules))
    return PIECES.applies(rules) and not rules.dealing.aside and copies[JACK_DEMAND] > 1 and copies[PLAIN] > 2


@dataclass(frozen=True)
class Pieces:
    """Finds pieces, and builds cycles from those of earlier rounds.

    A piece's *shape* stands for the sizes of the piles that it plays. The notes hold the latest piece for
    each shape and set of cards.
    """

    rules: Rules
    seed: int

    def warm_up(self) -> None:
        self._find([], self.seed)
        self._walk_basins([self.rules.dealing.shuffled(self.seed)])

    def jobs(self, round_: int, notes: Notes) -> Iterator[Job]:
        known = _KnownPieces(self.rules, notes.values())
        for index in range(SHARE * round_size(round_)):
            chance = Chance(derive(self.seed, Stream.SEARCH, round_, index))
            if index % SHARE == SHARE - 1:
                yield partial(self._walk_basins, known.assemble(chance))
            else:
                yield partial(self._find, known.draw(chance, KNOWN_A_JOB), chance.word())

    def _find(self, known: list[Hand], seed: int) -> JobOutput:
        deck = (JACK_DEMAND, *(card for card in _free_cards(self.rules).elements() if card != JACK_DEMAND))
        pieces = find_pieces(deck, known, 2**12 // len(deck) + 1, seed)
        return JobOutput(
            notes={f"piece {shape} {_tally(piece):x}": (shape, piece) for shape, piece in pieces}
        )

    def _walk_basins(self, cycles: list[State]) -> JobOutput:
        proposals = tuple(map(Proposal, nearest_in_basins(cycles, self.rules)))
        return JobOutput(proposals, cycles=len(proposals))


class _KnownPieces:
    def __init__(self, rules: Rules, pieces: Iterable[tuple[int, Hand]]) -> None:
        self._rules, self._free = rules, _free_cards(rules)
        self._by_shape: dict[int, list[Hand]] = {}
        self._by_tally: dict[int, list[Hand]] = {}
        for shape, piece in pieces:
            self._by_shape.setdefault(shape, []).append(tuple(piece))
            self._by_tally.setdefault(_tally(piece), []).append(tuple(piece))

    def draw(self, chance: Chance, pieces: int) -> list[Hand]:
        """Random pieces. The shape is drawn first, so that rare shapes come up as often as common ones."""
        shapes = self._by_shape.values()
        return [_one_of(_one_of(shapes, chance), chance) for _ in range(pieces if shapes else 0)]

    def assemble(self, chance: Chance) -> list[State]:
        """Cycles that use the whole deck, with a piece for each jack outside `FRAME`.

        All pieces but two are drawn at random. The cards left over must make two known pieces, or one.
        """
        known, hands = self._by_tally, []
        for _ in range(TRIES_A_JOB if known else 0):
            pieces = self.draw(chance, self._free[JACK_DEMAND] - 2)
            left = _tally(self._free.elements()) - sum(map(_tally, pieces))
            endings: list[tuple[int, ...]] = [(one, left - one) for one in known if left - one in known]
            if left in known:
                endings.append((left,))
            if endings:
                pieces += [_one_of(known[tally], chance) for tally in _one_of(endings, chance)]
                hands.append(sum(pieces, ()))
        return [self._with_ranks((*hand, PLAIN), (JACK_DEMAND, PLAIN)) for hand in dict.fromkeys(hands)]

    def _with_ranks(self, *hands: Hand) -> State:
        """Turn demands into the deck's cards. Cards with the same demand play alike, so any will do."""
        ranks = defaultdict(list)
        for demand, rank in zip(_demands(self._rules), self._rules.dealing.cards, strict=True):
            ranks[demand].append(rank)
        return State(tuple(tuple(ranks[demand].pop() for demand in hand) for hand in hands))
