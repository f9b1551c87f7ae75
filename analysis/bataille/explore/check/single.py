"""One deal, however long its game: the plain referee starts, and a kernel takes over if need be."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from bataille.deals.case import Case
from bataille.explore.check.disagreement import disagreement
from bataille.explore.slow_path import say_if_slow, why_slow
from bataille.games.rules import WarRules
from bataille.referee.judge import Watch, judge
from bataille.referee.pattern import lock_at
from bataille.referee.ruling import Ruling, Verdict
from bataille.runs.executors import executor
from bataille.runs.progress import Progress
from bataille.words.language import message

PLAIN_TURNS = 25_000
"""About as long as loading the kernels takes."""


def ruling_on(case: Case, progress: Callable[[Progress], None] | None = None) -> Ruling:
    """The same as `case.ruling()`, but quick for a long game."""
    limits = case.limits
    if limits.max_turns <= PLAIN_TURNS:
        return case.ruling()
    ruling = case._replace(limits=replace(limits, max_turns=PLAIN_TURNS)).ruling()
    count_is_further = ruling.proof and limits.agreed and not ruling.at_limit
    if ruling.verdict is not Verdict.UNDECIDED and not count_is_further:
        return ruling

    def watch(turns: int) -> None:
        if progress:
            note = message("answer.turns_played", turns=turns)
            progress(Progress(done=min(turns / limits.max_turns, 1), note=note))

    if why_slow(case.rules):
        say_if_slow(case.rules)
        return judge(case.deal, case.rules, limits, case.seed, watch=watch)
    return _confirmed(_on_a_kernel(case, watch), case)


def _on_a_kernel(case: Case, watch: Watch) -> Ruling:
    """On a thread of its own, since compiled code does not notice Ctrl-C."""
    import numpy as np

    from bataille.explore.check.rulings import rulings
    from bataille.kernels.play.follow import STOP, TURNS_PLAYED

    shared = np.zeros(2, np.int64)

    def tick() -> None:
        watch(int(shared[TURNS_PLAYED]))

    try:
        with executor(workers=1) as thread:
            [(_, ruling)] = thread.results([lambda: next(rulings([case], True, shared))], tick=tick)
    finally:
        shared[STOP] = True
    return cast(Ruling, ruling)


def _confirmed(ruling: Ruling, case: Case) -> Ruling:
    """Where the period was not played out, the plain checker proves it again."""
    if ruling.cycle and ruling.last and ruling.lap and ruling.lap != ruling.cycle.period:
        lock = lock_at(ruling.last, ruling.lap.turns, cast(WarRules, case.rules))
        if not lock or lock.period != ruling.cycle.period:
            raise disagreement(case.deal)
    return ruling
