"""The two jobs of a search: sampling deals, and playing one game backwards."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.deals.case import Case
from bataille.explore.replay import claimed
from bataille.explore.sampler import Sampler
from bataille.explore.search.finds import MAX_LEADERS, CycleFind, Leader, leader
from bataille.explore.totals import Totals
from bataille.games.rules import WarRules
from bataille.kernels.backward.walk import Walker
from bataille.kernels.deals import DRAW, ENDLESS, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.batch import cycle_of, deals_per_batch, play_batch, state_after
from bataille.kernels.play.sums import Sums
from bataille.notation.reading import read_deal
from bataille.runs.executors import abandoned

QUICK_WAR_WALK, QUICK_TRICK_WALK = (60, 300), (12, 2000)
"""For a sampled game: the turn at which its walk starts, as further in gains little, and its population."""
FIRST_ANCHORS, LATER_ANCHORS = range(40, 500), range(40, 300)
MISSES = 3
FEW_CYCLES, CYCLES_TRIED = 10, 128
TURNS_A_SHARE, FIRST_SHARES = 200, 50


class Found(NamedTuple):
    leaders: tuple[Leader, ...] = ()
    cycles: tuple[CycleFind, ...] = ()
    totals: Totals = Totals()
    exhausted: bool = False


@dataclass(frozen=True)
class Aim:
    """What a round looks for. It is fixed when the round begins."""

    by: str
    floor: int = 0
    """Only longer games are put forward."""
    promising: int | None = None
    """Sampled games of at least this many turns are walked back at once."""
    known_cycles: frozenset[int] | None = field(default_factory=frozenset)
    """None once no more are wanted."""


@dataclass(frozen=True)
class SampleJob:
    source: Sampler
    aim: Aim
    start: int
    stop: int

    def __call__(self) -> Found:
        rules, aim = self.source.rules, self.aim
        anchor, population = QUICK_WAR_WALK if isinstance(rules, WarRules) else QUICK_TRICK_WALK
        walker = Walker(rules, rules.dealing, population, aim.by == "cards") if aim.promising else None
        sums, leaders, cycles = Sums(), [], []
        for batch in self.source.batches(self.start, self.stop):
            first, deals, outcomes = batch.first, batch.deals, batch.play()
            sums.add(outcomes)
            if sums.periods:
                cycles += self._cycles(first, deals, outcomes)
            games = self._walked_back(walker, anchor, deals, outcomes) if walker else (deals, outcomes)
            leaders += self._leaders(*games)
        return Found(tuple(leaders), tuple(cycles), Totals.of(sums))

    def _leaders(self, deals: Deals, outcomes: Outcomes) -> list[Leader]:
        measure = getattr(outcomes, self.aim.by)
        longer = np.flatnonzero(measure > self.aim.floor)
        longer = longer[outcomes.outcome[longer] >= DRAW]
        longest = longer[np.argsort(-measure[longer], kind="stable")[:MAX_LEADERS]]
        return [_leader(self.source, deals, outcomes, index) for index in longest.tolist()]

    def _walked_back(
        self, walker: Walker, anchor: int, deals: Deals, outcomes: Outcomes
    ) -> tuple[Deals, Outcomes]:
        """The promising games, each with the deepest deal that leads into it."""
        rules, budget = self.source.rules, self.source.limits.max_turns
        games: list[State] = []
        for index in np.flatnonzero(outcomes.turns >= self.aim.promising).tolist():
            if outcomes.outcome[index] >= DRAW:
                turns = int(outcomes.turns[index])
                start = min(anchor, turns - 1)
                deeper = walker.deepest(
                    state_after(rules, deals, index, start), turns, budget - turns + start
                )
                games += deals.state(index), deeper or deals.state(index)
        if not games:
            return deals, outcomes
        longer = Deals.of_states(games, deals.dealing)
        played = play_batch(rules, longer, budget)
        # A thinned walk may lose the game's own path, so the longer of each pair is kept.
        shorter = getattr(played, self.aim.by).reshape(-1, 2).argmin(axis=1)
        played.outcome[shorter + np.arange(0, len(games), 2)] = UNPLAYED
        return longer, played

    def _cycles(self, first: int, deals: Deals, outcomes: Outcomes) -> list[CycleFind]:
        """Replays are slow, so they are rationed: every 2^k-th batch gets 2^k shares of turns."""
        rules, known = self.source.rules, self.aim.known_cycles
        if known is None:
            return []
        batch = first // deals_per_batch(rules) + 1
        # Where cycles may be rare, none should be passed over.
        allowed = TURNS_A_SHARE * max(batch & -batch, FIRST_SHARES if len(known) < FEW_CYCLES else 0)
        wanted = (outcomes.outcome == ENDLESS) & (outcomes.turns <= allowed)
        found = {}
        for index in np.flatnonzero(wanted)[:CYCLES_TRIED].tolist():
            key = cycle_of(rules, deals, outcomes, index)
            if key not in found and key not in known:
                result = Case(deals.state(index), rules, self.source.limits).result()
                assert result.cycle, f"a kernel and the referee disagree on {result.deal}"
                found[key] = CycleFind(first + index, key, result)
                if (allowed := allowed - result.turns) <= 0:
                    break
        return list(found.values())


@dataclass(frozen=True)
class ClimbJob:
    """Walk back from some way into a game, then from some way into the best found, while that gains."""

    source: Sampler
    by: str
    deal: str
    length: int
    """What the climb must exceed to be put forward."""
    population: int
    round: int
    number: int

    def __call__(self) -> Found:
        rules, limits = self.source.rules, self.source.limits
        chance = Chance(derive(self.source.seed or 0, Stream.SEARCH, self.round, self.number))
        walker = Walker(rules, rules.dealing, self.population, self.by == "cards")
        start = read_deal(self.deal, rules).led_by_first_seat()
        game = Deals.of_states([start], Dealing(rules.dealing.cards, start.sizes))
        played = play_batch(rules, game, limits.max_turns)
        # Without wars to branch on, a whole tree is small enough to walk from the game's last turn.
        anchors = (
            FIRST_ANCHORS if isinstance(rules, WarRules) else range(limits.max_turns, limits.max_turns + 1)
        )
        best, misses, exhausted = 0, 0, False
        while misses < MISSES and not abandoned():
            last_turn = int(played.turns[0]) - 1
            anchor = min(anchors[chance.below(len(anchors))], last_turn)
            depth = limits.max_turns - (last_turn + 1 - anchor)
            misses, anchors = misses + 1, LATER_ANCHORS
            if deal := walker.deepest(state_after(rules, game, 0, anchor), chance.word(), depth, abandoned):
                longer = Deals.of_states([deal], rules.dealing)
                outcomes = play_batch(rules, longer, limits.max_turns)
                if (length := int(getattr(outcomes, self.by)[0])) > best:
                    game, played, best, misses = longer, outcomes, length, 0
            if exhausted := anchor == last_turn and not walker.thinned:
                break
        leaders = (_leader(self.source, game, played, 0),) if best > self.length else ()
        return Found(leaders, exhausted=exhausted)


def _leader(source: Sampler, deals: Deals, outcomes: Outcomes, index: int) -> Leader:
    claim = claimed(source.rules, source.limits, deals, outcomes, index)
    # A draw leaves its cards on the table, so the state before it is the last.
    return leader(claim, state_after(source.rules, deals, index, claim.turns - (claim.winner is None)))
