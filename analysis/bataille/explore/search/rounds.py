"""A search runs in rounds, and a round's jobs follow from the merged rounds before it.

So a budget only chooses where one fixed sequence stops, on any machine and over any number of launches.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, NamedTuple

from bataille.cards.chance import Chance, Stream, derive
from bataille.explore.sampler import Sampler
from bataille.explore.search.finds import MAX_CYCLES, MAX_LEADERS, Finds
from bataille.explore.search.jobs import Aim, ClimbJob, Found, NudgeJob, ReplayJob, SampleJob
from bataille.explore.search.locks import locks_of
from bataille.explore.search.plan import MAX_POPULATION, Plan
from bataille.explore.steps import deals_per_step
from bataille.explore.totals import Totals
from bataille.formats.results import Result
from bataille.games.shortcuts import PLAYING_BACKWARDS
from bataille.kernels.backward.walk import bytes_per_state
from bataille.notation.spelling import write_deal
from bataille.runs.long_run import LongRun
from bataille.runs.spans import Spans

WALK_MEMORY = 1400 * 10**6
"""What the default population takes, in bytes, over all the climbs of a round."""
CLIMB_PACE = 50_000_000
"""A climb's population times the square of the cards, for each second of the launch."""
ONE_PROMISING_IN = 20_000
FIRST_NUDGED_ROUND, NUDGED_POPULATION = 3, 2000


class Climb(NamedTuple):
    """A climb that is still to do."""

    number: int
    """In its round."""
    deal: str
    length: int
    """To exceed."""
    population: int
    nudged: bool = False


@dataclass(frozen=True)
class Searched:
    """The state of a search, and what is fixed for its current round."""

    kept: Finds
    round: int = 0
    round_start: int = 0
    """The number of the round's first deal."""
    floor: int = 0
    promising: int | None = None
    climbs: tuple[Climb, ...] = ()
    walked_out: bool = False
    """Whether a climb has met every state that leads to the end of its game."""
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

    def next_replay(self, final: bool) -> ReplayJob | None:
        return next(map(ReplayJob, self.kept.unreplayed), None)

    def narrowed(self) -> "Searched":
        """After a launch that was too short for any climb, so that the next one gets further."""
        narrower = (climb._replace(population=max(climb.population // 8, 1)) for climb in self.climbs)
        return replace(self, climbs=tuple(narrower))

    def merged(self, job: SampleJob | ClimbJob | ReplayJob, found: Found) -> "Searched":
        if isinstance(job, ReplayJob):
            return replace(self, kept=self.kept.plus_replayed(*found.leaders))
        kept = self.kept.plus(found.leaders, found.cycles) if found.leaders or found.cycles else self.kept
        if isinstance(job, SampleJob):
            return replace(
                self, kept=kept, done=self.done.plus(job.start, job.stop), totals=self.totals + found.totals
            )
        climbs = tuple(climb for climb in self.climbs if climb.number != job.number)
        return replace(self, kept=kept, climbs=climbs, walked_out=self.walked_out or found.exhausted)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "kept": self.kept.to_json(),
            "done": self.done.spans,
            "totals": vars(self.totals),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> "Searched":
        parts: dict[str, Any] = {
            "kept": Finds.from_json(stored["kept"], finds),
            "climbs": tuple(Climb(*climb) for climb in stored["climbs"]),
            "done": Spans.from_json(stored["done"]),
            "totals": Totals.from_json(stored["totals"]),
        }
        # Version 0.1.0 stored "exhausted" after walks that had skipped some wars, so that is not read.
        return cls(**{name: value for name, value in stored.items() if name != "exhausted"} | parts)


@dataclass(frozen=True)
class Rounds:
    """How much each round samples and climbs. Both grow, so that the wait at a round's end stays small."""

    plan: Plan
    sampler: Sampler
    seconds: float | None
    """The launch's time, if that is its only budget."""

    def deals_in(self, round_: int) -> int:
        if self.plan.start:
            return 0
        return min(256 * 4 ** min(round_, 40), 16 * (round_ + 1) ** 2 * deals_per_step(self.plan.rules))

    @property
    def _room(self) -> int:
        """The states that all the climbs of a round may hold."""
        return self.plan.population or WALK_MEMORY // bytes_per_state(self.plan.rules)

    @property
    def _widest_in_time(self) -> int:
        """The population of a climb that takes about a third of the time. Larger decks walk deeper."""
        if not self.seconds:
            return MAX_POPULATION
        return int(self.seconds * CLIMB_PACE / max(len(self.plan.rules.dealing.cards), 52) ** 2) + 2

    def first(self) -> Searched:
        state = Searched(Finds(self.plan.by))
        if self.plan.start:
            state = Searched(state.kept.plus([self.plan.given] if self.plan.given else []))
            return replace(state, climbs=tuple(self._climbs(state)))
        return state

    def after(self, finished: Searched) -> Searched:
        state = replace(
            finished, round=finished.round + 1, round_start=finished.deals, floor=finished.kept.floor
        )
        if not PLAYING_BACKWARDS.applies(self.plan.rules):
            return state
        return replace(
            state,
            climbs=(*self._climbs(state), *self._nudges(state)),
            promising=self._promising(state),
        )

    def jobs(self, run: LongRun[Searched], end: int) -> Iterator[SampleJob | ClimbJob]:
        """The climbs go first, so that the short jobs fill in behind them."""
        state, aim, batch = run.state, run.state.aim, deals_per_step(self.plan.rules)
        # A resumed round was planned by a launch that may have had more memory, or more time.
        wide = sum(not climb.nudged for climb in state.climbs)
        widest = max(min(self._room // max(wide, 2), self._widest_in_time), 1)
        for number, deal, length, planned, nudged in state.climbs:
            job = NudgeJob if nudged else ClimbJob
            yield job(self.sampler, self.plan.by, deal, length, min(planned, widest), state.round, number)
        size = batch * run.pool.batches_a_job((end - state.round_start) // batch)
        yield from (SampleJob(self.sampler, aim, *span) for span in state.done.missing(end, size))

    def warm_up(self) -> None:
        """Compile or load the kernels before the clock starts."""
        rules, by, unbeatable = self.plan.rules, self.plan.by, 2**62
        SampleJob(self.sampler, Aim(by, floor=unbeatable), 0, min(64, deals_per_step(rules)))()
        if PLAYING_BACKWARDS.applies(rules):
            ClimbJob(self.sampler, by, write_deal(rules.dealing.shuffled(0), rules), unbeatable, 1, 0, 0)()

    def _climbs(self, state: Searched) -> Iterator[Climb]:
        plan, kept, round_ = self.plan, state.kept, state.round
        games = [(game.result.deal, kept.length(game.result)) for game in kept.leaders]
        if plan.start:
            given = write_deal(plan.start.deal, plan.rules), games[0][1] if games else 0
            narrow, wide = 1000 * (round_ + 1) ** 2, 2 ** (round_ + 1)
            # Narrow walks gain most at first. Wide ones start afresh, for the branches that those missed.
            games = games if games and narrow > wide else [given]
            wanted, population = 8, max(narrow, wide)
        else:
            # This gives the climbs about a quarter of the round.
            wanted = round_ + 1
            population = 500 + 60 * self.deals_in(round_) // deals_per_step(plan.rules) // wanted
        population = min(population, self._room // 2, self._widest_in_time)
        chance = Chance(derive(self.sampler.seed or 0, Stream.SEARCH, round_))
        for number in range(min(wanted, self._room // population) if games else 0):
            # The better a game, the more often it is picked.
            place = min(chance.below(len(games)) for _ in range(3))
            yield Climb(number, *games[place if number else 0], population)

    def _nudges(self, state: Searched) -> Iterator[Climb]:
        """Every third starts from a leader, and the others from a lock."""
        round_, leaders = state.round, state.kept.leaders
        if self.plan.start or round_ < FIRST_NUDGED_ROUND or not locks_of(self.plan.rules):
            return
        population = min(NUDGED_POPULATION, self._room // (round_ + 2) + 1)
        for number in range(round_):
            deal = leaders[number // 3 % len(leaders)].result.deal if leaders and number % 3 == 2 else ""
            # The round's other climbs have the numbers up to its own.
            yield Climb(round_ + 1 + number, deal, state.floor, population, nudged=True)

    def _promising(self, state: Searched) -> int | None:
        """The length of the longest few games so far."""
        lengths = sorted(state.totals.lengths, reverse=True)
        as_long = accumulate(state.totals.lengths[turns] for turns in lengths)
        few = max(state.deals // ONE_PROMISING_IN, MAX_LEADERS)
        return min(
            (turns for turns, games in zip(lengths, as_long, strict=True) if games <= few), default=None
        )
