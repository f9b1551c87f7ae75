"""Watching a game of War for a proof that it never ends. It only proposes: `mesh` and `pattern` confirm.

A game counts as proved within a budget if its hands mesh by then, or if its lead-in and two laps fit in it.
Neither depends on when one looks, provided that one looks at the end. So the kernels, which look at other
turns, give the same answers.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from bataille.cards.state import State
from bataille.games.game import Contest, turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import PATTERN_PROOF
from bataille.games.war import WarContest
from bataille.referee.mesh import mesh_rank, starts_strong
from bataille.referee.pattern import shape_of
from bataille.referee.ruling import Proof
from bataille.referee.trail import Moment

GLANCE = 32
"""The referee calls the lookout once in so many turns, and at the last."""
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
    """Nearly every game soon ends or repeats, so it follows the shapes only from its first look for a lap."""

    def __init__(self, rules: WarRules, deal: State) -> None:
        self.rules = rules
        self.mesh: Proof | None = None
        """The proof, from the first turn at which the hands meshed."""
        self.shapes = array("q")
        self._deal = deal
        self._can_mesh = can_mesh(rules)
        self._next_look = len(deal.cards) ** 2

    def see_mesh(self, state: State, since_last: Iterator[Moment]) -> None:
        """A mesh lasts, so the moments since the last call are replayed only if `state` has one."""
        if self._can_mesh and not self.mesh and mesh_rank(state, self.rules) is not None:
            ranks = ((turns, mesh_rank(earlier, self.rules)) for turns, _, earlier in since_last)
            self.mesh = next(Proof("mesh", turns, rank) for turns, rank in ranks if rank is not None)
            self._next_look = 0

    def see_turn(self, contest: Contest) -> None:
        self.shapes.append(hash(shape_of(cast(WarContest, contest), self.rules)))

    def laps(self, turn: int, is_last: bool) -> Iterator[tuple[int, int]]:
        """Now and then, and at the last turn: the (lead-in, lap) pairs that fit the turns so far."""
        if (turn >= self._next_look or is_last) and PATTERN_PROOF.applies(self.rules):
            if not self.shapes:
                for contest, _ in islice(turns_from(game_for(self.rules), self._deal), turn):
                    self.see_turn(contest)
            self._next_look = turn + min(turn // 4, LONGEST_LAP - GLANCE)
            del self.shapes[:-SHAPES_KEPT]
            yield from ((turn - turns, lap) for turns, lap in _repeats(self.shapes[::-1]))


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
