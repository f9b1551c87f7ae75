"""Why a locked game of War never ends: its safe cards, the lap that keeps them safe, and their pictures."""

from collections.abc import Iterator
from math import ceil
from typing import cast

from bataille.cases.case import Case
from bataille.games.war import WarContest
from bataille.referee.ruling import Cycle
from bataille.reports.commentary.teller import Teller
from bataille.reports.pictures.layouts import COLUMNS, draw_groups, draw_laps
from bataille.reports.pictures.sheet import Picture, Sheet
from bataille.reports.text.reasons import cause_of, lap_in_words
from bataille.theory.cycles import Lap, marked_turns, marks
from bataille.theory.meetings import meetings_in

_MOST_NAMED_TURNS = 6
_MOST_NAMED_CARDS = 16
_MOST_ROWS_A_LAP = 4
"""A lap that takes more rows of cards is not drawn."""


class LockExplainer:
    def __init__(self, case: Case, teller: Teller, cycle: Cycle, lap: Lap) -> None:
        self._case, self._rules, self._cycle, self._lap = case, case.rules, cycle, lap
        self._teller, self._words, self._players = teller, teller.words, teller.players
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
        return self._teller.spelled(sorted(ranks, key=self._rules.strengths.__getitem__, reverse=True))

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
        contests = list(self._contests(shown))
        laps = [contests[first : first + turns] for first in range(0, len(contests), turns)]
        caption = [self._say("laps_caption", laps=shown, turn=self._cycle.lead_in.turns + 1)]
        if self._cause.safe:
            caption.append(self._say("stars_caption"))
        if rounds > turns:
            caption.append(self._say("wars_caption"))
        draw_laps(sheet := Sheet(self._case, self._words), self._lap.start, laps, self._cause.safe)
        return sheet.picture("why", caption)

    def _groups_picture(self, name: str) -> Picture:
        caption = [self._say("groups_caption" if self._meetings.groups[1:] else "group_caption")]
        if any(group.winners for group in self._meetings.groups):
            caption.append(self._say("winners_caption"))
        if self._cause.safe:
            caption.append(self._say("keepers_caption"))
        if self._meetings.tying:
            caption.append(self._say("tying_caption"))
        sheet = Sheet(self._case, self._words)
        draw_groups(sheet, self._lap.start, self._meetings, self._cause.safe)
        return sheet.picture(name, caption)

    def _contests(self, laps: int) -> Iterator[WarContest]:
        turns = marked_turns(self._lap.start, self._rules, laps * len(self._lap.turns))
        return (cast(WarContest, turn.contest) for turn in turns)

    def _say(self, key: str, **values: object) -> str:
        return self._words.say(f"reason.{key}", **values)
