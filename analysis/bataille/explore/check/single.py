"""One deal is checked here. The plain referee starts, and a kernel takes over if the game is long."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from bataille.cases.case import Case
from bataille.errors import disagreement
from bataille.explore.slow_path import say_if_slow, why_slow
from bataille.games.rules import WarRules
from bataille.referee.judge import judge
from bataille.referee.pattern import lock_at
from bataille.referee.ruling import Ruling, Verdict
from bataille.runs.executors import executor
from bataille.runs.progress import Progress
from bataille.words.language import message

PLAIN_TURNS = 25_000
"""The plain referee plays this many turns before a kernel takes over, as loading one takes as long."""
_TURNS_A_REPORT = 2048


def ruling_on(case: Case, progress: Callable[[Progress], None] | None = None) -> Ruling:
    """Give the same ruling as `case.ruling()`, but quickly even if the game is long."""
    limits = case.limits
    if limits.max_turns <= PLAIN_TURNS:
        return case.ruling()
    ruling = case._replace(limits=replace(limits, max_turns=PLAIN_TURNS)).ruling()
    count_is_further = ruling.proof and limits.agreed and not ruling.at_limit
    if ruling.verdict is not Verdict.UNDECIDED and not count_is_further:
        return ruling
    return long_ruling(case, progress)


def long_ruling(case: Case, progress: Callable[[Progress], None] | None = None) -> Ruling:
    """For a game that is expected to be long, and so goes straight to a kernel if there is one."""
    limits = case.limits

    def report(turns: int) -> None:
        if progress:
            note = message("answer.turns_played", turns=turns)
            progress(Progress(done=min(turns / limits.max_turns, 1), note=note))

    def watch(turns: int, *_: object) -> None:
        if turns % _TURNS_A_REPORT == 0:
            report(turns)

    if why_slow(case.rules):
        say_if_slow(case.rules)
        return judge(case.deal, case.rules, limits, case.seed, watch=watch)
    return _confirmed(_on_a_kernel(case, report), case)


def _on_a_kernel(case: Case, report: Callable[[int], None]) -> Ruling:
    """Play the game in a kernel, on a thread of its own, since compiled code does not notice Ctrl-C."""
    import numpy as np

    from bataille.explore.check.rulings import rulings
    from bataille.kernels.play.follow import STOP, TURNS_PLAYED

    shared = np.zeros(2, np.int64)

    try:
        with executor(workers=1) as thread:
            polls = thread.poll([lambda: next(rulings([case], True, shared))])
            while not (finished := next(polls)):
                report(int(shared[TURNS_PLAYED]))
    finally:
        shared[STOP] = True
    return cast(Ruling, finished[0][1])


def _confirmed(ruling: Ruling, case: Case) -> Ruling:
    """If a kernel worked out a period without playing all of it, have the plain checker prove it too."""
    if ruling.cycle and ruling.last and ruling.lap and ruling.lap != ruling.cycle.period:
        lock = lock_at(ruling.last, ruling.lap.turns, cast(WarRules, case.rules))
        if not lock or lock.period != ruling.cycle.period:
            raise disagreement(case.deal)
    return ruling
