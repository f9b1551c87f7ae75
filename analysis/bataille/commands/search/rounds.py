"""The rounds of a search. Each samples new deals, and extends the best games so far by backward walks.

A round's jobs depend only on the rounds before it. So the search takes the same course on any machine,
however often it is resumed, and the budget only decides where it stops.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from math import inf
from typing import Any, NamedTuple

from bataille.cards.chance import Chance, Stream, derive
from bataille.cases.case import Case
from bataille.commands.search.answer import Search
from bataille.commands.search.finds import MAX_BEST_GAMES, MAX_CYCLES, Finds
from bataille.commands.search.jobs import (
    Aim,
    ExtensionJob,
    Found,
    LocalSearchJob,
    ReplayJob,
    SampleJob,
    locks_of,
)
from bataille.commands.search.plan import MAX_POPULATION, Budget, Plan
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.games.shortcuts import PLAYING_BACKWARDS
from bataille.kernels.backward.walk import Walker, bytes_per_state
from bataille.kernels.cache import compiling_meanwhile
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.notation.spelling import write_deal
from bataille.playing.batches import general_ruling
from bataille.playing.census import Totals
from bataille.playing.handover import say_if_slow
from bataille.playing.sampler import Sampler, deals_per_step
from bataille.referee.ruling import Limits
from bataille.runs.executors import Executor, cores
from bataille.runs.long_run import HURRIED_SECONDS, LongRun, long_run
from bataille.runs.progress import RunOptions
from bataille.runs.shards import Spans

WALK_MEMORY = 1400 * 10**6
"""The default number of bytes for all the backward walks of a round together."""
EXTENSION_PACE = 50_000_000
"""With `--time`, a walk's population is at most seconds × this ÷ cards²."""
ONE_PROMISING_IN = 20_000
FIRST_LOCAL_SEARCH_ROUND, LOCAL_SEARCH_POPULATION = 3, 2000
REPLAY_PACE = 120_000
"""Cards that the referee replays in a second, roughly. Used to leave it enough time."""
GRACE_SECONDS = 1
"""How long the referee may go on replaying after `--time` has run out."""
_STORED_AS = {"extensions": "climbs", "exhausted": "walked_out"}
"""The fields of `SearchState` that have another name in run files."""


class Extension(NamedTuple):
    """The plan for an `ExtensionJob` or a `LocalSearchJob`, as a run file stores it."""

    number: int
    """Its number in the round, which seeds its random choices."""
    deal: str
    length: int
    """Report only a longer game than this."""
    population: int
    local_search: bool = False


@dataclass(frozen=True)
class SearchState:
    """All that a search has done and found, with the plan of its current round."""

    kept: Finds
    round: int = 0
    round_start: int = 0
    """The number of the first deal that this round samples."""
    floor: int = 0
    promising: int | None = None
    extensions: tuple[Extension, ...] = ()
    exhausted: bool = False
    """Whether a backward walk has met every state that leads to the end of its game."""
    done: Spans = field(default_factory=Spans)
    totals: Totals = field(default_factory=Totals)

    @property
    def deals(self) -> int:
        return self.done.total

    @property
    def best(self) -> Result | None:
        return self.kept.replayed[0].result if self.kept.replayed else None

    @property
    def finds(self) -> dict[str, Result]:
        return self.kept.named

    @property
    def aim(self) -> Aim:
        known = frozenset(cycle.key for cycle in self.kept.cycles if cycle.number < self.round_start)
        return Aim(self.kept.by, self.floor, self.promising, known if len(known) < MAX_CYCLES else None)

    @property
    def waiting_cards(self) -> int:
        """The length in cards of the longest game that the referee has yet to replay, or 0."""
        return sum(game.result.cards for game in self.kept.unreplayed[:1])

    def next_replay(self, final: bool) -> ReplayJob | None:
        return next(map(ReplayJob, self.kept.unreplayed), None)

    def narrowed(self) -> "SearchState":
        """Shrink the planned walks, after `--time` let none finish, so that a resumed run gets further."""
        narrower = (
            extension._replace(population=max(extension.population // 8, 1)) for extension in self.extensions
        )
        return replace(self, extensions=tuple(narrower))

    def merged(self, job: SampleJob | ExtensionJob | ReplayJob, found: Found) -> "SearchState":
        if isinstance(job, ReplayJob):
            return replace(self, kept=self.kept.plus_replayed(*found.games))
        kept = self.kept.plus(found.games, found.cycles) if found.games or found.cycles else self.kept
        if isinstance(job, SampleJob):
            return replace(
                self, kept=kept, done=self.done.plus(job.start, job.stop), totals=self.totals + found.totals
            )
        extensions = tuple(extension for extension in self.extensions if extension.number != job.number)
        return replace(self, kept=kept, extensions=extensions, exhausted=self.exhausted or found.exhausted)

    def to_json(self) -> dict[str, Any]:
        parts = {"kept": self.kept.to_json(), "done": self.done.spans, "totals": self.totals.to_json()}
        return {_STORED_AS.get(name, name): value for name, value in (vars(self) | parts).items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> "SearchState":
        parts: dict[str, Any] = {
            "kept": Finds.from_json(stored["kept"], finds),
            "extensions": tuple(Extension(*extension) for extension in stored["climbs"]),
            "done": Spans.from_json(stored["done"]),
            "totals": Totals.from_json(stored["totals"]),
            # Not the key "exhausted": version 0.1.0 set that although its backward walks missed some wars.
            "exhausted": stored.get("walked_out", False),
        }
        return cls(
            **{name: value for name, value in stored.items() if name not in _STORED_AS.values()} | parts
        )


@dataclass(frozen=True)
class Rounds:
    """Plans each round. Rounds grow, so that little time is lost waiting for their last jobs."""

    plan: Plan
    sampler: Sampler
    seconds: float | None
    """`--time`, if it is the only budget. It then caps the population of backward walks."""

    def deals_in(self, round_: int) -> int:
        if self.plan.start:
            return 0
        return min(256 * 4 ** min(round_, 40), 16 * (round_ + 1) ** 2 * deals_per_step(self.plan.rules))

    @property
    def _room(self) -> int:
        """How many states all the backward walks of a round may hold together."""
        return self.plan.population or WALK_MEMORY // bytes_per_state(self.plan.rules)

    @property
    def _widest_in_time(self) -> int:
        """The largest population with which a walk takes about a third of `--time`."""
        if not self.seconds:
            return MAX_POPULATION
        return int(self.seconds * EXTENSION_PACE / max(len(self.plan.rules.dealing.cards), 52) ** 2) + 2

    def first(self) -> SearchState:
        state = SearchState(Finds(self.plan.by))
        if self.plan.start:
            state = SearchState(state.kept.plus([self.plan.given] if self.plan.given else []))
            return replace(state, extensions=tuple(self._extensions(state)))
        return state

    def after(self, finished: SearchState) -> SearchState:
        state = replace(
            finished, round=finished.round + 1, round_start=finished.deals, floor=finished.kept.floor
        )
        if not PLAYING_BACKWARDS.applies(self.plan.rules):
            return state
        return replace(
            state,
            extensions=(*self._extensions(state), *self._local_searches(state)),
            promising=self._promising(state),
        )

    def jobs(self, state: SearchState, pool: Executor, end: int) -> Iterator[SampleJob | ExtensionJob]:
        """The slow backward walks go first, so that short sampling jobs fill the gaps."""
        aim, batch = state.aim, deals_per_step(self.plan.rules)
        # A resumed round may have been planned with more memory or time than there is now.
        wide = sum(not extension.local_search for extension in state.extensions)
        widest = max(min(self._room // max(wide, 2), self._widest_in_time), 1)
        for number, deal, length, planned, local_search in state.extensions:
            job = LocalSearchJob if local_search else ExtensionJob
            yield job(self.sampler, self.plan.by, deal, length, min(planned, widest), state.round, number)
        size = batch * pool.batches_a_job((end - state.round_start) // batch)
        yield from (SampleJob(self.sampler, aim, *span) for span in state.done.missing(end, size))

    def warm_up(self) -> None:
        rules, by, unbeatable = self.plan.rules, self.plan.by, 2**62
        if PLAYING_BACKWARDS.applies(rules):
            deal = rules.dealing.shuffled(0)
            if cores() > 1:
                # The general kernel takes as long to compile as the tuned one and the walk together.
                game = Case(deal, rules, Limits(period=False), with_final=True)
                with compiling_meanwhile(partial(general_ruling, game)):
                    Walker(rules, 1).deepest(deal, seed=0, max_depth=1)
                    next(self.sampler.batches(0, 1)).play()
            ExtensionJob(self.sampler, by, write_deal(deal, rules), unbeatable, 1, 0, 0)()
        SampleJob(self.sampler, Aim(by, floor=unbeatable), 0, min(64, deals_per_step(rules)))()

    def _extensions(self, state: SearchState) -> Iterator[Extension]:
        plan, kept, round_ = self.plan, state.kept, state.round
        games = [(game.result.deal, kept.length(game.result)) for game in kept.longest]
        if plan.start:
            given = write_deal(plan.start.deal, plan.rules), games[0][1] if games else 0
            narrow, wide = 1000 * (round_ + 1) ** 2, 2 ** (round_ + 1)
            # Narrow walks from the best games gain most at first. Later, wide ones start again from the given
            # game, to find the branches that the narrow ones dropped.
            games = games if games and narrow > wide else [given]
            wanted, population = 8, max(narrow, wide)
        else:
            # At this population, the walks take about a quarter of the round's time.
            wanted = round_ + 1
            population = 500 + 60 * self.deals_in(round_) // deals_per_step(plan.rules) // wanted
        population = min(population, self._room // 2, self._widest_in_time)
        chance = Chance(derive(self.sampler.seed or 0, Stream.SEARCH, round_))
        for number in range(min(wanted, self._room // population) if games else 0):
            # The least of three draws favours the longer games.
            place = min(chance.below(len(games)) for _ in range(3))
            yield Extension(number, *games[place if number else 0], population)

    def _local_searches(self, state: SearchState) -> Iterator[Extension]:
        """One in three starts from a long game, and the others from a nearly endless position."""
        round_, games = state.round, state.kept.longest
        if self.plan.start or round_ < FIRST_LOCAL_SEARCH_ROUND or not locks_of(self.plan.rules):
            return
        population = min(LOCAL_SEARCH_POPULATION, self._room // (round_ + 2) + 1)
        for number in range(round_):
            deal = games[number // 3 % len(games)].result.deal if games and number % 3 == 2 else ""
            # `_extensions` uses the numbers 0 to `round_`.
            yield Extension(round_ + 1 + number, deal, state.floor, population, local_search=True)

    def _promising(self, state: SearchState) -> int | None:
        """The turns that only the longest few sampled games reach, which makes one worth a backward walk."""
        lengths = sorted(state.totals.lengths, reverse=True)
        as_long = accumulate(state.totals.lengths[turns] for turns in lengths)
        few = max(state.deals // ONE_PROMISING_IN, MAX_BEST_GAMES)
        return min(
            (turns for turns, games in zip(lengths, as_long, strict=True) if games <= few), default=None
        )


def run_search(plan: Plan, budget: Budget, seed: int | None, run_options: RunOptions) -> Search:
    say_if_slow(plan.rules)
    run: LongRun[SearchState]
    with long_run(run_options, plan.settings | {"seed": seed}) as run:
        only_time = None if budget.deals or budget.rounds else budget.seconds
        sampler = Sampler(
            plan.rules, plan.limits, run.settings["seed"], batch_size=deals_per_step(plan.rules)
        )
        rounds = Rounds(plan, sampler, only_time)
        run.resume(SearchState.from_json(*stored) if (stored := run.stored(plan.rules)) else rounds.first())
        if budget.deals:
            run.state.done.check_within(budget.deals)
        with run.stoppable():
            run.begin(rounds.warm_up)
            _play_rounds(rounds, budget, run)
            run.replay((budget.seconds or inf) + GRACE_SECONDS - run.seconds)
            # However short the time, the answer holds a game if one was found.
            while not run.state.best and run.state.kept.unreplayed:
                run.replay(HURRIED_SECONDS)
        return run.conclude(summed_up(run.state, plan.rules, run.settings, run.seconds))


def _play_rounds(rounds: Rounds, budget: Budget, run: LongRun[SearchState]) -> None:
    began, seconds = run.state, budget.seconds or inf
    while _spent(budget, run) < 1 and not (rounds.plan.start and run.state.exhausted):
        end = run.state.round_start + rounds.deals_in(run.state.round)
        for finished in run.pool.poll(rounds.jobs(run.state, run.pool, min(end, budget.deals or end))):
            run.merge(finished)
            if run.seconds >= seconds:
                break
            run.report(done=_spent(budget, run))
            # With hundreds of cards a replay takes seconds, so stop in time to replay the best game.
            if run.seconds + run.state.waiting_cards / REPLAY_PACE > seconds + GRACE_SECONDS / 2:
                break
        if run.state.extensions or run.state.deals < end:
            break
        run.state = rounds.after(run.state)
    if (run.state.round, run.state.extensions) == (began.round, began.extensions) and run.seconds >= seconds:
        run.state = run.state.narrowed()


def _spent(budget: Budget, run: LongRun[SearchState]) -> float:
    state, deals = run.state, run.state.deals
    # A budget of deals counts as spent only once the last round's extensions have finished too.
    if state.extensions and deals > state.round_start:
        deals -= 1
    return budget.spent(state.round, deals, run.seconds)


def summed_up(state: SearchState, rules: Rules, settings: dict[str, Any], seconds: float) -> Search:
    return Search(
        rules=rules,
        by=settings["by"],
        seed=settings["seed"],
        deals=state.deals,
        rounds=state.round,
        exhausted=bool(settings["from"]) and state.exhausted and not state.kept.unreplayed,
        best=state.best,
        leaders=tuple(game.result for game in state.kept.replayed),
        unreplayed=len(state.kept.unreplayed),
        endless=state.totals.outcomes[ENDLESS],
        undecided=state.totals.outcomes[UNDECIDED],
        cycles=tuple(cycle.result for cycle in state.kept.cycles),
        seconds=round(seconds, 3),
    )
