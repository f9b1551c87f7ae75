"""Why a deal never ends: a few sentences and a picture, made from its own proof."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil
from typing import NamedTuple, cast

from bataille.cards.card import face_of
from bataille.cards.state import State
from bataille.deals.case import Case
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.referee.mesh import starts_strong
from bataille.referee.ruling import Cycle, Length, Proof
from bataille.reports.commentary.replay import replay
from bataille.reports.commentary.teller import Teller
from bataille.reports.pictures.layouts import (
    PIECE_LETTERS,
    draw_circles,
    draw_mesh,
    draw_pieces,
    draw_position,
)
from bataille.reports.pictures.rings import MOST_SPOKES, draw_ring, draw_wheel, fits_in_cards
from bataille.reports.pictures.sheet import Sheet
from bataille.theory.cycles import Lap, positions_from
from bataille.theory.meetings import meetings_in
from bataille.theory.pieces import passes_in

REASON_KINDS = "ring", "mesh", "lock", "lock_with_wars", "pieces"
_LONGEST_NAMED_BEAT = 4
_UNITS = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


class Picture(NamedTuple):
    name: str
    """With its extension."""
    caption: str
    content: bytes


class Why(NamedTuple):
    kind: str
    sentences: list[str]
    pictures: list[Picture]
    signs: list[str]
    """What to watch for, with real cards."""


class Explainer:
    """The game has a mesh, or a cycle with its lap, or both."""

    def __init__(
        self, case: Case, teller: Teller, mesh: Proof | None, cycle: Cycle | None, lap: Lap | None
    ) -> None:
        self._case, self._rules, self._mesh, self._cycle, self._lap = case, case.rules, mesh, cycle, lap
        self._teller, self._words, self._players = teller, teller.words, teller.players

    def why(self) -> Why:
        cycle, lap = self._cycle, self._lap
        if cycle and lap:
            longest = max(high for _, high in lap.ranges)
            holders = sum(high > 0 for _, high in lap.ranges)
            if fits_in_cards(cycle.period.turns, holders, longest):
                return self._ring(cycle, lap)
            if self._rules.has_leader:
                return self._wheel(cycle, lap)
            if not self._mesh:
                return self._lock(cycle, lap)
        assert self._mesh
        return self._meshed(self._mesh)

    def _ring(self, cycle: Cycle, lap: Lap) -> Why:
        positions, has_leader = self._positions(cycle, lap), self._rules.has_leader
        caption = [self._say("ring_caption"), *[self._say("leader_caption")] * has_leader]
        picture = self._picture("why", caption, lambda sheet: draw_ring(sheet, positions, has_leader))
        return Why("ring", [*self._goes_round(cycle), self._beat(lap)], [picture], self._signs(cycle, lap))

    def _wheel(self, cycle: Cycle, lap: Lap) -> Why:
        start, period, passes = cycle.lead_in.turns, cycle.period.turns, passes_in(lap, self._rules)
        stride = ceil(period / MOST_SPOKES)
        positions, sentences = self._positions(cycle, lap, stride), self._goes_round(cycle)
        caption = [self._say("wheel_caption"), *[self._say("wheel_sampled", turns=stride)] * (stride > 1)]
        pieces = len(passes[0].pieces) if passes else 0
        arcs = {
            start + each.turn: PIECE_LETTERS[n % pieces % len(PIECE_LETTERS)] for n, each in enumerate(passes)
        }
        if passes:
            first = passes[0]
            (other,) = set(first.start.holders) - {first.start.leader}
            names = {"owner": self._players[first.start.leader], "other": self._players[other]}
            jack = self._rank(first.pieces[0][-1])
            sentences = [
                self._say("pieces", **names, pieces=pieces, jack=jack, since=self._since(start + first.turn)),
                self._say("piece_returns", **names, jack=jack),
                self._say("pieces_repeat", passes=len(passes), turns=period),
            ]
            caption.append(self._say("arcs_caption"))
            about = [self._say("pieces_caption", when=self._after(start + first.turn))]
            close_up = self._picture("position", about, lambda sheet: draw_pieces(sheet, first))
        else:
            about = [self._say("position_caption", when=self._after(start))]
            close_up = self._picture("position", about, lambda sheet: draw_position(sheet, lap.start, True))
        courts = self._rules.demand_of
        wheel = self._picture(
            "why", caption, lambda sheet: draw_wheel(sheet, positions, period, courts, arcs)
        )
        # With no lead-in, that position is the deal, which the page shows anyway.
        pictures = [wheel, close_up] if passes or start else [wheel]
        return Why("pieces" if passes else "ring", sentences, pictures, self._signs(cycle, lap))

    def _lock(self, cycle: Cycle, lap: Lap) -> Why:
        meetings, keepers = meetings_in(lap, self._rules), lap.keepers
        wars = sum(turn.wars > 0 for turn in lap.turns)
        first, *others = meetings.circles
        if others:
            meeting = self._say("circles", circles=len(meetings.circles))
        elif first.unbeaten and first.beaten:
            meeting = self._say("roles", unbeaten=len(first.unbeaten), beaten=len(first.beaten))
        else:
            meeting = self._say("one_circle")
        sentences = [
            self._say(
                "locked", since=self._since(cycle.lead_in.turns), turns=len(lap.turns), meeting=meeting
            ),
            self._say("with_wars" if wars else "without_ties", wars=wars),
            self._say("sizes_return"),
        ]
        caption = [
            self._say("circles_caption" if others else "circle_caption"),
            *[self._say("keepers_caption")] * bool(keepers),
            *[self._say("tying_caption")] * bool(meetings.tying),
        ]
        picture = self._picture(
            "why", caption, lambda sheet: draw_circles(sheet, lap.start, meetings, keepers)
        )
        signs = self._signs(cycle, lap)
        signs.insert(1, self._beat(lap))
        return Why("lock_with_wars" if wars else "lock", sentences, [picture], signs)

    def _meshed(self, mesh: Proof) -> Why:
        rules, (state, lead_in) = cast(WarRules, self._rules), position_after(self._case, mesh.turn)
        lower, upper = state.holders
        # A hand ends on the kind of place that its owner's pickup does not start with.
        lower_is_strong = (len(state.hands[lower]) % 2 == 0) == starts_strong(
            rules, lower, is_lower_seat=True
        )
        rank = self._rank(mesh.rank)
        # Under this order, wars put weak cards in strong places too.
        key = "loose_mesh" if Pickup.LOSER_PILE in rules.pickups_used else "mesh"
        sentences = [
            self._say(key, since=self._since(mesh.turn), rank=rank),
            self._say(f"{key}_lasts"),
            self._say("mesh_is_safe", rank=rank),
        ]
        caption = [self._say("mesh_caption", when=self._after(mesh.turn), rank=rank)]
        strong_top = lower if lower_is_strong else upper
        picture = self._picture("why", caption, lambda sheet: draw_mesh(sheet, state, strong_top))
        signs = [self._onset(lead_in)]
        for seat in state.holders:
            safe = [card for card in state.hands[seat] if rules.strengths[card] > rules.strengths[mesh.rank]]
            signs.append(self._say("keeps", who=self._players[seat], cards=len(safe), rank=rank))
        signs += [self._say("mesh_ties", rank=rank)] * (key == "mesh")
        return Why("mesh", sentences, [picture], signs + ([self._return(self._cycle)] if self._cycle else []))

    def _goes_round(self, cycle: Cycle) -> list[str]:
        since = self._since(cycle.lead_in.turns)
        no_choice = "no_choice_of_slapper" if self._rules.can_slap else "no_choice"
        return [self._say("goes_round", since=since, positions=cycle.period.turns), self._say(no_choice)]

    def _beat(self, lap: Lap) -> str:
        if len(lap.rhythm) > _LONGEST_NAMED_BEAT:
            return self._say("long_beat", turns=len(lap.rhythm))
        return self._say("beat", takers=", ".join(str(self._players[seat]) for seat in lap.rhythm))

    def _signs(self, cycle: Cycle, lap: Lap) -> list[str]:
        signs = [self._onset(cycle.lead_in)]
        for who, (low, high) in zip(self._players, lap.ranges, strict=True):
            signs.append(self._words.say("cycle.range" if high else "cycle.out", who=who, low=low, high=high))
        return [signs[0], " ".join(signs[1:]), self._return(cycle)]

    def _onset(self, lead_in: Length) -> str:
        if not lead_in.turns:
            return self._say("at_once")
        return self._say("onset", turn=lead_in.turns, time=self._duration(lead_in.cards))

    def _return(self, cycle: Cycle) -> str:
        return self._say("returns", turns=cycle.period.turns, time=self._duration(cycle.period.cards))

    def _duration(self, cards: int) -> str:
        """At a card a second, in the largest unit that rounds to two or more."""
        unit = next((unit for unit, seconds in _UNITS.items() if cards >= 1.5 * seconds), "seconds")
        return self._say(unit, n=(2 * cards + _UNITS[unit]) // (2 * _UNITS[unit]))

    def _positions(self, cycle: Cycle, lap: Lap, stride: int = 1) -> dict[int, State]:
        numbered: Iterator[tuple[int, State]] = enumerate(
            positions_from(lap.start, self._rules), cycle.lead_in.turns
        )
        return dict(islice(numbered, 0, cycle.period.turns, stride))

    def _picture(self, name: str, caption: list[str], draw: Callable[[Sheet], None]) -> Picture:
        draw(sheet := Sheet(self._case, self._words))
        return Picture(f"{name}.svg", " ".join(caption), sheet.svg())

    def _rank(self, card: int) -> str:
        return self._teller.spelled([int(face_of(card))])

    def _since(self, turn: int) -> str:
        return self._say("since" if turn else "since_dealt", turn=turn)

    def _after(self, turn: int) -> str:
        return self._say("when" if turn else "when_dealt", turn=turn)

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"reason.{key}", **values)


def position_after(case: Case, turns: int) -> tuple[State, Length]:
    """In a game that lasts so long: the position, and the play that led to it."""
    state, cards = case.deal, 0
    for turn in replay(case, turns):
        state, cards = turn.after or state, cards + turn.contest.cards
    return state, Length(turns, cards)
