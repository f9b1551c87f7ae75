"""The jobs of a search: sampling deals, playing one game backwards, nudging one, and replaying one."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.random import PCG64

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.deals.case import Case
from bataille.explore.check.disagreement import disagreement
from bataille.explore.check.rulings import batch_rulings
from bataille.explore.replay import claimed, replayed
from bataille.explore.sampler import Sampler
from bataille.explore.search.finds import MAX_LEADERS, CycleFind, Leader, key_of, leader
from bataille.explore.search.locks import locks_of, nudged
from bataille.explore.steps import deals_per_step
from bataille.explore.totals import Totals
from bataille.kernels.backward.walk import Walker
from bataille.kernels.deals import DRAW, ENDLESS, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.batch import play_batch, state_after
from bataille.kernels.play.sums import Sums
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import MAX_TURNS, Limits
from bataille.runs.executors import abandoned

QUICK_WALKS = {"war": (60, 300), "corse": (12, 2000)}
"""For a sampled game: the turn that it is walked back from, and the population. Later turns gain little."""
FIRST_ANCHORS = {"war": range(40, 500), "corse": range(MAX_TURNS, MAX_TURNS + 1)}
"""Where a climb first walks from. With no wars to branch on, a tree is small enough to walk from its end."""
LATER_ANCHORS = range(40, 300)
MISSES = 3
LOCKED_POSITIONS, NEIGHBOURS, NUDGES_A_ROUND = 8192, 512, 8
FEW_CYCLES, CYCLES_TRIED = 10, 128
TURNS_A_SHARE, FIRST_SHARES = 200, 50
TURNS_A_TRY, LAPS_A_REPLAY = 5, 2
"""What a kernel's look at an endless deal, and the proof of its cycle, cost in turns of the referee."""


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
    known_cycles: frozenset[str] | None = field(default_factory=frozenset)
    """None once no more are wanted."""


@dataclass(frozen=True)
class SampleJob:
    sampler: Sampler
    aim: Aim
    start: int
    stop: int

    def __call__(self) -> Found:
        rules, aim = self.sampler.rules, self.aim
        anchor, population = QUICK_WALKS[rules.family] if aim.promising else (0, 0)
        walker = Walker(rules, population, aim.by == "cards") if aim.promising else None
        sums, leaders, cycles = Sums(), [], []
        for batch in self.sampler.batches(self.start, self.stop):
            deals = batch.deals
            outcomes = play_batch(rules, deals, self.sampler.limits.max_turns, lead_ins=False, period=False)
            sums.add(outcomes)
            if ENDLESS in outcomes.outcome:
                cycles += self._cycles(batch.first, deals, outcomes)
            games = self._walked_back(walker, anchor, deals, outcomes) if walker else (deals, outcomes)
            leaders += self._leaders(*games)
        return Found(tuple(leaders), tuple(cycles), Totals.of(sums))

    def _leaders(self, deals: Deals, outcomes: Outcomes) -> list[Leader]:
        measure = getattr(outcomes, self.aim.by)
        longer = np.flatnonzero(measure > self.aim.floor)
        longer = longer[outcomes.outcome[longer] >= DRAW]
        longest = longer[np.argsort(-measure[longer], kind="stable")[:MAX_LEADERS]]
        return [_leader(self.sampler, deals, outcomes, index) for index in longest.tolist()]

    def _walked_back(
        self, walker: Walker, anchor: int, deals: Deals, outcomes: Outcomes
    ) -> tuple[Deals, Outcomes]:
        """The promising games, each with the deepest deal that leads into it."""
        rules, budget = self.sampler.rules, self.sampler.limits.max_turns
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
        """New cycles among a batch's endless deals.

        Replays are slow, so a batch has an allowance of turns for them. Every second batch gets twice as
        much, every fourth four times, and so on, which gives long proofs their chance at a small mean cost.
        """
        rules, known = self.sampler.rules, self.aim.known_cycles
        if known is None:
            return []
        batch = first // deals_per_step(rules) + 1
        # Where cycles may be rare, none should be passed over.
        allowed = TURNS_A_SHARE * max(batch & -batch, FIRST_SHARES if len(known) < FEW_CYCLES else 0)
        tried = np.flatnonzero(outcomes.outcome == ENDLESS)[: min(allowed // TURNS_A_TRY, CYCLES_TRIED)]
        endless, found = Deals.of(deals.orders(tried), deals.dealing), {}
        limits = Limits(max_turns=min(allowed, self.sampler.limits.max_turns))
        for index, ruling in zip(tried.tolist(), batch_rulings(rules, endless, limits, True), strict=True):
            if (
                ruling.cycle
                and ruling.lap
                and (key := key_of(ruling, rules)) not in found
                and key not in known
            ):
                result = Case(deals.state(index), rules, self.sampler.limits).result()
                if result.cycle != ruling.cycle:
                    raise disagreement(result.deal)
                found[key] = CycleFind(first + index, key, result)
                if (allowed := allowed - ruling.cycle.lead_in.turns - LAPS_A_REPLAY * ruling.lap.turns) <= 0:
                    break
        return list(found.values())


@dataclass(frozen=True)
class ClimbJob:
    """Walk back from some way into a game, then from some way into the best found, while that gains."""

    sampler: Sampler
    by: str
    deal: str
    length: int
    """What the climb must exceed to be put forward."""
    population: int
    round: int
    number: int

    def __call__(self) -> Found:
        rules, limits = self.sampler.rules, self.sampler.limits
        chance = Chance(derive(self.sampler.seed or 0, Stream.SEARCH, self.round, self.number))
        walker = Walker(rules, self.population, self.by == "cards")
        start = read_deal(self.deal, rules)
        game = Deals.of_states([start], Dealing(rules.dealing.cards, start.sizes))
        played = play_batch(rules, game, limits.max_turns)
        turn = FIRST_ANCHORS[rules.family][chance.below(len(FIRST_ANCHORS[rules.family]))]
        best, misses, exhausted = 0, 0, False
        leaders: tuple[Leader, ...] = ()
        while misses < MISSES and not exhausted and not abandoned():
            turn, misses = min(turn, _last_turn(played, 0)), misses + 1
            anchor, room = state_after(rules, game, 0, turn), limits.max_turns - int(played.turns[0]) + turn
            deal = walker.deepest(anchor, chance.word(), room, abandoned)
            exhausted = walker.exhausted and turn == _last_turn(played, 0)
            if deal:
                found = Deals.of_states([deal], rules.dealing)
                outcomes = play_batch(rules, found, limits.max_turns)
                if (length := int(getattr(outcomes, self.by)[0])) > best:
                    best, misses = length, 0
                    leaders = (_leader(self.sampler, found, outcomes, 0),) if best > self.length else ()
                # A thinned walk may lose the game's own path.
                if length > getattr(played, self.by)[0]:
                    game, played = found, outcomes
            turn = LATER_ANCHORS[chance.below(len(LATER_ANCHORS))] % (_last_turn(played, 0) + 1)
        return Found(leaders, exhausted=exhausted)


@dataclass(frozen=True)
class NudgeJob(ClimbJob):
    """Change a few cards some way into a game, and go on from the longest outcome, while that gains.

    With no `deal` it starts from a lock. The longest position met is then climbed, back to a fresh deal.
    """

    def __call__(self) -> Found:
        rules, budget = self.sampler.rules, self.sampler.limits.max_turns
        seed = derive(self.sampler.seed or 0, Stream.SEARCH, self.round, self.number, 0)
        chance, bits, locks = Chance(seed), PCG64(seed), locks_of(rules)
        if self.deal:
            deals = Deals.of_states([read_deal(self.deal, rules)], rules.dealing)
        else:
            deals = locks[chance.below(len(locks))].positions(rules, LOCKED_POSITIONS, bits)
        best, longest, misses = None, 0, 0
        while misses < NUDGES_A_ROUND * (self.round + 1) and not abandoned():
            # Many neighbours are endless and slow to prove so. Few games that end are that much longer.
            patience = budget if self.deal and not longest else 2 * longest + 4 * sum(deals.sizes) ** 2
            outcomes = play_batch(rules, deals, min(patience, budget), lead_ins=False, period=False)
            lengths = np.where(outcomes.outcome >= DRAW, getattr(outcomes, self.by), 0)
            index, misses = int(lengths.argmax()), misses + 1
            if not lengths[index]:
                break
            if lengths[index] > longest:
                best, longest, misses = deals.state(index), int(lengths[index]), 0
            turn = chance.below(int(outcomes.turns[index]) // 3 + 1)
            deals = nudged(state_after(rules, deals, index, turn), rules, NEIGHBOURS, bits)
        return ClimbJob.__call__(replace(self, deal=write_deal(best, rules))) if best else Found()


@dataclass(frozen=True)
class ReplayJob:
    game: Leader

    def __call__(self) -> Found:
        replayed(self.game.result)
        return Found((self.game,))


def _leader(sampler: Sampler, deals: Deals, outcomes: Outcomes, index: int) -> Leader:
    claim = claimed(sampler.rules, sampler.limits, deals, outcomes, index)
    return leader(claim, state_after(sampler.rules, deals, index, _last_turn(outcomes, index)))


def _last_turn(outcomes: Outcomes, index: int) -> int:
    """The turn that leaves a game's last state. A draw leaves none, since its cards stay on the table."""
    return int(outcomes.turns[index]) - int(outcomes.outcome[index] == DRAW)
