"""Endless War for two, found by searching laps instead of deals. This module splits that search into jobs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from typing import Any

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import State
from bataille.explore.endless.ancestors import cards_off, nearest_ancestor
from bataille.explore.endless.answer import SearchedLap
from bataille.explore.endless.fitting import ClassCycle, TooHardError
from bataille.explore.endless.lap_search import Checkpoint, LapKind, LapSearch, most_wars
from bataille.explore.endless.methods import Job, JobOutput, Notes, Proposal, round_size
from bataille.games.rules import WarRules
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.runs.executors import abandoned

SHARE = 8
STEPS_A_UNIT = 2**19
"""Kernel steps in one unit of work (see `Method`)."""
LAPS_AT_ONCE = 16
"""For each kind of lap, how many lengths share a round: the shortest that are unfinished."""
LONGEST_LAP = 256
MIRRORED_WORTH = 3
"""A mirrored lap gets this many times the work of a plain one, since its rows cover twice as much play."""
FITS_A_CYCLE = 16
"""How many random fits of the ranks to try on each cycle found. Each may be another cycle of the game."""
FITTING_STEP_COST, WALK_BACK_COST = 50, 2000
"""In kernel steps: the cost of one step of a fit, and of playing a position backwards, for each card."""


@dataclass(frozen=True)
class LapProgress:
    searched: SearchedLap
    checkpoint: Checkpoint

    def to_json(self) -> list[Any]:
        return [vars(self.searched), self.checkpoint]

    @classmethod
    def from_json(cls, stored: list[Any]) -> "LapProgress":
        return cls(SearchedLap(**stored[0]), Checkpoint(*stored[1]))


def searched_laps(notes: Notes) -> tuple[SearchedLap, ...]:
    laps = (SearchedLap(**note[0]) for name, note in notes.items() if name.startswith("lap "))
    return tuple(sorted(laps, key=lambda lap: (lap.wars, lap.mirrored, lap.rows)))


def _name(lap: LapKind) -> str:
    return f"lap {lap.rows} {lap.mirrored:d} {lap.wars:d}"


@dataclass(frozen=True)
class Laps:
    rules: WarRules
    seed: int

    def warm_up(self) -> None:
        LapSearch(self.rules, LapKind(2, mirrored=False, wars=False), Checkpoint()).next_cycle(until=1)

    def jobs(self, round_: int, notes: Notes) -> Iterator[Job]:
        laps: list[tuple[LapKind, LapProgress]] = []
        for mirrored, wars in product((False, True), repeat=2):
            if (MIRRORED_SEATS.applies(self.rules) or not mirrored) and (most_wars(self.rules) or not wars):
                laps += islice(self._unfinished(mirrored, wars, notes), LAPS_AT_ONCE)
        # Short laps yield their cycles for less work, so they get more of the budget.
        worth = {lap: 2**24 * (MIRRORED_WORTH if lap.mirrored else 1) // lap.rows**2 for lap, _ in laps}
        steps = SHARE * round_size(round_) * STEPS_A_UNIT
        for lap, progress in sorted(laps, key=lambda entry: entry[0]):
            yield partial(self._search, lap, progress, steps * worth[lap] // sum(worth.values()))

    def _unfinished(self, mirrored: bool, wars: bool, notes: Notes) -> Iterator[tuple[LapKind, LapProgress]]:
        # Each row moves one card between the hands, so only a mirrored lap of an odd deck has an odd length.
        shortest = 1 if mirrored and sum(self.rules.dealing.sizes) % 2 else 2
        for rows in range(shortest, LONGEST_LAP + 1, 2):
            lap = LapKind(rows, mirrored, wars)
            note = notes.get(_name(lap))
            progress = LapProgress.from_json(note) if note else LapProgress(SearchedLap(*lap), Checkpoint())
            if not progress.checkpoint.finished:
                yield lap, progress

    def _search(self, lap: LapKind, progress: LapProgress, budget: int) -> JobOutput:
        search, searched = LapSearch(self.rules, lap, progress.checkpoint), progress.searched
        chance = Chance(derive(self.seed, Stream.SEARCH, *lap, searched.steps))
        states: list[State] = []
        while search.work < budget and not search.checkpoint.finished and not abandoned():
            if not (cycle := search.next_cycle(until=min(budget, search.work + STEPS_A_UNIT))):
                continue
            try:
                fits = self._fit_and_walk_back(cycle, chance, search, budget)
            except TooHardError:
                searched = replace(searched, undecided=searched.undecided + 1)
            else:
                searched = replace(searched, cycles=searched.cycles + 1, fitted=searched.fitted + bool(fits))
                states += fits
            search.work += FITTING_STEP_COST * cycle.steps
        complete = search.checkpoint.finished and not searched.undecided
        searched = replace(searched, steps=searched.steps + search.steps, complete=complete)
        notes = {_name(lap): LapProgress(searched, search.checkpoint).to_json()}
        return JobOutput(tuple(map(Proposal, states)), notes, patterns=search.steps, cycles=len(states))

    def _fit_and_walk_back(
        self, cycle: ClassCycle, chance: Chance, search: LapSearch, budget: int
    ) -> list[State]:
        """Fit ranks to the cycle several times, and play each fit backwards towards a deal.

        Once over budget, stop at the first that reaches the dealt hand sizes.
        """
        deck = Counter(sorted(self.rules.dealing.cards, key=self.rules.strengths.__getitem__, reverse=True))
        walked: dict[State, State] = {}
        for _ in range(FITS_A_CYCLE):
            try:
                position = cycle.fitted(deck, chance)
            except TooHardError:
                if not walked:
                    raise
                break
            if position is None:
                break
            if position not in walked:
                walked[position] = nearest_ancestor(position, self.rules)
                search.work += WALK_BACK_COST * len(position.cards)
            if abandoned() or (search.work >= budget and not cards_off(walked[position].sizes, self.rules)):
                break
        return list(walked.values())
