"""Answering a file of deals: with the referee while that is quick, and then on the kernels."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from bataille.deals.files import FileDeal
from bataille.deals.lines import BadLine
from bataille.explore.check.single import ruling_on
from bataille.formats.results import Result
from bataille.referee.ruling import Ruling

PLAIN_SECONDS = 1.0
"""About what loading the kernels costs. Either way gives the same answers."""
CHUNK = 2048
FEWEST_FOR_KERNELS = 8

Answer = tuple[int, Result] | BadLine
"""A result comes with the number of its line."""


def answers(items: Iterator[FileDeal | BadLine], plain_seconds: float = PLAIN_SECONDS) -> Iterator[Answer]:
    """In the file's order, holding one chunk at a time."""
    while plain_seconds > 0 and (item := next(items, None)):
        began = time.perf_counter()
        answer = item if isinstance(item, BadLine) else (item.line, item.case.result(ruling_on(item.case)))
        plain_seconds -= time.perf_counter() - began
        yield answer
    while chunk := list(islice(items, CHUNK)):
        yield from _on_kernels(chunk)


def _on_kernels(chunk: list[FileDeal | BadLine]) -> Iterator[Answer]:
    from bataille.explore.check.rulings import rulings

    alike = defaultdict(list)
    for item in chunk:
        if isinstance(item, FileDeal):
            deal, rules, limits, *_ = item.case
            if not deal.over:
                alike[rules, limits, deal.sizes, deal.leader, *sorted(deal.cards)].append(item)
    ruled: dict[int, Ruling] = {}
    for group in alike.values():
        if len(group) >= FEWEST_FOR_KERNELS:
            ruled.update(
                zip([item.line for item in group], rulings([item.case for item in group]), strict=True)
            )
    for item in chunk:
        yield (
            item
            if isinstance(item, BadLine)
            else (item.line, item.case.result(ruled.get(item.line) or ruling_on(item.case)))
        )
