"""List the deals of War for two, but only one of those that reach the same position after the opening.

The *opening* is the turns that are played out with dealt cards alone. Won tables wait under the hands until
it is over, so it matters which tables each seat took and in what order, but not how the seats alternated:

    seat 1   9 2 8          9 8 2          2 9 8        Each leaves seat 1 with 9 4 8 3,
    seat 2   4 7 3          4 3 7          7 4 3        and seat 2 with 2 7.
    taker    1 2 1          1 1 2          2 1 1

Only the middle one is listed, in which seat 1 takes all its tables first. With a tables for seat 1 and b for
seat 2, it stands for C(a + b, b) deals. If the seats are alike, only b <= a is listed, and a deal with b < a
also stands for the mirror images of those.

The cards are chosen depth first, a row at a time: seat 1's card, seat 2's, and after the opening's rows the
rest of the deck. An order of the deck *by rows* lists its cards in that sequence. A card is its *kind*: the
place of its rank among the deck's ranks. A set of kinds is a bit mask.
"""

from collections.abc import Iterator
from functools import cached_property
from math import comb

import numpy as np

from bataille.cards.deck import Dealing
from bataille.games.rules import WarRules
from bataille.games.war import best_seats
from bataille.kernels.compiling import Array, Arrays, inline, kernel
from bataille.kernels.deals import LANES, Deals
from bataille.kernels.vectors import lowest_bit

_U = np.uint64
"""For indexes: numba would test a signed one for being negative."""
MOST_TABLES = 48
"""A bound on the turns of an opening. A deck with more would have over 2^48 orders, too many to list."""
_WAYS = np.array([[min(comb(a + b, b), 2**62) for b in range(MOST_TABLES)] for a in range(MOST_TABLES)])
_STEP = np.dtype([(name, np.int64) for name in ("untried", "first", "second", "face_down")])
"""For each card being chosen: the kinds still to try, each seat's wins so far, and the face-down rows due."""


class Openings:
    def __init__(self, rules: WarRules, mirrored: bool) -> None:
        self.dealing, self.down, self.mirrored = rules.dealing, rules.down, mirrored
        self.rows = min(self.dealing.sizes)
        self._ranks, self._copies = np.unique(np.array(self.dealing.cards, np.uint16), return_counts=True)
        ranks = self._ranks.tolist()
        beaten = np.array(
            [[best_seats({0: one, 1: other}, rules) == [1] for other in ranks] for one in ranks]
        )
        self._lost_to = beaten @ (1 << np.arange(len(ranks)))
        """For each kind that seat 1 may show, the set of kinds that beat it."""

    @cached_property
    def _places(self) -> Array:
        """Where each card of an order by rows lies in the deal."""
        in_rows = [place for row in range(self.rows) for place in (row, self.dealing.sizes[0] + row)]
        return np.array(in_rows + sorted(set(range(len(self.dealing.cards))) - set(in_rows)))

    def listed(self, start: int, stop: int, batch: int) -> Iterator[tuple[Deals, Array]]:
        """List a range of the deck's orders in batches, with the number of deals that each one stands for."""
        dealing, cards = self.dealing, len(self.dealing.cards)
        kinds = Dealing(tuple(np.searchsorted(self._ranks, dealing.cards).tolist()), dealing.sizes)
        order = np.array(kinds.order_at(start))
        end = np.array(kinds.order_at(stop) if stop < kinds.orders else [cards] * cards)
        rules = self._lost_to, self.rows, self.down, self.mirrored
        count = batch
        while count == batch:
            blocks = np.empty((-(-batch // LANES), cards, LANES), np.uint16)
            weights, steps = np.empty((batch, 2), np.int64), np.zeros(cards + 1, _STEP)
            search = order, end, self._copies.copy(), steps
            count = _list(search, rules, (self._ranks, self._places, _WAYS), blocks, weights)
            if count:
                blocks = blocks[: -(-count // LANES)]
                blocks[-1, :, (count - 1) % LANES :] = blocks[-1, :, (count - 1) % LANES, None]
                yield Deals(blocks, count, dealing), weights[:count]

    def tables(self, order: list[int]) -> tuple[list[range], list[range]]:
        """For each seat, the rows of each turn that it wins in a deal's opening."""
        taken: tuple[list[range], list[range]] = [], []
        kinds, cut = np.searchsorted(self._ranks, order).tolist(), self.dealing.sizes[0]
        start = row = 0
        while row < self.rows:
            if kinds[row] == kinds[cut + row]:
                row += self.down
            else:
                taken[self._lost_to[kinds[row]] >> kinds[cut + row] & 1].append(range(start, row + 1))
                start = row + 1
            row += 1
        return taken


@kernel
def _list(
    search: Arrays, rules: tuple[Array, int, int, bool], lookup: Arrays, blocks: Array, weights: Array
) -> int:
    """List and count the deals from `order` up to `end`. If the batch fills, `order` is the next deal."""
    (order, end, left, steps), (ranks, places, ways) = search, lookup
    lost_to, rows, down, mirrored = rules
    last, in_deck = len(order) - 1, (1 << len(left)) - 1
    at = count = 0
    resuming = True
    steps[0].untried = in_deck & -(1 << order[0])
    while True:
        while not steps[_U(at)].untried:
            if at == 0:
                return count
            at, resuming = at - 1, False
            left[_U(order[_U(at)])] += 1
            in_deck |= 1 << order[_U(at)]
        now, after = steps[_U(at)], steps[_U(at + 1)]
        kind = lowest_bit(now.untried)
        now.untried &= now.untried - 1
        resuming &= kind == order[_U(at)]
        order[_U(at)] = kind

        first, second, face_down = now.first, now.second, now.face_down
        if at & 1 and at < 2 * rows:
            opposite = order[_U(at - 1)]
            if face_down:
                face_down -= 1
            elif kind == opposite:
                face_down = down
            else:
                lost = lost_to[_U(opposite)] >> kind & 1
                first, second = first + 1 - lost, second + lost

        if at == last:
            if count == len(weights) or not _precedes(order, end):
                return count
            block, lane = _U(count // LANES), _U(count % LANES)
            for place in range(len(order)):
                blocks[block, _U(places[place]), lane] = ranks[_U(order[place])]
            weight = ways[_U(first), _U(second)]
            weights[_U(count), 0], weights[_U(count), 1] = (
                weight,
                weight if mirrored and second < first else 0,
            )
            count += 1
            continue

        left[_U(kind)] -= 1
        in_deck ^= int(left[_U(kind)] == 0) << kind
        at += 1
        allowed = in_deck & -(1 << order[_U(at)]) if resuming else in_deck
        if at & 1 and at < 2 * rows and not face_down:
            # Seat 2's card decides the row. Seat 1's wins must all come first, so once seat 2 has won a turn,
            # it must win or tie.
            allowed &= lost_to[_U(kind)] | 1 << kind if second else -1
            allowed &= ~lost_to[_U(kind)] if mirrored and second == first else -1
        after.untried, after.first, after.second, after.face_down = allowed, first, second, face_down


@inline
def _precedes(order: Array, other: Array) -> bool:
    for place in range(len(order)):
        if order[place] != other[place]:
            return bool(order[place] < other[place])
    return False
