"""Does this deal end?"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Unpack

from bataille.deals.files import read_file
from bataille.deals.lines import BadLine
from bataille.deals.request import Deal, Request
from bataille.explore.check.bulk import answers
from bataille.explore.check.single import ruling_on
from bataille.formats.options import RuleOptions
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.runs.progress import Progress


def check(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> Result:
    """Follow a deal to its end, or to a proof that it has none.

    With no deal, one is dealt from `seed`. `rules` is a preset, "bataille" unless the deal brings
    its own. `turns`, or `minutes` with `pace`, add the count at that limit. With `period=False`, a
    proof that gives no period will do.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns, "period": period}
    case = Request(rules, options, limits, seed).case(deal)
    return case.result(ruling_on(case, progress))


def check_file(
    file: str | os.PathLike[str],
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    **options: Unpack[RuleOptions],
) -> Iterator[tuple[int, Result] | BadLine]:
    """Stream the answers to a file of deals: a line's number and its result, or a `BadLine`.

    The file "-" is standard input. The options are those of `check`.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns, "period": period}
    return answers(read_file(Path(file), Request(rules, options, limits, seed)))
