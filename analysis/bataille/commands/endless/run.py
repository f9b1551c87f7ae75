"""The main loop of `endless`: every method that suits the rules gets its share of each round."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import chain, islice
from typing import Any

from bataille.cases.case import Case, case_of
from bataille.cases.slips import has_whole_deck
from bataille.commands.endless.answer import CycleDeal, EndlessDeals, endless_note
from bataille.commands.endless.laps import Laps, searched_laps, tie_chance
from bataille.commands.endless.methods import Job, JobOutput, Method, Notes, Proposal, cards_off
from bataille.commands.endless.pieces import Pieces, can_assemble
from bataille.commands.endless.sampling import FULL_SHARE, ShuffledDeals, Stacking, layers_of
from bataille.formats.options import write_rules
from bataille.formats.results import Result
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import LAP_SEARCH, STACKING
from bataille.games.variant import VariantRules, two_results
from bataille.playing.census import CensusPlan, CensusState, count_deals, merged_count
from bataille.playing.cycle_keys import turned_keys
from bataille.playing.handover import say_if_slow
from bataille.referee.judge import judge
from bataille.referee.ruling import DEFAULT_MAX_TURNS, Limits, Ruling, Verdict
from bataille.runs.long_run import LongRun, long_run
from bataille.runs.progress import Progress, RunOptions
from bataille.runs.shards import Part, Shard

COMMON_TIES = 1 / 6
"""Where two cards tie at least this often, sampling gets as much work as the lap search."""
REFEREE_PACE = 25_000
"""Turns that the plain referee plays in a second, at the least."""


@dataclass(frozen=True)
class Goal:
    """Stop at `count` finds, or after `seconds`. A resumed run gets its seconds afresh."""

    count: int
    seconds: float


def methods_for(rules: Rules, seed: int) -> list[Method]:
    if can_assemble(rules):
        return [ShuffledDeals(rules, seed, early_share=1), Pieces(rules, seed)]
    builders: list[Method] = []
    sampling_share = FULL_SHARE
    if STACKING.applies(rules) and layers_of(rules):
        builders.append(Stacking(rules, seed))
    if isinstance(rules, WarRules) and LAP_SEARCH.applies(rules):
        builders.append(Laps(rules, seed))
        # Each war multiplies the work of the lap search, so sampling is worth more where ties are common.
        sampling_share = min(1 + int(FULL_SHARE * tie_chance(rules) / COMMON_TIES), FULL_SHARE)
    return [ShuffledDeals(rules, seed, sampling_share), *builders]


@dataclass(frozen=True)
class EndlessState:
    """All that a search has done and found, as its run file keeps it."""

    round: int = 0
    jobs_done: int = 0
    """How many of this round's jobs have been merged."""
    notes: Notes = field(default_factory=dict)
    """The notes of earlier rounds, from which this round's jobs are planned."""
    new_notes: Notes = field(default_factory=dict)
    """This round's notes, kept apart until it ends so that a resumed round plans the same jobs."""
    deals: int = 0
    patterns: int = 0
    cycles: int = 0
    found: tuple[Result, ...] = ()
    nearest: Result | None = None
    """Until a deal is found: the endless position whose hands are nearest to the dealt sizes."""

    @property
    def best(self) -> Result | None:
        return self.found[0] if self.found else self.nearest

    @property
    def finds(self) -> dict[str, Result]:
        named = {f"endless-{number}": result for number, result in enumerate(self.found, 1)}
        return {"nearest": self.nearest} if self.nearest else named

    def next_replay(self, final: bool) -> None:
        """None, since the referee replays each proposal as it arrives."""

    def merged(self, job: Job, output: JobOutput) -> "EndlessState":
        return replace(
            self.counted(output), jobs_done=self.jobs_done + 1, new_notes={**self.new_notes, **output.notes}
        )

    def counted(self, output: JobOutput) -> "EndlessState":
        return replace(
            self,
            deals=self.deals + output.deals,
            patterns=self.patterns + output.patterns,
            cycles=self.cycles + output.cycles,
        )

    def next_round(self) -> "EndlessState":
        return replace(
            self, round=self.round + 1, jobs_done=0, notes={**self.notes, **self.new_notes}, new_notes={}
        )

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("found", "nearest")}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> "EndlessState":
        found = tuple(result for name, result in finds.items() if name != "nearest")
        return cls(**stored, found=found, nearest=finds.get("nearest"))


def find_endless(rules: Rules, goal: Goal, seed: int | None, run_options: RunOptions) -> EndlessDeals:
    say_if_slow(rules)
    settings = {"command": "endless", "all": False, "rules": write_rules(rules), "seed": seed}
    run: LongRun[EndlessState]
    # Hide `progress` from the run, so that `run.report` only saves. The loop below reports progress itself.
    with long_run(replace(run_options, progress=None), settings) as run:
        run.resume(EndlessState.from_json(*stored) if (stored := run.stored(rules)) else EndlessState())
        runner = _Runner(rules, goal, run)
        with run.stoppable():
            for _ in runner.steps():
                run.report(done=run.seconds / goal.seconds)
                if progress := run_options.progress:
                    now = runner.answer()
                    done = min(now.seconds / goal.seconds, 1)
                    progress(Progress(done=done, deals=now.deals, note=endless_note(now)))
        return run.conclude(runner.answer())


class _Runner:
    """Runs a search from its saved state. The seed decides what is found, and the goal only when to stop."""

    def __init__(self, rules: Rules, goal: Goal, run: LongRun[EndlessState]) -> None:
        self._rules, self._goal, self._run = rules, goal, run
        self._methods = methods_for(rules, run.settings["seed"])
        self._known = _KnownCycles(rules)

    def answer(self) -> EndlessDeals:
        state = self._run.state
        return EndlessDeals(
            rules=self._rules,
            found=state.found[: self._goal.count],
            nearest=state.nearest,
            deals=state.deals,
            patterns_tried=state.patterns,
            cycles_built=state.cycles,
            seed=self._run.settings["seed"],
            seconds=round(self._run.seconds, 3),
            _wanted=self._goal.count,
            laps=searched_laps({**state.notes, **state.new_notes}),
        )

    def steps(self) -> Iterator[None]:
        """Search until the goal is met, yielding after each small step."""
        run, read_any = self._run, False
        if len(run.state.found) >= self._goal.count:
            return
        for result in run.state.found:
            self._known.add(case_of(result).ruling())
        run.begin(partial(_warm_up, self._methods))
        for finished in self._outputs():
            for job, output in finished:
                for proposal in output.proposals:
                    self._consider(proposal)
                    if self._is_over():
                        # Leave the job unfinished, so that a resumed run sees its other proposals.
                        run.state = run.state.counted(output)
                        return
                    yield
                run.merge([(job, output)])
                read_any = True
            # Even if time is up, wait for the first job's output, so that a very short run does some work.
            if read_any and self._is_over():
                return
            yield

    def _is_over(self) -> bool:
        return len(self._run.state.found) >= self._goal.count or self._run.seconds >= self._goal.seconds

    def _outputs(self) -> Iterator[list[tuple[Job, JobOutput]]]:
        """Lists of newly finished jobs, in the order in which they were planned. A list may be empty."""
        while True:
            state, read = self._run.state, 0
            outputs: dict[Job, JobOutput] = {}
            planned = chain.from_iterable(method.jobs(state.round, state.notes) for method in self._methods)
            jobs = list(islice(planned, state.jobs_done, None))
            for finished in self._run.pool.poll(jobs):
                outputs.update(finished)
                first = read
                while read < len(jobs) and jobs[read] in outputs:
                    read += 1
                yield [(job, outputs.pop(job)) for job in jobs[first:read]]
            self._run.state = self._run.state.next_round()

    def _consider(self, proposal: Proposal) -> None:
        """Have the referee replay a position, and keep it if it is a new find or the nearest so far."""
        position, rules, state = proposal.state, self._rules, self._run.state
        off = cards_off(position.sizes, rules)
        if off and (
            state.found or (state.nearest and off >= cards_off(state.nearest.rules.dealing.sizes, rules))
        ):
            return
        affordable = int(max(self._goal.seconds - self._run.seconds, 1) * REFEREE_PACE)
        limits = Limits(period=not proposal.meshed)
        ruling = judge(position, rules, replace(limits, max_turns=min(affordable, DEFAULT_MAX_TURNS)))
        if ruling.verdict is Verdict.UNDECIDED:
            return
        if ruling.verdict is Verdict.ENDS and isinstance(rules, VariantRules):
            raise two_results(rules, position)
        is_dealt = position.leader == rules.dealing.leader and has_whole_deck(position, rules)
        if ruling.verdict is Verdict.ENDS or not is_dealt:
            raise AssertionError(f"a method put forward {position}, which is no endless deal of this deck")
        if off:
            nearest = Case(position, replace(rules, hands=position.sizes)).result(ruling)
            self._run.state = replace(state, nearest=nearest)
        elif self._known.add(ruling):
            found = Case(position, rules, limits).result(ruling)
            self._run.state = replace(state, found=(*state.found, found), nearest=None)


def _warm_up(methods: Iterable[Method]) -> None:
    for method in methods:
        method.warm_up()


class _KnownCycles:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._keys: set[str] = set()
        """The key of each cycle found, and of the same cycle with the seats rotated."""
        self._meshed: list[Ruling] = []

    def add(self, ruling: Ruling) -> bool:
        """Record a find's cycle. Returns False if an earlier find may have the same one, in any seats."""
        assert ruling.last
        keys = set(turned_keys(ruling.last, ruling.lap.turns, self._rules)) if ruling.lap else set()
        unkeyed = (known for known in self._meshed if not (known.cycle and ruling.cycle))
        if keys & self._keys or (
            ruling.mesh and any(self._keep_the_same(ruling, known) for known in unkeyed)
        ):
            return False
        self._keys |= keys
        if ruling.mesh:
            self._meshed.append(ruling)
        return True

    def _keep_the_same(self, *rulings: Ruling) -> bool:
        """Whether two meshed games hold the same high cards.

        Meshed hands never lose a card above the mesh's rank, so games that differ in those never share a
        cycle.
        """
        strength = self._rules.strengths
        least = max(strength[ruling.mesh.rank] for ruling in rulings if ruling.mesh)
        one, other = (
            sorted(sorted(card for card in hand if strength[card] > least) for hand in ruling.last.hands)
            for ruling in rulings
            if ruling.last
        )
        return one == other


def every_cycle(rules: Rules, shard: Shard | None, run_options: RunOptions) -> EndlessDeals:
    run = count_deals(CensusPlan("endless", rules, Limits(), shard=shard), run_options)
    return run.conclude(_cycles(run.state))


def merged_endless(parts: list[Part], seconds: float) -> EndlessDeals:
    return _cycles(merged_count(parts, seconds))


def _cycles(count: CensusState) -> EndlessDeals:
    found = tuple(
        CycleDeal(**{field.name: getattr(result, field.name) for field in fields(result)}, deals=deals)
        for result, deals in count.cycle_deals
    )
    rules, seconds = count.plan.rules, round(count.seconds, 3)
    answer = EndlessDeals(rules=rules, found=found, deals=count.deals, seconds=seconds)
    return replace(answer, all_deals=True, exhausted=count.exhausted, shard=count.part)
