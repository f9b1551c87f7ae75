"""Why a deal never ends: a few sentences and a picture, made from its own proof."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import ceil
from typing import NamedTuple, TypeVarTuple, cast

from bataille.cards.card import face_of
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.formats.results import Result
from bataille.games.choices import Pickup
from bataille.games.rules import CorseRules, WarRules
from bataille.games.war import WarContest
from bataille.referee.mesh import starts_strong
from bataille.referee.ruling import Cycle, Length, Proof
from bataille.telling.commentary.game import teller_for
from bataille.telling.commentary.replay import position_after
from bataille.telling.cycles import (
    Lap,
    constant_slap,
    courts_period,
    marked_turns,
    marks,
    meetings_in,
    passes_in,
    positions_from,
)
from bataille.telling.pictures.cards import Picture, Sheet, in_rows, with_suits
from bataille.telling.pictures.layouts import (
    COLUMNS,
    MOST_SPOKES,
    draw_groups,
    draw_laps,
    draw_mesh,
    draw_pieces,
    draw_position,
    draw_ring,
    draw_wheel,
    fits_in_cards,
    piece_letter,
)
from bataille.telling.reasons import (
    cause_in_words,
    cause_of,
    duration_in_words,
    first_lap,
    lap_in_words,
    lap_length,
    nothing_to_slap,
    since,
)
from bataille.telling.rules import slap_defined, slap_in_words
from bataille.words.language import Language

Ts = TypeVarTuple("Ts")
REASON_KINDS = "ring", "mesh", "lock", "lock_with_wars", "lock_with_ties", "pieces", "no_pattern"
_LONGEST_NAMED_RHYTHM = 4
_MOST_NAMED_TURNS = 6
_MOST_NAMED_CARDS = 16
_MOST_ROWS_A_LAP = 4
"""A lap that takes more rows of cards is not drawn."""


class Why(NamedTuple):
    kind: str
    paragraphs: list[str]
    """The first states the cause simply."""
    pictures: list[Picture]
    signs: list[str]
    """What to watch for, with real cards."""


class _Narrator:
    def __init__(self, case: Case, words: Language) -> None:
        self._case, self._rules, self._words = with_suits(case), case.rules, words
        self._teller = teller_for(case, words)
        self._players = self._teller.players

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"reason.{key}", **values)

    def _picture(
        self, name: str, caption: list[str], draw: Callable[[Sheet, *Ts], None], *what: *Ts
    ) -> Picture:
        draw(sheet := Sheet(self._case, self._words), *what)
        return sheet.picture(name, caption)


class Explainer(_Narrator):
    def __init__(self, case: Case, result: Result, words: Language) -> None:
        super().__init__(case, words)
        self._given, self._result, self._nothing_to_slap = case, result, nothing_to_slap(result)
        cycle, length = result.cycle, lap_length(result)
        self.lap = first_lap(self._case, cycle, length) if cycle and length else None

    def why(self) -> Why | None:
        """None unless the game is proved endless."""
        cycle, lap, mesh = self._result.cycle, self.lap, self._result.reason.mesh
        if cycle and lap:
            longest = max(high for _, high in lap.ranges)
            holders = sum(high > 0 for _, high in lap.ranges)
            if fits_in_cards(cycle.period.turns, holders, longest):
                return self._ring(cycle, lap)
            if self._rules.has_leader:
                return self._wheel(cycle, lap)
            if not mesh:
                return self._lock(cycle, lap)
        return self._meshed(mesh) if mesh else None

    def _ring(self, cycle: Cycle, lap: Lap) -> Why:
        positions, has_leader = self._positions(cycle, lap, cycle.period.turns), self._rules.has_leader
        caption = [self._say("ring_caption")]
        if has_leader:
            caption.append(self._say("leader_caption"))
        picture = self._picture("why", caption, draw_ring, positions, has_leader)
        return Why(
            "ring",
            [*self._slaps(cycle, lap), self._goes_round(cycle), self._rhythm(lap)],
            [picture],
            self._signs(cycle, lap),
        )

    def _wheel(self, cycle: Cycle, lap: Lap) -> Why:
        start, period, passes = cycle.lead_in.turns, cycle.period.turns, passes_in(lap, self._rules)
        kind = "pieces" if passes else "no_pattern" if self._nothing_to_slap else "ring"
        paragraphs, caption = (
            [*self._slaps(cycle, lap), self._goes_round(cycle)],
            [self._say("wheel_caption" if self._rules.demand_of else "plain_wheel_caption")],
        )
        if kind == "no_pattern" and (shorter := courts_period(lap, self._rules)) < period:
            paragraphs.insert(-1, self._say("courts_repeat", turns=shorter, times=period // shorter))
            caption.append(self._say("courts_caption", turns=shorter))
            period = shorter
        stride = ceil(period / MOST_SPOKES)
        positions = self._positions(cycle, lap, period, stride)
        if stride > 1:
            caption.append(self._say("wheel_sampled", turns=stride))
        pieces = len(passes[0].pieces) if passes else 0
        arcs = {start + each.turn: piece_letter(n % pieces) for n, each in enumerate(passes)}
        if passes:
            first = passes[0]
            names = {"owner": self._players[first.start.leader], "other": self._players[first.other]}
            jack, onset = self._rank(first.pieces[0][-1]), since(start + first.turn, self._words)
            paragraphs = [
                self._say("pieces", **names, pieces=pieces, jack=jack, since=onset),
                self._say("piece_returns", **names, jack=jack),
                self._say("pieces_repeat", passes=len(passes), turns=period),
            ]
            caption.append(self._say("arcs_caption"))
            about = [self._say("pieces_caption", when=self._after(start + first.turn))]
            close_up = self._picture("position", about, draw_pieces, first)
        else:
            about = [self._say("position_caption", when=self._after(start))]
            close_up = self._picture("position", about, draw_position, lap.start, True)
        courts = self._rules.demand_of
        wheel = self._picture("why", caption, draw_wheel, positions, period, courts, arcs)
        # The page shows the deal anyway, and with nothing to slap it is the deal that matters.
        pictures = [wheel, close_up] if passes or (start and kind == "ring") else [wheel]
        return Why(kind, paragraphs, pictures, self._signs(cycle, lap))

    def _lock(self, cycle: Cycle, lap: Lap) -> Why:
        lock = LockExplainer(self._given, self._words, cycle, lap)
        cause = self._cause(lock.cause, cycle.lead_in.turns, lap.start, lock.safe_cards())
        how = lock.how_it_lasts() if lock.needs_laps else [self._goes_round(cycle)]
        onset, *signs = self._signs(cycle, lap)
        return Why(lock.kind, [cause, *how], lock.pictures(), [onset, self._rhythm(lap), *signs])

    def _cause(self, kind: str, turn: int, state: State, details: Iterable[str]) -> str:
        cause = cause_in_words(kind, turn, len(state.holders), self._rules.seats, self._words)
        out = (who for who, hand in zip(self._players, state.hands, strict=True) if not hand)
        return " ".join([cause, *details, *(self._say("already_out", who=who) for who in out)])

    def _meshed(self, mesh: Proof) -> Why:
        rules, (state, lead_in) = cast(WarRules, self._rules), position_after(self._case, mesh.turn)
        lower, upper = state.holders
        # A hand ends on the kind of place that its owner's pickup does not start with.
        lower_is_strong = (len(state.hands[lower]) % 2 == 0) == starts_strong(
            rules, lower, is_lower_seat=True
        )
        rank = self._rank(mesh.rank)
        # With `loser-pile`, wars put weak cards in strong places too.
        key = "loose_mesh" if Pickup.LOSER_PILE in rules.pickups_used else "mesh"
        paragraphs = [
            self._cause("unbeaten", mesh.turn, state, [self._say("mesh_safe_cards", rank=rank)]),
            " ".join([self._say(key, rank=rank), self._say(f"{key}_lasts")]),
        ]
        caption = [self._say("mesh_caption", when=self._after(mesh.turn), rank=rank)]
        strong_top = lower if lower_is_strong else upper
        picture = self._picture("why", caption, draw_mesh, state, strong_top)
        signs = [self._onset(lead_in)]
        for seat in state.holders:
            safe = [card for card in state.hands[seat] if rules.strengths[card] > rules.strengths[mesh.rank]]
            signs.append(self._say("keeps", who=self._players[seat], cards=len(safe), rank=rank))
        if key == "mesh":
            signs.append(self._say("mesh_ties", rank=rank))
        if cycle := self._result.cycle:
            signs.append(self._return(cycle))
            if self.lap and self.lap.in_a_period > 1:
                starts = self._say("rhythm_starts", since=since(cycle.lead_in.turns, self._words))
                paragraphs.append(" ".join([starts, *lap_in_words(cycle, len(self.lap.turns), self._words)]))
        return Why("mesh", paragraphs, [picture], signs)

    def _slaps(self, cycle: Cycle, lap: Lap) -> Iterator[str]:
        """The cause, if there is never a slap, or if every turn ends with the same one."""
        rules, words = self._rules, self._words
        if not isinstance(rules, CorseRules):
            return
        if self._nothing_to_slap:
            yield self._say("no_pattern", patterns=words.listed(slap_in_words(s, words) for s in rules.slaps))
        elif pattern := constant_slap(lap, rules):
            start, named = since(cycle.lead_in.turns, words), slap_defined(pattern, words)
            same = self._say("same_slap", since=start, cards=lap.turns[0].cards, pattern=named)
            yield " ".join([same, words.say(f"page.slapper_{rules.slapper}"), self._say("slaps_even_out")])

    def _goes_round(self, cycle: Cycle) -> str:
        has_slaps = self._rules.can_slap and not self._nothing_to_slap
        start = since(cycle.lead_in.turns, self._words)
        goes_round = self._say("goes_round", since=start, positions=cycle.period.turns)
        return f"{goes_round} {self._say('no_choice_of_slapper' if has_slaps else 'no_choice')}"

    def _rhythm(self, lap: Lap) -> str:
        if len(lap.rhythm) > _LONGEST_NAMED_RHYTHM:
            return self._say("long_rhythm", turns=len(lap.rhythm))
        takers = (self._say("nobody") if seat is None else str(self._players[seat]) for seat in lap.rhythm)
        return self._say("rhythm", takers=", ".join(takers))

    def _signs(self, cycle: Cycle, lap: Lap) -> list[str]:
        signs = [self._onset(cycle.lead_in)]
        for who, (low, high) in zip(self._players, lap.ranges, strict=True):
            signs.append(self._words.say("cycle.range" if high else "cycle.out", who=who, low=low, high=high))
        return [signs[0], " ".join(signs[1:]), self._return(cycle)]

    def _onset(self, lead_in: Length) -> str:
        if not lead_in.turns:
            return self._say("at_once")
        return self._say("onset", turn=lead_in.turns, time=duration_in_words(lead_in.cards, self._words))

    def _return(self, cycle: Cycle) -> str:
        time = duration_in_words(cycle.period.cards, self._words)
        return self._say("returns", turns=cycle.period.turns, time=time)

    def _positions(self, cycle: Cycle, lap: Lap, turns: int, stride: int = 1) -> dict[int, State]:
        numbered = enumerate(positions_from(lap.start, self._rules), cycle.lead_in.turns)
        return dict(islice(numbered, 0, turns, stride))

    def _rank(self, card: int) -> str:
        return self._teller.cards([int(face_of(card))])

    def _after(self, turn: int) -> str:
        return self._say("when" if turn else "when_dealt", turn=turn)


class LockExplainer(_Narrator):
    def __init__(self, case: Case, words: Language, cycle: Cycle, lap: Lap) -> None:
        super().__init__(case, words)
        self._cycle, self._lap = cycle, lap
        self._ranks = list(map(int, lap.start.cards))
        self._meetings = meetings_in(lap, case.rules)
        self._cause = cause_of(lap, self._meetings)
        self.cause = self._cause.kind
        self.needs_laps = lap.in_a_period > 1 and self.cause != "all_ties"
        """Whether laps are worth explaining, beyond saying that the position comes back."""

    @property
    def kind(self) -> str:
        if None in self._lap.rhythm:
            return "lock_with_ties"
        return "lock_with_wars" if self._meetings.tying else "lock"

    def how_it_lasts(self) -> list[str]:
        """A paragraph each on what a lap does, why the next is the same, and how laps make the period."""
        what_a_lap_is, laps_to_a_period = lap_in_words(self._cycle, len(self._lap.turns), self._words)
        return [
            " ".join([what_a_lap_is, *self._kept_apart()]),
            " ".join([self._say("lined_up"), *self._regular_ties()]),
            laps_to_a_period,
        ]

    def pictures(self) -> list[Picture]:
        laps = self._laps_picture() if self.needs_laps else None
        return [laps, self._groups_picture("groups")] if laps else [self._groups_picture("why")]

    def safe_cards(self) -> Iterator[str]:
        if self._cause.kind == "balance":
            without = set(self._lap.start.holders) - set(self._lap.keepers.values())
            yield from (self._say("no_safe_card", who=self._players[seat]) for seat in sorted(without))
        elif self._cause.safe:
            owned = {seat: self._safe_cards_of(seat) for seat in self._lap.start.holders}
            yield self._say(f"{self.cause}_cards", cards=self._teller.for_each(owned))

    def _safe_cards_of(self, seat: int) -> str:
        ranks = [self._ranks[place] for place, owner in self._cause.safe.items() if owner == seat]
        if len(ranks) > _MOST_NAMED_CARDS:
            return self._say("safe_count", cards=len(ranks))
        return self._teller.row(sorted(ranks, key=self._rules.strengths.__getitem__, reverse=True))

    def _kept_apart(self) -> Iterator[str]:
        if self.cause == "kept":
            yield self._say("kept_apart_with_ties" if None in self._lap.rhythm else "kept_apart")
        elif self.cause == "unbeaten":
            yield from self._turns_of_safe_cards()
            yield self._say("unbeaten_apart")
            yield self._opponents_of_safe_cards()

    def _turns_of_safe_cards(self) -> Iterator[str]:
        played_on: dict[int, list[int]] = {seat: [] for seat in self._lap.start.holders}
        for turn, contest in enumerate(self._contests(1), 1):
            for card in marks(contest.rounds[-1].face_up.values()):
                if card.place in self._cause.safe:
                    played_on[card.seat].append(turn)
        for seat, turns in played_on.items():
            who = self._players[seat]
            if len(turns) > _MOST_NAMED_TURNS:
                yield self._say("plays_on_many", who=who, count=len(turns))
            else:
                key = "plays_on" if len(turns) == 1 else "plays_on_some"
                yield self._say(key, who=who, turns=self._words.listed(turns))

    def _opponents_of_safe_cards(self) -> str:
        ranks, safe, strength = self._ranks, self._cause.safe, self._rules.strengths.__getitem__
        weakest = min((ranks[place] for place in safe), key=strength)
        if all(strength(rank) < strength(weakest) for place, rank in enumerate(ranks) if place not in safe):
            return self._say("all_weaker")
        opponents = self._meetings.opponents
        met = (ranks[other] for place in safe if ranks[place] == weakest for other in opponents[place])
        best = max(met, key=strength)
        return self._say("weakest", card=self._teller.cards([weakest]), met=self._teller.cards([best]))

    def _regular_ties(self) -> Iterator[str]:
        if wars := sum(turn.wars > 0 for turn in self._lap.turns):
            yield self._say("with_wars", count=wars)
        if ties := sum(turn.taker is None for turn in self._lap.turns):
            yield self._say("with_ties", count=ties)

    def _laps_picture(self) -> Picture | None:
        turns, rounds = len(self._lap.turns), sum(1 + turn.wars for turn in self._lap.turns)
        if ceil(rounds / COLUMNS) * len(self._lap.start.holders) > _MOST_ROWS_A_LAP:
            return None
        # Short laps fill one line, with a gap between them.
        shown = min(max(2 * COLUMNS // (2 * rounds + 1), 2), self._lap.in_a_period)
        laps = in_rows(list(self._contests(shown)), turns)
        caption = [self._say("laps_caption", laps=shown, turn=self._cycle.lead_in.turns + 1)]
        if self._cause.safe:
            caption.append(self._say("stars_caption"))
        if rounds > turns:
            caption.append(self._say("wars_caption"))
        return self._picture("why", caption, draw_laps, self._lap.start, laps, self._cause.safe)

    def _groups_picture(self, name: str) -> Picture:
        caption = [self._say("groups_caption" if self._meetings.groups[1:] else "group_caption")]
        if any(group.winners for group in self._meetings.groups):
            caption.append(self._say("winners_caption"))
        if self._cause.safe:
            caption.append(self._say("keepers_caption"))
        if self._meetings.tying:
            caption.append(self._say("tying_caption"))
        return self._picture(name, caption, draw_groups, self._lap.start, self._meetings, self._cause.safe)

    def _contests(self, laps: int) -> Iterator[WarContest]:
        turns = marked_turns(self._lap.start, self._rules, laps * len(self._lap.turns))
        return (cast(WarContest, turn.contest) for turn in turns)
