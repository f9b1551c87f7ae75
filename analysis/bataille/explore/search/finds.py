"""What a search keeps: the longest distinct games, and a deal for each distinct cycle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.explore.replay import replayed
from bataille.formats.results import Result
from bataille.referee.hashing import state_hash

MAX_LEADERS, MAX_CYCLES = 10, 1000


class Leader(NamedTuple):
    ending: str
    """Games that merge end in the same position, so its hash tells them apart. Seats are ignored."""
    result: Result
    """A kernel's claim, to be replayed before it is shown or saved."""


class CycleFind(NamedTuple):
    number: int
    """The deal's number in the sample."""
    key: int
    result: Result


def leader(result: Result, last: State) -> Leader:
    return Leader(state_hash(State(tuple(sorted(last.hands)))), result)


@dataclass(frozen=True)
class Finds:
    """Both lists have a total order, so finds merge the same way whenever they arrive."""

    by: str
    leaders: tuple[Leader, ...] = ()
    cycles: tuple[CycleFind, ...] = ()

    def length(self, result: Result) -> int:
        return result.turns if self.by == "turns" else result.cards

    @property
    def floor(self) -> int:
        """What a game must exceed to be a leader."""
        return self.length(self.leaders[-1].result) if len(self.leaders) == MAX_LEADERS else 0

    def plus(self, leaders: Iterable[Leader], cycles: Iterable[CycleFind] = ()) -> "Finds":
        def rank(game: Leader) -> tuple[int, int, str, int]:
            result = game.result
            return -self.length(result), -result.turns - result.cards, result.deal, result.seed or 0

        games: dict[str, Leader] = {}
        for game in sorted((*self.leaders, *leaders), key=rank):
            games.setdefault(game.ending, game)
        loops: dict[int, CycleFind] = {}
        for cycle in sorted((*self.cycles, *cycles), key=lambda cycle: cycle.number):
            loops.setdefault(cycle.key, cycle)
        return Finds(self.by, tuple(games.values())[:MAX_LEADERS], tuple(loops.values())[:MAX_CYCLES])

    @property
    def named(self) -> dict[str, Result]:
        """For a run file."""
        leaders = {_leader_name(place): replayed(game.result) for place, game in enumerate(self.leaders)}
        return leaders | {_cycle_name(cycle.number): cycle.result for cycle in self.cycles}

    def to_json(self) -> dict[str, Any]:
        endings = [game.ending for game in self.leaders]
        return {"by": self.by, "endings": endings, "cycles": [cycle[:2] for cycle in self.cycles]}

    @classmethod
    def from_json(cls, stored: dict[str, Any], named: dict[str, Result]) -> "Finds":
        leaders = (
            Leader(ending, named[_leader_name(place)]) for place, ending in enumerate(stored["endings"])
        )
        cycles = (CycleFind(number, key, named[_cycle_name(number)]) for number, key in stored["cycles"])
        return cls(stored["by"], tuple(leaders), tuple(cycles))


def _leader_name(place: int) -> str:
    return f"leader {place + 1:02}"


def _cycle_name(number: int) -> str:
    return f"endless deal {number}"
