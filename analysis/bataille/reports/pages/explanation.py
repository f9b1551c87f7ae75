"""Why a deal never ends: one lap of its cycle, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bataille.deals.case import Case
from bataille.games.rules import WarRules
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import Cycle
from bataille.reports.commentary.game import teller_for
from bataille.reports.commentary.replay import seat_ahead
from bataille.theory.cycles import Lap
from bataille.words.language import Language, score

MOST_ROWS = 120
MOST_LISTED = 12


class Point(NamedTuple):
    label: str
    text: str
    code: str = ""
    """Cards or seats that follow the text, in a fixed width."""


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Explanation:
    def __init__(self, case: Case, cycle: Cycle, lap: Lap, words: Language) -> None:
        self._rules, self._cycle, self._lap, self._words = case.rules, cycle, lap, words
        self._players = words.players(case.rules.seats)
        self._teller = teller_for(case, words)
        self._turns = dict(enumerate(lap.turns, cycle.lead_in.turns + 1))

    def points(self) -> Iterator[Point]:
        lap, cycle = self._lap, self._cycle
        position = self._words.cards(write_deal(lap.start, self._rules))
        first, last = min(self._turns), max(self._turns)
        yield self._point(
            "lap", [self._say("lap", first=first, last=last, turns=cycle.period.turns)], position
        )
        beat = " ".join(str(taker + 1) for taker in lap.beat[:MOST_ROWS])
        yield self._point("takers", self._takers(), beat + " …" * (len(lap.beat) > MOST_ROWS))
        if isinstance(self._rules, WarRules):
            yield self._events("wars", [number for number, turn in self._turns.items() if turn.wars])
        elif not self._rules.plain_alike:
            yield self._events("slaps", [number for number, turn in self._turns.items() if turn.slapped])
        yield self._point("sizes", self._sizes())
        yield self._point("kept", self._kept())
        yield self._point("count", self._count())
        yield self._point("physical", self._physical())

    def table(self) -> Table:
        """The lap turn by turn, or its start if it is long."""
        rows = []
        for number, turn in list(self._turns.items())[:MOST_ROWS]:
            ahead = seat_ahead(turn.sizes)
            event = self._say("war" if turn.wars else "slap") if turn.wars or turn.slapped else ""
            taker = f"{self._players[turn.taker]} {event}".strip()
            winner = self._say("level") if ahead is None else str(self._players[ahead])
            rows.append([self._words.number(number), taker, str(turn.cards), score(turn.sizes), winner])
        return Table(
            [self._say(f"head_{column}") for column in ("turn", "taker", "laid", "hands", "count")], rows
        )

    def _takers(self) -> Iterator[str]:
        beat, turns = len(self._lap.beat), len(self._turns)
        taken = Counter(turn.taker for turn in self._lap.turns)
        yield self._say("taken", taken=self._teller.for_each(dict(sorted(taken.items()))))
        yield self._say("beat" if beat < turns else "whole_beat", turns=beat, times=turns // beat)

    def _events(self, kind: str, turns: list[int]) -> Point:
        if not turns:
            return self._point(kind, [self._say(f"no_{kind}")])
        listed = [self._words.number(turn) for turn in turns[:MOST_LISTED]]
        where = self._words.listed(listed + [self._say("later")] * (len(turns) > MOST_LISTED))
        return self._point(kind, [self._say(kind, count=len(turns), turns=where)])

    def _sizes(self) -> Iterator[str]:
        for who, (low, high) in zip(self._players, self._lap.ranges, strict=True):
            yield self._say("range" if high else "out", who=who, low=low, high=high)

    def _kept(self) -> Iterator[str]:
        if not any(kept := self._lap.kept):
            yield self._say("none_kept")
        for who, hand in zip(self._players, kept, strict=True):
            if hand:
                cards = self._teller.spelled(sorted(hand, reverse=True))
                yield self._say("kept", who=who, count=len(hand), cards=cards)

    def _count(self) -> Iterator[str]:
        ahead = Counter(seat_ahead(turn.sizes) for turn in self._lap.turns)
        for seat, who in enumerate(self._players):
            if ahead[seat]:
                key = "always_ahead" if len(ahead) == 1 else "ahead"
                yield self._say(key, who=who, count=ahead[seat], turns=len(self._turns))
        if ahead[None]:
            yield self._say("tied", count=ahead[None], turns=len(self._turns))

    def _physical(self) -> Iterator[str]:
        order = self._lap.order
        if order == 1:
            yield self._say("same_cards")
            return
        orbits = (
            self._say("orbit", count=count, length=length) for length, count in self._lap.orbits.items()
        )
        yield self._say("orbits", orbits=self._words.listed(orbits))
        yield self._say("order", order=order, turns=order * len(self._turns))

    def _point(self, key: str, told: Iterator[str] | list[str], code: str = "") -> Point:
        return Point(self._say(f"label_{key}"), " ".join(told), code)

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"cycle.{key}", **values)
