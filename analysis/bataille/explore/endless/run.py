"""The search for endless deals: every method that fits the rules takes its share of each round."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any

from bataille.cases.case import Case, case_of
from bataille.cases.slips import has_whole_deck
from bataille.explore.cycle_keys import turned_keys
from bataille.explore.endless.ancestors import cards_off
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.endless.lap_search import tie_chance
from bataille.explore.endless.laps import Laps, searched_laps
from bataille.explore.endless.methods import Job, Method, Notes, Proposal, Report
from bataille.explore.endless.pieces import Pieces, can_assemble
from bataille.explore.endless.sampling import FULL_SHARE, ShuffledDeals, Stacking, layers_of
from bataille.explore.slow_path import say_if_slow
from bataille.formats.results import Result
from bataille.formats.written_rules import write_rules
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import LAP_SEARCH, STACKING
from bataille.referee.judge import judge
from bataille.referee.ruling import DEFAULT_MAX_TURNS, Limits, Ruling, Verdict
from bataille.runs.long_run import LongRun, long_run
from bataille.runs.options import RunOptions

COMMON_TIES = 1 / 6
"""Where two cards tie this often, sampling gets as much work as the lap search."""
REFEREE_PACE = 25_000
"""The plain referee can be counted on for this many turns a second."""


@dataclass(frozen=True)
class Goal:
    """A search stops when it has `count` finds, or when this launch has taken `seconds`."""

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
class Hunt:
    """All that a search has done and found, over all its launches."""

    round: int = 0
    jobs_done: int = 0
    """This many of the round's jobs have had their reports read."""
    notes: Notes = field(default_factory=dict)
    """This round's jobs follow from these notes, which the earlier rounds made."""
    new_notes: Notes = field(default_factory=dict)
    """This round's notes wait here until it ends, so that a resumed round plans the same jobs again."""
    deals: int = 0
    patterns: int = 0
    cycles: int = 0
    found: tuple[Result, ...] = ()
    nearest: Result | None = None
    """Until a deal is found, this is the endless position whose hands are nearest to the dealt sizes."""

    @property
    def best(self) -> Result | None:
        return self.found[0] if self.found else self.nearest

    @property
    def finds(self) -> dict[str, Result]:
        named = {f"endless-{number}": result for number, result in enumerate(self.found, 1)}
        return {"nearest": self.nearest} if self.nearest else named

    def next_replay(self, final: bool) -> None:
        """Nothing ever waits, since the referee replays each proposal as it is read."""

    def merged(self, job: Job, report: Report) -> "Hunt":
        return replace(
            self.counted(report), jobs_done=self.jobs_done + 1, new_notes={**self.new_notes, **report.notes}
        )

    def counted(self, report: Report) -> "Hunt":
        return replace(
            self,
            deals=self.deals + report.deals,
            patterns=self.patterns + report.patterns,
            cycles=self.cycles + report.cycles,
        )

    def next_round(self) -> "Hunt":
        return replace(
            self, round=self.round + 1, jobs_done=0, notes={**self.notes, **self.new_notes}, new_notes={}
        )

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("found", "nearest")}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> "Hunt":
        found = tuple(result for name, result in finds.items() if name != "nearest")
        return cls(**stored, found=found, nearest=finds.get("nearest"))


def hunt(
    rules: Rules,
    goal: Goal,
    seed: int | None,
    run_options: RunOptions,
    watch: Callable[[EndlessDeals], None] | None,
) -> EndlessDeals:
    """`watch` is shown the answer so far, after each small step."""
    say_if_slow(rules)
    settings = {"command": "endless", "all": False, "rules": write_rules(rules), "seed": seed}
    run: LongRun[Hunt]
    with long_run(run_options, settings) as run:
        run.resume(Hunt.from_json(*run.stored) if run.stored else Hunt())
        launch = _Launch(rules, goal, run)
        with run.stoppable():
            for _ in launch.steps():
                run.report(done=run.seconds / goal.seconds)
                if watch:
                    watch(launch.answer())
        return run.conclude(launch.answer())


class _Launch:
    """One launch of a search. The seed fixes its course, and the goal only chooses where it stops."""

    def __init__(self, rules: Rules, goal: Goal, run: LongRun[Hunt]) -> None:
        self._rules, self._goal, self._run = rules, goal, run
        self._methods = methods_for(rules, run.settings["seed"])
        self._known = _KnownCycles(rules)

    def answer(self) -> EndlessDeals:
        state = self._run.state
        return EndlessDeals(
            self._rules,
            state.found[: self._goal.count],
            state.nearest,
            state.deals,
            state.patterns,
            state.cycles,
            self._run.settings["seed"],
            round(self._run.seconds, 3),
            laps=searched_laps({**state.notes, **state.new_notes}),
        )

    def steps(self) -> Iterator[None]:
        """Search until the goal is met, with a pause after each small step."""
        run, read_any = self._run, False
        if len(run.state.found) >= self._goal.count:
            return
        for result in run.state.found:
            self._known.add(case_of(result).ruling())
        run.begin(partial(_warm_up, self._methods))
        for finished in self._reports():
            for job, report in finished:
                for proposal in report.proposals:
                    self._consider(proposal)
                    if self._is_over():
                        # The job is not marked as done, so a later launch reads its other proposals.
                        run.state = run.state.counted(report)
                        return
                    yield
                run.merge([(job, report)])
                read_any = True
            # However short the time, one job is read, so that each launch gets somewhere.
            if read_any and self._is_over():
                return
            yield

    def _is_over(self) -> bool:
        return len(self._run.state.found) >= self._goal.count or self._run.seconds >= self._goal.seconds

    def _reports(self) -> Iterator[list[tuple[Job, Report]]]:
        """The jobs that have just finished, in the order of the round. The list may be empty."""
        while True:
            state, read = self._run.state, 0
            reports: dict[Job, Report] = {}
            planned = chain.from_iterable(method.jobs(state.round, state.notes) for method in self._methods)
            jobs = list(islice(planned, state.jobs_done, None))
            for finished in self._run.pool.poll(jobs):
                reports.update(finished)
                first = read
                while read < len(jobs) and jobs[read] in reports:
                    read += 1
                yield [(job, reports.pop(job)) for job in jobs[first:read]]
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
        """These identify each cycle found, and each one that it gives with the seats turned round."""
        self._meshed: list[Ruling] = []

    def add(self, ruling: Ruling) -> bool:
        """Note a find's cycle. Return False if an earlier find may have it, whichever way the seats are."""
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
        """Meshed hands never lose a card above the mesh's rank, so games that differ in those never meet."""
        strength = self._rules.strengths
        least = max(strength[ruling.mesh.rank] for ruling in rulings if ruling.mesh)
        one, other = (
            sorted(sorted(card for card in hand if strength[card] > least) for hand in ruling.last.hands)
            for ruling in rulings
            if ruling.last
        )
        return one == other
