"""Figures for the foot of a page, on one lap: the stretch after which takers and hand sizes repeat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bataille.notation.spelling import write_deal
from bataille.referee.ruling import Cycle
from bataille.telling.commentary.replay import seat_ahead
from bataille.telling.commentary.turns import Teller
from bataille.telling.cycles import Lap, LapTurn
from bataille.words.language import score

MOST_ROWS = 64
MOST_LISTED = 12


class Fact(NamedTuple):
    label: str
    text: str
    code: str = ""
    """Cards or seats to show after the text, in monospace."""


class LapTable(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class LapStatistics:
    def __init__(self, teller: Teller, cycle: Cycle, lap: Lap) -> None:
        self._teller, self._cycle, self._lap, self._length = teller, cycle, lap, len(lap.turns)
        self._rules, self._words, self._players = teller.rules, teller.words, teller.players

    def facts(self) -> Iterator[Fact]:
        lap, before = self._lap, self._cycle.lead_in.turns
        span = {"first": before + 1, "last": before + self._length, "turns": self._length}
        position = self._words.cards(write_deal(lap.start.without_suits(), self._rules))
        yield self._fact("lap", [self._say("lap", **span, laps=lap.in_a_period)], position)
        seats = " ".join("=" if taker is None else str(taker + 1) for taker in lap.rhythm[:MOST_ROWS])
        yield self._fact("takers", self._takers(), f"{seats} …" if len(lap.rhythm) > MOST_ROWS else seats)
        if ties := [number for number, turn in self._numbered() if turn.taker is None]:
            yield self._events("ties", ties)
        elif not self._rules.has_leader:
            yield self._events("wars", [number for number, turn in self._numbered() if turn.wars])
        elif self._rules.can_slap:
            yield self._events("slaps", [number for number, turn in self._numbered() if turn.slapped])
        yield self._fact("sizes", self._sizes())
        yield self._fact("kept", self._kept())
        yield self._fact("count", self._count())
        yield self._fact("physical", self._physical())

    def table(self) -> LapTable:
        rows = []
        for number, turn in islice(self._numbered(), MOST_ROWS):
            ahead = seat_ahead(turn.sizes)
            event = self._say("war" if turn.wars else "slap") if turn.wars or turn.slapped else ""
            who = self._words.say("reason.nobody") if turn.taker is None else self._players[turn.taker]
            taker = f"{who} {event}".strip()
            winner = self._say("level") if ahead is None else str(self._players[ahead])
            rows.append([self._words.number(number), taker, str(turn.cards), score(turn.sizes), winner])
        head = [self._say(f"head_{column}") for column in ("turn", "taker", "laid", "hands", "count")]
        return LapTable(
            self._say("table" if len(rows) == self._length else "table_start", turns=len(rows)), head, rows
        )

    def _numbered(self) -> Iterator[tuple[int, LapTurn]]:
        return enumerate(self._lap.turns, self._cycle.lead_in.turns + 1)

    def _takers(self) -> Iterator[str]:
        rhythm, turns = len(self._lap.rhythm), self._length
        taken = Counter(turn.taker for turn in self._lap.turns)
        yield self._say(
            "taken", taken=self._teller.for_each({seat: taken[seat] for seat in self._lap.start.holders})
        )
        yield self._say("rhythm" if rhythm < turns else "whole_rhythm", turns=rhythm, times=turns // rhythm)

    def _events(self, kind: str, turns: list[int]) -> Fact:
        if not turns:
            return self._fact(kind, [self._say(f"no_{kind}")])
        listed = [self._words.number(turn) for turn in turns[:MOST_LISTED]]
        if len(turns) > MOST_LISTED:
            listed.append(self._say("later"))
        return self._fact(kind, [self._say(kind, count=len(turns), turns=self._words.listed(listed))])

    def _sizes(self) -> Iterator[str]:
        for who, (low, high) in zip(self._players, self._lap.ranges, strict=True):
            yield self._say("range" if high else "out", who=who, low=low, high=high)

    def _kept(self) -> Iterator[str]:
        if not any(kept := self._lap.kept):
            yield self._say("none_kept")
        for who, hand in zip(self._players, kept, strict=True):
            if hand:
                cards = self._teller.spelled(sorted(map(int, hand), reverse=True))
                yield self._say("kept", who=who, count=len(hand), cards=cards)

    def _count(self) -> Iterator[str]:
        ahead = Counter(seat_ahead(turn.sizes) for turn in self._lap.turns)
        for seat, who in enumerate(self._players):
            if ahead[seat]:
                key = "always_ahead" if len(ahead) == 1 else "ahead"
                yield self._say(key, who=who, count=ahead[seat], turns=self._length)
        if ahead[None]:
            yield self._say("tied", count=ahead[None], turns=self._length)

    def _physical(self) -> Iterator[str]:
        order = self._lap.order
        if order == 1:
            yield self._say("same_cards")
            return
        orbits = (
            self._say("orbit", count=count, length=length) for length, count in self._lap.orbits.items()
        )
        yield self._say("orbits", orbits=self._words.listed(orbits))
        yield self._say("order", order=order, turns=order * self._cycle.period.turns)

    def _fact(self, key: str, told: Iterable[str], code: str = "") -> Fact:
        return Fact(self._say(f"label_{key}"), " ".join(told), code)

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"cycle.{key}", **values)
