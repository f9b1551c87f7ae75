"""Why a game never ends and how to get out of it, in a few sentences. The pages start from the same ones."""

from collections.abc import Iterator
from typing import NamedTuple

from bataille.cases.case import Case, case_of
from bataille.formats.results import Result
from bataille.games.rules import WarRules
from bataille.notation.spelling import is_numeric, write_card
from bataille.referee.pattern import lock_at
from bataille.referee.ruling import Cycle, Length
from bataille.telling.commentary.replay import position_after, replay
from bataille.telling.cycles import Lap, Meetings, lap_of, meetings_in
from bataille.telling.rules import a_card
from bataille.words.language import Language

MOST_REPLAYED = 25_000
"""An answer replays at most this many turns to look for the cards that are never lost."""
_UNITS = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


class Cause(NamedTuple):
    """What keeps the players of a locked game of War from running out."""

    kind: str
    """A key of `reason.toml`: "all_ties", "unbeaten", "kept" or "balance"."""
    safe: dict[int, int]
    """{place: owner's seat} for the cards that their owners never lose, if those are the cause."""


def cause_of(lap: Lap, meetings: Meetings) -> Cause:
    """The plainest cause that holds for every player who is still in the game."""
    if lap.rhythm == [None]:
        return Cause("all_ties", {})
    for kind, safe in ("unbeaten", meetings.unbeaten), ("kept", lap.keepers):
        if set(safe.values()) == set(lap.start.holders):
            return Cause(kind, safe)
    return Cause("balance", {})


def cause_in_words(kind: str, turn: int, holders: int, seats: int, words: Language) -> str:
    """Word a `Cause.kind` that holds from `turn` on, when `holders` of the `seats` players have cards."""
    return words.say(
        f"reason.{kind}",
        since=since(turn, words),
        each=words.say("reason.each" if holders == seats else "reason.each_left"),
        none=words.say("reason.neither" if holders == 2 else "reason.none"),
    )


def since(turn: int, words: Language) -> str:
    return words.say("reason.since" if turn else "reason.since_dealt", turn=turn)


def lap_in_words(cycle: Cycle, lap: int, words: Language) -> list[str]:
    """What a lap of so many turns is, and how the period follows from it."""
    laps = cycle.period.turns // lap
    return [words.say("reason.lap", turns=lap), words.say("reason.laps", laps=laps, turns=cycle.period.turns)]


def duration_in_words(seconds: int, words: Language) -> str:
    """In the largest unit that rounds to two or more."""
    unit = next((unit for unit, length in _UNITS.items() if seconds >= 1.5 * length), "seconds")
    return words.say(f"reason.{unit}", n=(2 * seconds + _UNITS[unit]) // (2 * _UNITS[unit]))


def lap_length(result: Result) -> Length | None:
    """The shortest lap. A kernel may report the whole period as the lap, so look for a shorter one."""
    cycle, lap, rules = result.cycle, result.reason.lap, result.rules
    if cycle and lap == cycle.period and isinstance(rules, WarRules) and result.turns <= MOST_REPLAYED:
        lock = lock_at(position_after(case_of(result), cycle.lead_in.turns)[0], cycle.period.turns, rules)
        return lock.lap if lock else lap
    return lap


def first_lap(case: Case, cycle: Cycle, length: Length) -> Lap:
    return lap_of(position_after(case, cycle.lead_in.turns)[0], case.rules, length)


def nothing_to_slap(result: Result) -> bool:
    """Whether a game with slaps cycles with no pattern ever showing, so that reflexes cannot matter."""
    if not (result.cycle and result.rules.can_slap):
        return False
    return not any(turn.contest.slapped for turn in replay(case_of(result), result.turns))


def reason_and_advice(result: Result, words: Language, topic: str = "answer") -> list[str]:
    """Why a game of built-in rules is endless, if it is, and what to do. `topic="page"` names no option."""
    if not (result.cycle or result.proof) or result.rules.family == "variant":
        return []
    return list((_for_corse if result.rules.has_leader else _for_war)(result, words, topic))


def _for_corse(result: Result, words: Language, topic: str) -> Iterator[str]:
    if result.rules.can_slap:
        yield words.say("answer.no_pattern" if nothing_to_slap(result) else f"{topic}.slapper_decides")
    yield from _limit(result, words, topic)


def _limit(result: Result, words: Language, topic: str) -> list[str]:
    return [] if result.limits.agreed else [words.say(f"{topic}.limit")]


def _for_war(result: Result, words: Language, topic: str) -> Iterator[str]:
    case, cycle, length = case_of(result), result.cycle, lap_length(result)
    if mesh := result.proof or result.reason.mesh:
        rank = a_card(write_card(mesh.rank, is_numeric(case.deal.cards)), words)
        yield words.say("answer.mesh" if mesh.turn else "answer.mesh_as_dealt", turn=mesh.turn, rank=rank)
        yield words.say("answer.mesh_owners" if case.rules.seats == 2 else "answer.mesh_owners_left")
    elif cycle and length:
        if cycle.lead_in.turns + length.turns <= MOST_REPLAYED:
            lap = first_lap(case, cycle, length)
            kind = cause_of(lap, meetings_in(lap, case.rules)).kind
            if length != cycle.period or kind == "all_ties":
                yield cause_in_words(
                    kind, cycle.lead_in.turns, len(lap.start.holders), case.rules.seats, words
                )
            if kind == "all_ties":
                yield from _limit(result, words, topic)
                return
        elif length != cycle.period:
            yield words.say("answer.lock", turn=cycle.lead_in.turns)
        if length != cycle.period:
            yield from lap_in_words(cycle, length.turns, words)
    yield words.say("answer.pickup_decides")
    yield words.say(f"{topic}.shuffle" if result.limits.agreed else f"{topic}.limit_or_shuffle")
