"""The jobs of a search: sample deals, extend a game backwards, swap its cards, or replay it.

A *backward walk* starts from a position in a long game, and looks for a deal that takes longer to get there.
It is a beam search, which keeps at most `population` states at each depth.

A *local search* may start from a nearly endless position of War for two. Suppose that the seats win turns in
a short repeating pattern, such as 11112222, with no war. Each card then travels round a fixed set of places,
its *orbit*. At some hand sizes the orbits can be ranked so that the higher always wins, and distinct cards
dealt by that ranking repeat the pattern for ever: a *lock*. A real deck has ties where two orbits share a
rank. Most such wars break the lock, but in some decks it forms again after each one, for thousands of turns.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from numpy.random import PCG64

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.commands.search.finds import MAX_BEST_GAMES, CycleFind, LongGame, key_of, long_game
from bataille.games.backwards import takers_place
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import PLAYING_BACKWARDS
from bataille.games.variant import two_results
from bataille.kernels.backward.walk import Walker
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, ENDLESS, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.sums import Sums
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.playing.batches import batch_rulings, claimed, play_batch, replayed, state_after
from bataille.playing.census import Totals
from bataille.playing.sampler import Sampler, deals_per_step
from bataille.referee.pattern import Lock
from bataille.referee.ruling import MAX_TURNS, Length, Limits
from bataille.runs.executors import abandoned

QUICK_WALKS = {"war": (60, 300), "corse": (12, 2000)}
"""(starting turn, population) of the small backward walk that each long sampled game gets at once.

Starting from a later turn gains little.
"""
FIRST_TURNS = {"war": range(40, 500), "corse": range(MAX_TURNS, MAX_TURNS + 1)}
"""The turns that an extension's first backward walk may start from.

Corse games have no wars to branch on, so their pasts are few enough to start from the very last turn.
"""
LATER_TURNS = range(40, 300)
MISSES = 3
"""An extension gives up after this many backward walks in a row find no longer game."""
LOCKED_POSITIONS, NEIGHBOURS = 8192, 512
MISSES_A_ROUND = 8
"""In round n, a local search gives up after n + 1 times this many steps without a longer game."""
FEW_CYCLES, CYCLES_TRIED = 10, 128
TURNS_A_SHARE, FIRST_SHARES = 200, 50
TURNS_A_TRY, LAPS_A_REPLAY = 5, 2
"""What `SampleJob._cycles` charges to its allowance of turns: `TURNS_A_TRY` for each endless deal that a
kernel examines, and `LAPS_A_REPLAY` laps for the referee's proof of a new cycle.
"""
LONGEST_TAKERS = 12
MOST_LOCKED_CARDS = 104
OVERLAP = 0.06
"""How far `OrbitRanking.positions` may rank a winning place below its loser, so that the game can end."""

Orbit = tuple[int, ...]


class Found(NamedTuple):
    games: tuple[LongGame, ...] = ()
    cycles: tuple[CycleFind, ...] = ()
    totals: Totals = Totals()
    exhausted: bool = False


@dataclass(frozen=True)
class Aim:
    """What the sampling jobs look for, fixed for a whole round."""

    by: str
    floor: int = 0
    """Report only longer games than this."""
    promising: int | None = None
    """Walk backwards at once from any game of at least this many turns."""
    known_cycles: frozenset[str] | None = field(default_factory=frozenset)
    """Keys of the cycles to skip. None once the search has enough cycles."""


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
            outcomes = play_batch(
                rules,
                deals,
                self.sampler.limits.max_turns,
                lead_ins=False,
                period=False,
                opens_job=batch.opens_job,
            )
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
        """For each promising game, keep the longer of it and the best deal that a backward walk finds."""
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
        # A walk drops states, so its deal may be worse than the original. Discard the shorter of each pair.
        shorter = getattr(played, self.aim.by).reshape(-1, 2).argmin(axis=1)
        played.outcome[shorter + np.arange(0, len(games), 2)] = UNPLAYED
        return longer, played

    def _cycles(self, first: int, deals: Deals, outcomes: Outcomes) -> list[CycleFind]:
        """The new cycles among a batch's endless deals.

        Replays are slow, so each batch has an allowance of turns. Every second batch gets twice as much,
        every fourth four times, and so on: long proofs get their chance, and the mean cost stays low.
        """
        rules, known = self.sampler.rules, self.aim.known_cycles
        if known is None:
            return []
        batch = first // deals_per_step(rules) + 1
        # While few cycles are known they may be rare, so give every batch a large allowance.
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
                    raise two_results(rules, deals.state(index))
                found[key] = CycleFind(first + index, key, result)
                if (allowed := allowed - ruling.cycle.lead_in.turns - LAPS_A_REPLAY * ruling.lap.turns) <= 0:
                    break
        return list(found.values())


@dataclass(frozen=True)
class ExtensionJob:
    """Walk backwards from a random turn of a game, then from the longer game found, and so on."""

    sampler: Sampler
    by: str
    deal: str
    length: int
    """Report only a longer game than this."""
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
                # A walk drops states, so its best deal may be shorter than the game that it began from.
                if length > getattr(played, self.by)[0]:
                    game, played = found, outcomes
            turn = LATER_TURNS[chance.below(len(LATER_TURNS))] % (_last_turn(played, 0) + 1)
        return Found(kept, exhausted=exhausted)


@dataclass(frozen=True)
class LocalSearchJob(ExtensionJob):
    """Swap a few cards partway through a game, keep the longest result, and repeat.

    With no `deal`, start from a nearly endless position (see `locks_of`). At the end, walk backwards from the
    longest position met, to find a deal that leads there.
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
            # Many of these positions are endless and slow to prove so. Stop at about twice the best length,
            # which few games that end exceed.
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
    """The number of turns up to a game's last state. A drawn turn leads to no state, so it is left out."""
    return int(outcomes.turns[index]) - int(outcomes.outcome[index] == DRAW)


class OrbitRanking(NamedTuple):
    """A ranking of the places in both hands, seat 1's first, that makes a pattern of wins repeat."""

    sizes: tuple[int, int]
    beats: dict[Orbit, set[Orbit]]
    """The orbits that each orbit must beat. Each key comes after those that it beats."""

    def positions(self, rules: Rules, count: int, bits: PCG64) -> Deals:
        """Random positions that nearly keep the pattern.

        Each place draws a height above those of the places that it must beat, and higher places get better
        cards.
        """
        heights = np.empty((count, sum(self.sizes)))
        for orbit, beaten in self.beats.items():
            floor = heights[:, list(chain(*beaten))].max(axis=1, initial=0, keepdims=True)
            gap, spread = _uniform(bits, 2, count, 1)
            heights[:, list(orbit)] = (
                floor + (gap * gap - OVERLAP) + spread * _uniform(bits, count, len(orbit))
            )
        rising = np.array(sorted(rules.dealing.cards, key=rules.strengths.__getitem__))
        places = heights.argsort(kind="stable").argsort()
        return Deals.of(rising[places], Dealing(rules.dealing.cards, self.sizes))


def neighbours_of(state: State, rules: Rules, count: int, bits: PCG64) -> Deals:
    """`count` copies of a position, each with one to three pairs of cards of close rank swapped."""
    cards, rows = len(state.cards), np.arange(count)
    orders = np.tile(state.cards, (count, 1))
    rising = np.argsort([rules.strengths[card] for card in state.cards], kind="stable")
    reach = 2 * cards // len(set(state.cards))
    for likelihood in 1, 0.7, 0.4:
        which, how_far, whether = _uniform(bits, 3, count)
        one = (which * cards).astype(int)
        other = (one + np.rint((2 * how_far - 1) * reach * (whether < likelihood)).astype(int)).clip(
            0, cards - 1
        )
        one, other = rising[one], rising[other]
        orders[rows, one], orders[rows, other] = orders[rows, other], orders[rows, one]
    return Deals.of(orders, Dealing(rules.dealing.cards, state.sizes))


def _uniform(bits: PCG64, *shape: int) -> Array:
    """Floats from 0 to 1, made from raw bits since NumPy's own may change between its versions."""
    return np.asarray(bits.random_raw(shape) >> 11) * 2.0**-53


@lru_cache(maxsize=4)
def locks_of(rules: Rules) -> list[OrbitRanking]:
    """The locks that this deck's size allows, the shortest patterns first."""
    cards = sum(rules.dealing.sizes)
    if not isinstance(rules, WarRules) or not PLAYING_BACKWARDS.applies(rules) or cards > MOST_LOCKED_CARDS:
        return []
    winner_places = [takers_place(rules, taker) for taker in (0, 1)]
    tried = (
        _ranking(takers, size, cards, winner_places) for takers in _patterns() for size in range(1, cards)
    )
    return [ranking for ranking in tried if ranking]


def _patterns() -> Iterator[tuple[int, ...]]:
    """Sequences of takers in which both seats win equally often, so that the hands keep their sizes.

    Rotations of an earlier sequence and repetitions of a shorter one are left out.
    """
    for turns in range(2, LONGEST_TAKERS + 1, 2):
        for seconds in combinations(range(turns), turns // 2):
            takers = tuple(int(turn in seconds) for turn in range(turns))
            if all(takers < takers[by:] + takers[:by] for by in range(1, turns)):
                yield takers


def _ranking(
    takers: tuple[int, ...], size: int, cards: int, winner_places: Sequence[int]
) -> OrbitRanking | None:
    """Play the pattern once on numbered places, with `size` cards for seat 1, to see which must beat which.

    None if a hand runs out, or if no ranking satisfies all those wins.
    """
    hands, meetings = (list(range(size)), list(range(size, cards))), []
    for taker in takers:
        meetings.append((hands[taker].pop(0), hands[1 - taker].pop(0)))
        hands[taker].extend(reversed(meetings[-1]) if winner_places[taker] else meetings[-1])
        if not hands[1 - taker]:
            return None
    orbits = Lock(State(()), Length(0, 0), (*hands[0], *hands[1])).orbits
    orbit_of = {place: tuple(orbit) for orbit in orbits for place in orbit}
    beats: dict[Orbit, set[Orbit]] = {orbit: set() for orbit in orbit_of.values()}
    for winner, loser in meetings:
        beats[orbit_of[winner]].add(orbit_of[loser])
    try:
        return OrbitRanking(
            (size, cards - size), {each: beats[each] for each in TopologicalSorter(beats).static_order()}
        )
    except CycleError:
        return None
