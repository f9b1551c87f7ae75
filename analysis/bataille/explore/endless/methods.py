"""What the methods of finding endless deals have in common."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

from bataille.cards.state import State


class Proposal(NamedTuple):
    """Some work done, and the state that it puts forward, if any."""

    state: State | None = None
    """Endless, with seat 1 leading, and as near to the dealt hand sizes as the method could get."""
    deals: int = 0
    patterns: int = 0
    cycles: int = 0
    meshed: bool = False
    """Whether the state is put forward for its mesh alone, since its period is out of reach."""


Job = Callable[[], Iterable[Proposal]]
"""A worker calls it, for a few hundredths of a second. Its proposals are read later, on the main thread, in
the order of the jobs and only as far as needed. So a job may return a generator that does slow work
there, or that feeds later jobs.
"""


class Method(Protocol):
    share: int
    """Its jobs in a round, for each job of sampling."""

    def jobs(self) -> Iterator[Job]:
        """Always the same ones for one seed."""
