"""Does this deal end?"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Unpack

from bataille.deals.files import read_file
from bataille.deals.lines import BadLine
from bataille.deals.request import Deal, Request
from bataille.explore.check.bulk import answers
from bataille.formats.options import RuleOptions
from bataille.formats.results import Result
from bataille.games.rules import Rules


def check(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    **options: Unpack[RuleOptions],
) -> Result:
    """Follow a deal to its end or to its first repeated position.

    With no deal, one is dealt from `seed`. `rules` is a preset, "bataille" unless the deal brings
    its own. `turns`, or `minutes` with `pace`, add the count at that limit.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns}
    return Request(rules, options, limits, seed).case(deal).result()


def check_file(
    file: str | os.PathLike[str],
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    **options: Unpack[RuleOptions],
) -> Iterator[tuple[int, Result] | BadLine]:
    """Stream the answers to a file of deals: a line's number and its result, or a `BadLine`.

    The file "-" is standard input. The options are those of `check`.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns}
    return answers(read_file(Path(file), Request(rules, options, limits, seed)))
