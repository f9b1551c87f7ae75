"""Watching a game of War for a proof that it never ends. It only proposes: `mesh` and `pattern` confirm.

A game counts as proved within a budget if its hands mesh by then, or if its lead-in and two laps fit in it.
Neither depends on when one looks, provided that one looks at the end. So the kernels, which look at other
turns, give the same answers.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import cast

from bataille.cards.state import State
from bataille.games.game import Contest
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import PATTERN_PROOF
from bataille.games.war import WarContest
from bataille.referee.mesh import mesh_rank, starts_strong
from bataille.referee.pattern import shape_of
from bataille.referee.ruling import Proof

LONGEST_LAP = 2**19
"""Longer laps are not looked for, to bound memory. Two laps this long exceed the default budget."""
SHAPES_KEPT = 4 * LONGEST_LAP
"""Looks are at most `LONGEST_LAP` turns apart, so a lock's first turn is still kept when it is noticed."""


def can_mesh(rules: Rules) -> bool:
    """Whether two of the seats pick up in ways that keep a mesh."""
    if not isinstance(rules, WarRules):
        return False
    starts = [starts_strong(rules, seat, is_lower_seat=True) for seat in range(rules.seats)]
    return len(starts) - starts.count(None) > 1


class Lookout:
    def __init__(self, rules: WarRules) -> None:
        self.rules = rules
        self.mesh: Proof | None = None
        """The proof, from the first turn at which the hands meshed."""
        self._can_mesh = can_mesh(rules)
        self._can_lock = PATTERN_PROOF.applies(rules)
        self._shapes = array("q")
        self._next_look = 8

    def see_state(self, turn: int, state: State) -> None:
        if self._can_mesh and not self.mesh and (rank := mesh_rank(state, self.rules)) is not None:
            self.mesh = Proof("mesh", turn, rank)

    def see_turn(self, contest: Contest) -> None:
        if self._can_lock:
            self._shapes.append(hash(shape_of(cast(WarContest, contest), self.rules)))

    def laps(self, turn: int, is_last: bool) -> Iterator[tuple[int, int]]:
        """Now and then, and at the last turn: the (lead-in, lap) pairs that fit the turns so far."""
        if turn >= self._next_look or is_last:
            self._next_look = turn + min(turn // 4, LONGEST_LAP)
            del self._shapes[:-SHAPES_KEPT]
            yield from ((turn - turns, lap) for turns, lap in _repeats(self._shapes[::-1]))


def _repeats(items: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield (length, period) for each maximal prefix that holds its period at least twice.

    `borders[n]` is the length of the longest proper prefix of the first n items that is also their suffix, so
    their least period is n - borders[n] (Knuth, Morris and Pratt).
    """
    borders = array("l", [0, 0])
    for size in range(1, len(items) + 1):
        border = borders[size]
        if size == len(items) or items[size] != items[border]:
            if size <= 2 * border and size - border <= LONGEST_LAP:
                yield size, size - border
            if size == len(items):
                return
            while border and items[size] != items[border]:
                border = borders[border]
        borders.append(border + (items[size] == items[border]))
