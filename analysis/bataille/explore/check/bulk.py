"""A file of deals is answered by the plain referee at first, and by the kernels if that takes too long."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from bataille.cases.lines import BadLine, FileDeal
from bataille.explore.check.single import ruling_on
from bataille.explore.slow_path import why_slow
from bataille.formats.results import Result
from bataille.referee.ruling import Ruling

PLAIN_SECONDS = 1.0
"""The referee works this long before the kernels take over, since loading them takes about as long."""
DEALS_AT_ONCE = 2048
FEWEST_FOR_KERNELS = 8

Answer = tuple[int, Result] | BadLine
"""Each line of the file gives either its number and its result, or the reason why it cannot be read."""


def answers(items: Iterator[FileDeal | BadLine], plain_seconds: float = PLAIN_SECONDS) -> Iterator[Answer]:
    """Answer the deals in the file's order, holding only a few thousand in memory at a time."""
    while plain_seconds > 0 and (item := next(items, None)):
        began = time.perf_counter()
        answer = item if isinstance(item, BadLine) else (item.line, item.case.result(ruling_on(item.case)))
        plain_seconds -= time.perf_counter() - began
        yield answer
    while chunk := list(islice(items, DEALS_AT_ONCE)):
        yield from _on_kernels(chunk)


def _on_kernels(chunk: list[FileDeal | BadLine]) -> Iterator[Answer]:
    alike = defaultdict(list)
    cases = {place: item.case for place, item in enumerate(chunk) if isinstance(item, FileDeal)}
    for place, (deal, rules, limits, *_) in cases.items():
        if not deal.over and not why_slow(rules):
            alike[rules, limits, deal.sizes, deal.leader, *sorted(deal.cards)].append(place)
    ruled: dict[int, Ruling] = {}
    for places in alike.values():
        if len(places) >= FEWEST_FOR_KERNELS:
            from bataille.explore.check.rulings import rulings

            group = [cases[place] for place in places]
            ruled.update(zip(places, rulings(group, group[0].with_final), strict=True))
    for place, item in enumerate(chunk):
        if isinstance(item, BadLine):
            yield item
        else:
            yield item.line, item.case.result(ruled.get(place) or ruling_on(item.case))
