"""Deals to order."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import Unpack

from bataille.amounts import positive_number, whole_number
from bataille.cards.chance import chosen_seed
from bataille.cases.request import Request
from bataille.explore.to_order.conditions import read_conditions
from bataille.explore.to_order.run import DealsFound, trials
from bataille.formats.options import RuleOptions, dealt_rules
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.referee.ruling import pace_of
from bataille.runs.progress import Interrupted, Progress
from bataille.words.language import message

MOST_DEALS = 100_000
_SECONDS_BETWEEN_REPORTS = 0.1


def deals(
    rules: str | Rules | None = None,
    *,
    where: str | Iterable[str] = (),
    count: int = 1,
    seed: int | None = None,
    pace: float | None = None,
    time: float = 60,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> DealsFound:
    """The first `count` games, among those of `seed` and the seeds after it, that meet every condition.

    `where` has conditions such as "turns=..30", "winner=2" or "endless". A time in "minutes" is at `pace`
    seconds a card. After `time` seconds, the answer holds the games found so far.
    """
    dealt = dealt_rules(Request(rules, options, takes_variants=True).own_rules)
    conditions = read_conditions(where, dealt, None if pace is None else pace_of(pace))
    count, seconds = whole_number("--count", count, 1, MOST_DEALS), positive_number("--time", time)
    first, began = chosen_seed(seed), monotonic()
    found: list[Result] = []
    tried, reported = 0, began

    def so_far() -> DealsFound:
        return DealsFound(dealt, tuple(found), first, tried, round(monotonic() - began, 3))

    try:
        for result in trials(dealt, conditions, first, seconds):
            tried += 1
            if result:
                found.append(result)
            if len(found) == count:
                break
            if progress and (now := monotonic()) > reported + _SECONDS_BETWEEN_REPORTS:
                done, reported = min(max(len(found) / count, (now - began) / seconds), 1), now
                note = message("where.progress", found=len(found), tried=tried)
                progress(Progress(done=done, deals=tried, note=note, so_far=so_far()))
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()
