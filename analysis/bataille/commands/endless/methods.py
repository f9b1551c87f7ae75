"""What the methods of finding endless deals have in common.

A search goes in rounds. A round's jobs depend only on the seed and on the notes of earlier rounds, and their
results are read in order. So the finds depend neither on the workers nor on where a run was stopped.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, NamedTuple, Protocol

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.setup import reversible_game_for

Notes = Mapping[str, Any]
"""What the methods remember from round to round. Run files store it as JSON."""
FULL_ROUND, LARGEST_ROUND = 16, 512
"""`round_size` doubles up to `FULL_ROUND`, and later grows by one a round up to `LARGEST_ROUND`."""
_MAX_STEPS = 1000
"""`nearest_ancestor` gives up after looking at the predecessors of this many states."""


class Proposal(NamedTuple):
    """An endless position with seat 1 leading, as near to the dealt hand sizes as a method could get."""

    state: State
    meshed: bool = False
    """Whether to accept a mesh proof that the position is endless, without finding its period."""


@dataclass(frozen=True)
class JobOutput:
    proposals: tuple[Proposal, ...] = ()
    notes: Notes = field(default_factory=dict)
    """Notes for later rounds. Each replaces any earlier note of the same name."""
    deals: int = 0
    patterns: int = 0
    cycles: int = 0


Job = Callable[[], JobOutput]


class Method(Protocol):
    """A way of finding endless deals.

    A method's *share* is the units of work that it gets in a round of size 1. A unit takes a few hundredths
    of a second, but is counted in deals or steps, so that results do not depend on the machine.
    """

    def warm_up(self) -> None:
        """Compile or load the kernels, before the clock starts."""

    def jobs(self, round_: int, notes: Notes) -> Iterator[Job]: ...


def round_size(round_: int) -> int:
    """The first rounds are small, for the easy finds. Late ones are large, to keep a cluster busy."""
    return min(1 << min(round_, FULL_ROUND), max(round_, FULL_ROUND), LARGEST_ROUND)


def cards_off(sizes: tuple[int, ...], rules: Rules) -> int:
    """By how many cards seat 1's hand differs from the size that it is dealt."""
    return abs(sizes[0] - rules.dealing.sizes[0])


def nearest_ancestor(state: State, rules: Rules) -> State:
    """A state that leads to this one, with hands as near as can be found to the dealt sizes.

    The search is best-first. In War it is short, since undoing the larger hand's wins evens the two out.
    """
    game = reversible_game_for(rules)
    nearest = cards_off(state.sizes, rules), state
    waiting, seen = [nearest], {state}
    for _ in range(_MAX_STEPS):
        if not waiting or nearest[0] == 0:
            break
        for before in game.predecessors(heappop(waiting)[1]):
            if before not in seen:
                seen.add(before)
                heappush(waiting, (cards_off(before.sizes, rules), before))
                nearest = min(nearest, waiting[0])
    return nearest[1]
