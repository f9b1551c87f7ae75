"""What the methods of finding endless deals have in common.

A search goes in rounds. A round's jobs follow from the seed and from what earlier rounds noted, and their
reports are read in order. So the finds depend neither on the workers nor on where a run was stopped.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from bataille.cards.state import State

Notes = Mapping[str, Any]
"""Notes are what the methods remember from round to round. Run files store them as JSON."""
FULL_ROUND, LARGEST_ROUND = 16, 512
"""Rounds double in size up to the first of these, and later grow by one at a time up to the second."""


class Proposal(NamedTuple):
    """An endless position with seat 1 leading, as near to the dealt hand sizes as a method could get."""

    state: State
    meshed: bool = False
    """Whether only its mesh is to be proved, since its period is out of reach."""


@dataclass(frozen=True)
class Report:
    """What one job found, and how much work it did."""

    proposals: tuple[Proposal, ...] = ()
    notes: Notes = field(default_factory=dict)
    """These notes replace any earlier ones of the same names."""
    deals: int = 0
    patterns: int = 0
    cycles: int = 0


Job = Callable[[], Report]


class Method(Protocol):
    """A method's *share* is its work in a round of size 1, in units of a few hundredths of a second.

    The units count deals or steps, never time.
    """

    def warm_up(self) -> None:
        """Compile or load the kernels, before the clock starts."""

    def jobs(self, round_: int, notes: Notes) -> Iterator[Job]: ...


def round_size(round_: int) -> int:
    """The first rounds are small, for the easy finds. Late ones are large, to keep a cluster busy."""
    return min(1 << min(round_, FULL_ROUND), max(round_, FULL_ROUND), LARGEST_ROUND)
