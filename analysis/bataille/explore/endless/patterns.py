"""Endless two-player War, by searching patterns instead of deals.

A pattern says who takes each turn, and after how many wars. It starts where seat 1's hand is at its
smallest, since its rotations are the same cycle.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, pairwise, permutations
from typing import Any, NamedTuple

import numpy as np

from bataille.cards.chance import Stream, derive
from bataille.cards.state import State
from bataille.explore.endless.ancestors import nearest_ancestor
from bataille.explore.endless.methods import Job, Proposal
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.war import fixed_order
from bataille.kernels.compiling import Array
from bataille.kernels.endless.packing import ABOVE, NOT_BELOW, UNRELATED
from bataille.kernels.endless.patterns import TurnKinds, deals_from_patterns

LONGEST_PATTERN, MAX_WARS, MAX_WARS_IN_TURN = 60, 12, 3
MAX_SORTED_GROUPS = 5
"""A `sorted` pickup makes a move for each order of the table, so large tables are left out."""
CYCLES_A_JOB = 16
_COUNTLESS = 2**50

Need = tuple[int, int, int]


class TurnKind(NamedTuple):
    taker: int
    wars: int
    rows: int
    pickup: list[int]
    needs: list[Need]


class PatternFamily(NamedTuple):
    """All the patterns of so many turns and wars."""

    turns: int
    wars: int
    size: int


def _moves(rules: WarRules, wars: int, taker: int) -> Iterator[TurnKind]:
    rows = 1 + wars * (rules.down + 1)
    ties = [(2 * row, 2 * row + 1) for row in range(0, rows - 1, rules.down + 1)]
    high, low = 2 * (rows - 1) + taker, 2 * (rows - 1) + 1 - taker
    needs = [(high, low, ABOVE), *((one, two, NOT_BELOW) for tie in ties for one, two in permutations(tie))]
    pickup = rules.pickup_for(taker, rows)
    if pickup is not Pickup.SORTED:
        table = [{0: 2 * row, 1: 2 * row + 1} for row in range(rows)]
        yield TurnKind(taker, wars, rows, fixed_order(table, pickup, taker, seats=2), needs)
        return
    # The order depends on the ranks, so the move chooses it and then needs it to be true.
    groups = [*ties, *((slot,) for slot in range(2 * rows) if slot not in sum(ties, ()))]
    for ordered in permutations(groups) if len(groups) <= MAX_SORTED_GROUPS else ():
        slots = [slot for group in ordered for slot in group]
        if slots.index(high) < slots.index(low):
            falling = [(upper[0], lower[0], NOT_BELOW) for upper, lower in pairwise(ordered)]
            yield TurnKind(taker, wars, rows, slots, needs + falling)


def moves_of(rules: WarRules) -> list[TurnKind]:
    """The turns in which nobody runs short, those with fewer wars first."""
    cards = sum(rules.dealing.sizes)
    pairs = sum(copies // 2 for copies in Counter(rules.dealing.cards).values())
    most_wars = min(MAX_WARS_IN_TURN, pairs, (cards // 2 - 1) // (rules.down + 1))
    return [move for wars in range(most_wars + 1) for taker in (0, 1) for move in _moves(rules, wars, taker)]


def _count_endings(moves: list[TurnKind], cards: int) -> Array:
    """By [turns, wars, lead]: the ways for seat 1 to lose a lead, without ever falling behind."""
    counts = np.zeros((LONGEST_PATTERN + 1, MAX_WARS + 1, cards - 1), np.int64)
    counts[0, 0, 0] = 1
    kinds = Counter((move.taker, move.wars, move.rows) for move in moves)
    for after, before in pairwise(counts):
        for (taker, wars, rows), ways in kinds.items():
            rest = ways * after[: MAX_WARS + 1 - wars]
            if taker == 0:
                before[wars:, :-rows] += rest[:, rows:]
            else:
                before[wars:, rows:] += rest[:, :-rows]
        before.clip(max=_COUNTLESS, out=before)
    return counts


def _padded(rows: Sequence[list[Any]], filler: object) -> Array:
    width = max(map(len, rows))
    return np.array([row + [filler] * (width - len(row)) for row in rows])


class Patterns:
    """Goes through the patterns family by family, and through every hand size for each."""

    share = 6

    def __init__(self, rules: WarRules, seed: int) -> None:
        self._rules, self._seed = rules, seed
        self._cards = sum(rules.dealing.sizes)
        moves = moves_of(rules)
        takers, wars, rows, pickups, needs = zip(*moves, strict=True)
        self._moves = TurnKinds(
            np.array(takers),
            np.array(wars),
            np.array(rows),
            _padded(pickups, 0),
            _padded(needs, (0, 0, UNRELATED)),
        )
        self._counts = _count_endings(moves, self._cards)

    def families(self) -> list[PatternFamily]:
        """Small ones first. Each war ties cards together, which few decks allow, so it lengthens the wait."""
        sizes = np.ndenumerate(self._counts[:, :, 0])
        families = [
            PatternFamily(turns, wars, int(size))
            for (turns, wars), size in sizes
            if turns and 0 < size < _COUNTLESS
        ]
        return sorted(families, key=lambda family: family.size * (1 + family.wars))

    def jobs(self) -> Iterator[Job]:
        for family in self.families():
            # A pattern that passes the first tests costs about the square of the cards.
            step = max(2**24 // self._cards**2, 1)
            for start in range(0, family.size, step):
                yield partial(self._look, family, range(start, min(start + step, family.size)))

    def cycles(self, family: PatternFamily, numbers: range) -> list[State]:
        """States that repeat one of these patterns for ever."""
        counts = np.ascontiguousarray(self._counts[: family.turns + 1, : family.wars + 1])
        deck = Counter(sorted(self._rules.dealing.cards, key=self._rules.strengths.__getitem__))
        ranks, copies = np.array(list(deck)), np.array(list(deck.values()))
        seed = derive(self._seed, Stream.SEARCH, family.turns, family.wars, numbers.start)
        found = deals_from_patterns(self._moves, counts, numbers, copies, self._cards, seed, CYCLES_A_JOB)
        orders = [(tuple(ranks[order].tolist()), size) for order, size in found]
        return [State((order[:size], order[size:])) for order, size in orders]

    def _look(self, family: PatternFamily, numbers: range) -> Iterator[Proposal]:
        cycles = self.cycles(family, numbers)
        # Left lazy: the plain walk is slow, and the first cycle is often enough.
        proposals = (Proposal(nearest_ancestor(cycle, self._rules), cycles=1) for cycle in cycles)
        return chain([Proposal(patterns=len(numbers))], proposals)
