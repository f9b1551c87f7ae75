"""Endless War for two, found by building a lap row by row. This module splits that search into jobs.

A *lap* is a stretch of play after which the takers and the hand sizes repeat, though the cards may not.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice, pairwise, product
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import State
from bataille.commands.endless.answer import SearchedLap
from bataille.commands.endless.fitting import ClassCycle, Meeting, RankGroup, TooHardError
from bataille.commands.endless.methods import (
    Job,
    JobOutput,
    Notes,
    Proposal,
    cards_off,
    nearest_ancestor,
    round_size,
)
from bataille.games.backwards import places_in_pickup, takers_place
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.kernels import laps as kernel
from bataille.kernels.compiling import Array
from bataille.kernels.laps import BY_RANK, LapRules, PartialLap
from bataille.runs.executors import abandoned

STEPS_A_CALL = 1000
"""The overhead of one call to the kernel, in steps."""
PASS_RATIO = 4
"""A search skips branches whose weight (likelihood) is below a threshold. Each pass divides that by this."""


class LapKind(NamedTuple):
    rows: int
    mirrored: bool
    """Whether each lap repeats the one before with the seats swapped."""
    wars: bool


class Checkpoint(NamedTuple):
    """Where a search paused. A search makes repeated passes, each skipping fewer unlikely branches.

    Run files store checkpoints, so reordering the kernel's choices needs a migration of those files.
    """

    passes: int = 0
    hands_done: int = 0
    """How many of seat 1's starting hand sizes this pass has finished."""
    choices: Sequence[int] = ()
    """The kernel's choice at each step of the branch where it paused."""
    dropped: bool = False
    finished: bool = False
    """Whether a whole pass dropped no branch, which makes the search complete."""


def most_wars(rules: WarRules) -> int:
    """How many wars one turn can have, if the game is to go on and nobody runs short."""
    pairs = sum(copies // 2 for copies in Counter(rules.dealing.cards).values())
    return max(min(pairs, ((sum(rules.dealing.sizes) - 1) // 2 - 1) // (rules.down + 1)), 0)


def tie_chance(rules: WarRules) -> float:
    cards = rules.dealing.cards
    return sum(copies * (copies - 1) for copies in Counter(cards).values()) / (len(cards) * (len(cards) - 1))


class LapSearch:
    def __init__(self, rules: WarRules, lap: LapKind, checkpoint: Checkpoint) -> None:
        self.checkpoint, self.steps = checkpoint, 0
        self.work = 0
        """The kernel's steps, plus all other costs converted to steps."""
        self._lap, self._rules = lap, _lap_rules(rules, lap)
        slots, cards = 2 * lap.rows, self._rules.cards
        self._partial = PartialLap(
            rows=np.zeros(lap.rows + 1, kernel.ROW),
            slots=np.zeros(slots, kernel.SLOT),
            classes=np.zeros(slots + 1, kernel.CLASS),
            steps=np.zeros(2 * slots + 2, kernel.STEP),
            choices=np.zeros(2 * slots + 2, np.int64),
        )
        self._partial.choices[: len(checkpoint.choices)] = checkpoint.choices
        # Try nearly equal hands first: their cycles are the quickest to play back to a deal.
        hands = sorted(range(1, cards), key=lambda hand: abs(2 * hand - cards))
        self._first_hands = [hand for hand in hands if abs(self._closing(hand) - hand) <= lap.rows]

    def next_cycle(self, until: int) -> ClassCycle | None:
        """Search on for a new cycle. None once the search is finished, or once `work` reaches `until`."""
        while self.work < until and not self.checkpoint.finished:
            passes, hands_done, _, dropped, _ = self.checkpoint
            if hands_done == len(self._first_hands):
                self.checkpoint = Checkpoint(passes + 1, finished=not dropped)
                continue
            stop, dropped_now = self._search(self._first_hands[hands_done], until - self.work)
            choices = tuple(np.trim_zeros(self._partial.choices, "b").tolist())
            self.checkpoint = Checkpoint(
                passes, hands_done + (stop == kernel.FINISHED), choices, dropped | dropped_now
            )
            if stop == kernel.FOUND and self._is_new():
                return self._cycle()
        return None

    @property
    def _least_weight(self) -> float:
        return float(PASS_RATIO**-self.checkpoint.passes)

    def _closing(self, hand: int) -> int:
        return self._rules.cards - hand if self._lap.mirrored else hand

    def _search(self, hand: int, budget: int) -> tuple[int, bool]:
        partial, walks = self._partial, self._rules.walks[self._lap.rows]
        partial.rows["hand"][[0, -1]] = hand, self._closing(hand)
        partial.steps["weight"][0] = walks[abs(self._closing(hand) - hand)] / walks.max()
        # Retracing the saved choices takes steps too, so add those to the budget.
        stop, steps, dropped = kernel.search_laps(
            self._rules, partial, self._least_weight, budget + len(partial.steps)
        )
        self.steps, self.work = self.steps + steps, self.work + steps + STEPS_A_CALL
        return stop, dropped

    def _is_new(self) -> bool:
        """Whether the cycle just found is new. An earlier pass, or the search without wars, may have it."""
        steps = self._partial.steps
        lightest = steps["weight"][2 : np.argmax(steps["placed"] == len(self._partial.slots)) + 1].min()
        has_war = self._partial.rows["turn_rows"].max() > 1
        met_before = self.checkpoint.passes > 0 and lightest >= PASS_RATIO * self._least_weight
        return bool(has_war == self._lap.wars and not met_before)

    def _cycle(self) -> ClassCycle:
        """Convert the kernel's finished lap into a position, and the comparisons that its cards must win."""
        hand, rules = int(self._partial.rows["hand"][0]), self._rules
        classes, times, places = (self._partial.slots[field].tolist() for field in kernel.SLOT.names or ())
        periods = self._partial.classes["period"][classes].tolist()

        def group_at(slot: int, row: int) -> RankGroup:
            """Which group of equal cards fills `slot` at that row of the game. It rotates from lap to lap."""
            return classes[slot], (row - times[slot]) % periods[slot]

        pairs = []
        for row, (_, taker, offset, turn_rows) in enumerate(self._partial.rows[:-1].tolist()):
            if offset == turn_rows - 1:
                pairs.append((2 * row + taker, 2 * row + 1 - taker, True))
                if rules.places[taker, turn_rows, 0] == BY_RANK:
                    table = sorted(range(2 * (row - offset), 2 * row + 2), key=places.__getitem__)
                    pairs += [(upper, lower, False) for upper, lower in pairwise(table)]
        meetings = {
            Meeting(group_at(upper, upper // 2 + later), group_at(lower, lower // 2 + later), strict)
            for upper, lower, strict in pairs
            if classes[upper] != classes[lower]
            for later in range(0, lcm(periods[upper], periods[lower]), self._lap.rows)
        }
        sizes = enumerate((hand, rules.cards - hand))
        hands = [
            [group_at(rules.slot_at[2 * row + seat], row) for row in range(size)] for seat, size in sizes
        ]
        return ClassCycle(hands, meetings)


@lru_cache(maxsize=512)
def _lap_rules(rules: WarRules, lap: LapKind) -> LapRules:
    cards, copies = sum(rules.dealing.sizes), max(Counter(rules.dealing.cards).values())
    war_rows = rules.down + 1
    turn_rows = range(1, min(most_wars(rules) * war_rows + 1, lap.rows) + 1 if lap.wars else 2, war_rows)
    places = _places(rules, turn_rows)
    laps, rows = np.divmod(np.arange(lap.rows + 2 * cards).repeat(2), lap.rows)
    seats = np.arange(len(rows)) % 2
    return LapRules(
        cards=cards,
        copies=copies,
        war_rows=war_rows,
        first_seats=1 if MIRRORED_SEATS.applies(rules) else 2,
        turns=_turns(turn_rows, tie_chance(rules)),
        places=places,
        may_start=_may_start(places, turn_rows),
        slot_at=2 * rows + (seats ^ laps % 2 if lap.mirrored else seats),
        walks=_walks(lap.rows),
    )


def _turns(turn_rows: range, tie: float) -> Array:
    """Every place that a new row can have in a turn, with its likelihood: a factor of `tie` for each war.

    The search follows one card at a time. In a turn's last row, that card wins. In an earlier row, either
    seat may take the turn, with half the likelihood each.
    """
    turns = []
    for wars, rows in enumerate(turn_rows):
        turns.append((tie**wars, rows, rows - 1, False))
        for offset in range(rows - 1):
            turns += [(tie**wars / 2, rows, offset, other_takes) for other_takes in (False, True)]
    return np.array(turns, kernel.TURN)


def _places(rules: WarRules, turn_rows: range) -> Array:
    places = np.full((2, turn_rows[-1] + 1, 2 * turn_rows[-1]), BY_RANK)
    for taker in 0, 1:
        winners_place = takers_place(rules, taker)
        places[taker, 1, [taker, 1 - taker]] = winners_place, 1 - winners_place
        for rows in turn_rows[1:]:
            if (pickup := rules.pickup_for(taker, rows)) is not Pickup.SORTED:
                places[taker, rows, : 2 * rows] = np.transpose(
                    places_in_pickup((rows, rows), pickup, taker)
                ).ravel()
    return places


def _may_start(places: Array, turn_rows: range) -> Array:
    """A table to prune the search: can an unbeaten card be on top, by seat and parity of that hand's size?

    When a card comes up again, its holder's hand size has the parity of the card's place in the last pickup.
    A card that always wins has the winner's place, and one that heads each sorted table has place 0. After
    other kinds of war, it may be anywhere.
    """
    winners = [places[taker, 1, taker] for taker in (0, 1)]
    if len(turn_rows) > 1 and (any(winners) or (places[:, 2:] != BY_RANK).any()):
        return np.ones((2, 2), np.bool_)
    return np.array([[parity == place for parity in (0, 1)] for place in winners])


def _walks(rows: int) -> Array:
    walks = np.zeros((rows + 1, rows + 2))
    walks[0, 0] = 1
    for before, after in pairwise(walks):
        after[0], after[1:-1] = before[1], (before[:-2] + before[2:]) / 2
    return walks


SHARE = 8
STEPS_A_UNIT = 2**19
"""Kernel steps in one unit of work (see `Method`)."""
LAPS_AT_ONCE = 16
"""For each kind of lap, a round searches this many lengths: the shortest that are unfinished."""
LONGEST_LAP = 256
MIRRORED_WORTH = 3
"""A mirrored lap gets this many times the work of an unmirrored one, since it covers twice as much play."""
FITS_A_CYCLE = 16
"""How many random ways to give ranks to each cycle found. Each way may be a different cycle of the game."""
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

        Once `budget` is spent, stop at the first fit that leads back to the dealt hand sizes.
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
