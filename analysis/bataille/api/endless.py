"""Finding or constructing deals that never end."""

from collections.abc import Callable
from typing import Unpack

from bataille.amounts import positive_number, whole_number
from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.explore.endless.answer import EndlessDeals
from bataille.formats.options import RuleOptions, dealt_rules, make_rules
from bataille.games.rules import Rules
from bataille.reports.text.endless import endless_note
from bataille.runs.executors import executor
from bataille.runs.progress import Interrupted, Progress

DEFAULT_TIME = 60


def endless(
    rules: str | Rules | None = None,
    *,
    time: float = DEFAULT_TIME,
    count: int = 1,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> EndlessDeals:
    """Find or construct `count` endless deals within `time` seconds, each replayed by the referee.

    Finding none proves nothing: the answer then says how far the search went.
    """
    dealt, chosen = dealt_rules(make_rules(rules, options)), chosen_seed(seed)
    seconds, count = positive_number("--time", time), whole_number("--count", count, 1)
    if dealt.random:
        raise BatailleError(
            "with chance in the rules a repeated position proves nothing, so no deal can be called endless: "
            "choose a --pickup other than random, or a --slapper other than reflex"
        )
    from bataille.explore.endless.run import Hunt

    hunt = Hunt(dealt, chosen, count, seconds)

    def so_far() -> EndlessDeals:
        work = hunt.deals, hunt.patterns, hunt.cycles
        return EndlessDeals(dealt, tuple(hunt.found), hunt.nearest, *work, chosen, round(hunt.elapsed, 3))

    try:
        with executor(workers) as pool:
            for _ in hunt.run(pool):
                if progress:
                    now = so_far()
                    progress(
                        Progress(done=min(now.seconds / seconds, 1), deals=now.deals, note=endless_note(now))
                    )
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()
