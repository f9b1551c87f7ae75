"""Many deals at once, as arrays."""

from collections.abc import Callable
from itertools import count
from typing import Any, Unpack

from bataille.api.notices import log_warnings
from bataille.cards.chance import chosen_seed
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.explore.check.arrays import ResultArrays
from bataille.formats.options import RuleOptions
from bataille.games.option_kinds import SIZES
from bataille.games.rules import Rules
from bataille.notation.reading import ABOUT_NUMBERING
from bataille.runs.executors import executor
from bataille.runs.progress import Progress
from bataille.words.language import message

_MOST_WARNINGS = 20


def check_many(
    deals: Any,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> ResultArrays:
    """Answer each row of an integer array as `check` would, on the tuned kernels and on every core.

    A row has the hands side by side, seat 1's first. They are equal, unless `hands` gives their sizes.
    """
    from bataille.explore.check.many import answer_rows, as_rows

    rows, players = as_rows(deals)
    # The sizes are those of the rows, whatever deck the rules would deal.
    sizes = None if (hands := options.pop("hands", None)) is None else SIZES.read("--hands", hands)
    if players := options.get("players") or players or (sizes and len(sizes)):
        options["players"] = players
    limits = {"max_turns": max_turns, "period": period}
    request = Request(rules, options, limits, chosen_seed(seed), takes_variants=True)
    made, width = request.own_rules, rows.shape[1]
    sizes = sizes or made.hands or (width // made.seats,) * made.seats
    if sum(sizes) != width and len(rows):
        raise BatailleError(message("library.width", cards=width, sizes=",".join(map(str, sizes))))
    warned = count()
    told: set[str] = set()

    def warn(index: int, case: Case) -> None:
        numbering = {each for each in case.warnings if getattr(each, "key", "") in ABOUT_NUMBERING}
        log_warnings(numbering - told)
        told.update(numbering)
        slips = [slip for slip in case.warnings if slip not in numbering]
        if slips and next(warned) < _MOST_WARNINGS:
            log_warnings(slips, message("library.row", index=str(index)))

    with executor(workers) as pool:
        return answer_rows(rows, sizes, request, pool, warn, progress)
