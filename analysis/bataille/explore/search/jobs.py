"""A search has four jobs: sampling deals, playing a game backwards, swapping its cards, and replaying it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.random import PCG64

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.errors import disagreement
from bataille.explore.check.rulings import batch_rulings
from bataille.explore.replay import claimed, replayed
from bataille.explore.sampler import Sampler, deals_per_step
from bataille.explore.search.finds import MAX_BEST_GAMES, CycleFind, LongGame, key_of, long_game
from bataille.explore.search.locks import locks_of, neighbours_of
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
"""A long sampled game is at once played backwards from this turn, holding at most this many states.

Starting from a later turn gains little.
"""
FIRST_TURNS = {"war": range(40, 500), "corse": range(MAX_TURNS, MAX_TURNS + 1)}
"""A game is first played backwards from a turn in this range.

Corse games have no wars to branch on, so they have few enough pasts to start from their very last turn.
"""
LATER_TURNS = range(40, 300)
MISSES = 3
"""An extension gives up after this many backward walks in a row have found no longer game."""
LOCKED_POSITIONS, NEIGHBOURS = 8192, 512
MISSES_A_ROUND = 8
"""A local search gives up after this many steps without a longer game, times the number of the round."""
FEW_CYCLES, CYCLES_TRIED = 10, 128
TURNS_A_SHARE, FIRST_SHARES = 200, 50
TURNS_A_TRY, LAPS_A_REPLAY = 5, 2
"""The search for new cycles has an allowance of referee's turns. Each endless deal that a kernel examines is
charged `TURNS_A_TRY`, and the proof of a new cycle is charged `LAPS_A_REPLAY` laps of it.
"""


class Found(NamedTuple):
    games: tuple[LongGame, ...] = ()
    cycles: tuple[CycleFind, ...] = ()
    totals: Totals = Totals()
    exhausted: bool = False


@dataclass(frozen=True)
class Aim:
    """This says what a round's sampling jobs look for. It is fixed when the round begins."""

    by: str
    floor: int = 0
    """A job reports only the games that are longer than this."""
    promising: int | None = None
    """Sampled games of at least this many turns are played backwards at once, to lengthen them."""
    known_cycles: frozenset[str] | None = field(default_factory=frozenset)
    """These cycles are already known and need no new deal. It is None once the search has enough cycles."""


@dataclass(frozen=True)
class SampleJob:
    sampler: Sampler
    aim: Aim
    start: int
    stop: int

    def __call__(self) -> Found:
        rules, aim = self.sampler.rules, self.aim
        from_turn, population = QUICK_WALKS[rules.family] if aim.promising else (0, 0)
        walker = Walker(rules, population, aim.by == "cards") if aim.promising else None
        sums, kept, cycles = Sums(), [], []
        for batch in self.sampler.batches(self.start, self.stop):
            deals = batch.deals
            outcomes = play_batch(rules, deals, self.sampler.limits.max_turns, lead_ins=False, period=False)
            sums.add(outcomes)
            if ENDLESS in outcomes.outcome:
                cycles += self._cycles(batch.first, deals, outcomes)
            games = self._walked_back(walker, from_turn, deals, outcomes) if walker else (deals, outcomes)
            kept += self._long_games(*games)
        return Found(tuple(kept), tuple(cycles), Totals.of(sums))

    def _long_games(self, deals: Deals, outcomes: Outcomes) -> list[LongGame]:
        measure = getattr(outcomes, self.aim.by)
        longer = np.flatnonzero(measure > self.aim.floor)
        longer = longer[outcomes.outcome[longer] >= DRAW]
        longest = longer[np.argsort(-measure[longer], kind="stable")[:MAX_BEST_GAMES]]
        return [_claim(self.sampler, deals, outcomes, index) for index in longest.tolist()]

    def _walked_back(
        self, walker: Walker, from_turn: int, deals: Deals, outcomes: Outcomes
    ) -> tuple[Deals, Outcomes]:
        """Play the longest games backwards, and replace each by the longest deal that leads into it."""
        rules, budget = self.sampler.rules, self.sampler.limits.max_turns
        games: list[State] = []
        for index in np.flatnonzero(outcomes.turns >= self.aim.promising).tolist():
            if outcomes.outcome[index] >= DRAW:
                turns = int(outcomes.turns[index])
                start = min(from_turn, turns - 1)
                deeper = walker.deepest(
                    state_after(rules, deals, index, start), turns, budget - turns + start
                )
                games += deals.state(index), deeper or deals.state(index)
        if not games:
            return deals, outcomes
        longer = Deals.of_states(games, deals.dealing)
        played = play_batch(rules, longer, budget)
        # A backward walk drops states and may miss the game itself, so the longer of the two is kept.
        shorter = getattr(played, self.aim.by).reshape(-1, 2).argmin(axis=1)
        played.outcome[shorter + np.arange(0, len(games), 2)] = UNPLAYED
        return longer, played

    def _cycles(self, first: int, deals: Deals, outcomes: Outcomes) -> list[CycleFind]:
        """Find the new cycles among a batch's endless deals.

        Replays are slow, so a batch has an allowance of turns for them. Every second batch gets twice as
        much, every fourth four times, and so on, which gives long proofs their chance at a small mean cost.
        """
        rules, known = self.sampler.rules, self.aim.known_cycles
        if known is None:
            return []
        batch = first // deals_per_step(rules) + 1
        # While few cycles are known they may be rare, so every batch gets a large allowance to prove them.
        allowed = TURNS_A_SHARE * max(batch & -batch, FIRST_SHARES if len(known) < FEW_CYCLES else 0)
        tried = np.flatnonzero(outcomes.outcome == ENDLESS)[: min(allowed // TURNS_A_TRY, CYCLES_TRIED)]
        endless, found = Deals.of(deals.orders(tried), deals.dealing), {}
        limits = Limits(max_turns=min(allowed, self.sampler.limits.max_turns))
        for index, ruling in zip(tried.tolist(), batch_rulings(rules, endless, limits, True), strict=True):
            if not ruling.cycle or not ruling.lap:
                continue
            if (key := key_of(ruling, rules)) not in found and key not in known:
                result = Case(deals.state(index), rules, self.sampler.limits).result()
                if result.cycle != ruling.cycle:
                    raise disagreement(result.deal)
                found[key] = CycleFind(first + index, key, result)
                if (allowed := allowed - ruling.cycle.lead_in.turns - LAPS_A_REPLAY * ruling.lap.turns) <= 0:
                    break
        return list(found.values())


@dataclass(frozen=True)
class ExtensionJob:
    """This job plays backwards from a random turn of a game, then of the longer game found, and so on."""

    sampler: Sampler
    by: str
    deal: str
    length: int
    """The job reports a game only if it is longer than this."""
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
        turn = FIRST_TURNS[rules.family][chance.below(len(FIRST_TURNS[rules.family]))]
        best, misses, exhausted = 0, 0, False
        kept: tuple[LongGame, ...] = ()
        while misses < MISSES and not exhausted and not abandoned():
            turn, misses = min(turn, _last_turn(played, 0)), misses + 1
            room = limits.max_turns - int(played.turns[0]) + turn
            deal = walker.deepest(state_after(rules, game, 0, turn), chance.word(), room, abandoned)
            exhausted = walker.exhausted and turn == _last_turn(played, 0)
            if deal:
                found = Deals.of_states([deal], rules.dealing)
                outcomes = play_batch(rules, found, limits.max_turns)
                if (length := int(getattr(outcomes, self.by)[0])) > best:
                    best, misses = length, 0
                    kept = (_claim(self.sampler, found, outcomes, 0),) if best > self.length else ()
                # A backward walk drops states, so its best deal may be shorter than the game it began from.
                if length > getattr(played, self.by)[0]:
                    game, played = found, outcomes
            turn = LATER_TURNS[chance.below(len(LATER_TURNS))] % (_last_turn(played, 0) + 1)
        return Found(kept, exhausted=exhausted)


@dataclass(frozen=True)
class LocalSearchJob(ExtensionJob):
    """This job swaps a few cards partway through a game, keeps the longest outcome, and repeats.

    With no `deal` it starts from a nearly endless position. The longest position that it meets is then played
    backwards, to find a fresh deal that leads there.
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
        while misses < MISSES_A_ROUND * (self.round + 1) and not abandoned():
            # Swapped positions are often endless and slow to prove so. Play therefore stops at about twice
            # the best length, which few games that end exceed.
            patience = budget if self.deal and not longest else 2 * longest + 4 * sum(deals.sizes) ** 2
            outcomes = play_batch(rules, deals, min(patience, budget), lead_ins=False, period=False)
            lengths = np.where(outcomes.outcome >= DRAW, getattr(outcomes, self.by), 0)
            index, misses = int(lengths.argmax()), misses + 1
            if not lengths[index]:
                break
            if lengths[index] > longest:
                best, longest, misses = deals.state(index), int(lengths[index]), 0
            turn = chance.below(int(outcomes.turns[index]) // 3 + 1)
            deals = neighbours_of(state_after(rules, deals, index, turn), rules, NEIGHBOURS, bits)
        return ExtensionJob.__call__(replace(self, deal=write_deal(best, rules))) if best else Found()


@dataclass(frozen=True)
class ReplayJob:
    game: LongGame

    def __call__(self) -> Found:
        replayed(self.game.result)
        return Found((self.game,))


def _claim(sampler: Sampler, deals: Deals, outcomes: Outcomes, index: int) -> LongGame:
    claim = claimed(sampler.rules, sampler.limits, deals, outcomes, index)
    return long_game(claim, state_after(sampler.rules, deals, index, _last_turn(outcomes, index)))


def _last_turn(outcomes: Outcomes, index: int) -> int:
    """Find the turn that leads to a game's last state. A drawn turn leads to none, so it is not counted."""
    return int(outcomes.turns[index]) - int(outcomes.outcome[index] == DRAW)
