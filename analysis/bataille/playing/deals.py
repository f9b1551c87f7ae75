"""Playing one deal, a stream of deals, or the deals of one seed after another. None of it needs NumPy."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple, cast

from bataille.cards.chance import MAX_SEED
from bataille.cases.case import Case
from bataille.cases.lines import BadLine, FileDeal
from bataille.errors import disagreement
from bataille.formats.results import Result
from bataille.games.rules import Rules, WarRules
from bataille.playing.handover import handover_for, plain_seconds, say_if_slow
from bataille.referee.judge import judge
from bataille.referee.pattern import lock_at
from bataille.referee.ruling import DRAW, MAX_TURNS, UNDECIDED, Limits, Ruling, Verdict
from bataille.runs.executors import executor
from bataille.runs.progress import Progress, Throttle
from bataille.words.language import message

SHORT_GAME = 25_000
"""Past this many turns a game shows its progress, and a kernel plays it where Ctrl-C can stop it."""
DEALS_AT_ONCE = 2048
_NEAR_TURNS = 4096

Answer = tuple[int, Result] | BadLine
"""A line's number and its result, or why it cannot be read."""
Report = Callable[[int], None]
"""Takes the turns played so far."""


def ruling_on(case: Case, progress: Callable[[Progress], None] | None = None) -> Ruling:
    """The ruling of `case.ruling()`, but sooner. It may lack `last`, unless the case is `with_final`."""
    if case.deal.over:
        return case.ruling()
    throttle = Throttle()

    def report(turns: int) -> None:
        if progress and throttle.is_due():
            note = message("answer.turns_played", turns=turns)
            progress(Progress(done=min(turns / case.limits.max_turns, 1), note=note))

    plainly, compiled = partial(_plainly, case, report), partial(_compiled, case, report)
    return handover_for(case.rules).play(case.rules, plainly, compiled)


def _plainly(case: Case, report: Report, most_turns: int) -> Ruling | None:
    def watched(case: Case) -> Ruling:
        return judge(case.deal, case.rules, case.limits, case.seed, watch=lambda turns, _: report(turns))

    if ruling := _within(case, min(most_turns, SHORT_GAME), Case.ruling):
        return ruling
    if most_turns == MAX_TURNS:
        say_if_slow(case.rules)
    return _within(case, most_turns, watched) if most_turns > SHORT_GAME else None


def _compiled(case: Case, report: Report) -> Ruling:
    from bataille.playing.batches import general_ruling

    return _within(case, SHORT_GAME, general_ruling) or _confirmed(_on_a_thread(case, report), case)


def _within(case: Case, turns: int, rule_on: Callable[[Case], Ruling]) -> Ruling | None:
    """The ruling, if that many turns settle it."""
    if case.limits.max_turns <= turns:
        return rule_on(case)
    ruling = rule_on(case._replace(limits=_with_budget(case.limits, turns)))
    count_is_further = ruling.proof and case.limits.agreed and not ruling.at_limit
    return None if ruling.verdict is Verdict.UNDECIDED or count_is_further else ruling


@lru_cache(maxsize=16)
def _with_budget(limits: Limits, turns: int) -> Limits:
    return replace(limits, max_turns=turns)


def _on_a_thread(case: Case, report: Report) -> Ruling:
    """Compiled code does not notice Ctrl-C, so the calling thread only watches."""
    from bataille.kernels.play.follow import STOP, TURNS_PLAYED, new_watch
    from bataille.playing.batches import general_ruling

    watch = new_watch()
    try:
        with executor(workers=1) as thread:
            polls = thread.poll([partial(general_ruling, case._replace(with_final=True), watch)])
            while not (finished := next(polls)):
                report(int(watch[TURNS_PLAYED]))
    finally:
        watch[STOP] = True
    return cast(Ruling, finished[0][1])


def _confirmed(ruling: Ruling, case: Case) -> Ruling:
    """Have the plain checker prove a period that the kernel worked out without playing all of it."""
    if ruling.cycle and ruling.last and ruling.lap and ruling.lap != ruling.cycle.period:
        lock = lock_at(ruling.last, ruling.lap.turns, cast(WarRules, case.rules))
        if not lock or lock.period != ruling.cycle.period:
            raise disagreement(case.deal)
    return ruling


def is_near(limits: Limits) -> bool:
    """Whether playing on to the agreed limit is quicker than finding an endless game's laps to skip."""
    return limits.latest_count <= min(limits.max_turns, _NEAR_TURNS)


def answers(items: Iterator[FileDeal | BadLine]) -> Iterator[Answer]:
    """Answer a file's deals in order: one by one for the referee, a few thousand at a time for a kernel."""
    for first in items:
        chunk = [first]
        if not isinstance(first, BadLine) and handover_for(first.case.rules).is_due():
            chunk += islice(items, DEALS_AT_ONCE - 1)
        ruled = _rulings_on([item.case for item in chunk if not isinstance(item, BadLine)])
        for item in chunk:
            yield item if isinstance(item, BadLine) else (item.line, item.case.result(next(ruled)))


def _rulings_on(cases: Sequence[Case]) -> Iterator[Ruling]:
    """Games with the same rules, cards and hand sizes go to the kernels together."""
    alike = defaultdict(list)
    for place, (deal, rules, limits, *_) in enumerate(cases):
        alike[rules, limits, deal.sizes, deal.leader, *sorted(deal.cards)].append(place)
    ruled: dict[int, Ruling] = {}
    for places in alike.values():
        deal, rules, *_ = cases[places[0]]
        if len(places) > 1 and not deal.over:
            together = partial(_together, [cases[place] for place in places])
            ahead = plain_seconds(len(places), len(deal.cards))
            ruled.update(
                zip(places, handover_for(rules).on_a_kernel(rules, together, ahead) or (), strict=False)
            )
    return (ruled.get(place) or ruling_on(case) for place, case in enumerate(cases))


def _together(cases: Sequence[Case]) -> list[Ruling]:
    from bataille.playing.batches import rulings

    return list(rulings(cases, cases[0].with_final))


class Sketch(NamedTuple):
    """A game's summary, for sifting seeds. `turns` and `cards` hold only if the game ends."""

    outcome: int
    turns: int
    cards: int
    agreed: int
    """The outcome under the agreed limit."""
    stopped: bool


def sifted_seeds(
    rules: Rules, limits: Limits, first: int, will_do: Callable[[Sketch], bool]
) -> Iterator[tuple[int, bool]]:
    """Each seed from `first` on, and whether its game is worth the referee's look.

    Until a kernel takes over, every game is. After that, only those that pass `will_do` or stay undecided.
    """
    handover, seed = handover_for(rules), first
    while seed <= MAX_SEED:
        if marks := handover.on_a_kernel(rules, partial(_sift, rules, limits, seed, will_do)):
            yield from enumerate(marks, seed)
            seed += len(marks)
        else:
            with handover.timing():
                yield seed, True
            seed += 1


def _sift(rules: Rules, limits: Limits, first: int, will_do: Callable[[Sketch], bool]) -> list[bool]:
    import numpy as np

    from bataille.kernels.dealer import of_seeds
    from bataille.kernels.play.batch import deals_per_batch, tuned_budget
    from bataille.playing.batches import compiled_batch, counts_at

    count = min(deals_per_batch(rules), DEALS_AT_ONCE, MAX_SEED + 1 - first)
    deals = of_seeds(rules.dealing, first, count)
    # Nothing can stop a batch, so the rare long games are left to the referee.
    brief = replace(limits, max_turns=min(limits.max_turns, tuned_budget(deals)))
    played = compiled_batch(rules, deals, brief.max_turns, lead_ins=False, period=False)
    agreed, stopped = played.outcome, np.zeros(count, bool)
    if limits.agreed:
        counts = counts_at(brief, rules, deals, played)
        agreed, stopped = counts.agreed, counts.turns > 0
    games = map(Sketch, *(column.tolist() for column in (*played[:3], agreed, stopped)))
    # A game that does not end may reach the limit only beyond the brief budget.
    return [
        game.outcome == UNDECIDED or (limits.agreed and game.agreed < DRAW) or will_do(game) for game in games
    ]
