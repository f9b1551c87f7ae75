"""What a search keeps: the longest distinct games, and one deal for each distinct cycle."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bataille.cards.state import State, state_hash
from bataille.cases.case import case_of
from bataille.formats.results import Result, read_result
from bataille.games.rules import Rules
from bataille.games.variant import two_results
from bataille.playing.cycle_keys import cycle_key
from bataille.referee.ruling import Ruling

MAX_BEST_GAMES, MAX_CYCLES = 10, 1000


class LongGame(NamedTuple):
    ending: str
    """The hash of the last hands, whichever seats hold them. Games that merge share it, and count as one."""
    result: Result


class CycleFind(NamedTuple):
    number: int
    """The deal's number in the sample. The lowest is kept for each cycle."""
    key: str
    result: Result


def long_game(result: Result, last: State) -> LongGame:
    return LongGame(state_hash(State(tuple(sorted(last.hands)))), result)


def key_of(ruling: Ruling, rules: Rules) -> str:
    """A name for the game's cycle, the same for every deal that reaches it."""
    assert ruling.last and ruling.lap
    if (key := cycle_key(ruling.last, ruling.lap.turns, rules)) is None:
        raise two_results(rules, ruling.last)
    return key


@dataclass(frozen=True)
class Finds:
    """The games and cycles kept. Each list has one fixed order, whichever jobs finish first."""

    by: str
    longest: tuple[LongGame, ...] = ()
    """The longest games according to the kernels. They steer the search even before they are replayed."""
    replayed: tuple[LongGame, ...] = ()
    """The longest games that the referee has confirmed. Only these are shown."""
    cycles: tuple[CycleFind, ...] = ()

    def length(self, result: Result) -> int:
        return result.turns if self.by == "turns" else result.cards

    @property
    def floor(self) -> int:
        """The length to beat in order to join `longest`."""
        return self.length(self.longest[-1].result) if len(self.longest) == MAX_BEST_GAMES else 0

    @property
    def unreplayed(self) -> list[LongGame]:
        return [game for game in self.longest if game not in self.replayed]

    def plus(self, games: Iterable[LongGame], cycles: Iterable[CycleFind] = ()) -> "Finds":
        loops: dict[str, CycleFind] = {}
        for cycle in sorted((*self.cycles, *cycles), key=lambda cycle: cycle.number):
            loops.setdefault(cycle.key, cycle)
        return replace(
            self, longest=self._best_of(*self.longest, *games), cycles=tuple(loops.values())[:MAX_CYCLES]
        )

    def plus_replayed(self, *games: LongGame) -> "Finds":
        return replace(self.plus(games), replayed=self._best_of(*self.replayed, *games))

    def _best_of(self, *games: LongGame) -> tuple[LongGame, ...]:
        def rank(game: LongGame) -> tuple[int, int, str, int]:
            result = game.result
            return -self.length(result), -result.turns - result.cards, result.deal, result.seed or 0

        distinct: dict[str, LongGame] = {}
        for game in sorted(games, key=rank):
            distinct.setdefault(game.ending, game)
        return tuple(distinct.values())[:MAX_BEST_GAMES]

    @property
    def named(self) -> dict[str, Result]:
        """The confirmed finds, by their names in a run file."""
        games = {_game_name(place): game.result for place, game in enumerate(self.replayed)}
        return games | {_cycle_name(cycle.number): cycle.result for cycle in self.cycles}

    def to_json(self) -> dict[str, Any]:
        return {
            "by": self.by,
            "endings": [game.ending for game in self.replayed],
            "claims": [(game.ending, game.result.to_json()) for game in self.unreplayed],
            "cycles": [cycle[:2] for cycle in self.cycles],
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], named: dict[str, Result]) -> "Finds":
        replayed = (LongGame(end, named[_game_name(place)]) for place, end in enumerate(stored["endings"]))
        claims = (LongGame(ending, read_result(claim)) for ending, claim in stored.get("claims", ()))
        cycles = (_stored_cycle(number, key, named[_cycle_name(number)]) for number, key in stored["cycles"])
        return cls(stored["by"]).plus_replayed(*replayed).plus(claims, cycles)


def _stored_cycle(number: int, key: str | int, result: Result) -> CycleFind:
    """Run files of version 0.1.0 have numbers as keys, so compute those again."""
    return CycleFind(
        number, key if isinstance(key, str) else key_of(case_of(result).ruling(), result.rules), result
    )


def _game_name(place: int) -> str:
    return f"leader {place + 1:02}"


def _cycle_name(number: int) -> str:
    return f"endless deal {number}"
