"""The search for endless deals: every method that fits the rules takes its share of each round."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from bataille.cards.state import State
from bataille.deals.case import Case
from bataille.deals.slips import has_whole_deck
from bataille.explore.cycle_keys import turned_keys
from bataille.explore.endless.ancestors import cards_off
from bataille.explore.endless.methods import Job, Method, Proposal
from bataille.explore.endless.patterns import Patterns
from bataille.explore.endless.pieces import Pieces, can_assemble
from bataille.explore.endless.sampling import ShuffledDeals, Stacking, layers_of
from bataille.explore.slow_path import say_if_slow
from bataille.formats.results import Result
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import LAP_SEARCH, STACKING
from bataille.referee.judge import judge
from bataille.referee.ruling import DEFAULT_MAX_TURNS, Limits, Ruling, Verdict
from bataille.runs.executors import Executor

MAX_ROUND = 16
"""Jobs for each share."""
REFEREE_PACE = 25_000
"""Turns a second that the plain referee can be counted on for."""


def methods_for(rules: Rules, seed: int) -> list[Method]:
    methods: list[Method] = [ShuffledDeals(rules, seed)]
    if STACKING.applies(rules) and layers_of(rules):
        methods.append(Stacking(rules, seed))
    if isinstance(rules, WarRules) and LAP_SEARCH.applies(rules):
        methods.append(Patterns(rules, seed))
    if can_assemble(rules):
        methods.append(Pieces(rules, seed))
    return methods


class Hunt:
    """One search, and what it has so far. The seed fixes its course: time only chooses where it stops."""

    def __init__(self, rules: Rules, seed: int, count: int, seconds: float) -> None:
        self.found: list[Result] = []
        self.nearest: Result | None = None
        """The endless state that is nearest to the dealt hand sizes without having them."""
        self.deals = self.patterns = self.cycles = 0
        self._rules, self._seed, self._count, self._seconds = rules, seed, count, seconds
        self._began = time.monotonic()
        self._nearest_off = len(rules.dealing.cards)
        self._keys: set[str] = set()
        """Of the cycles found, and of each with the seats turned round."""
        self._meshed: list[Ruling] = []

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._began

    def run(self, pool: Executor) -> Iterator[None]:
        """Search until there are enough deals or no time, pausing after each small step."""
        say_if_slow(self._rules)
        for proposal in self._proposals(pool):
            self.deals += proposal.deals
            self.patterns += proposal.patterns
            self.cycles += proposal.cycles
            if proposal.state:
                self._consider(proposal.state, proposal.meshed)
            if len(self.found) == self._count or self.elapsed >= self._seconds:
                return
            yield

    def _proposals(self, pool: Executor) -> Iterator[Proposal]:
        """What every job puts forward, in an order that does not depend on the workers."""
        queues = [(method.share, method.jobs()) for method in methods_for(self._rules, self._seed)]
        for share, jobs in queues:
            for job in islice(jobs, share):
                yield from self._off_the_clock(job)
        size = 1
        while self.elapsed < self._seconds:
            round_ = [job for share, jobs in queues for job in islice(jobs, share * size)]
            done: dict[Job, Iterable[Proposal]] = {}
            turn = 0
            for job, proposals in pool.results(round_, self._began + self._seconds):
                done[job] = proposals
                while turn < len(round_) and round_[turn] in done:
                    yield from done.pop(round_[turn])
                    turn += 1
            size = min(2 * size, MAX_ROUND)

    def _off_the_clock(self, job: Job) -> Iterable[Proposal]:
        """A method's first jobs compile its kernels, which a short `--time` would never let finish."""
        began = time.monotonic()
        proposals = job()
        self._began += time.monotonic() - began
        return proposals

    def _consider(self, state: State, meshed: bool) -> None:
        dealt = state.sizes == self._rules.dealing.sizes
        if not dealt and (self.found or cards_off(state, self._rules) >= self._nearest_off):
            return
        affordable = int(max(self._seconds - self.elapsed, 1) * REFEREE_PACE)
        limits = Limits(period=not meshed)
        ruling = judge(state, self._rules, replace(limits, max_turns=min(affordable, DEFAULT_MAX_TURNS)))
        if ruling.verdict is Verdict.UNDECIDED:
            return
        if ruling.verdict is Verdict.ENDS or state.leader or not has_whole_deck(state, self._rules):
            raise AssertionError(f"a method put forward {state}, which is no endless deal of this deck")
        if not dealt:
            self._nearest_off = cards_off(state, self._rules)
            self.nearest = Case(state, replace(self._rules, hands=state.sizes)).result(ruling)
        elif self._is_new(ruling):
            self.found.append(Case(state, self._rules, limits).result(ruling))
            self.nearest = None

    def _is_new(self, ruling: Ruling) -> bool:
        """Whether no earlier find can have this cycle, even with the seats turned round. Notes it if so."""
        assert ruling.last
        keys = set(turned_keys(ruling.last, ruling.lap.turns, self._rules)) if ruling.lap else set()
        unkeyed = (known for known in self._meshed if not (known.cycle and ruling.cycle))
        if keys & self._keys or (
            ruling.mesh and any(self._keep_the_same(ruling, known) for known in unkeyed)
        ):
            return False
        self._keys |= keys
        self._meshed += [ruling] if ruling.mesh else []
        return True

    def _keep_the_same(self, *rulings: Ruling) -> bool:
        """Meshed hands keep for ever the cards that beat the mesh's rank, so those can tell games apart."""
        strength = self._rules.strengths
        least = max(strength[ruling.mesh.rank] for ruling in rulings if ruling.mesh)
        one, other = (
            sorted(sorted(card for card in hand if strength[card] > least) for hand in ruling.last.hands)
            for ruling in rulings
            if ruling.last
        )
        return one == other
