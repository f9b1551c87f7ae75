"""What a search keeps: the longest distinct games, and a deal for each distinct cycle."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.deals.case import case_of
from bataille.explore.check.disagreement import disagreement
from bataille.explore.cycle_keys import cycle_key
from bataille.formats.results import Result, read_result
from bataille.games.rules import Rules
from bataille.referee.hashing import state_hash
from bataille.referee.ruling import Ruling

MAX_LEADERS, MAX_CYCLES = 10, 1000


class Leader(NamedTuple):
    ending: str
    """Games that merge end in the same position, so its hash tells them apart. Seats are ignored."""
    result: Result


class CycleFind(NamedTuple):
    number: int
    """The deal's number in the sample."""
    key: str
    result: Result


def leader(result: Result, last: State) -> Leader:
    return Leader(state_hash(State(tuple(sorted(last.hands)))), result)


def key_of(ruling: Ruling, rules: Rules) -> str:
    """For a ruling that has a cycle."""
    key = ruling.last and ruling.lap and cycle_key(ruling.last, ruling.lap.turns, rules)
    if not isinstance(key, str):
        raise disagreement(ruling.last)
    return key


@dataclass(frozen=True)
class Finds:
    """Each list has a total order, so finds merge the same way whenever they arrive."""

    by: str
    leaders: tuple[Leader, ...] = ()
    """The kernels' claims, which steer the search."""
    replayed: tuple[Leader, ...] = ()
    """The longest that the referee has confirmed. Only these are shown."""
    cycles: tuple[CycleFind, ...] = ()

    def length(self, result: Result) -> int:
        return result.turns if self.by == "turns" else result.cards

    @property
    def floor(self) -> int:
        """What a game must exceed to be a leader."""
        return self.length(self.leaders[-1].result) if len(self.leaders) == MAX_LEADERS else 0

    @property
    def unreplayed(self) -> list[Leader]:
        return [game for game in self.leaders if game not in self.replayed]

    def plus(self, leaders: Iterable[Leader], cycles: Iterable[CycleFind] = ()) -> "Finds":
        loops: dict[str, CycleFind] = {}
        for cycle in sorted((*self.cycles, *cycles), key=lambda cycle: cycle.number):
            loops.setdefault(cycle.key, cycle)
        return replace(
            self, leaders=self._longest(*self.leaders, *leaders), cycles=tuple(loops.values())[:MAX_CYCLES]
        )

    def plus_replayed(self, *games: Leader) -> "Finds":
        return replace(self.plus(games), replayed=self._longest(*self.replayed, *games))

    def _longest(self, *games: Leader) -> tuple[Leader, ...]:
        def rank(game: Leader) -> tuple[int, int, str, int]:
            result = game.result
            return -self.length(result), -result.turns - result.cards, result.deal, result.seed or 0

        distinct: dict[str, Leader] = {}
        for game in sorted(games, key=rank):
            distinct.setdefault(game.ending, game)
        return tuple(distinct.values())[:MAX_LEADERS]

    @property
    def named(self) -> dict[str, Result]:
        """For a run file."""
        leaders = {_leader_name(place): game.result for place, game in enumerate(self.replayed)}
        return leaders | {_cycle_name(cycle.number): cycle.result for cycle in self.cycles}

    def to_json(self) -> dict[str, Any]:
        return {
            "by": self.by,
            "endings": [game.ending for game in self.replayed],
            "claims": [(game.ending, game.result.to_json()) for game in self.unreplayed],
            "cycles": [cycle[:2] for cycle in self.cycles],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], named: dict[str, Result]) -> "Finds":
        replayed = (Leader(end, named[_leader_name(place)]) for place, end in enumerate(stored["endings"]))
        claims = (Leader(ending, read_result(claim)) for ending, claim in stored.get("claims", ()))
        cycles = (_stored_cycle(number, key, named[_cycle_name(number)]) for number, key in stored["cycles"])
        return cls(stored["by"]).plus_replayed(*replayed).plus(claims, cycles)


def _stored_cycle(number: int, key: str | int, result: Result) -> CycleFind:
    """Version 0.1.0 had numbers for keys, which took a whole period to work out."""
    return CycleFind(
        number, key if isinstance(key, str) else key_of(case_of(result).ruling(), result.rules), result
    )


def _leader_name(place: int) -> str:
    return f"leader {place + 1:02}"


def _cycle_name(number: int) -> str:
    return f"endless deal {number}"
